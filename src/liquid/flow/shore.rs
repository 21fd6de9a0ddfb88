//! Walls and bodies may push on liquid but never pull.
//!
//! A cell beside one lets go when its pressure is negative, and takes hold again when liquid presses
//! into it. Without that, water would hang from ceilings and a rising body would drag a column after it.
//! A thick liquid never lets go: it does hang, and drips.

use super::{
    Substep,
    plane::Plane,
    scatter::Grid,
    surface::{HALF_FULL, Surface},
    walls::Walls,
};

/// The excess density at which a cell holds on, whatever its pressure.
const OVERFULL: f32 = 0.4;

#[derive(Default)]
pub(super) struct Shore {
    /// The flow out of each cell that moving bodies make. It is zero between reviews, and empty until there is one.
    outflow: Vec<f32>,
    /// The cells that are to let go in this review, and those that let go in the last.
    releasing: Vec<usize>,
    released: Vec<usize>,
    /// The cells beside moving bodies, and whether a change there may be too large to wait.
    beside_bodies: Vec<(usize, bool)>,
}

impl Shore {
    /// Notes, for the next review, that a body lies beside `cell` and makes this flow out of it.
    pub fn add_body(&mut self, cell: usize, outflow: f32, matters: bool) {
        self.outflow.resize(self.outflow.len().max(cell + 1), 0.0);
        self.outflow[cell] += outflow;
        self.beside_bodies.push((cell, matters));
    }

    /// Decides anew which cells let go. Slight changes can wait for the next substep; the result says
    /// whether any was too large to wait.
    pub fn review(
        &mut self,
        pressure: &Plane,
        grid: &Grid,
        velocity: &[Plane; 2],
        walls: &Walls,
        surface: &mut Surface,
        substep: Substep,
    ) -> bool {
        // In a very short substep the weight of the liquid is lost in the noise, which is no reason to let go.
        let large = 4.0 * substep.gravity.length() as f32 * substep.recent + 0.1 * substep.pace;
        let slight = 0.01 * large + 1e-6;
        let mut worst: f32 = 0.0;
        let cells = walls.shore.iter().map(|&cell| (cell, true)).chain(self.beside_bodies.iter().copied());
        for (cell, matters) in cells.filter(|&(cell, _)| surface.fullness[cell] > HALF_FULL) {
            // A cell that has let go would otherwise swallow any excess that the density solve sends its way.
            if grid.density[cell] > walls.room[cell] + OVERFULL
                || grid.mixture.as_ref().is_some_and(|mixture| mixture.clings(cell, substep))
            {
                continue;
            }
            let holds = surface.released[cell] == 0.0;
            let strain = if holds {
                -pressure[cell]
            } else {
                let inflows = grid.layout.steps().into_iter().enumerate().map(|(axis, step)| {
                    let through = |face: usize| {
                        let push = surface.reach[axis][face] * (pressure[face - step] - pressure[face]);
                        walls.open[axis][face] * (velocity[axis][face] + substep.fall[axis] + push)
                    };
                    through(cell) - through(cell + step)
                });
                inflows.sum::<f32>() - self.outflow.get(cell).unwrap_or(&0.0)
            };
            if holds == (strain > slight) {
                self.releasing.push(cell);
            }
            if matters && strain > worst {
                worst = strain;
            }
        }
        self.beside_bodies.drain(..).for_each(|(cell, _)| self.outflow[cell] = 0.0);
        self.released.drain(..).for_each(|cell| surface.released[cell] = 0.0);
        std::mem::swap(&mut self.released, &mut self.releasing);
        self.released.iter().for_each(|&cell| surface.released[cell] = 1.0);
        worst > large
    }
}
