//! Which material, and which dye, each texel shows. Dye blends, but the commonest material takes nearly all, so
//! that the line between two is crisp.

use wide::f32x4;

use super::{
    blur::{self, Kernel},
    finish::Finish,
    frame::Frame,
    splat::{self, Splatter},
};

#[derive(Default)]
pub(super) struct Mixture {
    finishes: Vec<Finish>,
    /// For each four materials, an image of their densities. There are none for a single material.
    densities: Vec<Vec<f32x4>>,
    /// Density times tint, and density, under the dye's own kernel. Empty if nothing is dyed.
    tints: Vec<f32x4>,
    weights: Vec<f32x4>,
}

impl Mixture {
    /// Returns the finish of all the liquid, if it has but one and no dye.
    pub fn measure(&mut self, frame: &Frame, splatter: &mut Splatter, dye_kernel: Kernel) -> Option<Finish> {
        let count = splatter.grid.count();
        self.finishes.clear();
        self.finishes.extend(frame.flowing().map(|particles| particles.style.finish));
        self.tints.clear();
        if frame.flowing().any(|particles| !particles.tints.is_empty()) {
            splat::clear(&mut self.tints, count);
            splat::clear(&mut self.weights, count);
            for particles in frame.flowing() {
                let dyed = &particles.motions[..particles.tints.len()];
                splatter.scatter(&mut self.tints, dyed, |index| particles.tints[index]);
                splatter.scatter_evenly(&mut self.weights, particles.motions, f32x4::ONE);
            }
            splatter.smooth(&mut self.tints, dye_kernel);
            splatter.smooth(&mut self.weights, dye_kernel);
        }
        let groups = if self.finishes.len() > 1 { self.finishes.len().div_ceil(4) } else { 0 };
        self.densities.resize_with(groups, Vec::new);
        for (group, image) in self.densities.iter_mut().enumerate() {
            splat::clear(image, count);
            for (lane, particles) in frame.flowing().skip(4 * group).take(4).enumerate() {
                let load = f32x4::new([0, 1, 2, 3].map(|each| f32::from(each == lane)));
                splatter.scatter_evenly(image, particles.motions, load);
            }
            splatter.smooth(image, blur::BINOMIAL);
        }
        (groups == 0 && self.tints.is_empty()).then_some(self.finishes[0])
    }

    /// The finish and the dye of a texel, given the `density` of all materials there.
    #[inline(always)]
    pub fn at(&self, texel: usize, density: f32) -> (Finish, f32x4) {
        let dye = self.tints.get(texel).map_or(f32x4::ZERO, |&tints| tints / (self.weights[texel] + 1e-12));
        let per_density = (density + 1e-12).recip();
        // The first is what a texel with no particles shows.
        let mut all = 1e-9;
        let mut mix = Finish { tint: self.finishes[0].tint * all, weights: self.finishes[0].weights * all };
        for (image, finishes) in self.densities.iter().zip(self.finishes.chunks(4)) {
            let shares = image[texel] * per_density + 1e-3;
            let squares = shares * shares;
            for (finish, weight) in finishes.iter().zip((squares * squares).to_array()) {
                mix = Finish { tint: mix.tint + finish.tint * weight, weights: mix.weights + finish.weights * weight };
                all += weight;
            }
        }
        (Finish { tint: mix.tint / all, weights: mix.weights / all }, dye)
    }
}
