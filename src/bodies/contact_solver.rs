//! The contact solver: sequential impulses (Catto, 2005), which is projected Gauss–Seidel with a warm start.
//!
//! Each contact in turn gets the impulse that stops its two bodies from closing, with the accumulated impulse kept from
//! pulling and friction kept within its cone. Overlap is removed by split impulses: a second solve of the same kind that
//! moves bodies without giving them velocity, so it adds no energy.

use glam::DVec2;

use super::{
    contacts::Contact,
    rigid_body::RigidBody,
    twist::{InverseMass, Twist},
};

/// The iterations that a large heap may take. That holds a pyramid of ten rows.
const MIN_ITERATIONS: usize = 16;

/// Those that a few contacts may take, which is what lets steel stand on foam.
const MAX_ITERATIONS: usize = 600;

/// Between those, the iterations times the contacts, which keeps the cost of a substep level.
const CONSTRAINT_VISITS: usize = 10_000;

/// The iterations end early once none changes a speed by more than this share of the smallest that matters.
const TOLERANCE: f64 = 1e-6;

/// The Baumgarte factor: the share of an overlap that one substep removes. More would overshoot in a stack.
const BAUMGARTE: f64 = 0.3;

/// The iterations spent on overlap. What they leave, the next substep goes on with.
const POSITION_ITERATIONS: usize = 4;

/// Those spent on restitution, which are enough for the two points of a face to agree.
const RESTITUTION_ITERATIONS: usize = 4;

/// In the smallest speeds that matter: the least speed of impact that bounces. A slower one is a body at rest.
const RESTITUTION_THRESHOLD: f64 = 3.0;

#[derive(Clone, Copy, Default)]
struct SolverBody {
    velocity: Twist,
    inverse_mass: InverseMass,
}

/// One direction in which a contact acts: a row of the Jacobian.
struct ConstraintAxis {
    direction: DVec2,
    /// The moment of a unit impulse about each body's origin.
    levers: [f64; 2],
    /// The impulse that changes the speed along it by 1.
    effective_mass: f64,
}

impl ConstraintAxis {
    fn new(direction: DVec2, arms: [DVec2; 2], inverse_masses: [InverseMass; 2]) -> Self {
        let levers = arms.map(|arm| arm.perp_dot(direction));
        let inverse: f64 =
            (0..2).map(|i| inverse_masses[i].linear + inverse_masses[i].angular * levers[i] * levers[i]).sum();
        // Through a pin, nothing gives. A nearly zero lever is no handle either.
        let least: f64 = (0..2).map(|i| 1e-6 * inverse_masses[i].angular * arms[i].length_squared()).sum();
        Self {
            direction,
            levers,
            effective_mass: if inverse > least && inverse.is_normal() { inverse.recip() } else { 0.0 },
        }
    }

    /// How fast the second body moves away from the first.
    #[inline(always)]
    fn speed(&self, [a, b]: &[SolverBody; 2]) -> f64 {
        (b.velocity.linear - a.velocity.linear).dot(self.direction) + b.velocity.angular * self.levers[1]
            - a.velocity.angular * self.levers[0]
    }

    #[inline(always)]
    fn apply(&self, [a, b]: &mut [SolverBody; 2], impulse: f64) {
        let twist = |lever: f64| Twist { linear: self.direction * impulse, angular: lever * impulse };
        a.velocity = a.velocity - a.inverse_mass.response(twist(self.levers[0]));
        b.velocity = b.velocity + b.inverse_mass.response(twist(self.levers[1]));
    }

    /// Drives the speed toward `target` while `total` stays within `least` and `most`. Returns the
    /// change of impulse.
    #[inline(always)]
    fn solve(&self, pair: &mut [SolverBody; 2], target: f64, total: &mut f64, least: f64, most: f64) -> f64 {
        let wanted = *total + (target - self.speed(pair)) * self.effective_mass;
        let allowed = if wanted < least {
            least
        } else if wanted > most {
            most
        } else {
            wanted
        };
        let change = allowed - std::mem::replace(total, allowed);
        self.apply(pair, change);
        change.abs()
    }
}

