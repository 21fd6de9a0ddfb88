//! Beads: ballistic particles that bounce off solids and ignore one another.

use glam::DVec2;

use crate::{
    Properties,
    bodies::RigidBody,
    geometry::Aabb,
    geometry::Hit,
    liquid::{
        particles::{motion::Motion, set::ParticleSet},
        solid::{
            body_collision::{ContactResponse, collide_with_bodies},
            colliders::Colliders,
        },
    },
    solids::Solids,
};

/// The share of its speed along a surface that a bounce leaves. It matches their default restitution, so that a bead
/// leaves at the angle at which it came.
const TANGENTIAL_RESTITUTION: f64 = 0.7;

/// Bounces in one flight. A bead that needs more is in a wedge, and waits out the time where it is.
const MAX_BOUNCES: usize = 16;

/// In what gravity adds during a flight: the speed of impact below which a bounce would be over within about one
/// flight, so that the bead rolls instead.
const RESTITUTION_THRESHOLD: f64 = 1.5;

/// A rolling bead is lifted off the surface by this share of twice its fall in a flight, and at most by this share of a
/// spacing, so that it clears a surface which curves up.
const ROLLING_LIFT: f64 = 0.25;

/// As a share of the contact distance: its lift in any case, so that rounding does not leave it touching.
const MIN_LIFT: f64 = 1e-3;

/// Returns how many were crushed.
pub(crate) fn advance_beads(beads: &mut ParticleSet, colliders: &mut Colliders, gravity: DVec2, seconds: f64) -> usize {
    let flight = Flight { solids: colliders.solids, gravity, seconds, properties: beads.properties };
    beads.list.update_in(Aabb::EVERYWHERE, |bead, id| {
        let (before, mut velocity) = (*bead, bead.velocity());
        let end = flight.fly(before.position(), &mut velocity, |_, _| {});
        *bead = Motion::new(end, velocity);
        collide_with_bodies(colliders, before, bead, id, &flight)
    })
}

pub(crate) struct Flight<'a> {
    pub solids: &'a Solids,
    pub gravity: DVec2,
    pub seconds: f64,
    /// Their restitution counts, and their friction once they have stopped bouncing.
    pub properties: Properties,
}

impl Flight<'_> {
    /// Tries the whole flight, backtracks to the first contact, bounces, and flies on for the time left.
    /// `watch` is told the place and the normal of each contact, for the inspector that traces a flight.
    pub fn fly(&self, start: DVec2, velocity: &mut DVec2, mut watch: impl FnMut(DVec2, DVec2)) -> DVec2 {
        let Self { solids, gravity, seconds, properties } = *self;
        let (mut at, mut left) = (start, seconds);
        for _ in 0..MAX_BOUNCES {
            let end = at + (*velocity + gravity * left / 2.0) * left;
            let Some(Hit { share, normal }) = solids.sweep(at, end) else {
                *velocity += gravity * left;
                at = end;
                break;
            };
            at = at.lerp(end, share);
            watch(at, normal);
            *velocity += gravity * left * share;
            left *= 1.0 - share;

            if self.is_resting(*velocity, normal) {
                let fall = (-gravity.dot(normal)).max(0.0) * left * left;
                let lift = ROLLING_LIFT * fall.min(solids.spacing) + MIN_LIFT * solids.contact_distance();
                *velocity = roll(*velocity + gravity * left, normal, properties.friction);
                at = solids.slide(at, at + *velocity * left + normal * lift, lift, velocity);
                break;
            }
            *velocity = bounce(*velocity, normal, properties.restitution);
        }
        if solids.admits(at) { at } else { start }
    }

    fn is_resting(&self, velocity: DVec2, normal: DVec2) -> bool {
        -velocity.dot(normal) <= RESTITUTION_THRESHOLD * (-self.gravity.dot(normal)).max(0.0) * self.seconds
    }
}

impl ContactResponse for Flight<'_> {
    fn stand_off(&self, _body: &RigidBody) -> f64 {
        self.solids.contact_distance()
    }

    fn respond(&self, relative: DVec2, normal: DVec2) -> DVec2 {
        let Properties { friction, restitution, .. } = self.properties;
        if self.is_resting(relative, normal) {
            roll(relative, normal, friction)
        } else {
            bounce(relative, normal, restitution)
        }
    }
}

fn bounce(velocity: DVec2, normal: DVec2, restitution: f64) -> DVec2 {
    let into = normal * velocity.dot(normal);
    (velocity - into) * TANGENTIAL_RESTITUTION - into * restitution
}

/// Coulomb's law: the surface takes all the speed into it, and a share of that from the speed along it.
fn roll(velocity: DVec2, normal: DVec2, friction: f64) -> DVec2 {
    let pressing = (-velocity.dot(normal)).max(0.0);
    let along = velocity + normal * pressing;
    along.clamp_length_max((along.length() - friction * pressing).max(0.0))
}
