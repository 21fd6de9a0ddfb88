//! The pressure gradient, and that of the density correction, on the faces of one axis at a time.

use wide::f32x4;

use super::free_surface::LiquidCells;
use crate::{
    lanes::clamp_magnitude,
    liquid::grid::{bed_friction, cell_material::ADHESION_RATE, mac_grid::MacGrid, plane::Plane, substep::Substep},
};

/// Cells: the longest shift of positions in one substep. The density says nothing of what lies farther.
const MAX_SHIFT: f32 = 1.0;

/// What pushes on the faces of the liquid.
#[derive(Clone, Copy)]
pub(crate) struct PressureGradient<'a> {
    pub grid: &'a MacGrid,
    pub cells: &'a LiquidCells,
    pub pressure: &'a Plane,
    /// The jump in pressure across each face that surface tension makes.
    pub pressure_jump: Option<&'a [Plane; 2]>,
    pub substep: Substep,
}

impl PressureGradient<'_> {
    /// Writes the `change` of velocity, −∇p Δt / ρ less the bed friction, which also goes by the pressure, and in `known` a 1 for each face that has one.
    pub fn apply(self, axis: usize, change: &mut Plane, known: &mut Plane) {
        let Self { grid, cells, pressure, pressure_jump, substep } = self;
        let (coefficients, velocity) = (&cells.face_coefficient[axis], &grid.velocity[axis]);
        let least_load = f32x4::splat(bed_friction::MIN_LOAD * substep.gravity_step.length());
        for quad in &grid.active {
            let (coefficient, before, after) = (coefficients.at(quad), pressure.before(axis, quad), pressure.at(quad));
            let is_known = coefficient.simd_gt(f32x4::ZERO);
            let mut drag = (is_known & (before + after).simd_gt(least_load)) & (velocity.at(quad) * substep.drag);
            if let Some(materials) = &grid.materials {
                // The pressure in a falling drop is not its weight, and a viscous liquid stops by itself.
                let adhesive = materials.relative_density.at(quad) * (ADHESION_RATE * substep.seconds);
                let slips = materials.viscosity(quad).simd_lt(adhesive);
                drag &= slips & (before + after).simd_gt(materials.tension.at(quad));
            }
            change.set(quad, coefficient * (before - after) - drag);
            known.set(quad, is_known & f32x4::ONE);
        }
        if let Some(jump) = pressure_jump {
            for quad in &grid.active {
                change.set(quad, change.at(quad) + coefficients.at(quad) * jump[axis].at(quad));
            }
        }
    }
}

/// Writes the `shift` of positions, in cells, down the slope of the density correction's `potential`.
pub(super) fn position_shift(axis: usize, potential: &Plane, grid: &MacGrid, cells: &LiquidCells, shift: &mut Plane) {
    for quad in &grid.active {
        let downhill = cells.face_coefficient[axis].at(quad) * (potential.before(axis, quad) - potential.at(quad));
        shift.set(quad, clamp_magnitude(downhill, f32x4::splat(MAX_SHIFT)));
    }
}
