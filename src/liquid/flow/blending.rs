//! Mixes dye between the particles of a cell, as fast as they move past one another. Still liquid keeps its pattern.

use wide::f32x4;

use super::plane::{Layout, total};
use crate::liquid::Particles;

/// The share of its colour that a particle swaps while the others in its cell pass it by a cell.
const RATE: f32 = 0.35;

/// A speed, in cells per second, that is only the tremor of liquid at rest.
const TREMOR: f32 = 0.3;

pub(super) struct Blending {
    /// For each cell: the sum of its tints, and those of 1, the velocity and its square. Zero between calls.
    sums: Vec<[f32x4; 2]>,
    cells: Vec<u32>,
}

impl Blending {
    pub fn new(layout: Layout) -> Self {
        Self { sums: vec![Default::default(); layout.cells()], cells: Vec::new() }
    }

    /// The sum of the tints stays as it was.
    pub fn mix(&mut self, particles: &mut Particles, layout: Layout, seconds: f32) {
        let (locator, per_metre) = (layout.locator(), layout.cell.recip() as f32);
        self.cells.clear();
        for (&motion, &tint) in particles.motions.iter().zip(&particles.tints) {
            let (cell, [x, y]) = (locator.place(motion).cell, motion.velocity);
            self.sums[cell][0] += tint;
            self.sums[cell][1] += f32x4::new([1.0, x, y, x * x + y * y]);
            self.cells.push(cell as u32);
        }
        for (&cell, tint) in self.cells.iter().zip(&mut particles.tints) {
            let [tints, motions] = self.sums[cell as usize];
            let each = motions.to_array()[0].recip();
            let [_, x, y, square] = (motions * each).to_array();
            let passing = (square - x * x - y * y).abs().sqrt() * per_metre - TREMOR;
            if passing > 0.0 && total(tints) > 1e-6 {
                let share = RATE * passing * seconds;
                *tint += (tints * each - *tint) * (share / (1.0 + share));
            }
        }
        self.cells.iter().for_each(|&cell| self.sums[cell as usize] = Default::default());
    }
}
