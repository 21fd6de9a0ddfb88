//! Removes overlap, and the drift of joints, by split impulses: a solve like that for the velocities, which moves bodies
//! without giving them any. So it adds no energy.

use std::ops::Range;

use glam::DVec2;

use super::{
    constraint::{SolverBody, larger, max_depenetration_speed, resting_speed},
    contact_solver::ContactSolver,
    contacts::Contact,
    islands::Islands,
    joints::Joints,
    rigid_body::RigidBody,
    soft_rows::{Row, Velocities},
    twist::Twist,
};

/// The Baumgarte factor: the share of an overlap that one substep removes. More would overshoot in a stack.
const BAUMGARTE: f64 = 0.3;

/// The multiple of what one contact may give that all of a body's together may, as two that push one way would.
const MAX_DEPENETRATION_EXCESS: f64 = 2.0;

/// The iterations spent on overlap. What they leave, the next substep goes on with.
const POSITION_ITERATIONS: usize = 4;

/// The most that joints and contacts take turns for before those. A light plank lifts a crate by one part in the ratio of
/// their masses each time, and a solve that stopped short would push the plank off its hinges.
const MAX_JOINTED_ITERATIONS: usize = 300;

/// They have converged once no contact changes a speed by this share of the smallest that matters.
const TOLERANCE: f64 = 1e-3;

/// The most visits to contacts in those turns, which ends them sooner in a large heap.
const MAX_VISITS: usize = 20_000;

impl ContactSolver {
    /// For each body, a velocity that lasts for this substep only, takes it out of its overlaps and closes its joints.
    /// No contact asks for more than its owner's [`max_depenetration_speed`].
    pub fn solve_positions(
        &mut self,
        bodies: &mut [RigidBody],
        islands: &Islands,
        contacts: &[Contact],
        joints: &Joints,
    ) -> impl Iterator<Item = Twist> + use<'_> {
        self.load(bodies, |body| body.catch_up);
        for (members, run, articulations) in islands.awake() {
            let has_drift = self.joints.aim_at_drift(articulations.clone(), bodies, joints);
            let is_jointed = !articulations.is_empty();
            let may_be_held_back = (is_jointed || !run.is_empty())
                && members.iter().any(|&member| bodies[member].catch_up != Twist::default());
            let is_clear = || contacts[run.clone()].iter().all(|each| each.manifold_point.separation >= -each.slop);
            if !has_drift && !may_be_held_back && is_clear() {
                continue;
            }
            for _ in 0..if is_jointed { (MAX_VISITS / (run.len() + 1)).clamp(1, MAX_JOINTED_ITERATIONS) } else { 0 } {
                self.joints.solve_once(articulations.clone(), &mut self.bodies);
                let matters = resting_speed(&bodies[members[0]], self.gravity, self.seconds);
                if self.push_apart(bodies, contacts, run.clone()) <= TOLERANCE * matters {
                    break;
                }
            }
            // Contacts come last, so where a joint pulls a body against a wall, the wall wins.
            (0..POSITION_ITERATIONS).for_each(|_| _ = self.push_apart(bodies, contacts, run.clone()));
            // Bodies that are jointed must all go the same share of their way.
            members
                .chunks(if is_jointed { members.len() } else { 1 })
                .for_each(|group| self.limit_speeds(bodies, group));
        }
        self.bodies.iter().map(|state| state.velocity)
    }

    /// One iteration over a `run` of the `contacts`. Returns the largest change of a speed.
    fn push_apart(&mut self, bodies: &mut [RigidBody], contacts: &[Contact], run: Range<usize>) -> f64 {
        let mut largest = 0.0;
        for (contact, constraint) in contacts[run.clone()].iter().zip(&mut self.constraints[run]) {
            let depth = -contact.manifold_point.separation - contact.slop;
            let max_speed =
                if depth > 0.0 { max_depenetration_speed(&bodies[contact.bodies[0]], self.gravity) } else { 0.0 };
            let speed = (BAUMGARTE * depth / self.seconds).min(max_speed);
            if let Some(soft) = constraint.soft {
                let [real, pseudo] = [Velocities::Real, Velocities::Pseudo].map(|velocities| Row {
                    contact: soft as usize,
                    axis: 0,
                    velocities,
                });
                // What its real velocity uses of a gap is not there to be used again.
                let moving = contact.bodies.map(|index| SolverBody::of(bodies, index, |body| body.velocity));
                let parting = constraint.normal.speed(&moving) + self.soft_rows.speed(real, bodies);
                let speed = if depth > 0.0 { speed } else { depth / self.seconds } - parting;
                let change = constraint.with_pair(&mut self.bodies, |constraint, pair| {
                    let (row, total) = ((pseudo, &constraint.normal), &mut constraint.split_impulse);
                    self.soft_rows.solve(row, (bodies, pair), speed, total, [0.0, f64::INFINITY])
                });
                largest = larger(largest, change);
                continue;
            }
            let change = constraint.with_pair(&mut self.bodies, |constraint, pair| {
                constraint.normal.solve(pair, speed, &mut constraint.split_impulse, 0.0, f64::INFINITY)
            });
            largest = larger(largest, change * constraint.normal.inverse_mass);
        }
        largest
    }

    /// Slows a `group` of bodies alike. Conflicting overlaps, as in a body too large for its gap, can ask for any speed.
    fn limit_speeds(&mut self, bodies: &mut [RigidBody], group: &[usize]) {
        let excess_of = |&index: &usize| {
            let body = &bodies[index];
            // A joint drifts by a share of how far its bodies go.
            let more = if body.is_jointed { body.max_speed() } else { 0.0 };
            let allowed = MAX_DEPENETRATION_EXCESS * max_depenetration_speed(body, self.gravity) + more;
            Some(body.max_speed_at(self.bodies[index].velocity) / allowed).filter(|excess| excess.is_finite())
        };
        let excess = group.iter().map(excess_of).try_fold(1.0, |most, excess| Some(larger(most, excess?)));
        for &index in group {
            let velocity = &mut self.bodies[index].velocity;
            *velocity = excess.map_or(Twist::default(), |excess| *velocity * excess.recip());
            if let Some(soft) = &mut bodies[index].soft {
                soft.pseudo_velocities
                    .iter_mut()
                    .for_each(|each| *each = excess.map_or(DVec2::ZERO, |excess| *each / excess));
            }
        }
    }
}
