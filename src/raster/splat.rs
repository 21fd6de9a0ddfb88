//! Lays particles on the texels: a bilinear scatter, and then a blur.

use wide::f32x4;

use super::{
    blur::{self, Kernel},
    motion::Motion,
    projection::Projection,
    texels::TexelGrid,
};

#[derive(Default)]
pub(super) struct Splatter {
    pub grid: TexelGrid,
    pub lag: f32,
    /// The area that a particle stands for, in texels.
    pub area: f32,
    scratch: Vec<f32x4>,
}

impl Splatter {
    pub fn aim(&mut self, grid: TexelGrid, spacing: f64, lag: f32) {
        if grid != self.grid {
            clear(&mut self.scratch, grid.count());
        }
        (self.grid, self.lag, self.area) = (grid, lag, (spacing / grid.texel).powi(2) as f32);
    }

    pub fn projection(&self) -> Projection {
        self.grid.projection(self.lag)
    }

    /// Adds to `image` the density of the particles times what `load` gives for the index of each.
    #[inline(always)]
    pub fn scatter(&self, image: &mut [f32x4], motions: &[Motion], load: impl Fn(usize) -> f32x4) {
        let (grid, projection) = (self.grid, self.projection());
        for (index, motion) in motions.iter().enumerate() {
            let Some((texel, past)) = grid.locate(projection.place(motion)) else { continue };
            let load = load(index) * self.area;
            for (first, load) in [(texel, load * (1.0 - past.y)), (texel + grid.columns(), load * past.y)] {
                image[first] += load * (1.0 - past.x);
                image[first + 1] += load * past.x;
            }
        }
    }

    /// The same for a load that all of them share.
    pub fn scatter_evenly(&self, image: &mut [f32x4], motions: &[Motion], load: f32x4) {
        self.scatter(image, motions, |_| load);
    }

    pub fn smooth(&mut self, image: &mut [f32x4], kernel: Kernel) {
        blur::convolve(image, &mut self.scratch, self.grid.columns(), kernel);
    }
}

/// Makes `image` so many zeros.
pub(super) fn clear(image: &mut Vec<f32x4>, count: usize) {
    image.clear();
    image.resize(count, f32x4::ZERO);
}
