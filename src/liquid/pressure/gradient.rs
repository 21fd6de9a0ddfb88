//! The pressure gradient, and that of the density correction, on the faces of one axis at a time.

use wide::f32x4;

use super::free_surface::LiquidCells;
use crate::{
    lanes::clamp_magnitude,
    liquid::grid::{mac_grid::MacGrid, plane::Plane},
};

/// Cells: the longest shift of positions in one substep. The density says nothing of what lies farther.
pub(crate) const MAX_SHIFT: f32 = 1.0;

/// What pushes on the faces of the liquid.
#[derive(Clone, Copy)]
pub(crate) struct PressureGradient<'a> {
    pub grid: &'a MacGrid,
    pub cells: &'a LiquidCells,
    pub pressure: &'a Plane,
    /// The jump in pressure across each face that surface tension makes.
    pub pressure_jump: Option<&'a [Plane; 2]>,
}

impl PressureGradient<'_> {
    /// Writes the `change` of velocity, −∇p Δt / ρ, and in `known` a 1 for each face that has one.
    pub fn apply(self, axis: usize, change: &mut Plane, known: &mut Plane) {
        let Self { grid, cells, pressure, pressure_jump } = self;
        let coefficients = &cells.face_coefficient[axis];
        grid.active.write([&mut *change, known], |quad| {
            let coefficient = coefficients.at(quad);
            let fall = pressure.before(axis, quad) - pressure.at(quad);
            [coefficient * fall, coefficient.simd_gt(f32x4::ZERO) & f32x4::ONE]
        });
        if let Some(jump) = pressure_jump {
            grid.active.update([change], |quad, [change]| [change + coefficients.at(quad) * jump[axis].at(quad)]);
        }
    }
}

/// Writes the `shift` of positions, in cells, down the slope of the density correction's `potential`.
pub(super) fn position_shift(axis: usize, potential: &Plane, grid: &MacGrid, cells: &LiquidCells, shift: &mut Plane) {
    let coefficients = &cells.face_coefficient[axis];
    grid.active.write([shift], |quad| {
        let downhill = coefficients.at(quad) * (potential.before(axis, quad) - potential.at(quad));
        [clamp_magnitude(downhill, f32x4::splat(MAX_SHIFT))]
    });
}
