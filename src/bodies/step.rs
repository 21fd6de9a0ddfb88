//! A substep of the bodies, in two halves with the liquid's pressure solve between them.

use glam::DVec2;

use super::{
    contacts::ContactForce,
    rigid_body::RigidBody,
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

/// In world lengths per second squared. It is added to gravity for the smallest speed that matters to the contact
/// solver, so that a weightless world has one too.
const MIN_ACCELERATION: f64 = 0.05;

/// World lengths per second: the fastest that one contact pushes bodies out of an overlap, so that none is flung.
const MAX_DEPENETRATION_RATE: f64 = 0.5;

/// The multiple of that which all its contacts together may give a body, as two that push one way would.
const MAX_DEPENETRATION_EXCESS: f64 = 2.0;

/// The solve before the projection takes the usual iterations over this. It is only a prediction.
const PREDICTION_DIVISOR: usize = 4;

impl Bodies {
    /// Forgets what the last step reported.
    pub fn begin_step(&mut self) {
        self.events.list.clear();
    }

    /// Ends what lasts for one step.
    pub fn end_step(&mut self) {
        self.all.iter_mut().for_each(|body| body.force = Twist::default());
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
            (body.velocity.linear.length() / travel).max(body.velocity.angular.abs() / turn).max(falling)
        };
        self.moving().map(rate).fold(0.0, f64::max)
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
        if seconds < MIN_SUBSTEP || !self.all.iter().any(RigidBody::has_finite_mass) {
            self.warm_start.clear();
            return;
        }
        for body in self.all.iter_mut().filter(|body| body.has_finite_mass()) {
            body.apply_impulse((gravity * body.mass() + body.force.linear) * seconds, body.pose.position);
            let spin = body.velocity.angular / (1.0 + WET_ANGULAR_DAMPING * body.wetted_fraction * seconds);
            let angular = spin + body.force.angular * seconds * body.inverse_mass.angular;
            body.set_velocity(Twist { angular, ..body.velocity });
        }
        apply_forces(&mut self.all, solids, seconds);

        let is_wet = self.all.iter().any(|body| body.wetted_fraction > 0.0);
        for body in &mut self.all {
            body.free_velocity = body.velocity;
            body.velocity = body.velocity + body.liquid_acceleration * seconds;
        }
        let Scratch { contacts, solver, .. } = &mut self.scratch;
        contacts.update(&self.all, solids, seconds);
        contacts.warm_start(&self.warm_start);
        let resting_speed = (gravity.length() + MIN_ACCELERATION * solids.size.max_element()) * seconds;
        solver.prepare(&mut self.all, &contacts.points, seconds, resting_speed);
        if is_wet {
            solver.solve(&mut self.all, PREDICTION_DIVISOR);
        }
        for body in &mut self.all {
            body.velocity = body.velocity - std::mem::take(&mut body.liquid_acceleration) * seconds;
            body.wetted_fraction = 0.0;
        }
    }

    /// Solves the contacts, and integrates the positions.
    pub fn end_substep(&mut self, solids: &Solids, seconds: f64) {
        if seconds < MIN_SUBSTEP {
            return;
        }
        let Scratch { contacts, solver, touching } = &mut self.scratch;
        if !self.all.iter().any(RigidBody::has_finite_mass) {
            self.events.update(&[], &self.all, touching);
            self.all.iter_mut().filter(|body| body.moves()).for_each(|body| body.displace(body.velocity * seconds));
            return;
        }
        solver.solve(&mut self.all, 1);
        let max_speed = MAX_DEPENETRATION_RATE * solids.size.max_element();
        let pseudo_velocities = solver.solve_overlaps(&self.all, &contacts.points, max_speed);
        for (body, pseudo_velocity) in self.all.iter_mut().zip(pseudo_velocities).filter(|(body, _)| body.moves()) {
            // Conflicting overlaps, as in a body too large for its gap, can ask for any speed.
            let excess = (pseudo_velocity.linear.length() + pseudo_velocity.angular.abs() * body.max_extent())
                / (MAX_DEPENETRATION_EXCESS * max_speed);
            let pseudo_velocity =
                if excess.is_finite() { pseudo_velocity * excess.max(1.0).recip() } else { Twist::default() };
            body.displace((body.velocity + pseudo_velocity) * seconds);
            if body.inverse_mass.linear > 0.0 {
                prevent_tunnelling(body, solids);
            }
        }
        solver.finish(&mut self.all, &mut contacts.points);
        self.events.update(&contacts.points, &self.all, touching);
        self.warm_start.clear();
        self.warm_start.extend(contacts.points.iter().map(|point| ContactForce { key: point.key, force: point.force }));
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
