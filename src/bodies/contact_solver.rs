//! The contact solver: sequential impulses (Catto, 2005), which is projected Gauss–Seidel with a warm start.
//!
//! Each contact in turn gets the impulse that stops its two bodies from closing, with the accumulated impulse kept from
//! pulling and friction kept within its cone. Overlap is left to [a second solve](super::position_solver).
//!
//! [Joints](super::joint_solver) take their turn before the contacts in each iteration.
//!
//! Each island is iterated by itself until it has converged. A contact is visited again only after something has
//! changed one of its bodies, so the work goes where it is needed. A contact's *residual* is by how much a visit
//! changes its speed, as a share of the smallest speed that matters.

use std::ops::Range;

use glam::DVec2;

use super::{
    constraint::{ConstraintAxis, SolverBody, larger, resting_speed, with_pair},
    contacts::Contact,
    islands::Islands,
    joint_solver::JointSolver,
    joints::Joints,
    rigid_body::RigidBody,
    soft_rows::{Row, SoftRows, Velocities},
    twist::Twist,
};

/// An island that has not converged after so many iterations goes on in the next substep, from its warm start. Steel on
/// foam needs them: an iteration takes away about one part in the ratio of the masses.
const MAX_ITERATIONS: usize = 1000;

/// So does one that has had this many visits for each of its contacts. A crushed heap has no solution, and would take
/// every iteration in full. A hard spot in a heap that is otherwise settled still gets them all.
const MAX_VISITS_PER_CONTACT: usize = 100;

/// A small island may have this many in all, which holds up a tower of 25 crates.
const MAX_VISITS_IF_SMALL: usize = 30_000;

/// An island has converged once no residual is larger than this.
const TOLERANCE: f64 = 1e-5;

/// Or than this share of its largest at first: a heap that tumbles need not be solved as finely as a tower that stands.
const RELATIVE_TOLERANCE: f64 = 0.01;

/// The relative tolerance counts only after so many iterations.
const STRICT_ITERATIONS: usize = 16;

/// A small island, which is cheap to solve exactly, waits longer for it: until iterations times contacts come to this.
const STRICT_VISITS: usize = 10_000;

/// The residual of a contact with a soft body counts this much. What is left of it only dents the body, and springs back.
/// It is a share of the owner's speed too, so what tumbles is solved less finely than what stands.
const SOFT_RESIDUAL_WEIGHT: f64 = 1e-3;

/// A visit to one counts as so many, since it changes every node.
const SOFT_VISITS: usize = 10;

/// The iterations spent on restitution, which are enough for the two points of a face to agree.
const RESTITUTION_ITERATIONS: usize = 4;

/// The same with joints, which pass a rebound on to other bodies.
const JOINTED_RESTITUTION_ITERATIONS: usize = 24;

/// How often a substep may break the most overloaded joint of each articulation. The last round breaks all that still are.
const BREAKING_ROUNDS: usize = 4;

/// In the smallest speeds that matter: the least speed of impact that bounces. A slower one is a body at rest.
const RESTITUTION_THRESHOLD: f64 = 3.0;

pub(super) struct ContactConstraint {
    bodies: [usize; 2],
    pub normal: ConstraintAxis,
    tangent: ConstraintAxis,
    friction: f64,
    /// The smallest speed that matters: about what gravity adds in a substep.
    resting_speed: f64,
    /// The least speed apart: negative while there is a gap to close.
    min_speed: f64,
    /// How fast they were closing before the substep.
    approach: f64,
    /// How fast they would be closing as they met, had the forces acted until then.
    impact: f64,
    /// Newton seconds along the normal and the surface.
    impulse: DVec2,
    /// Accumulated along the normal, in the solve for overlap and in the one for restitution.
    pub split_impulse: f64,
    restitution_impulse: f64,
    /// Its place among the soft rows, if either body is soft.
    pub soft: Option<u32>,
}

impl ContactConstraint {
    fn new(contact: &Contact, bodies: &[RigidBody], soft: Option<u32>, gravity: f64, seconds: f64) -> Self {
        // A body that touches itself does not move its mean by that.
        let indices = if contact.bodies[0] == contact.bodies[1] { [bodies.len(); 2] } else { contact.bodies };
        let before = indices.map(|index| SolverBody::of(bodies, index, |body| body.initial_velocity));
        let after = indices.map(|index| SolverBody::of(bodies, index, |body| body.velocity));
        let touch = contact.manifold_point;
        let arms = contact.bodies.map(|index| bodies.get(index).map_or(DVec2::ZERO, |body| touch.point - body.origin));
        let [normal, tangent] = [touch.normal, touch.normal.perp()]
            .map(|way| ConstraintAxis::new(way, arms, before.map(|state| state.inverse_mass)));
        let resting_speed = resting_speed(&bodies[contact.bodies[0]], gravity, seconds);
        let (min_speed, approach) = (-touch.separation.max(0.0) / seconds, -normal.speed(&before));
        // Velocities here are those of the middle of a substep, which costs half of one on each side.
        let gained = -normal.speed(&after) - approach;
        Self {
            bodies: indices,
            friction: contact.friction,
            resting_speed,
            min_speed,
            approach,
            impact: approach + gained * (1.0 - min_speed / approach.max(resting_speed)).min(2.0),
            impulse: if normal.effective_mass > 0.0 || soft.is_some() { contact.force * seconds } else { DVec2::ZERO },
            split_impulse: 0.0,
            restitution_impulse: 0.0,
            soft,
            normal,
            tangent,
        }
    }

