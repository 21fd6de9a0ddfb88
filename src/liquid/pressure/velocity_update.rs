//! The velocity update: applies gravity, stress and the pressure gradient to the faces, extrapolates the result into
//! the air and the walls, and leaves it for the particles to gather.

use wide::f32x4;

use super::{
    damping::{damping_loss, least_load, uniform_damping_loss},
    energy_limit::KineticEnergy,
    gradient::{PressureGradient, position_shift},
};
use crate::{
    lanes::hoisted,
    liquid::{
        grid::{
            cfl::{MaxSpeed, SpeedTally},
            plane::Plane,
            quad::Quad,
            substep::Substep,
            sweep::Sum,
        },
        solid::cut_cells::CutCells,
        transfer::{
            extrapolation::{extrapolate, fill_ghost_faces},
            grid_to_particle::FaceUpdates,
        },
    },
};

/// All that the solves of a substep have found.
#[derive(Clone, Copy)]
pub(crate) struct Solution<'a> {
    pub gradient: PressureGradient<'a>,
    pub substep: Substep,
    pub density_potential: &'a Plane,
    /// What tells liquid that bears weight from liquid that falls.
    pub load: &'a Plane,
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
    mut spare: [&mut Plane; 3],
) -> (MaxSpeed, KineticEnergy) {
    let Solution { gradient: PressureGradient { grid, cells, .. }, substep, .. } = solution;
    let across = update_faces::<0>(updates, solution, cut_cells, scale, &mut spare);
    let (speeds, energy) = across.plus(update_faces::<1>(updates, solution, cut_cells, scale, &mut spare));
    fill_ghost_faces(updates, &cut_cells.ghost_faces, grid, &cells.is_liquid, solution.no_slip, substep.flip_ratio);
    (speeds.max_speed(), energy)
}

fn update_faces<const AXIS: usize>(
    updates: &mut FaceUpdates,
    solution: Solution,
    cut_cells: &CutCells,
    scale: f32,
    [push, shift, known]: &mut [&mut Plane; 3],
) -> (SpeedTally, KineticEnergy) {
    let Solution { gradient: gradient @ PressureGradient { grid, cells, .. }, substep, load, .. } = solution;
    gradient.apply(AXIS, push, known);
    position_shift(AXIS, solution.density_potential, grid, cells, shift);
    let (push, shift, known, open) = (&**push, &**shift, &**known, &cut_cells.face_fraction[AXIS]);
    let constants = [substep.gravity_step[AXIS], scale, substep.seconds, grid.layout.cell as f32, substep.flip_ratio];
    let ([gravity_step, scale, seconds, cell, flip_ratio], least_load) =
        (hoisted(constants.map(f32x4::splat)), least_load(substep));
    let face = std::convert::identity(
        #[inline(always)]
        move |quad: Quad, speeds: &mut SpeedTally, stress_change: f32x4, loss: f32x4| {
            let old = grid.velocity[AXIS].at(quad);
            let new = (old + gravity_step + extrapolate(push, known, quad) + stress_change) * scale;
            speeds.add(new.abs() * open.at(quad), known.at(quad));
            let displacement = new * seconds + extrapolate(shift, known, quad) * cell;
            (FaceUpdates::interleaved(displacement, (new - new * loss) - old * flip_ratio), old + gravity_step, new)
        },
    );
    let (updates, speeds) = ([updates.quads_mut(AXIS)], SpeedTally::new(substep.max_speed));
    // Plain water has a loop of its own, which asks no questions.
    if grid.materials.get().is_none() && !solution.needs_energy {
        let speeds = grid.active.sweep(updates, speeds, |quad, _, speeds| {
            [face(quad, speeds, f32x4::ZERO, uniform_damping_loss(AXIS, quad, grid, load, least_load)).0]
        });
        return (speeds, KineticEnergy::default());
    }
    grid.active.sweep(updates, (speeds, KineticEnergy::default()), |quad, _, (speeds, energy)| {
        let stress_change = solution.stress_change.map_or(f32x4::ZERO, |change| change[AXIS].at(quad));
        let (update, falling, new) =
            face(quad, speeds, stress_change, damping_loss(AXIS, quad, grid, load, least_load));
        energy.add(grid.face_mass(AXIS, quad), falling, new);
        [update]
    })
}
