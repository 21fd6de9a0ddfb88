//! What each type of joint asks of the solver, as rows of the Jacobian J.
//!
//! With h the substep, λ a row's impulse and γ its compliance, the new velocities v are to satisfy
//!
//! ```text
//! J v + γ λ = target        unless that would take λ out of its bounds
//! ```
//!
//! **Curvature.** Bodies step along straight lines, and so off the curve that a joint allows. Each target makes up for
//! that in advance, from the last substep's velocities, as SHAKE does. So a pendulum keeps its energy.
//!
//! **Geometric stiffness.** A force F that acts at an arm r turns it back into line, like a spring of stiffness F / r. In
//! a light chain under a heavy load, that spring is too quick for the substep, and would shake the chain apart. So each
//! arm has a *damper*, which is idle until then, and takes the excess implicitly (Andrews, Teichmann and Kry, 2017).

use std::f64::consts::TAU;

use glam::DVec2;

use super::{
    constraint::{ConstraintAxis, max_depenetration_speed, resting_speed},
    joint::{Coordinate, Measure, RigidJoint, Stance},
    rigid_body::RigidBody,
    twist::{InverseMass, Twist},
};
use crate::{JointKind, Spring};

/// The compliance of a rigid row, as a share of its bodies' inverse masses. Joints that repeat or contradict each other
/// would otherwise have no solution.
const REGULARIZATION: f64 = 1e-9;

/// As a share of the smaller body's size: the drift that is left alone, and the longest arm that counts as none.
const SLOP: f64 = 2e-4;

/// Radians in a substep. A body that turns farther is past any estimate of curvature.
const MAX_CURVED_TURN: f64 = 1.0;

/// Radians: how far an arm or a rod may turn in a substep.
const MAX_TURN: f64 = 0.4;

/// The h²k / m up to which a spring is stepped explicitly, which keeps its energy. One spring is stable up to 4, so a body
/// can have sixteen.
const MAX_EXPLICIT_STIFFNESS: f64 = 0.25;

/// The share of the mass at a hinge that an arm can count on. In a chain, the arm on its other side counts on the rest.
const SWUNG_SHARE: f64 = 0.5;

const FREE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
const PUSHES: [f64; 2] = [0.0, f64::INFINITY];
pub(super) const IDLE: [f64; 2] = [0.0; 2];

#[derive(Clone, Copy)]
pub(super) enum Role {
    /// It holds one of the joint's coordinates at 0.
    Lock { coordinate: usize },
    /// It keeps the last coordinate on one side of a `bound`: above it if the `sign` is 1, and below if it is −1.
    Limit { bound: f64, sign: f64 },
    /// A motor or a spring.
    Drive,
    /// Against the geometric stiffness of an arm or a rod of this `length`. A hinge's arm cannot turn without moving one of
    /// the bodies, and so has a `swung_mass` besides its own inertia.
    Damper { length: f64, swung_mass: f64 },
}

pub(super) struct Row {
    pub role: Role,
    pub bodies: [usize; 2],
    pub axis: ConstraintAxis,
    pub target: f64,
    /// The part of that which is for curvature.
    pub curvature: f64,
    pub compliance: f64,
    pub bounds: [f64; 2],
    pub impulse: f64,
}

impl Row {
    /// Whether its impulse is strictly within its bounds.
    pub fn is_free(&self) -> bool {
        self.bounds[0] < self.impulse && self.impulse < self.bounds[1]
    }

    /// The most that a damper may act as, which makes it a rigid row. With less compliance than those have, two on one
    /// body would make the matrix singular to within rounding, and its factors would overflow.
    pub fn max_damper_mass(&self) -> f64 {
        self.axis.effective_mass / REGULARIZATION
    }

    /// Starts a damper, or strengthens it, to act as this `mass`.
    pub fn damp_with(&mut self, mass: f64) {
        (self.compliance, self.bounds) = (mass.recip(), FREE);
    }
}

/// A joint with its bodies, `b` first, for one substep.
pub(super) struct Linkage<'a> {
    joint: &'a RigidJoint,
    bodies: [Option<&'a RigidBody>; 2],
    /// The smaller dynamic one, which sets the scale of lengths and speeds.
    smaller: &'a RigidBody,
    radius: f64,
}

impl<'a> Linkage<'a> {
    pub fn new(joint: &'a RigidJoint, all: &'a [RigidBody]) -> Self {
        let bodies = joint.bodies.map(|index| all.get(index));
        let a = &all[joint.bodies[1]];
        let smaller =
            bodies[0].filter(|b| b.is_dynamic() && (!a.is_dynamic() || b.hull.size() < a.hull.size())).unwrap_or(a);
        Self { joint, bodies, smaller, radius: smaller.hull.size() }
    }

