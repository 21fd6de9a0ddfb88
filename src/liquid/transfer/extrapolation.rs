//! Velocity extrapolation: gives values to the faces just outside the liquid, which particles at its surface and
//! beside walls interpolate from.

use wide::f32x4;

use super::grid_to_particle::FaceUpdates;
use crate::liquid::{
    grid::{mac_grid::MacGrid, plane::Plane, quad::Quad},
    solid::ghost_faces::GhostFace,
};

/// How much of a no-slip cell's velocity is taken from its ghost face. 2 would be a true mirror, which turns particles
/// back where a wall is nearer than half a cell.
pub(crate) const NO_SLIP_MIRROR: f32 = 1.5;

/// The square of the cosine of 18°. A velocity that is nearer than that to the way a wall runs says nothing of whether
/// the liquid is coming to the wall or leaving it.
pub(crate) const ALONG_WALL: f32 = 0.9;

/// Into the air. A face that is not `known` takes the mean of its neighbours that are, so that particles at the surface
/// are held up like those below. Farther out it is zero, and particles are in free fall.
#[inline(always)]
pub(crate) fn extrapolate(values: &Plane, known: &Plane, quad: Quad) -> f32x4 {
    let weight = (f32x4::ONE - known.at(quad)) / known.neighbour_sum(quad).fast_max(f32x4::ONE);
    values.at(quad) + weight * values.neighbour_sum(quad)
}

/// Into the walls, from the cells that are liquid. `no_slip` runs from 0 where a cell slips to 1 where it sticks.
pub(crate) fn fill_ghost_faces(
    updates: &mut FaceUpdates,
    ghosts: &[GhostFace],
    grid: &MacGrid,
    is_liquid: &Plane,
    no_slip: Option<&Plane>,
    flip_ratio: f32,
) {
    let ghosts = grid.in_span(ghosts, |ghost| ghost.face);
    for ghost in ghosts.iter().filter(|ghost| grid.active.contains(ghost.face)) {
        if is_liquid[ghost.source] == 0.0 {
            continue_past_surface(updates, ghost, grid, is_liquid, flip_ratio);
            continue;
        }
        let other = 1 - ghost.axis;
        let terms = [
            (ghost.axis, ghost.along.0, ghost.along.1),
            (other, ghost.source, ghost.across[0]),
            (other, ghost.source + grid.layout.steps()[other], ghost.across[1]),
        ];
        let (mut displacement, mut velocity) = (0.0, 0.0);
        for (axis, face, weight) in terms {
            let [its_displacement, its_change] = updates.get(axis, face);
            displacement += weight * its_displacement;
            velocity += weight * (its_change + grid.velocity[axis][face] * flip_ratio);
        }
        // Where the liquid sticks, the face runs the other way, so that the wall between them stands still.
        let slip = no_slip.map_or(1.0, |no_slip| 1.0 - NO_SLIP_MIRROR * no_slip[ghost.source]);
        let change = velocity * slip - grid.velocity[ghost.axis][ghost.face] * flip_ratio;
        updates.set(ghost.axis, ghost.face, [displacement * slip, change]);
    }
}

/// Where the surface meets a wall, a ghost face that runs along the wall copies the face that was extrapolated into the
/// air beside it. Left in free fall, it would drag down the particles in that corner.
fn continue_past_surface(
    updates: &mut FaceUpdates,
    ghost: &GhostFace,
    grid: &MacGrid,
    is_liquid: &Plane,
    flip_ratio: f32,
) {
    let (axis, (face, weight), step) = (ghost.axis, ghost.along, grid.layout.steps()[ghost.axis]);
    if weight > ALONG_WALL && is_liquid[ghost.source - step] + is_liquid[ghost.source + step] > 0.0 {
        let [displacement, change] = updates.get(axis, face);
        let difference = grid.velocity[axis][face] - grid.velocity[axis][ghost.face];
        updates.set(axis, ghost.face, [displacement, change + difference * flip_ratio]);
    }
}
