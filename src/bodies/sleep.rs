//! Sleep. An island whose bodies have all been at rest for a while stands exactly still, and costs nearly nothing. Its
//! contacts keep their forces and go on touching, so it wakes as it fell asleep.
//!
//! Whatever wakes one body wakes its island in the next substep, or in this one if liquid did.

use glam::DVec2;

use super::{broad_phase::SPECULATIVE_DISTANCE, rigid_body::RigidBody, store::Bodies, twist::Twist};
use crate::geometry::Aabb;

/// Seconds for which a whole island must be at rest, as in Box2D.
pub(super) const TIME_TO_SLEEP: f64 = 0.5;

/// In its own radii per second: the fastest that a body at rest may be. It moves by about a slop before it sleeps.
const SLEEP_SPEED_BY_SIZE: f64 = 0.01;

/// The same, as a share of what gravity would add in the time to sleep. So nothing sleeps in the air under weak
/// gravity, or on a slope of more than this many radians, and a weightless body drifts on however slow it is.
const SLEEP_SPEED_BY_GRAVITY: f64 = 2e-4;

/// A soft body may wobble this many times as fast, since that takes it nowhere. Its contacts are solved no more finely.
const WOBBLE_ALLOWANCE: f64 = 3.0;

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

    /// Whether liquid that is awake touches it. Then it sleeps only when that does.
    pub(super) fn is_wet(&self) -> bool {
        !self.is_in_sleeping_liquid && self.touches_liquid()
    }

    fn touches_liquid(&self) -> bool {
        self.wetted_fraction > 0.0 || self.liquid_acceleration != Twist::default()
    }

    /// Whether it may move in the next substep.
    pub fn is_astir(&self) -> bool {
        let is_pushed = self.has_finite_mass() && (!self.is_asleep || self.force != Twist::default());
        is_pushed || self.is_driven() || self.target.is_some()
    }

    /// Whether it is slow enough to sleep, or no faster than an `allowed` speed, and nothing drives it.
    pub fn is_at_rest(&self, gravity: f64, allowed: f64) -> bool {
        let is_slow = self.is_at_rest_at(self.velocity, gravity) || self.max_speed() <= allowed && !self.is_driven();
        is_slow && self.force == Twist::default()
    }

    fn is_at_rest_at(&self, velocity: Twist, gravity: f64) -> bool {
        let gravity = gravity * self.definition.gravity_scale.abs().min(1.0);
        let sleep_speed =
            (SLEEP_SPEED_BY_SIZE * self.hull.size()).min(SLEEP_SPEED_BY_GRAVITY * gravity * TIME_TO_SLEEP);
        let is_wobbling = self.wobble_speed() > WOBBLE_ALLOWANCE * sleep_speed;
        self.max_speed_at(velocity) <= sleep_speed && !is_wobbling && !self.is_driven()
    }

    /// Counts the `seconds` of a substep in which it moved at `velocity`.
    pub(super) fn update_sleep_time(&mut self, velocity: Twist, gravity: f64, seconds: f64) {
        let is_at_rest = self.is_at_rest_at(velocity, gravity) && !self.is_wet();
        self.sleep_time = if is_at_rest { (self.sleep_time + seconds).min(TIME_TO_SLEEP) } else { 0.0 };
    }

    fn fall_asleep(&mut self) {
        (self.is_asleep, self.sleep_time, self.velocity) = (true, TIME_TO_SLEEP, Twist::default());
        self.soft.iter_mut().for_each(|soft| soft.velocities.fill(DVec2::ZERO));
    }
}

/// Puts the `members` of an island to sleep, if all of them have been at rest for long enough.
pub(super) fn sleep_if_at_rest(bodies: &mut [RigidBody], members: &[usize]) {
    if members.iter().all(|&member| bodies[member].sleep_time == TIME_TO_SLEEP) {
        members.iter().for_each(|&member| bodies[member].fall_asleep());
    }
}

impl Bodies {
    /// The pools that are to wake must have done so. A body that is still asleep and wet lies in one that has not.
    pub fn begin_slice(&mut self) {
        for body in &mut self.all {
            body.is_in_sleeping_liquid = body.is_asleep && body.touches_liquid();
        }
    }

    /// Those at these `places` fall asleep with the pool that they may meet.
    pub fn put_to_sleep(&mut self, places: &[usize]) {
        for &place in places {
            if self.all[place].is_dynamic() {
                self.all[place].fall_asleep();
            }
        }
    }

    /// Wakes those that lie in liquid within a `region`.
    pub fn wake_wet_in(&mut self, region: Aabb) {
        for body in self.all.iter_mut().filter(|body| body.is_asleep) {
            if body.touches_liquid() && body.bounds().overlaps(region) {
                body.wake();
            }
        }
    }

    /// Wakes those at these `places` that liquid or air holds up.
    pub fn wake_wet(&mut self, places: &[usize]) {
        for &place in places {
            if self.all[place].is_asleep && self.all[place].touches_liquid() {
                self.all[place].wake();
            }
        }
    }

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