    /// The smallest speed that matters to it.
    pub fn resting_speed(&self, gravity: f64, seconds: f64) -> f64 {
        resting_speed(self.smaller, gravity, seconds)
    }

    fn measure(&self) -> Measure {
        self.joint.measure(self.bodies.map(Stance::of), self.radius)
    }

    fn velocities(&self, velocity: impl Fn(&RigidBody) -> Twist) -> [Twist; 2] {
        self.bodies.map(|body| body.map(&velocity).unwrap_or_default())
    }

    /// Its coordinates after so many `seconds` at these `velocities`.
    fn coordinates_after(&self, velocities: [Twist; 2], seconds: f64) -> [f64; 3] {
        let stance = |side: usize| {
            self.bodies[side].map_or(Stance::of(None), |body| Stance::after(body, velocities[side] * seconds))
        };
        self.joint.measure([stance(0), stance(1)], self.radius).coordinates.map(|coordinate| coordinate.value)
    }

    /// Substeps per second that it needs, beyond those of its bodies. A ball asks for none to turn, but its arm does.
    pub fn substep_rate(&self) -> f64 {
        let (Measure { coordinates, arms, offset }, velocities) =
            (self.measure(), self.velocities(|body| body.velocity));
        let turning =
            |side: usize| if arms[side].length() > SLOP * self.radius { velocities[side].angular.abs() } else { 0.0 };
        let is_rod = matches!(self.joint.definition.kind, JointKind::Distance(_));
        let swing =
            if is_rod { rate_of(coordinates[0], velocities).abs() / (offset.length() + self.radius) } else { 0.0 };
        turning(0).max(turning(1)).max(swing) / MAX_TURN
    }

    /// Appends its rows, with their warm starts. They are the same in number and order for as long as its definition is.
    pub fn push_rows(&self, seconds: f64, rows: &mut Vec<Row>) {
        let (Measure { coordinates, arms, offset }, first) = (self.measure(), rows.len());
        let inverse_masses = self.bodies.map(|body| body.map(|body| body.inverse_mass).unwrap_or_default());
        let scale = |inverse: InverseMass| inverse.linear + inverse.angular * self.radius * self.radius;
        let least_compliance = REGULARIZATION * (scale(inverse_masses[0]) + scale(inverse_masses[1]));

        let before = self.velocities(|body| {
            let is_curved = (body.initial_velocity.angular * seconds).abs() < MAX_CURVED_TURN;
            Twist { angular: if is_curved { body.initial_velocity.angular } else { 0.0 }, ..body.initial_velocity }
        });
        let ahead = self.coordinates_after(before, seconds);
        let curvatures =
            [0, 1, 2].map(|i| rate_of(coordinates[i], before) - (ahead[i] - coordinates[i].value) / seconds);

        let mut push = |role, coordinate: Coordinate, [target, curvature, compliance]: [f64; 3], bounds: [f64; 2]| {
            let axis = ConstraintAxis::with_levers(coordinate.direction, coordinate.levers, inverse_masses);
            let [least, most] = if axis.effective_mass > 0.0 { bounds } else { IDLE };
            rows.push(Row {
                role,
                bodies: self.joint.bodies,
                axis,
                target: target + curvature,
                curvature,
                compliance: compliance + least_compliance + REGULARIZATION * axis.inverse_mass,
                bounds: [least, most],
                impulse: (self.joint.warm_start[rows.len() - first] * seconds).clamp(least, most),
            });
        };
        let (free, radius) = (coordinates[2], self.radius);
        let (locks, limits, motor) = match self.joint.definition.kind {
            JointKind::Revolute(hinge) => {
                let motor = hinge.motor.map(|motor| (motor.speed * radius, motor.torque / radius));
                (0..2, hinge.limits.map(|limits| limits.map(|angle| angle * radius)), motor)
            }
            JointKind::Prismatic(slider) => (0..2, slider.limits, slider.motor.map(|motor| (motor.speed, motor.force))),
            JointKind::Weld(_) => (0..3, None, None),
            JointKind::Distance(link) => {
                push(
                    Role::Damper { length: offset.length().max(SLOP * radius), swung_mass: 0.0 },
                    coordinates[0],
                    [0.0; 3],
                    IDLE,
                );
                if let Some(spring) = link.spring {
                    let bounds = if !link.rope {
                        FREE
                    } else if free.value > 0.0 {
                        [FREE[0], 0.0]
                    } else {
                        IDLE
                    };
                    let [target, compliance] = self.spring(spring, free, inverse_masses, seconds);
                    push(Role::Drive, free, [target, 0.0, compliance], bounds);
                }
                let is_rigid = link.spring.is_none();
                (2..2 + usize::from(is_rigid && !link.rope), (is_rigid && link.rope).then_some([FREE[0], 0.0]), None)
            }
        };
        for coordinate in locks {
            push(Role::Lock { coordinate }, coordinates[coordinate], [0.0, curvatures[coordinate], 0.0], FREE);
        }
        // Like a speculative contact, a limit lets its gap close but not be passed.
        let [low, high] = limits.unwrap_or(FREE);
        let [slowest, fastest] = [(low - free.value).min(0.0) / seconds, (high - free.value).max(0.0) / seconds];
        if let Some((speed, force)) = motor {
            push(
                Role::Drive,
                free,
                [speed.clamp(slowest, fastest), curvatures[2], 0.0],
                [-force * seconds, force * seconds],
            );
        }
        for (bound, sign, speed) in [(low, 1.0, slowest), (high, -1.0, fastest)] {
            if bound.is_finite() {
                let inward = Coordinate {
                    direction: free.direction * sign,
                    levers: free.levers.map(|lever| lever * sign),
                    ..free
                };
                push(Role::Limit { bound, sign }, inward, [speed * sign, curvatures[2] * sign, 0.0], PUSHES);
            }
        }
        // Welded bodies cannot vibrate against each other.
        let kind = &self.joint.definition.kind;
        let can_turn =
            |&side: &usize| self.bodies[side].is_some_and(RigidBody::is_dynamic) && !matches!(kind, JointKind::Weld(_));
        for side in (0..2).filter(can_turn) {
            let (length, mut turn) = (arms[side].length(), Coordinate::default());
            turn.levers[side] = length;
            let (own, other) = (inverse_masses[side], inverse_masses[1 - side]);
            let gives = own.linear + other.linear + other.angular * arms[1 - side].length_squared();
            let swung_mass = if let JointKind::Revolute(_) = kind { SWUNG_SHARE / gives } else { 0.0 };
            push(Role::Damper { length, swung_mass }, turn, [0.0; 3], IDLE);
        }
    }