struct ContactConstraint {
    bodies: [usize; 2],
    normal: ConstraintAxis,
    tangent: ConstraintAxis,
    friction: f64,
    /// The least speed apart: negative while there is a gap to close.
    min_speed: f64,
    /// How fast they were closing before the substep.
    approach: f64,
    /// How fast they would be closing as they met, had the forces acted until then.
    impact: f64,
    /// Newton seconds along the normal and the surface.
    impulse: DVec2,
    /// Accumulated along the normal, in the solve for overlap and in the one for restitution.
    split_impulse: f64,
    restitution_impulse: f64,
}

#[derive(Default)]
pub(super) struct ContactSolver {
    /// One for each body, and then the ground.
    bodies: Vec<SolverBody>,
    constraints: Vec<ContactConstraint>,
    seconds: f64,
    /// The smallest speed that matters: about what gravity adds in a substep.
    resting_speed: f64,
}

impl ContactSolver {
    /// Sets up a substep, and applies the warm start.
    pub fn prepare(&mut self, bodies: &mut [RigidBody], contacts: &[Contact], seconds: f64, resting_speed: f64) {
        (self.seconds, self.resting_speed) = (seconds, resting_speed);
        self.load(bodies, |body| body.initial_velocity);
        self.constraints.clear();
        self.constraints.extend(contacts.iter().map(|contact| {
            let (pair, touch) = (contact.bodies.map(|index| self.bodies[index]), contact.manifold_point);
            let arms =
                contact.bodies.map(|index| bodies.get(index).map_or(DVec2::ZERO, |body| touch.point - body.origin));
            let [normal, tangent] = [touch.normal, touch.normal.perp()]
                .map(|way| ConstraintAxis::new(way, arms, pair.map(|state| state.inverse_mass)));
            ContactConstraint {
                bodies: contact.bodies,
                friction: contact.friction,
                min_speed: -touch.separation.max(0.0) / seconds,
                approach: -normal.speed(&pair),
                impulse: if normal.effective_mass > 0.0 { contact.force * seconds } else { DVec2::ZERO },
                impact: 0.0,
                split_impulse: 0.0,
                restitution_impulse: 0.0,
                normal,
                tangent,
            }
        }));

        self.load(bodies, |body| body.velocity);
        self.each_constraint(|constraint, pair| {
            // Velocities here are those of the middle of a substep, which costs half of one on each side.
            let gained = -constraint.normal.speed(pair) - constraint.approach;
            constraint.impact = constraint.approach
                + gained * (1.0 - constraint.min_speed / constraint.approach.max(resting_speed)).min(2.0);
        });
        self.each_constraint(|constraint, pair| {
            constraint.normal.apply(pair, constraint.impulse.x);
            constraint.tangent.apply(pair, constraint.impulse.y);
        });
        for (body, state) in bodies.iter_mut().zip(&self.bodies) {
            body.velocity = state.velocity;
            body.velocity.angular += body.motor.map_or(0.0, |motor| motor.torque * seconds * body.inverse_mass.angular);
        }
    }

    /// Changes the bodies' velocities until the contacts and motors hold. It may be called again after
    /// something else has changed them. It takes the usual iterations over `divisor`.
    pub fn solve(&mut self, bodies: &mut [RigidBody], divisor: usize) {
        self.load(bodies, |body| body.velocity);
        let (seconds, tolerance) = (self.seconds, TOLERANCE * self.resting_speed);
        for _ in 0..(CONSTRAINT_VISITS / (self.constraints.len() + 1)).clamp(MIN_ITERATIONS, MAX_ITERATIONS) / divisor {
            for (body, state) in bodies.iter_mut().zip(&mut self.bodies) {
                if let Some(motor) = &mut body.motor {
                    let per_torque = state.inverse_mass.angular * seconds;
                    let torque = (motor.torque + (motor.speed - state.velocity.angular) / per_torque)
                        .clamp(-motor.max_torque, motor.max_torque);
                    state.velocity.angular += (torque - std::mem::replace(&mut motor.torque, torque)) * per_torque;
                }
            }
            let mut changed = false;
            self.each_constraint(|constraint, pair| {
                // Most speculative contacts never close.
                if constraint.impulse == DVec2::ZERO && constraint.normal.speed(pair) >= constraint.min_speed {
                    return;
                }
                let max_friction = constraint.friction * constraint.impulse.x;
                changed |= constraint.tangent.solve(pair, 0.0, &mut constraint.impulse.y, -max_friction, max_friction)
                    > tolerance * constraint.tangent.effective_mass;
                changed |=
                    constraint.normal.solve(pair, constraint.min_speed, &mut constraint.impulse.x, 0.0, f64::INFINITY)
                        > tolerance * constraint.normal.effective_mass;
            });
            if !changed {
                break;
            }
        }
        self.store(bodies);
    }

