//! The velocity update: applies gravity, stress and the pressure gradient to the faces, extrapolates the result into
//! the air and the walls, and leaves it for the particles to gather.

use super::{
    damping::{damping_loss, least_load},
    energy_limit::KineticEnergy,
    gradient::{PressureGradient, position_shift},
};
use crate::liquid::{
    grid::{
        cfl::{MaxSpeed, SpeedTally},
        plane::Plane,
        substep::Substep,
        sweep::Sum,
    },
    solid::cut_cells::CutCells,
    transfer::{
        extrapolation::{extrapolate, fill_ghost_faces},
        grid_to_particle::FaceUpdates,
    },
};

/// All that the solves of a substep have found.
#[derive(Clone, Copy)]
pub(crate) struct Solution<'a> {
    pub gradient: PressureGradient<'a>,
    pub substep: Substep,
    pub density_potential: &'a Plane,
    /// What shear stress adds to the velocity of each face.
    pub stress_change: Option<&'a [Plane; 2]>,
    /// For each cell, from 0 where it slips along a wall to 1 where it sticks.
    pub no_slip: Option<&'a Plane>,
    /// Whether the kinetic energy is to be summed.
    pub needs_energy: bool,
}

/// Writes the `updates`, with every new velocity times `scale`, and sums those velocities up.
pub(crate) fn update_velocity(
    updates: &mut FaceUpdates,
    solution: Solution,
    cut_cells: &CutCells,
    scale: f32,
    [push, shift, known]: [&mut Plane; 3],
) -> (MaxSpeed, KineticEnergy) {
    let (PressureGradient { grid, cells, pressure, .. }, substep) = (solution.gradient, solution.substep);
    let least_load = least_load(substep);
    let zero = (SpeedTally::new(substep.max_speed), KineticEnergy::default());
    let mut sums = zero;
    for axis in 0..2 {
        solution.gradient.apply(axis, push, known);
        position_shift(axis, solution.density_potential, grid, cells, shift);
        let along_axis = grid.active.sweep([updates.quads_mut(axis)], zero, |quad, _, (speeds, energy)| {
            let old = grid.velocity[axis].at(quad);
            let falling = old + substep.gravity_step[axis];
            let new = falling + extrapolate(push, known, quad);
            let new = solution.stress_change.map_or(new, |change| new + change[axis].at(quad)) * scale;
            let displacement = new * substep.seconds + extrapolate(shift, known, quad) * grid.layout.cell as f32;
            speeds.add(new.abs() * cut_cells.face_fraction[axis].at(quad), known.at(quad));
            if solution.needs_energy {
                energy.add(grid.face_mass(axis, quad), falling, new);
            }
            let kept = new - new * damping_loss(axis, quad, grid, pressure, least_load);
            [FaceUpdates::interleaved(displacement, kept - old * substep.flip_ratio)]
        });
        sums = sums.plus(along_axis);
    }
    fill_ghost_faces(updates, &cut_cells.ghost_faces, grid, &cells.is_liquid, solution.no_slip, substep.flip_ratio);
    (sums.0.max_speed(), sums.1)
}
