//! Moves particles out of a body that was added on top of them.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{
    Particles, Solids,
    particles::{Motion, scatter},
};

use crate::geometry::rotation;

/// The directions tried when the shortest way out is blocked.
const DIRECTIONS: u32 = 12;

/// How far a particle looks for room, as a share of the world's longer side.
const NEAR: f64 = 0.25;

/// Returns how many particles found no room and were removed.
pub(super) fn evict(particles: &mut Particles, solids: &Solids) -> usize {
    let before = particles.len();
    for index in (0..before).rev() {
        let motion = particles.motions[index];
        if solids.admits(motion.position()) {
            continue;
        }
        match find_room(motion.position(), particles.tags[index].id, solids) {
            Some(position) => particles.motions[index] = Motion::new(position, motion.velocity()),
            None => particles.swap_remove(index),
        }
    }
    before - particles.len()
}

/// Tries the shortest way out, which EPA gives, and then ever wider rings. A place counts only if no
/// terrain lies between, so that nothing is pushed through a wall.
fn find_room(position: DVec2, id: u32, solids: &Solids) -> Option<DVec2> {
    let is_room =
        |place: &DVec2| solids.admits(*place) && solids.field.sweep(position, *place, solids.contact()).is_none();
    let chance = (scatter(id) + 1.0) / 2.0;
    // The evicted are spread over a band, so that they do not land on one another.
    let shortest = solids.nearest(position, solids.contact()).map(|way| {
        let depth = (-way.distance).max(0.0);
        position + way.normal * (depth + solids.spacing / 4.0 + chance.x * depth.min(4.0 * solids.spacing))
    });
    let radii = std::iter::successors(Some(solids.spacing * (0.5 + chance.x / 4.0)), |radius| Some(radius * 1.5));
    let rings = radii.take_while(|&radius| radius < NEAR * solids.size.max_element()).flat_map(|radius| {
        let angles = (0..DIRECTIONS).map(|turn| (f64::from(turn) + chance.y) * TAU / f64::from(DIRECTIONS));
        angles.map(move |angle| position + rotation(angle) * radius)
    });
    shortest.into_iter().chain(rings).find(is_room)
}