    /// Returns the residual.
    #[inline(always)]
    fn solve(&mut self, pair: &mut [SolverBody; 2]) -> f64 {
        // Most speculative contacts never close.
        if self.impulse == DVec2::ZERO && self.normal.speed(pair) >= self.min_speed {
            return 0.0;
        }
        let max_friction = self.friction * self.impulse.x;
        let along = self.tangent.solve(pair, 0.0, &mut self.impulse.y, -max_friction, max_friction);
        let across = self.normal.solve(pair, self.min_speed, &mut self.impulse.x, 0.0, f64::INFINITY);
        larger(along * self.tangent.inverse_mass, across * self.normal.inverse_mass) / self.resting_speed
    }

    /// The same, for the one that has this place among the soft `rows`.
    fn solve_soft(
        &mut self,
        contact: usize,
        rows: &mut SoftRows,
        bodies: &mut [RigidBody],
        pair: &mut [SolverBody; 2],
    ) -> f64 {
        let [normal, tangent] = [0, 1].map(|axis| Row { contact, axis, velocities: Velocities::Real });
        // Most speculative contacts never close.
        if self.impulse == DVec2::ZERO && self.normal.speed(pair) + rows.speed(normal, bodies) >= self.min_speed {
            return 0.0;
        }
        let (most, DVec2 { x: pushed, y: dragged }) = (self.friction * self.impulse.x, &mut self.impulse);
        let along = if most > 0.0 || *dragged != 0.0 {
            rows.solve((tangent, &self.tangent), (bodies, pair), 0.0, dragged, [-most, most])
        } else {
            0.0
        };
        let across = rows.solve((normal, &self.normal), (bodies, pair), self.min_speed, pushed, [0.0, f64::INFINITY]);
        let speed = pair[0].velocity.linear.abs().max_element();
        SOFT_RESIDUAL_WEIGHT * larger(along, across) / (self.resting_speed + speed)
    }

    fn is_impact(&self) -> bool {
        self.approach > RESTITUTION_THRESHOLD * self.resting_speed && self.impulse.x > 0.0
    }

    /// Lends `act` its two `bodies`.
    #[inline(always)]
    pub fn with_pair<T>(
        &mut self,
        bodies: &mut [SolverBody],
        act: impl FnOnce(&mut Self, &mut [SolverBody; 2]) -> T,
    ) -> T {
        with_pair(
            bodies,
            self.bodies,
            #[inline(always)]
            |pair| act(self, pair),
        )
    }
}

#[derive(Default)]
pub(super) struct ContactSolver {
    /// One for each body, and then the ground.
    pub bodies: Vec<SolverBody>,
    /// For each of those, the last iteration that has to visit its contacts.
    unsettled_until: Vec<usize>,
    /// One for each contact.
    pub constraints: Vec<ContactConstraint>,
    /// Their bodies again, so that passing over a settled one reads only four bytes.
    pairs: Vec<[u16; 2]>,
    pub joints: JointSolver,
    pub soft_rows: SoftRows,
    pub seconds: f64,
    /// Its magnitude.
    pub gravity: f64,
}

impl ContactSolver {
    /// Begins a substep, with no islands yet.
    pub fn reset(&mut self, gravity: DVec2, seconds: f64) {
        (self.gravity, self.seconds) = (gravity.length(), seconds);
        self.constraints.clear();
        self.pairs.clear();
        self.soft_rows.clear();
        self.joints.reset(self.gravity, seconds);
    }

