//! The texels of an image of part of a world.

use glam::{DVec2, Vec2, dvec2};
use wide::f32x4;

use super::projection::Projection;
use crate::{geometry::Aabb, lanes::round_to_u32};

/// Texels along each side that hold nothing, so that no kernel needs an edge case.
pub(crate) const BORDER: usize = 4;

/// The most texels along a side. Every GPU takes a texture of that size.
const MOST_ALONG: f64 = 2000.0;

/// Its lattice is fixed to the world, so the picture does not shimmer as the view moves.
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct TexelGrid {
    /// The top left corner of the border, and the side of a texel, in metres.
    pub corner: [f64; 2],
    pub texel: f64,
    /// With the border.
    columns: u32,
    rows: u32,
}

impl TexelGrid {
    /// The side of a texel, of at least `finest` metres, at which about `most` of them cover `size`.
    pub(super) fn texel_for(size: DVec2, finest: f64, most: usize) -> f64 {
        finest.max((size.element_product() / most as f64).sqrt()).max(size.max_element() / MOST_ALONG)
    }

    pub(super) fn covering(region: Aabb, texel: f64) -> Self {
        let (low, high) = ((region.min / texel).floor() - BORDER as f64, (region.max / texel).ceil() + BORDER as f64);
        let count = (high - low).max(DVec2::splat(2.0 * BORDER as f64));
        Self { corner: [low.x * texel, high.y * texel], texel, columns: count.x as u32, rows: count.y as u32 }
    }

    pub fn columns(&self) -> usize {
        self.columns as usize
    }

    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    pub fn count(&self) -> usize {
        self.columns() * self.rows()
    }

    pub fn projection(&self, lag: f32) -> Projection {
        Projection::new(self.corner.into(), self.texel, lag)
    }

    /// The middle of a texel, in the world.
    pub(super) fn center(&self, column: usize, row: usize) -> DVec2 {
        DVec2::from(self.corner) + dvec2(column as f64 + 0.5, -0.5 - row as f64) * self.texel
    }

    /// The texel above and left of `place`, and how far past it that is. Nothing in the border or beyond it.
    #[inline(always)]
    pub(super) fn locate(&self, place: Vec2) -> Option<(usize, Vec2)> {
        let edge = BORDER as f32 - 0.5;
        let end = Vec2::new(self.columns as f32, self.rows as f32) - 1.0 - edge;
        if !(place.x >= edge && place.y >= edge && place.x <= end.x && place.y <= end.y) {
            return None;
        }
        let corner = f32x4::new([place.x, place.y, 0.0, 0.0]).floor();
        let ([column, row, ..], [left, top, ..]) = (round_to_u32(corner).to_array(), corner.to_array());
        Some((row as usize * self.columns() + column as usize, place - Vec2::new(left, top)))
    }

    /// The bilinear blend of what `value` gives for the four texels around a located place.
    #[inline(always)]
    pub(super) fn blend(&self, (texel, past): (usize, Vec2), value: impl Fn(usize) -> f32) -> f32 {
        let along = |first: usize| value(first) * (1.0 - past.x) + value(first + 1) * past.x;
        along(texel) * (1.0 - past.y) + along(texel + self.columns()) * past.y
    }
}
