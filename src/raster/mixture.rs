//! Which material, and which dye, each texel shows. Dye blends, but the commonest material takes nearly all, so
//! that the line between two is crisp.

use wide::f32x4;

use super::{frame::Frame, look::Look, splat::Splatter, texels::TexelGrid};

#[derive(Default)]
pub(super) struct Mixture {
    looks: Vec<Look>,
    /// For each four materials, an image of their densities.
    densities: Vec<Vec<f32x4>>,
    /// Density times tint. Empty if nothing is dyed.
    tints: Vec<f32x4>,
}

impl Mixture {
    /// Returns false, and does nothing more, if there is only plain water.
    pub fn measure(&mut self, frame: &Frame, grid: &TexelGrid, splatter: &mut Splatter) -> bool {
        self.looks.clear();
        self.looks.extend(frame.flowing().map(|particles| particles.style.look));
        let dyed = || frame.flowing().filter(|particles| !particles.tints.is_empty());
        if dyed().next().is_none() && self.looks.iter().all(|look| look.is_water()) {
            return false;
        }
        self.tints.clear();
        if dyed().next().is_some() {
            let loads = dyed().flat_map(|particles| particles.motions.iter().zip(particles.tints.iter().copied()));
            splatter.splat(grid, &mut self.tints, loads);
        }
        self.densities.resize_with(if self.looks.len() > 1 { self.looks.len().div_ceil(4) } else { 0 }, Vec::new);
        for (group, image) in self.densities.iter_mut().enumerate() {
            let loads = frame.flowing().skip(4 * group).take(4).enumerate().flat_map(|(lane, particles)| {
                let load = f32x4::new([0, 1, 2, 3].map(|each| f32::from(each == lane)));
                particles.motions.iter().map(move |motion| (motion, load))
            });
            splatter.splat(grid, image, loads);
        }
        true
    }

    /// The look and the dye of a texel, given the `density` of all materials there.
    #[inline(always)]
    pub fn at(&self, texel: usize, density: f32) -> (Look, f32x4) {
        let per_density = (density + 1e-6).recip();
        let dye = self.tints.get(texel).map_or(f32x4::ZERO, |&tints| tints * per_density);
        // The first is what a texel with no particles shows.
        let (mut all, mut most) = (1e-9, 1e-9);
        let mut mix = Look { tint: self.looks[0].tint * all, weights: self.looks[0].weights * all };
        for (image, looks) in self.densities.iter().zip(self.looks.chunks(4)) {
            let shares = image[texel] * per_density + 1e-3;
            let squares = shares * shares;
            for (look, weight) in looks.iter().zip((squares * squares * squares * squares).to_array()) {
                mix = Look { tint: mix.tint + look.tint * weight, weights: mix.weights + look.weights * weight };
                (all, most) = (all + weight, if weight > most { weight } else { most });
            }
        }
        let (each, rest) = (all.recip(), 1.0 - most / all);
        (Look { tint: mix.tint * each, weights: mix.weights * each + f32x4::new([0.0, 0.0, 0.0, 2.0 * rest]) }, dye)
    }
}