    /// Adds an island of these `members` and `contacts`, and applies its contacts' warm start. Returns its run of the
    /// joint solver's articulations.
    pub fn prepare(
        &mut self,
        bodies: &mut [RigidBody],
        members: &[usize],
        contacts: &[Contact],
        joints: &Joints,
    ) -> Range<usize> {
        let (first, seconds) = (self.constraints.len(), self.seconds);
        self.constraints.extend(contacts.iter().map(|each| {
            let soft = self.soft_rows.add(each, bodies);
            let mut constraint = ContactConstraint::new(each, bodies, soft, self.gravity, seconds);
            if let Some(contact) = soft {
                let row = Row { contact: contact as usize, axis: 0, velocities: Velocities::Initial };
                // Its mean motion goes on long after the point has stopped, and that is no impact.
                constraint.approach -= self.soft_rows.speed(row, bodies);
                constraint.impact = constraint.approach;
            }
            constraint
        }));
        self.pairs.extend(contacts.iter().map(|contact| contact.bodies.map(|index| index as u16)));
        for constraint in &self.constraints[first..] {
            let mut pair = constraint.bodies.map(|index| SolverBody::of(bodies, index, |body| body.velocity));
            constraint.normal.apply(&mut pair, constraint.impulse.x);
            constraint.tangent.apply(&mut pair, constraint.impulse.y);
            for (index, state) in constraint.bodies.into_iter().zip(pair) {
                if let Some(body) = bodies.get_mut(index) {
                    body.velocity = state.velocity;
                }
            }
            if let Some(contact) = constraint.soft {
                for axis in 0..2 {
                    let row = Row { contact: contact as usize, axis, velocities: Velocities::Real };
                    self.soft_rows.apply(row, bodies, constraint.impulse[axis]);
                }
            }
        }
        for &member in members {
            let body = &mut bodies[member];
            body.velocity.angular += body.motor.map_or(0.0, |motor| motor.torque * seconds * body.inverse_mass.angular);
        }
        self.joints.prepare(bodies, members, joints)
    }

    /// Changes the bodies' velocities until the contacts, joints and motors hold, in each island that is awake and has a body
    /// that `is_chosen`. It may be called again after something else has changed them. It takes at most the usual
    /// iterations over `divisor`.
    pub fn solve(
        &mut self,
        bodies: &mut [RigidBody],
        islands: &Islands,
        is_chosen: fn(&RigidBody) -> bool,
        divisor: usize,
    ) {
        self.load(bodies, |body| body.velocity);
        self.unsettled_until.clear();
        self.unsettled_until.resize(self.bodies.len(), 0);
        for (members, contacts, articulations) in islands.awake() {
            if !members.iter().any(|&member| is_chosen(&bodies[member])) {
                continue;
            }
            members.iter().for_each(|&member| self.unsettled_until[member] = 1);
            let has_motors = members.iter().any(|&member| bodies[member].motor.is_some());
            let has_soft = members.iter().any(|&member| bodies[member].soft.is_some());
            let constraints = contacts.len() + self.joints.warm_start(articulations.clone(), &mut self.bodies);
            let strict_iterations = (STRICT_VISITS / (constraints + 1)).max(STRICT_ITERATIONS) / divisor;
            let max_visits = (MAX_VISITS_PER_CONTACT * constraints).max(MAX_VISITS_IF_SMALL) / divisor;
            let (mut relaxed, mut visits) = (TOLERANCE, 0);
            for iteration in 1..=MAX_ITERATIONS / divisor {
                let tolerance = if iteration < strict_iterations { TOLERANCE } else { relaxed };
                if has_motors {
                    self.solve_motors(bodies, members, iteration, tolerance);
                }
                let mut residual = 0.0;
                for articulation in articulations.clone() {
                    let progress = (&mut self.unsettled_until[..], iteration, &mut visits);
                    residual =
                        larger(residual, self.joints.iterate(articulation, &mut self.bodies, progress, tolerance));
                }
                let of_contacts = if has_soft {
                    self.solve_contacts::<true>(bodies, contacts.clone(), iteration, tolerance, &mut visits)
                } else {
                    self.solve_contacts::<false>(bodies, contacts.clone(), iteration, tolerance, &mut visits)
                };
                residual = larger(residual, of_contacts);
                if residual <= tolerance || visits >= max_visits {
                    break;
                }
                if iteration == 1 {
                    relaxed = TOLERANCE.max(RELATIVE_TOLERANCE * residual);
                }
            }
        }
        self.store(bodies);
    }

    fn solve_motors(&mut self, bodies: &mut [RigidBody], members: &[usize], iteration: usize, tolerance: f64) {
        for &member in members {
            let (body, state) = (&mut bodies[member], &mut self.bodies[member]);
            let Some(motor) = &mut body.motor else { continue };
            let per_torque = state.inverse_mass.angular * self.seconds;
            let torque = (motor.torque + (motor.speed - state.velocity.angular) / per_torque)
                .clamp(-motor.max_torque, motor.max_torque);
            let change = (torque - std::mem::replace(&mut motor.torque, torque)) * per_torque;
            state.velocity.angular += change;
            if change.abs() * body.max_extent() > tolerance * resting_speed(body, self.gravity, self.seconds) {
                self.unsettled_until[member] = self.unsettled_until[member].max(iteration);
            }
        }
    }

