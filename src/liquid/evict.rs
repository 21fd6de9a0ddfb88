//! Finds room for a particle that a body has landed on or squeezed.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{
    Particles,
    particles::{Motion, scatter},
    space::Space,
};
use crate::geometry::rotation;

/// The directions tried when the obvious ways out are blocked.
const DIRECTIONS: u32 = 12;

/// How far a particle looks for room, as a share of the world's longer side.
const NEAR: f64 = 0.5;

/// Moves every particle out of the solids that have appeared on it. Returns how many found no room
/// and were removed.
pub(super) fn evict(particles: &mut Particles, space: &mut Space) -> usize {
    particles.update(|motion, id| {
        let position = motion.position();
        if space.admits(position) {
            return Some(motion);
        }
        let place = shortest_way(position, id, space)
            .or_else(|| around(position, id, space).find(|&place| is_room(position, place, space)));
        place.map(|place| Motion::new(place, motion.velocity()))
    })
}

/// A particle that is `pressed` against something else leaves sideways, as a film of water would.
pub(super) fn squeeze_out(position: DVec2, pressed: DVec2, id: u32, space: &mut Space) -> Option<DVec2> {
    let solids = space.solids;
    let sideways = radii(id, space)
        .flat_map(|radius| [radius, -radius])
        .map(|step| solids.nudge(position, position + pressed.perp() * step));
    let near = std::iter::once(position).chain(sideways).find(|&place| space.admits(place));
    // In a crush of moving bodies, it may have to pass one of them. It never passes anything that stands still.
    near.or_else(|| {
        around(position, id, space).map(|place| solids.nudge(position, place)).find(|&place| space.admits(place))
    })
}

/// Along the normal that EPA or the field gives. The evicted are spread over a band, so that they do
/// not land on one another.
fn shortest_way(position: DVec2, id: u32, space: &mut Space) -> Option<DVec2> {
    let (solids, reach) = (space.solids, space.solids.contact());
    let way = solids.nearest(position, reach).or_else(|| space.body_at(position)?.nearest(position, reach))?;
    let depth = (-way.distance).max(0.0);
    let band = (scatter(id).x + 1.0) / 2.0 * depth.min(4.0 * solids.spacing);
    Some(position + way.normal * (depth + solids.spacing / 4.0 + band)).filter(|&place| is_room(position, place, space))
}

/// Places on ever wider rings.
fn around(position: DVec2, id: u32, space: &Space) -> impl Iterator<Item = DVec2> + use<> {
    let angles = (0..DIRECTIONS).map(move |turn| (f64::from(turn) + scatter(id).y) * TAU / f64::from(DIRECTIONS));
    radii(id, space).flat_map(move |radius| angles.clone().map(move |angle| position + rotation(angle) * radius))
}

/// Ever larger, and different for each particle.
fn radii(id: u32, space: &Space) -> impl Iterator<Item = f64> + use<> {
    let (first, last) = (space.solids.spacing * (0.6 + scatter(id).x / 8.0), NEAR * space.solids.size.max_element());
    std::iter::successors(Some(first), |radius| Some(radius * 1.5)).take_while(move |&radius| radius < last)
}

fn is_room(position: DVec2, place: DVec2, space: &mut Space) -> bool {
    space.admits(place) && !space.has_wall_between(position, place)
}