    /// The target and the compliance for an impulse of −h k x − D v. D is the spring's own damping, and as much of its
    /// stiffness as has to be implicit.
    fn spring(&self, spring: Spring, stretch: Coordinate, inverse_masses: [InverseMass; 2], seconds: f64) -> [f64; 2] {
        let dynamic = self.bodies.into_iter().flatten().filter(|body| body.is_dynamic());
        let (mass, omega) = (dynamic.map(|body| body.mass().recip()).sum::<f64>().recip(), TAU * spring.frequency);
        let stiffness = mass * omega * omega * seconds;
        let moved = ConstraintAxis::with_levers(stretch.direction, stretch.levers, inverse_masses).effective_mass;
        let implicit = (stiffness * seconds - MAX_EXPLICIT_STIFFNESS * moved).max(REGULARIZATION * mass);
        let damping = 2.0 * spring.damping * omega * mass * seconds + implicit;
        [-stiffness * stretch.value / damping, damping.recip()]
    }

    /// Sets its `rows` to undo the drift that it will have after this substep, with no impulse yet. Returns whether that
    /// is worth doing.
    pub fn aim_at_drift(&self, rows: &mut [Row], gravity: f64, seconds: f64) -> bool {
        let ahead = self.coordinates_after(self.velocities(|body| body.velocity), seconds);
        let max_speed = max_depenetration_speed(self.smaller, gravity) + self.smaller.max_speed();
        let mut largest: f64 = 0.0;
        for row in rows {
            let error = match row.role {
                Role::Lock { coordinate } => -ahead[coordinate],
                Role::Limit { bound, sign } => (bound - ahead[2]) * sign,
                Role::Drive | Role::Damper { .. } => 0.0,
            };
            let is_limit = matches!(row.role, Role::Limit { .. });
            if let Role::Drive = row.role {
                row.bounds = IDLE;
            } else if row.bounds != IDLE {
                largest = largest.max(if is_limit { error } else { error.abs() });
            }
            let target = (error / seconds).clamp(if is_limit { FREE[0] } else { -max_speed }, max_speed);
            (row.target, row.curvature, row.impulse) = (target, 0.0, 0.0);
        }
        largest > SLOP * self.radius
    }
}

/// J v.
fn rate_of(coordinate: Coordinate, [b, a]: [Twist; 2]) -> f64 {
    (a.linear - b.linear).dot(coordinate.direction) + a.angular * coordinate.levers[1]
        - b.angular * coordinate.levers[0]
}

/// The size of the impulse that the `rows` of one joint give its bodies, leaving out any moment.
pub(super) fn reaction(rows: &[Row]) -> f64 {
    let pushing = rows.iter().filter(|row| !matches!(row.role, Role::Damper { .. }));
    pushing.fold(DVec2::ZERO, |sum, row| sum + row.axis.direction * row.impulse).length()
}
