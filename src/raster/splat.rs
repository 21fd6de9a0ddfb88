//! Lays particles on the texels: a bilinear scatter, and then a blur.

use wide::f32x4;

use super::{blur, frame::Motion, texels::TexelGrid};

pub(super) struct Splatter {
    scratch: Vec<f32x4>,
}

impl Splatter {
    pub fn new(grid: &TexelGrid) -> Self {
        Self { scratch: vec![f32x4::ZERO; grid.count] }
    }

    /// Replaces `image` with the density of the particles times what each carries, smoothed.
    pub fn splat<'a>(
        &mut self,
        grid: &TexelGrid,
        image: &mut Vec<f32x4>,
        loads: impl Iterator<Item = (&'a Motion, f32x4)>,
    ) {
        let area = (grid.projection.per_metre * grid.world.spacing as f32).element_product().abs();
        image.clear();
        image.resize(grid.count, f32x4::ZERO);
        loads.for_each(|(motion, load)| {
            let ((texel, past), load) = (grid.locate(grid.projection.place(motion)), load * area);
            for (first, load) in [(texel, load * (1.0 - past.y)), (texel + grid.stride, load * past.y)] {
                image[first] += load * (1.0 - past.x);
                image[first + 1] += load * past.x;
            }
        });
        self.smooth(grid, image);
    }

    pub fn smooth(&mut self, grid: &TexelGrid, image: &mut [f32x4]) {
        blur::binomial(image, &mut self.scratch, grid.stride);
    }
}
