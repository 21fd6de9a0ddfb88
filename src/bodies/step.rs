//! A substep of the bodies, in two halves with the liquid's pressure solve between them.

use glam::DVec2;

use super::{
    islands::Islands,
    rigid_body::RigidBody,
    sleep::sleep_if_at_rest,
    store::{Bodies, Scratch},
    twist::Twist,
};
use crate::solids::Solids;

/// Seconds. A shorter substep moves nothing measurably, and dividing by it would overflow.
const MIN_SUBSTEP: f64 = 1e-9;

/// How far a body may go in a substep, in its own thicknesses. Contacts are straight lines, which hold only for so long.
const MAX_TRAVEL_BY_THICKNESS: f64 = 2.0;

/// Spacings: how far it may go in any case, which is as far as the liquid does.
const MAX_TRAVEL_BY_SPACING: f64 = 16.0;

/// Radians: how far a large body may turn in a substep before its rim strays from those lines.
const MAX_TURN_IF_LARGE: f64 = 0.4;

/// Radians: the same for one so small that its rim strays by less than a spacing.
const MAX_TURN_IF_SMALL: f64 = 1.0;

/// How far a body may fall from rest in a substep, as a share of its size. A stack of dice needs short ones.
const MAX_SAG: f64 = 0.028;

/// Per second: how fast the spin of a body under water dies away. Pressure alone cannot slow a ball.
const WET_ANGULAR_DAMPING: f64 = 0.5;

/// The solve before the projection takes the usual iterations over this. It is only a prediction.
const PREDICTION_DIVISOR: usize = 4;

impl Bodies {
    /// Forgets what the last step reported, and sends off the bodies that have a target.
    pub fn begin_step(&mut self, seconds: f64) {
        self.events.list.clear();
        self.skipped_pairs = 0;
        if seconds > 0.0 {
            self.all.iter_mut().for_each(|body| body.head_for_target(seconds));
        }
    }

    /// Ends what lasts for one step.
    pub fn end_step(&mut self, solids: &Solids) {
        for body in &mut self.all {
            body.force = Twist::default();
            body.stop_at_target(solids.tolerance());
        }
    }

    /// Substeps per second that the bodies need. Bodies below `finest` metres ask no more than one that size.
    pub fn substep_rate(&self, solids: &Solids, gravity: DVec2, finest: f64) -> f64 {
        let rate = |body: &RigidBody| {
            let travel = (MAX_TRAVEL_BY_THICKNESS * body.hull.thickness).max(MAX_TRAVEL_BY_SPACING * solids.spacing);
            let turn = (2.0 * solids.spacing / (body.max_extent() + solids.contact_distance()))
                .sqrt()
                .clamp(MAX_TURN_IF_LARGE, MAX_TURN_IF_SMALL);
            let falling = if body.has_finite_mass() {
                (gravity.length() / (MAX_SAG * (2.0 * body.hull.circle.radius).max(finest))).sqrt()
            } else {
                0.0
            };
            let turning = if body.is_round() { 0.0 } else { body.velocity.angular.abs() / turn };
            (body.velocity.linear.length() / travel).max(turning).max(falling)
        };
        self.moving().filter(|body| !body.is_asleep).map(rate).fold(0.0, f64::max)
    }

    /// Integrates the velocities and finds the contacts. `apply_forces` adds any forces from outside the world.
    ///
    /// The pressure solve knows nothing of contacts, so they are solved first, as if the liquid would
    /// push as it did last time. A stone on the bottom then enters that solve already held up.
    pub fn begin_substep(
        &mut self,
        solids: &Solids,
        gravity: DVec2,
        seconds: f64,
        apply_forces: &dyn Fn(&mut [RigidBody], &Solids, f64),
    ) {
        for body in &mut self.all {
            (body.initial_velocity, body.free_velocity, body.previous_pose) = (body.velocity, body.velocity, body.pose);
        }
        if seconds < MIN_SUBSTEP {
            return;
        }
        for body in self.all.iter_mut().filter(|body| body.has_finite_mass()) {
            if body.force != Twist::default() {
                body.wake();
            }
            body.add_impulse((gravity * body.mass() + body.force.linear) * seconds, body.pose.position);
            let spin = body.velocity.angular / (1.0 + WET_ANGULAR_DAMPING * body.wetted_fraction * seconds);
            let angular = spin + body.force.angular * seconds * body.inverse_mass.angular;
            body.set_velocity(Twist { angular, ..body.velocity });
        }
        apply_forces(&mut self.all, solids, seconds);

        for body in &mut self.all {
            let pushed = body.velocity + body.liquid_acceleration * seconds;
            body.free_velocity = if body.is_in_sleeping_liquid { pushed } else { body.velocity };
            body.velocity = pushed;
        }
        let Scratch { contacts, islands, solver, .. } = &mut self.scratch;
        contacts.reset(&self.all, seconds);
        solver.reset(gravity, seconds);
        islands.all.clear();
        self.all.iter_mut().filter(|body| body.is_asleep).for_each(|body| body.velocity = Twist::default());
        if self.all.iter().any(|body| body.is_dynamic() && !body.is_asleep || body.is_driven()) {
            self.prepare_islands(solids, seconds);
        }
        self.scratch.solver.solve(&mut self.all, &self.scratch.islands, RigidBody::is_wet, PREDICTION_DIVISOR);
        for body in self.all.iter_mut().filter(|body| !body.is_in_sleeping_liquid) {
            body.velocity = body.velocity - std::mem::take(&mut body.liquid_acceleration) * seconds;
            body.wetted_fraction = 0.0;
        }
    }

