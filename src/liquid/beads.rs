//! Beads: particles that fall, bounce off solids and ignore one another.

use glam::DVec2;

use super::{Particles, Solids, particles::Motion};
use crate::geometry::Hit;

/// The share of the speed into a surface that comes back out.
const RESTITUTION: f64 = 0.7;

/// The share of the speed along a surface that a bounce leaves.
const SLIP: f64 = 0.7;

/// The coefficient of friction of a bead that has stopped bouncing.
const ROLLING_FRICTION: f64 = 0.1;

/// Bounces in one slice of time. A bead that needs more waits out the slice where it is.
const BOUNCES: usize = 16;

pub(super) fn advance(beads: &mut Particles, solids: &Solids, gravity: DVec2, seconds: f64) {
    for bead in &mut beads.motions {
        let mut velocity = bead.velocity();
        let position = fly(bead.position(), &mut velocity, solids, gravity, seconds);
        *bead = Motion::new(position, velocity);
    }
}

/// Tries the whole flight, backtracks to the first contact, bounces, and flies on for the time left.
fn fly(start: DVec2, velocity: &mut DVec2, solids: &Solids, gravity: DVec2, seconds: f64) -> DVec2 {
    let (mut at, mut left) = (start, seconds);
    for _ in 0..BOUNCES {
        let end = at + (*velocity + gravity * left / 2.0) * left;
        let Some(Hit { share, normal }) = solids.sweep(at, end) else {
            *velocity += gravity * left;
            at = end;
            break;
        };
        at = at.lerp(end, share);
        *velocity += gravity * left * share;
        left *= 1.0 - share;

        let approach = -velocity.dot(normal);
        let weight = (-gravity.dot(normal)).max(0.0);
        if approach <= 1.5 * weight * seconds {
            // The bounce would be over within about a slice, so the bead is resting on the surface.
            let lift = (weight * left * left / 4.0).min(solids.spacing / 4.0) + 1e-3 * solids.contact();
            *velocity = roll(*velocity + gravity * left, normal);
            at = solids.slide(at, at + *velocity * left + normal * lift, lift, velocity);
            break;
        }
        *velocity = (*velocity + normal * approach) * SLIP + normal * approach * RESTITUTION;
    }
    if solids.admits(at) { at } else { start }
}

/// Coulomb's law: the surface takes all the speed into it, and a share of that from the speed along it.
fn roll(velocity: DVec2, normal: DVec2) -> DVec2 {
    let pressing = (-velocity.dot(normal)).max(0.0);
    let along = velocity + normal * pressing;
    along.clamp_length_max((along.length() - ROLLING_FRICTION * pressing).max(0.0))
}
