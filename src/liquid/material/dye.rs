//! Dye diffusion: mixes dye between the particles of a cell, as fast as they move past one another. Still liquid keeps
//! its pattern.

use wide::f32x4;

use crate::{
    lanes::horizontal_sum,
    liquid::{grid::layout::Layout, particles::list::ParticleList},
};

/// The share of its dye that a particle swaps while the others in its cell pass it by a cell. Swirls stay sharp for a
/// few turns.
pub(crate) const MIXING: f32 = 0.35;

/// Cells per second: a spread of speeds that is only the tremor of liquid at rest.
pub(crate) const RESTING_SPREAD: f32 = 0.3;

/// A cell with less dye than this has none to see.
const TRACE: f32 = 1e-6;

#[derive(Clone, Copy, Default)]
struct CellSums {
    dye: f32x4,
    /// Of 1, the velocity and its square.
    moments: f32x4,
}

/// Scratch.
pub(crate) struct DyeDiffusion {
    /// Zero between calls.
    sums: Vec<CellSums>,
    /// For each particle, its cell.
    cells: Vec<u32>,
}

impl DyeDiffusion {
    pub fn new(layout: Layout) -> Self {
        Self { sums: vec![CellSums::default(); layout.cells()], cells: Vec::new() }
    }

    /// The sum of the dyes stays as it was.
    pub fn diffuse(&mut self, particles: &mut ParticleList, layout: Layout, seconds: f32) {
        let (locator, per_metre) = (layout.locator(), layout.cell.recip() as f32);
        self.cells.clear();
        for (&motion, &dye) in particles.motions().iter().zip(&particles.tints) {
            let (cell, [x, y]) = (locator.locate(motion).cell, motion.velocity);
            self.sums[cell].dye += dye;
            self.sums[cell].moments += f32x4::new([1.0, x, y, x * x + y * y]);
            self.cells.push(cell as u32);
        }
        for (&cell, dye) in self.cells.iter().zip(&mut particles.tints) {
            let sums = self.sums[cell as usize];
            let per_particle = sums.moments.to_array()[0].recip();
            let [_, x, y, square] = (sums.moments * per_particle).to_array();
            let spread = (square - x * x - y * y).abs().sqrt() * per_metre - RESTING_SPREAD;
            if spread > 0.0 && horizontal_sum(sums.dye) > TRACE {
                let share = MIXING * spread * seconds;
                *dye += (sums.dye * per_particle - *dye) * (share / (1.0 + share));
            }
        }
        self.cells.iter().for_each(|&cell| self.sums[cell as usize] = CellSums::default());
    }
}