    /// One iteration, which counts its `visits`. Returns the largest residual.
    #[inline(never)] // Alone, its loop keeps all that it needs in registers.
    fn solve_contacts<const HAS_SOFT: bool>(
        &mut self,
        all: &mut [RigidBody],
        contacts: Range<usize>,
        iteration: usize,
        tolerance: f64,
        visits: &mut usize,
    ) -> f64 {
        let Self { bodies, unsettled_until, constraints, pairs, soft_rows, .. } = self;
        let mut largest = 0.0;
        for (constraint, pair) in constraints[contacts.clone()].iter_mut().zip(&pairs[contacts]) {
            let [a, b] = pair.map(usize::from);
            if unsettled_until[a].max(unsettled_until[b]) < iteration {
                continue;
            }
            *visits += 1;
            let residual = if let Some(contact) = constraint.soft.filter(|_| HAS_SOFT) {
                *visits += if constraint.impulse.x > 0.0 { SOFT_VISITS } else { 0 };
                constraint
                    .with_pair(bodies, |constraint, pair| constraint.solve_soft(contact as usize, soft_rows, all, pair))
            } else {
                constraint.with_pair(bodies, ContactConstraint::solve)
            };
            if residual > tolerance {
                largest = larger(residual, largest);
                // What cannot be pushed passes nothing on.
                for body in [a, b].into_iter().filter(|&body| bodies[body].inverse_mass.is_positive()) {
                    unsettled_until[body] = iteration + 1;
                }
            }
        }
        largest
    }

    /// Breaks the joints that bear too much, and solves again without them.
    pub fn break_joints(&mut self, bodies: &mut [RigidBody], islands: &Islands, joints: &mut Joints) {
        for round in 1..=BREAKING_ROUNDS {
            if !self.joints.break_overloaded(bodies, joints, round == BREAKING_ROUNDS) {
                break;
            }
            self.solve(bodies, islands, |body| body.is_jointed, 1);
        }
    }

    /// Ends the substep, once the bodies have moved. Those that came to a stop against something at
    /// speed rebound now, from the surface itself. Each contact's force is kept for the next substep.
    pub fn finish(&mut self, bodies: &mut [RigidBody], islands: &Islands, contacts: &mut [Contact]) {
        if self.constraints.iter().any(ContactConstraint::is_impact) {
            self.load(bodies, |body| body.velocity);
            islands.awake().for_each(|(_, run, articulations)| self.rebound(bodies, contacts, run, articulations));
            self.store(bodies);
        }
        for (contact, constraint) in contacts.iter_mut().zip(&self.constraints) {
            contact.impulse = constraint.impulse.x;
            // An impact is not a load that will be there again.
            let force = constraint.impulse / self.seconds;
            contact.force = if constraint.is_impact() || !force.is_finite() { DVec2::ZERO } else { force };
        }
    }

    /// For the island of this `run` of the `contacts`, and of these `articulations`.
    fn rebound(&mut self, all: &mut [RigidBody], contacts: &[Contact], run: Range<usize>, articulations: Range<usize>) {
        let Self { bodies, constraints, joints, soft_rows, .. } = self;
        if !constraints[run.clone()].iter().any(ContactConstraint::is_impact) {
            return;
        }
        joints.keep_speeds(articulations.clone(), bodies);
        for _ in 0..if articulations.is_empty() { RESTITUTION_ITERATIONS } else { JOINTED_RESTITUTION_ITERATIONS } {
            let pairs = contacts[run.clone()].iter().zip(&mut constraints[run.clone()]);
            for (contact, constraint) in pairs.filter(|(_, constraint)| constraint.is_impact()) {
                let speed = contact.restitution * constraint.impact;
                constraint.with_pair(bodies, |constraint, pair| {
                    let total = &mut constraint.restitution_impulse;
                    let Some(soft) = constraint.soft else {
                        return constraint.normal.solve(pair, speed, total, 0.0, f64::INFINITY);
                    };
                    let row = Row { contact: soft as usize, axis: 0, velocities: Velocities::Real };
                    soft_rows.solve((row, &constraint.normal), (all, pair), speed, total, [0.0, f64::INFINITY])
                });
            }
            joints.solve_once(articulations.clone(), bodies);
        }
    }

    pub fn load(&mut self, bodies: &[RigidBody], velocity: impl Fn(&RigidBody) -> Twist) {
        self.bodies.clear();
        self.bodies.extend((0..=bodies.len()).map(|index| SolverBody::of(bodies, index, &velocity)));
    }

    fn store(&self, bodies: &mut [RigidBody]) {
        for (body, state) in bodies.iter_mut().zip(&self.bodies) {
            body.set_velocity(state.velocity);
            body.soft.iter_mut().for_each(|soft| soft.limit_speed());
        }
    }
}
