//! Sleep. An island whose bodies have all been at rest for a while stands exactly still, and costs nearly nothing. Its
//! contacts keep their forces and go on touching, so it wakes as it fell asleep.
//!
//! Whatever wakes one body wakes its island in the next substep, or in this one if liquid did.

use super::{broad_phase::SPECULATIVE_DISTANCE, rigid_body::RigidBody, store::Bodies, twist::Twist};
use crate::geometry::Aabb;

/// Seconds for which a whole island must be at rest, as in Box2D.
pub(super) const TIME_TO_SLEEP: f64 = 0.5;

/// In its own radii per second: the fastest that a body at rest may be. It moves by about a slop before it sleeps.
const SLEEP_SPEED_BY_SIZE: f64 = 0.01;

/// The same, as a share of what gravity would add in the time to sleep. So nothing sleeps in the air under weak
/// gravity, or on a slope of more than this many radians, and a weightless body drifts on however slow it is.
const SLEEP_SPEED_BY_GRAVITY: f64 = 2e-4;

impl RigidBody {
    /// It starts the time to sleep afresh too.
    pub(super) fn wake(&mut self) {
        (self.is_asleep, self.sleep_time) = (false, 0.0);
    }

    /// The same, once a substep's forces have acted. If it was asleep, it gets what it missed of those.
    pub(super) fn wake_in_substep(&mut self) {
        if self.is_asleep {
            self.velocity = self.velocity + self.free_velocity;
        }
        self.wake();
    }

    /// Liquid has no rest that a body could sleep on, so one that it touches stays awake.
    pub(super) fn is_wet(&self) -> bool {
        self.wetted_fraction > 0.0 || self.liquid_acceleration != Twist::default()
    }

    /// Counts the `seconds` of a substep in which it moved at `velocity`.
    pub(super) fn update_sleep_time(&mut self, velocity: Twist, gravity: f64, seconds: f64) {
        let sleep_speed =
            (SLEEP_SPEED_BY_SIZE * self.hull.size()).min(SLEEP_SPEED_BY_GRAVITY * gravity * TIME_TO_SLEEP);
        let is_at_rest = self.max_speed_at(velocity) <= sleep_speed && !self.is_wet() && !self.is_driven();
        self.sleep_time = if is_at_rest { (self.sleep_time + seconds).min(TIME_TO_SLEEP) } else { 0.0 };
    }
}

/// Puts the `members` of an island to sleep, if all of them have been at rest for long enough.
pub(super) fn sleep_if_at_rest(bodies: &mut [RigidBody], members: &[usize]) {
    if members.iter().all(|&member| bodies[member].sleep_time == TIME_TO_SLEEP) {
        for &member in members {
            (bodies[member].is_asleep, bodies[member].velocity) = (true, Twist::default());
        }
    }
}

impl Bodies {
    pub fn wake_all(&mut self) {
        self.all.iter_mut().for_each(RigidBody::wake);
    }

    /// Wakes whatever may touch something in a `region` that has changed.
    pub fn wake_in(&mut self, region: Aabb) {
        for body in self.all.iter_mut().filter(|body| body.sleep_time > 0.0) {
            let region = region.grown(SPECULATIVE_DISTANCE * body.hull.thickness);
            if body.circle().bounds().overlaps(region) {
                body.wake();
            }
        }
    }

    /// Wakes a body that is about to leave its place or has just taken it, and whatever may touch it there.
    pub(super) fn wake_around(&mut self, index: usize) {
        let body = &self.all[index];
        self.wake_in(body.bounds().grown(SPECULATIVE_DISTANCE * body.hull.thickness));
    }
}
