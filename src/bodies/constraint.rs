//! What contacts and joints are both made of: rows of the Jacobian, and the bodies that they act on.

use glam::DVec2;

use super::{
    rigid_body::RigidBody,
    twist::{InverseMass, Twist},
};
use crate::limits;

/// In a body's sizes per second squared. It is added to gravity for the speeds that matter to a body, so that a
/// weightless one has them too.
const MIN_ACCELERATION: f64 = 4.0;

/// Metres per second: the fastest that a contact pushes even a huge body out of an overlap. Any nearer to the speed
/// limit, a wedged one could fall for ever without getting anywhere.
const MAX_DEPENETRATION_SPEED: f64 = limits::SPEED / 4.0;

#[derive(Clone, Copy, Default)]
pub(super) struct SolverBody {
    pub velocity: Twist,
    pub inverse_mass: InverseMass,
}

impl SolverBody {
    /// The ground is one past the last body.
    pub fn of(bodies: &[RigidBody], index: usize, velocity: impl Fn(&RigidBody) -> Twist) -> Self {
        let state = |body: &RigidBody| Self { velocity: velocity(body), inverse_mass: body.inverse_mass };
        bodies.get(index).map(state).unwrap_or_default()
    }
}

/// One direction in which a contact or a joint acts: a row of the Jacobian.
#[derive(Clone, Copy)]
pub(super) struct ConstraintAxis {
    pub direction: DVec2,
    /// The moment of a unit impulse about each body's origin.
    pub levers: [f64; 2],
    /// The impulse that changes the speed along it by 1.
    pub effective_mass: f64,
    /// The speed that a unit impulse changes.
    pub inverse_mass: f64,
}

impl ConstraintAxis {
    pub fn new(direction: DVec2, arms: [DVec2; 2], inverse_masses: [InverseMass; 2]) -> Self {
        let levers = arms.map(|arm| arm.perp_dot(direction));
        let inverse: f64 =
            (0..2).map(|i| inverse_masses[i].linear + inverse_masses[i].angular * levers[i] * levers[i]).sum();
        // Through a pin, nothing gives. A nearly zero lever is no handle either.
        let least: f64 = (0..2).map(|i| 1e-6 * inverse_masses[i].angular * arms[i].length_squared()).sum();
        Self {
            direction,
            levers,
            inverse_mass: inverse,
            effective_mass: if inverse > least && inverse.is_normal() { inverse.recip() } else { 0.0 },
        }
    }

    /// The same with any `levers`, as a joint has them. With no `direction`, it only turns.
    pub fn with_levers(direction: DVec2, levers: [f64; 2], [a, b]: [InverseMass; 2]) -> Self {
        let inverse = (a.linear + b.linear) * direction.length_squared()
            + a.angular * levers[0] * levers[0]
            + b.angular * levers[1] * levers[1];
        let effective_mass = if inverse.is_normal() { inverse.recip() } else { 0.0 };
        Self { direction, levers, inverse_mass: inverse, effective_mass }
    }

    /// The impulse and its moment that the first body or the second gets from a unit impulse.
    #[inline(always)]
    pub fn on(&self, side: usize) -> Twist {
        Twist { linear: self.direction, angular: self.levers[side] } * if side == 0 { -1.0 } else { 1.0 }
    }

    /// How fast the second body moves away from the first.
    #[inline(always)]
    pub fn speed(&self, [a, b]: &[SolverBody; 2]) -> f64 {
        (b.velocity.linear - a.velocity.linear).dot(self.direction) + b.velocity.angular * self.levers[1]
            - a.velocity.angular * self.levers[0]
    }

    #[inline(always)]
    pub fn apply(&self, [a, b]: &mut [SolverBody; 2], impulse: f64) {
        let twist = |lever: f64| Twist { linear: self.direction * impulse, angular: lever * impulse };
        a.velocity = a.velocity - a.inverse_mass.response(twist(self.levers[0]));
        b.velocity = b.velocity + b.inverse_mass.response(twist(self.levers[1]));
    }

    /// Drives the speed toward `target` while `total` stays within `least` and `most`. Returns the
    /// change of impulse.
    #[inline(always)]
    pub fn solve(&self, pair: &mut [SolverBody; 2], target: f64, total: &mut f64, least: f64, most: f64) -> f64 {
        let wanted = *total + (target - self.speed(pair)) * self.effective_mass;
        let change = accumulate(total, wanted, least, most);
        self.apply(pair, change);
        change.abs()
    }
}

/// Clamps an accumulated impulse: sets the `total` to what is `wanted`, within `least` and `most`. Returns the change.
#[inline(always)]
pub(super) fn accumulate(total: &mut f64, wanted: f64, least: f64, most: f64) -> f64 {
    let allowed = if wanted < least {
        least
    } else if wanted > most {
        most
    } else {
        wanted
    };
    allowed - std::mem::replace(total, allowed)
}

/// Lends `act` two of the `bodies`.
#[inline(always)]
pub(super) fn with_pair<T>(
    bodies: &mut [SolverBody],
    [a, b]: [usize; 2],
    act: impl FnOnce(&mut [SolverBody; 2]) -> T,
) -> T {
    let mut pair = [bodies[a], bodies[b]];
    let result = act(&mut pair);
    (bodies[a].velocity, bodies[b].velocity) = (pair[0].velocity, pair[1].velocity);
    result
}

/// In wasm `f64::max` is a call, across which a loop keeps nothing in registers.
#[inline(always)]
pub(super) fn larger(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

/// The smallest speed that matters to a body: about what `gravity` adds in a substep.
pub(super) fn resting_speed(body: &RigidBody, gravity: f64, seconds: f64) -> f64 {
    (gravity + MIN_ACCELERATION * body.hull.size()) * seconds
}

/// The fastest that one contact or joint pushes a body out of an overlap, so that it is not flung: that of a fall through its
/// size.
pub(super) fn max_depenetration_speed(body: &RigidBody, gravity: f64) -> f64 {
    (2.0 * resting_speed(body, gravity, 1.0) * body.hull.size()).sqrt().min(MAX_DEPENETRATION_SPEED)
}
