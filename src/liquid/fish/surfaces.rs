//! The solids near a fish, and how it rests on them. A fish is wider than a particle, so its middle keeps a clearance.

use glam::{DVec2, Vec2};

use super::boid::capped;
use crate::{geometry::Nearest, liquid::solid::colliders::Colliders};

/// Lengths: half the depth of a fish's body.
pub(super) const CLEARANCE: f32 = 0.2;

/// Lengths per second at which one that is nearer than that is eased out.
const EASING_SPEED: f32 = 2.0;

/// The coefficient of friction of a stranded fish. It slides down any slope over 17°.
const FRICTION: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Surface {
    /// Metres.
    pub distance: f32,
    /// Out of the solid.
    pub normal: Vec2,
    /// Metres per second.
    pub velocity: Vec2,
}

impl Surface {
    /// One that is out of any reach.
    pub const NONE: Self = Self { distance: f32::INFINITY, normal: Vec2::ZERO, velocity: Vec2::ZERO };

    fn new(Nearest { distance, normal }: Nearest, velocity: DVec2) -> Self {
        Self { distance: distance as f32, normal: normal.as_vec2(), velocity: velocity.as_vec2() }
    }

    /// A speculative contact: it slows a `velocity` that would take a fish within its clearance in so many `seconds`.
    /// `dryness` scales the friction. Returns whether it did.
    pub fn hold_off(&self, velocity: &mut Vec2, length: f32, dryness: f32, seconds: f32) -> bool {
        let (relative, overlap) = (*velocity - self.velocity, CLEARANCE * length - self.distance);
        let parting = relative.dot(self.normal);
        let is_in_contact = parting * seconds < overlap && parting < EASING_SPEED * length;
        if is_in_contact {
            let impulse = ((overlap / seconds).min(EASING_SPEED * length) - parting).max(0.0);
            let sliding = relative - self.normal * parting;
            *velocity += self.normal * impulse - capped(sliding, FRICTION * dryness * impulse);
        }
        is_in_contact
    }
}

/// The nearest of the world's edges along each axis, and the nearest static solid and moving body within `reach`.
pub(super) fn surfaces_near(position: Vec2, reach: f32, colliders: &mut Colliders) -> [Surface; 4] {
    let (point, mut reach, solids) = (position.as_dvec2(), f64::from(reach), colliders.solids);
    let mut surfaces = [Surface::NONE; 4];
    for axis in 0..2 {
        let (low, high) = (position[axis], solids.size[axis] as f32 - position[axis]);
        (surfaces[axis].distance, surfaces[axis].normal[axis]) = if low < high { (low, 1.0) } else { (high, -1.0) };
    }
    if let Some(nearest) = solids.has_obstacles().then(|| solids.nearest(point, reach)).flatten() {
        surfaces[2] = Surface::new(nearest, DVec2::ZERO);
    }
    colliders.tiles.query(point - reach, point + reach, colliders.candidates);
    for body in colliders.candidates.iter().map(|&index| &colliders.bodies[index as usize]) {
        if let Some(nearest) = body.nearest(point, reach) {
            (surfaces[3], reach) = (Surface::new(nearest, body.velocity_at(point)), nearest.distance);
        }
    }
    surfaces
}
