//! Finds room for a particle that a solid has appeared on, or that bodies have squeezed.

use std::f64::consts::{SQRT_2, TAU};

use glam::DVec2;

use super::colliders::Colliders;
use crate::{
    field::Field,
    geometry::{Aabb, rotation},
    liquid::particles::{list::ParticleList, motion::Motion},
    random::jitter,
};

/// The directions that are tried on each ring when the obvious ways out are blocked: one every 30°.
pub(crate) const DIRECTIONS: u32 = 12;

/// Spacings: the radius of the first ring, give or take an eighth. It just clears a neighbour's place.
pub(crate) const FIRST_RADIUS: f64 = 0.6;

/// Each ring is this much wider than the last, so that some twenty of them cross the largest world.
pub(crate) const RADIUS_GROWTH: f64 = 1.5;

/// As a share of the world's longer side: how far a squeezed particle looks for room before it counts as crushed.
pub(crate) const MAX_RADIUS_IF_SQUEEZED: f64 = 0.5;

/// The same for one that a solid has appeared on, which looks across the whole world.
pub(crate) const MAX_RADIUS_IF_COVERED: f64 = SQRT_2;

/// Spacings: the depth of the band over which particles are spread, so that they do not land on one another.
pub(crate) const BAND_DEPTH: f64 = 4.0;

/// Spacings: the side of a patch. When one particle finds no room, the others that are squeezed in its patch do not look.
/// A piston can leave a whole pool in a few of them.
const PATCH: f64 = 4.0;

/// Moves the particles out of the solids that have appeared on them in a `region`, but not through the `terrain` that was
/// there before. Returns how many found no room and were removed.
pub(crate) fn depenetrate(
    particles: &mut ParticleList,
    region: Aabb,
    colliders: &mut Colliders,
    terrain: &Field,
) -> usize {
    particles.update_in(region, |motion, id| depenetrate_one(motion, id, region, colliders, terrain))
}

/// The same for one. Returns whether it has room.
pub(crate) fn depenetrate_one(
    motion: &mut Motion,
    id: u32,
    region: Aabb,
    colliders: &mut Colliders,
    terrain: &Field,
) -> bool {
    let position = motion.position();
    if region.distance_squared(position) > 0.0 || colliders.admits(position) {
        return true;
    }
    let place = shortest_way_out(position, id, colliders)
        .into_iter()
        .chain(rings(position, id, MAX_RADIUS_IF_COVERED, colliders))
        .find(|&place| colliders.admits(place) && !colliders.has_wall_between(position, place, terrain));
    place.map(|place| *motion = Motion::new(place, motion.velocity())).is_some()
}

/// A particle that is pressed along `normal` against something else leaves sideways, as a film of water would.
pub(super) fn squeeze_out(position: DVec2, normal: DVec2, id: u32, colliders: &mut Colliders) -> Option<DVec2> {
    let place = colliders.dead_ends.binary_search(&patch_at(position, colliders)).err()?;
    let found = find_room(position, normal, id, colliders);
    if found.is_none() {
        colliders.dead_ends.insert(place, patch_at(position, colliders));
    }
    found
}

/// Whether a particle that was squeezed beside this `position` has been crushed.
pub(super) fn is_dead_end(position: DVec2, colliders: &Colliders) -> bool {
    !colliders.dead_ends.is_empty() && colliders.dead_ends.binary_search(&patch_at(position, colliders)).is_ok()
}

fn patch_at(position: DVec2, colliders: &Colliders) -> [u32; 2] {
    (position / (PATCH * colliders.solids.spacing)).to_array().map(|at| at as u32)
}

fn find_room(position: DVec2, normal: DVec2, id: u32, colliders: &mut Colliders) -> Option<DVec2> {
    let solids = colliders.solids;
    let sideways = radii(id, MAX_RADIUS_IF_SQUEEZED, colliders)
        .flat_map(|radius| [radius, -radius])
        .map(|step| solids.nudge(position, position + normal.perp() * step));
    let near = std::iter::once(position).chain(sideways).find(|&place| colliders.admits(place));
    // In a crush of moving bodies, it may have to pass one of them. It never passes anything that stands still.
    near.or_else(|| {
        rings(position, id, MAX_RADIUS_IF_SQUEEZED, colliders)
            .map(|place| solids.nudge(position, place))
            .find(|&place| colliders.admits(place))
    })
}

/// Along the normal that EPA or the field gives.
fn shortest_way_out(position: DVec2, id: u32, colliders: &mut Colliders) -> Option<DVec2> {
    let (solids, reach) = (colliders.solids, colliders.solids.contact_distance());
    let way = solids.nearest(position, reach).or_else(|| colliders.body_at(position)?.nearest(position, reach))?;
    let depth = (-way.distance).max(0.0);
    let band = (jitter(id).x + 1.0) / 2.0 * depth.min(BAND_DEPTH * solids.spacing);
    Some(position + way.normal * (depth + solids.spacing / 4.0 + band))
}

/// Places on ever wider rings.
fn rings(position: DVec2, id: u32, max_radius: f64, colliders: &Colliders) -> impl Iterator<Item = DVec2> + use<> {
    let angles = (0..DIRECTIONS).map(move |turn| (f64::from(turn) + jitter(id).y) * TAU / f64::from(DIRECTIONS));
    radii(id, max_radius, colliders)
        .flat_map(move |radius| angles.clone().map(move |angle| position + rotation(angle) * radius))
}

/// Ever larger, and different for each particle.
fn radii(id: u32, max_radius: f64, colliders: &Colliders) -> impl Iterator<Item = f64> + use<> {
    let first = colliders.solids.spacing * (FIRST_RADIUS + jitter(id).x / 8.0);
    let last = max_radius * colliders.solids.size.max_element();
    std::iter::successors(Some(first), |radius| Some(radius * RADIUS_GROWTH)).take_while(move |&radius| radius < last)
}
