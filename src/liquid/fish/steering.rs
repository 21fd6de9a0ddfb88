//! How a fish chooses its course: a weighted sum of the ways that it is drawn, where holding its heading weighs 1.

use glam::{Vec2, vec2};

use super::{
    boid::{Boid, CRUISING_SPEED, capped},
    senses::Senses,
    surfaces::Surface,
};

/// Where it feels for liquid, in lengths ahead and to its left, and the way that it is drawn if there is none there.
/// Only the one straight ahead holds it back, so that it can swim along a shallow channel.
pub(super) const FEELERS: [(Vec2, Vec2); 5] = [
    (vec2(1.5, 0.0), vec2(-1.5, 0.0)),
    (vec2(2.2, 1.3), vec2(0.0, -1.2)),
    (vec2(2.2, -1.3), vec2(0.0, 1.2)),
    (vec2(0.3, 0.9), vec2(0.0, -2.0)),
    (vec2(0.3, -0.9), vec2(0.0, 2.0)),
];

/// A feeler finds liquid where that fills this share of a cell.
const WET_FILL: f32 = 0.5;

/// Lengths: how far off it starts to turn from a solid.
pub(super) const WALL_RANGE: f32 = 2.0;

/// The weight of one that it touches. It falls evenly to nothing at that range.
const WALL_AVOIDANCE: f32 = 3.0;

/// The weight of its whim, along each axis.
const WANDER: f32 = 0.4;

/// The share of its heading along gravity that it gives up, since fish swim level.
const LEVELING: f32 = 0.25;

/// In cruising speeds: the most that it chooses unless it is frightened.
const MAX_PACE: f32 = 1.6;

/// Where one of the [`FEELERS`] is.
pub(super) fn feeler_tip(boid: &Boid, heading: Vec2, offset: Vec2, length: f32) -> Vec2 {
    boid.position() + heading.rotate(offset) * length
}

/// Away from the air, from sand and from solids.
pub(super) fn avoidance(boid: &Boid, senses: &Senses, surfaces: &[Surface], length: f32) -> Vec2 {
    let (heading, mut sum) = (boid.heading(), Vec2::ZERO);
    for &(offset, way) in &FEELERS {
        let liquid = senses.at(feeler_tip(boid, heading, offset, length)).liquid();
        sum += heading.rotate(way) * (1.0 - liquid / WET_FILL).clamp(0.0, 1.0);
    }
    for surface in surfaces {
        sum += surface.normal * (WALL_AVOIDANCE * (1.0 - surface.distance / (WALL_RANGE * length)).clamp(0.0, 1.0));
    }
    sum
}

/// In lengths per second. `drawn` is the sum of its avoidance and its neighbours' pull.
pub(super) fn course(boid: &Boid, drawn: Vec2, whim: Vec2, up: Vec2) -> Vec2 {
    let heading = boid.heading();
    capped(heading - up * (heading.dot(up) * LEVELING) + drawn + whim * WANDER, MAX_PACE) * CRUISING_SPEED
}
