//! A substep of the bodies, in two halves with the liquid's pressure solve between them.

use glam::DVec2;

use super::{
    broad_phase::should_collide,
    islands::Islands,
    joint_rows::Linkage,
    joints::Joints,
    rigid_body::RigidBody,
    sleep::sleep_if_at_rest,
    soft_body,
    store::{Bodies, Scratch},
    twist::Twist,
};
use crate::{geometry::Aabb, limits, solids::Solids};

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
        self.joints.broken.clear();
        (self.skipped_pairs, self.seconds_stepped) = (0, 0.0);
        if seconds > 0.0 {
            for body in &mut self.all {
                body.head_for_target(seconds);
                body.liquid_load = Twist::default();
            }
        }
    }

    /// Brings the joints' graph up to date. It must be so for a step, and for any search for contacts.
    pub fn update_joint_graph(&mut self) {
        self.joints.update_graph(&mut self.all);
    }

    /// Ends what lasts for one step.
    pub fn end_step(&mut self, solids: &Solids) {
        for body in &mut self.all {
            body.force = Twist::default();
            body.soft.iter_mut().for_each(|soft| soft.clear_forces());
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
            let falling = if body.has_finite_mass() && (body.collides.bodies || body.collides.terrain) {
                (gravity.length() / (MAX_SAG * (2.0 * body.hull.circle.radius).max(finest))).sqrt()
            } else {
                0.0
            };
            let turning = if body.is_round() { 0.0 } else { body.velocity.angular.abs() / turn };
            (body.velocity.linear.length() / travel).max(turning).max(falling).max(body.deformation_rate(finest))
        };
        // One that has passed through an edge may fall for ever, at the speed limit.
        let world = Aabb { min: DVec2::ZERO, max: solids.size };
        let matters = |body: &RigidBody| {
            !body.is_asleep && (body.collides.terrain || body.bounds_during(limits::SLICE).overlaps(world))
        };
        let joints = self.joints.all.iter().filter(|joint| {
            joint.bodies.iter().filter_map(|&index| self.all.get(index)).any(|body| body.is_dynamic() && matters(body))
        });
        let of_joints = joints.map(|joint| Linkage::new(joint, &self.all).substep_rate());
        self.moving().filter(|body| matters(body)).map(rate).chain(of_joints).fold(0.0, f64::max)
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
            body.soft.iter_mut().for_each(|soft| soft.begin_substep());
        }
        if seconds < MIN_SUBSTEP {
            return;
        }
        for body in self.all.iter_mut().filter(|body| body.has_finite_mass()) {
            if body.force != Twist::default() {
                body.wake();
            }
            body.integrate_velocity(gravity, seconds);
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
            let spin = if body.has_finite_mass() { body.initial_velocity.angular } else { 0.0 };
            let drag = (body.spin_after_drag(spin, seconds) - spin) * body.inertia() / seconds;
            (body.wetted_fraction, body.liquid_force) = (0.0, Twist { linear: DVec2::ZERO, angular: drag });
            body.soft.iter_mut().for_each(|soft| soft.withdraw_prediction());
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
        let (gravity, already_broken) = (solver.gravity, self.joints.broken.len());
        solver.break_joints(&mut self.all, islands, &mut self.joints);
        solver.joints.store_forces(&mut self.joints);
        self.seconds_stepped += seconds;
        for (index, pseudo_velocity) in
            solver.solve_positions(&mut self.all, islands, &contacts.points, &self.joints).enumerate()
        {
            let Some(body) = self.all.get_mut(index) else { break };
            // A running mean, unlike a sum, gives a steady force back to the last bit.
            body.liquid_load =
                body.liquid_load + (body.liquid_force - body.liquid_load) * (seconds / self.seconds_stepped);
            if !body.moves() || body.is_asleep {
                continue;
            }
            let velocity = body.velocity + pseudo_velocity;
            if body.soft.is_some() {
                body.update_sleep_time(velocity, gravity, seconds);
                soft_body::advance(&mut self.all, index, velocity, (&self.joints, solids), seconds);
                continue;
            }
            body.displace(velocity * seconds);
            body.update_sleep_time(velocity, gravity, seconds);
            if body.inverse_mass.linear > 0.0 {
                prevent_tunnelling(&mut self.all, index, &self.joints, solids);
            }
        }
        solver.finish(&mut self.all, islands, &mut contacts.points);
        self.events.update(contacts, &self.all, touching);
        std::mem::swap(&mut self.warm_start, warm_start);
        contacts.store_forces(&self.all, warm_start, &mut self.warm_start);
        islands.awake().for_each(|(members, ..)| sleep_if_at_rest(&mut self.all, members));
        for index in already_broken..self.joints.broken.len() {
            _ = self.remove_joint(self.joints.broken[index]);
        }
        self.update_joint_graph();
    }

    /// Wakes each island that has a body which is awake, wet or beside a driven one, finds its contacts, and hands it
    /// to the solver. A second call in one substep adds the islands that liquid has reached since the first.
    fn prepare_islands(&mut self, solids: &Solids, seconds: f64) {
        let (bodies, Scratch { contacts, islands, solver, .. }) = (&mut self.all, &mut self.scratch);
        if islands.all.is_empty() && bodies.iter().any(RigidBody::is_dynamic) {
            contacts.broad.find_candidates(bodies, &self.joints);
            let jointed = self.joints.pairs(bodies.len()).flat_map(|[b, a]| [[a, b], [b, a]]);
            let pairs = contacts.broad.candidates.iter().map(|pair| [pair.owner(), pair.other()]).chain(jointed);
            islands.build(bodies, pairs.clone());
            for [one, other] in pairs {
                if bodies[other].is_driven() {
                    bodies[one].wake_in_substep();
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
                let RigidBody { soft, velocity, .. } = &mut bodies[member];
                soft.iter_mut().for_each(|soft| soft.integrate_velocities(velocity.angular, seconds));
            }
            for &member in members {
                self.skipped_pairs =
                    self.skipped_pairs.saturating_add(contacts.collide(bodies, member, solids, seconds));
                contacts.warm_start(member, &self.warm_start);
            }
            island.articulations = solver.prepare(bodies, members, &contacts.points[first..], &self.joints);
            island.contacts = Some(first..contacts.points.len());
        }
    }
}

