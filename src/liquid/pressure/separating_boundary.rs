//! The separating boundary condition: walls and bodies may push on liquid, but never pull.
//!
//! That is a complementarity problem, 0 ≤ p ⊥ u·n ≥ 0, and it is solved by an active set. A cell beside a solid
//! separates when its pressure is negative, and comes back when liquid presses into it. Without that, water would hang
//! from ceilings and a rising body would drag a column after it. A viscous liquid never separates: it does hang, and
//! drips.
//!
//! Under an atmosphere, the pressure counts from that of the air which could take the liquid's place. Where none can reach,
//! that is a vacuum, so suction holds liquid up to its barometric height.

use super::{
    body_coupling::BodyCoupling,
    free_surface::{FreeSurface, LiquidCells},
    pocket_coupling::PocketCoupling,
};
use crate::liquid::{
    grid::{mac_grid::MacGrid, plane::Plane, substep::Substep},
    solid::cut_cells::CutCells,
};

/// As a share of rest density: the excess at which a cell stays attached, whatever its pressure. A separated cell would
/// otherwise swallow all that the density correction sends its way.
pub(crate) const OVERFULL: f32 = 0.4;

/// A violation is worth solving again for if it is more than the weight of this many cells of water,
const LARGE_BY_WEIGHT: f32 = 4.0;

/// and this share of the liquid's speed. A smaller one leaves no mark in the one substep that it has to wait.
const LARGE_BY_SPEED: f32 = 0.1;

/// As a share of that: the violation at which a cell changes sides. Less is within the error of the solve.
const HYSTERESIS: f32 = 0.01;

/// The grid, just after a solve.
#[derive(Clone, Copy)]
pub(super) struct Flow<'a> {
    pub grid: &'a MacGrid,
    /// Before gravity and pressure.
    pub velocity: &'a [Plane; 2],
    pub pressure: &'a Plane,
    pub cells: &'a LiquidCells,
    pub coupling: &'a BodyCoupling,
    pub pockets: &'a PocketCoupling,
    pub substep: Substep,
}

/// Scratch.
#[derive(Default)]
pub(super) struct SeparatingBoundary {
    /// The flow out of each cell that moving bodies make. It is zero between updates, and empty until there is one.
    body_outflow: Vec<f32>,
    /// The cells beside moving bodies, and whether a violation there is worth solving again for.
    beside_bodies: Vec<(usize, bool)>,
    separating: Vec<usize>,
}

impl SeparatingBoundary {
    /// Decides anew which cells separate. Returns whether any violation was too large to wait for the next substep.
    pub fn update(&mut self, surface: &mut FreeSurface, flow: Flow, cut_cells: &CutCells) -> bool {
        let Flow { grid, pressure, substep, .. } = flow;
        flow.coupling.for_each_outflow(pressure, |cell, outflow, matters| {
            self.body_outflow.resize(self.body_outflow.len().max(cell + 1), 0.0);
            self.body_outflow[cell] += outflow;
            self.beside_bodies.push((cell, matters));
        });
        flow.coupling.soft.for_each_outflow(pressure, |cell, outflow| self.body_outflow[cell] += outflow);
        let (threshold, large) = thresholds(substep);

        let mut worst: f32 = 0.0;
        self.separating.clear();
        let beside_walls = grid.in_span(&cut_cells.boundary_cells, |&cell| cell);
        let cells = beside_walls.iter().map(|&cell| (cell, true)).chain(self.beside_bodies.iter().copied());
        for (cell, matters) in cells.filter(|&(cell, _)| surface.is_full(cell)) {
            if grid.density[cell] > cut_cells.max_density[cell] + OVERFULL
                || grid.materials.get().is_some_and(|materials| materials.adheres(cell, substep))
            {
                continue;
            }
            let is_attached = surface.is_separated[cell] == 0.0;
            let violation = if is_attached {
                flow.pockets.separating_pressure(cell, grid, surface, cut_cells) - pressure[cell]
            } else {
                inflow(cell, flow, cut_cells) - self.body_outflow.get(cell).unwrap_or(&0.0)
            };
            if is_attached == (violation > threshold) {
                self.separating.push(cell);
            }
            if matters && violation > worst {
                worst = violation;
            }
        }
        self.beside_bodies.drain(..).for_each(|(cell, _)| self.body_outflow[cell] = 0.0);
        surface.set_separated_cells(self.separating.iter().copied());
        worst > large
    }
}

/// The violation at which a cell changes sides, and the one that is worth solving again for.
pub(crate) fn thresholds(substep: Substep) -> (f32, f32) {
    // In a very short substep the weight of the liquid is lost in the noise, so that of a recent one counts.
    let large =
        LARGE_BY_WEIGHT * substep.gravity.length() as f32 * substep.recent_seconds + LARGE_BY_SPEED * substep.max_speed;
    (HYSTERESIS * large + 1e-6, large)
}

/// The net flow into a cell through its faces, with gravity and pressure applied.
fn inflow(cell: usize, Flow { grid, velocity, pressure, cells, substep, .. }: Flow, cut_cells: &CutCells) -> f32 {
    let along_axes = grid.layout.steps().into_iter().enumerate().map(|(axis, step)| {
        let through = |face: usize| {
            let push = cells.face_coefficient[axis][face] * (pressure[face - step] - pressure[face]);
            cut_cells.face_fraction[axis][face] * (velocity[axis][face] + substep.gravity_step[axis] + push)
        };
        through(cell) - through(cell + step)
    });
    along_axes.sum()
}