    /// Solves the contacts, and integrates the positions.
    pub fn end_substep(&mut self, solids: &Solids, seconds: f64) {
        if seconds < MIN_SUBSTEP {
            return;
        }
        if self.all.iter().any(|body| body.is_asleep && body.is_wet()) {
            self.prepare_islands(solids, seconds);
        }
        let Scratch { contacts, islands, solver, touching, warm_start } = &mut self.scratch;
        solver.solve(&mut self.all, islands, |_| true, 1);
        let gravity = solver.gravity;
        let pseudo_velocities = solver.solve_overlaps(&self.all, &contacts.points);
        for (body, pseudo_velocity) in self.all.iter_mut().zip(pseudo_velocities) {
            if !body.moves() || body.is_asleep {
                continue;
            }
            body.displace((body.velocity + pseudo_velocity) * seconds);
            body.update_sleep_time(body.velocity + pseudo_velocity, gravity, seconds);
            if body.inverse_mass.linear > 0.0 {
                prevent_tunnelling(body, solids);
            }
        }
        solver.finish(&mut self.all, &mut contacts.points);
        self.events.update(contacts, &self.all, touching);
        std::mem::swap(&mut self.warm_start, warm_start);
        contacts.store_forces(&self.all, warm_start, &mut self.warm_start);
        islands.awake().for_each(|(members, _)| sleep_if_at_rest(&mut self.all, members));
    }

    /// Wakes each island that has a body which is awake, wet or beside a driven one, finds its contacts, and hands it
    /// to the solver. A second call in one substep adds the islands that liquid has reached since the first.
    fn prepare_islands(&mut self, solids: &Solids, seconds: f64) {
        let (bodies, Scratch { contacts, islands, solver, .. }) = (&mut self.all, &mut self.scratch);
        if islands.all.is_empty() && bodies.iter().any(RigidBody::is_dynamic) {
            contacts.broad.find_candidates(bodies);
            islands.build(bodies, &contacts.broad.candidates);
            for pair in &contacts.broad.candidates {
                if bodies[pair.other()].is_driven() {
                    bodies[pair.owner()].wake_in_substep();
                }
            }
        }
        let Islands { all, members, .. } = islands;
        for island in all.iter_mut().filter(|island| island.contacts.is_none()) {
            let (members, first) = (&members[island.members.clone()], contacts.points.len());
            if members.iter().all(|&member| bodies[member].is_asleep && !bodies[member].is_wet()) {
                continue;
            }
            for &member in members {
                if bodies[member].is_asleep {
                    bodies[member].wake_in_substep();
                }
            }
            for &member in members {
                self.skipped_pairs =
                    self.skipped_pairs.saturating_add(contacts.collide(bodies, member, solids, seconds));
                contacts.warm_start(member, &self.warm_start);
            }
            solver.prepare(bodies, members, &contacts.points[first..]);
            island.contacts = Some(first..contacts.points.len());
        }
    }
}

/// Speculative contacts are the continuous collision detection. This is the last defence against tunnelling, for a body that was crushed or struck after its contacts were
/// found: its interior point never crosses a surface that stands still.
fn prevent_tunnelling(body: &mut RigidBody, solids: &Solids) {
    let [from, to] = [body.previous_pose, body.pose].map(|pose| pose.to_world(body.hull.interior_point));
    if solids.admits(from) && solids.sweep(from, to).is_some() {
        let linear = solids.slide(from, to, solids.contact_distance(), &mut body.velocity.linear) - to;
        body.displace(Twist { linear, angular: 0.0 });
    }
}