impl RigidBody {
    /// What the liquid leaves of a `spin` after so many `seconds`.
    fn spin_after_drag(&self, spin: f64, seconds: f64) -> f64 {
        spin / (1.0 + WET_ANGULAR_DAMPING * self.wetted_fraction * seconds)
    }

    /// Applies gravity, the force of this step, and damping.
    fn integrate_velocity(&mut self, gravity: DVec2, seconds: f64) {
        let weight = gravity * (self.mass() * self.definition.gravity_scale);
        self.add_impulse((weight + self.force.linear) * seconds, self.pose.position);
        let spin = self.spin_after_drag(self.velocity.angular, seconds);
        let angular = spin + self.force.angular * seconds * self.inverse_mass.angular;
        self.set_velocity(Twist {
            linear: self.velocity.linear / (1.0 + self.definition.linear_damping * seconds),
            angular: angular / (1.0 + self.definition.angular_damping * seconds),
        });
    }
}

/// Speculative contacts are the continuous collision detection. This is the last defence against tunnelling, for a body
/// that was crushed or struck after its contacts were found: its interior point never crosses a surface that stands still.
fn prevent_tunnelling(bodies: &mut [RigidBody], index: usize, joints: &Joints, solids: &Solids) {
    let (body, margin) = (&bodies[index], solids.contact_distance());
    let [from, to] = [body.previous_pose, body.pose].map(|pose| pose.to_world(body.hull.interior_point));
    let is_stopped_by = |(other, wall): (usize, &RigidBody)| {
        !wall.moves() && should_collide(bodies, joints, index, other) && wall.sweep(from, to, margin).is_some()
    };
    let is_stopped = || {
        body.collides.terrain && solids.ground_lies_between(from, to) || bodies.iter().enumerate().any(is_stopped_by)
    };
    if solids.admits(from) && solids.sweep(from, to).is_some() && is_stopped() {
        let body = &mut bodies[index];
        let linear = solids.slide(from, to, solids.contact_distance(), &mut body.velocity.linear) - to;
        body.displace(Twist { linear, angular: 0.0 });
    }
}
