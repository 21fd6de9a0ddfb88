//! The texels of the liquid's working images, and how particles are laid on them.

use glam::{DVec2, Vec2, dvec2};
use wide::f32x4;

use super::{Projection, between, blur, whole};
use crate::{liquid::Motion, solids::Solids};

/// The most texels along the side of a square world, and along the longer side of any.
const MOST_TEXELS: (f64, f64) = (320.0, 1280.0);

/// Spare texels around the working images, so that no kernel needs an edge case.
pub(super) const BORDER: usize = 4;

pub(super) struct Frame {
    /// Columns and rows, without the border.
    pub size: [usize; 2],
    /// Texels in a row, and in all, with it.
    pub stride: usize,
    pub texels: usize,
    pub projection: Projection,
    world: DVec2,
    /// Of a particle, in texels.
    area: f32,
    scratch: Vec<f32x4>,
}

impl Frame {
    pub fn new(solids: &Solids) -> Self {
        let texel = solids
            .spacing
            .max(solids.size.element_product().sqrt() / MOST_TEXELS.0)
            .max(solids.size.max_element() / MOST_TEXELS.1);
        let size = (solids.size / texel).round().to_array().map(|count| (count as usize).max(1));
        let (stride, projection) = (size[0] + 2 * BORDER, Projection::new(solids, size, BORDER, 0.0));
        let area = (projection.per_metre * solids.spacing as f32).element_product().abs();
        let texels = stride * (size[1] + 2 * BORDER);
        Self { size, stride, texels, projection, world: solids.size, area, scratch: vec![f32x4::ZERO; texels] }
    }

    pub fn longer(&self) -> f32 {
        self.size[0].max(self.size[1]) as f32
    }

    /// The middle of a texel, in the world.
    pub fn point(&self, texel: usize) -> DVec2 {
        let place = dvec2((texel % self.stride) as f64, (texel / self.stride) as f64) + 0.5 - BORDER as f64;
        dvec2(place.x / self.size[0] as f64, 1.0 - place.y / self.size[1] as f64) * self.world
    }

    /// The texel above and left of `place`, and how far past it that is. Places stay near the picture.
    #[inline(always)]
    pub fn locate(&self, place: Vec2) -> (usize, Vec2) {
        let [x, y] = [0, 1].map(|axis| between(place[axis], BORDER as f32 - 1.0, (BORDER + self.size[axis]) as f32));
        let corner = f32x4::new([x, y, 0.0, 0.0]).floor();
        let ([column, row, ..], [left, top, ..]) = (whole(corner).to_array(), corner.to_array());
        (row as usize * self.stride + column as usize, Vec2::new(x - left, y - top))
    }

    /// Replaces `image` with the density of the particles times what each carries, smoothed.
    pub fn splat<'a>(&mut self, image: &mut Vec<f32x4>, loads: impl Iterator<Item = (&'a Motion, f32x4)>) {
        image.clear();
        image.resize(self.texels, f32x4::ZERO);
        loads.for_each(|(motion, load)| {
            let ((texel, past), load) = (self.locate(self.projection.place(motion)), load * self.area);
            for (first, load) in [(texel, load * (1.0 - past.y)), (texel + self.stride, load * past.y)] {
                image[first] += load * (1.0 - past.x);
                image[first + 1] += load * past.x;
            }
        });
        self.smooth(image);
    }

    pub fn smooth(&mut self, image: &mut [f32x4]) {
        blur::smooth(image, &mut self.scratch, self.stride);
    }
}
