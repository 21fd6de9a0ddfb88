//! The texels of the liquid's images: about one to a particle.

use glam::{DVec2, Vec2, dvec2};
use wide::f32x4;

use super::{
    colour::clamp,
    frame::Frame,
    projection::{Dimensions, Projection},
};
use crate::lanes::round_to_u32;

/// The most texels along the side of a square world. Shading that many takes a few milliseconds.
const MOST_TEXELS_SQUARE: f64 = 320.0;

/// The most texels along the longer side of any world, which is about a screen's pixels.
const MOST_TEXELS_ALONG: f64 = 1280.0;

/// Spare texels around the working images, so that no kernel needs an edge case.
pub(super) const BORDER: usize = 4;

/// The side of the tiles in which a chart is sampled, in texels. A particle's blur reaches less far.
const TILE: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct TexelGrid {
    /// Columns and rows, without the border.
    pub size: [usize; 2],
    /// Texels in a row, and in all, with it.
    pub(super) stride: usize,
    pub(super) count: usize,
    pub(super) projection: Projection,
    pub(super) world: Dimensions,
}

impl TexelGrid {
    pub fn new(world: Dimensions) -> Self {
        let texel = world
            .spacing
            .max(world.size.element_product().sqrt() / MOST_TEXELS_SQUARE)
            .max(world.size.max_element() / MOST_TEXELS_ALONG);
        let size = (world.size / texel).round().to_array().map(|count| (count as usize).max(1));
        let (stride, projection) = (size[0] + 2 * BORDER, Projection::new(world, size, BORDER, 0.0));
        Self { size, stride, count: stride * (size[1] + 2 * BORDER), projection, world }
    }

    pub(super) fn longer(&self) -> f32 {
        self.size[0].max(self.size[1]) as f32
    }

    /// The middle of a texel, in the world. The border is not counted.
    pub fn center(&self, column: usize, row: usize) -> DVec2 {
        let place = dvec2(column as f64, row as f64) + 0.5;
        dvec2(place.x / self.size[0] as f64, 1.0 - place.y / self.size[1] as f64) * self.world.size
    }

    /// The texel above and left of `place`, and how far past it that is. Places stay near the picture.
    #[inline(always)]
    pub(super) fn locate(&self, place: Vec2) -> (usize, Vec2) {
        let [x, y] = [0, 1].map(|axis| clamp(place[axis], BORDER as f32 - 1.0, (BORDER + self.size[axis]) as f32));
        let corner = f32x4::new([x, y, 0.0, 0.0]).floor();
        let ([column, row, ..], [left, top, ..]) = (round_to_u32(corner).to_array(), corner.to_array());
        (row as usize * self.stride + column as usize, Vec2::new(x - left, y - top))
    }

    /// What `read` gives at each texel within a tile of any liquid, and zero at the rest. There is no border.
    pub fn sample_near_liquid(&self, frame: &Frame, read: impl Fn(DVec2) -> f32) -> Vec<f32> {
        // The border is one tile wide, so every tile of the picture has all its neighbours.
        const { assert!(BORDER == TILE) };
        let [across, down] = self.size.map(|side| side.div_ceil(TILE));
        let (stride, last) = (across + 2, Vec2::new(across as f32, down as f32));
        let mut is_wet = vec![false; stride * (down + 2)];
        for motion in frame.flowing().flat_map(|particles| particles.motions) {
            let tile = (self.projection.place(motion) + 0.5) / TILE as f32;
            is_wet[clamp(tile.y, 1.0, last.y) as usize * stride + clamp(tile.x, 1.0, last.x) as usize] = true;
        }
        let [columns, rows] = self.size;
        let mut samples = vec![0.0; columns * rows];
        for (tile_x, tile_y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
            if (0..3).any(|below| is_wet[(tile_y + below) * stride + tile_x..][..3].contains(&true)) {
                for row in (tile_y * TILE..rows).take(TILE) {
                    for column in (tile_x * TILE..columns).take(TILE) {
                        samples[row * columns + column] = read(self.center(column, row));
                    }
                }
            }
        }
        samples
    }
}