    /// For each body, a velocity that lasts for this substep only and takes it out of its overlaps, at
    /// no more than `max_speed`.
    pub fn solve_overlaps(
        &mut self,
        bodies: &[RigidBody],
        contacts: &[Contact],
        max_speed: f64,
    ) -> impl Iterator<Item = Twist> + '_ {
        self.load(bodies, |_| Twist::default());
        let seconds = self.seconds;
        let overlaps = contacts.iter().any(|contact| contact.manifold_point.separation < -contact.slop);
        for _ in 0..if overlaps { POSITION_ITERATIONS } else { 0 } {
            let mut depths = contacts.iter().map(|contact| -contact.manifold_point.separation - contact.slop);
            self.each_constraint(|constraint, pair| {
                let speed = (BAUMGARTE * depths.next().unwrap_or(0.0) / seconds).min(max_speed);
                constraint.normal.solve(pair, speed, &mut constraint.split_impulse, 0.0, f64::INFINITY);
            });
        }
        self.bodies.iter().map(|state| state.velocity)
    }

    /// Ends the substep, once the bodies have moved. Those that came to a stop against something at
    /// speed rebound now, from the surface itself. Each contact's force is kept for the next substep.
    pub fn finish(&mut self, bodies: &mut [RigidBody], contacts: &mut [Contact]) {
        let least = RESTITUTION_THRESHOLD * self.resting_speed;
        let is_impact = |constraint: &ContactConstraint| constraint.approach > least && constraint.impulse.x > 0.0;
        if self.constraints.iter().any(is_impact) {
            self.load(bodies, |body| body.velocity);
            for _ in 0..RESTITUTION_ITERATIONS {
                let mut restitutions = contacts.iter().map(|contact| contact.restitution);
                self.each_constraint(|constraint, pair| {
                    let speed = restitutions.next().unwrap_or(0.0) * constraint.impact;
                    if is_impact(constraint) {
                        constraint.normal.solve(pair, speed, &mut constraint.restitution_impulse, 0.0, f64::INFINITY);
                    }
                });
            }
            self.store(bodies);
        }
        for (contact, constraint) in contacts.iter_mut().zip(&self.constraints) {
            contact.impulse = constraint.impulse.x;
            // An impact is not a load that will be there again.
            let force = constraint.impulse / self.seconds;
            contact.force = if is_impact(constraint) || !force.is_finite() { DVec2::ZERO } else { force };
        }
    }

    fn load(&mut self, bodies: &[RigidBody], velocity: impl Fn(&RigidBody) -> Twist) {
        self.bodies.clear();
        self.bodies
            .extend(bodies.iter().map(|body| SolverBody { velocity: velocity(body), inverse_mass: body.inverse_mass }));
        self.bodies.push(SolverBody::default());
    }

    fn store(&self, bodies: &mut [RigidBody]) {
        for (body, state) in bodies.iter_mut().zip(&self.bodies) {
            body.set_velocity(state.velocity);
        }
    }

    #[inline(always)]
    fn each_constraint(&mut self, mut act: impl FnMut(&mut ContactConstraint, &mut [SolverBody; 2])) {
        for constraint in &mut self.constraints {
            let [a, b] = constraint.bodies;
            let mut pair = [self.bodies[a], self.bodies[b]];
            act(constraint, &mut pair);
            (self.bodies[a].velocity, self.bodies[b].velocity) = (pair[0].velocity, pair[1].velocity);
        }
    }
}
