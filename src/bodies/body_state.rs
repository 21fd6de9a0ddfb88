//! A body's state as it is given out and taken back: to a caller, to a snapshot and to a scene.

use glam::DVec2;

use super::{rigid_body::RigidBody, twist::Twist};
use crate::{Body, Pin, Shape, geometry::Pose, limits};

/// A body at the present moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// As it was defined.
    pub name: Option<String>,
    /// The centre of mass. All that follows is the mean for a soft body.
    pub position: DVec2,
    /// Radians anticlockwise from the shape as written. It counts whole turns.
    pub angle: f64,
    /// Metres per second, of the centre of mass.
    pub velocity: DVec2,
    /// Radians per second.
    pub angular_velocity: f64,
}

/// The numbers of a body that a step can change. The fields are those of [`RigidBody`].
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct DynamicState {
    pub origin: DVec2,
    pub offset: DVec2,
    pub angle: f64,
    pub pose: Pose,
    pub previous_pose: Pose,
    pub velocity: Twist,
    pub force: Twist,
    pub liquid_acceleration: Twist,
    pub liquid_force: Twist,
    pub liquid_load: Twist,
    pub wetted_fraction: f64,
    pub motor_torque: f64,
    pub sleep_time: f64,
}

/// What a scene can say of that. Snapshots of every release hold it, so it keeps this layout.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Placement {
    /// Of the centre of mass.
    position: DVec2,
    angle: f64,
    velocity: Twist,
    pin: DVec2,
}

impl Placement {
    /// What would make a body of this `definition` stand and move so. One that has left the limits is held to them.
    pub fn apply_to(self, definition: &Body) -> Body {
        let is_plain = definition.more_shapes.is_empty() && !matches!(definition.shape, Shape::Mask(_));
        let is_moved = |&position: &DVec2| !is_plain || position != definition.shape.centroid();
        Body {
            position: Some(within_limits(self.position)).filter(is_moved),
            angle: self.angle,
            velocity: self.velocity.linear.clamp_length_max(limits::SPEED),
            angular_velocity: self.velocity.angular.clamp(-limits::SPIN, limits::SPIN),
            pin: definition.pin.map(|pin| Pin { point: pin.point.map(|_| within_limits(self.pin)), ..pin }),
            ..definition.clone()
        }
    }
}

/// The nearest point that a scene can hold.
pub(super) fn within_limits(point: DVec2) -> DVec2 {
    point.clamp(DVec2::splat(-limits::COORDINATE), DVec2::splat(limits::COORDINATE))
}

impl RigidBody {
    pub fn state(&self) -> BodyState {
        BodyState {
            name: self.definition.name.clone(),
            position: self.pose.position,
            angle: self.angle,
            velocity: self.velocity_at(self.pose.position),
            angular_velocity: self.velocity.angular,
        }
    }

    pub(super) fn placement(&self) -> Placement {
        let velocity = Twist { linear: self.velocity_at(self.pose.position), ..self.velocity };
        Placement { position: self.pose.position, angle: self.angle, velocity, pin: self.origin }
    }

    /// What would make it again as it now is.
    pub fn to_definition(&self) -> Body {
        self.placement().apply_to(&self.definition)
    }

    #[rustfmt::skip]
    pub(super) fn dynamic_state(&self) -> DynamicState {
        let Self {
            origin, offset, angle, pose, previous_pose, velocity, force, liquid_acceleration, wetted_fraction, motor,
            sleep_time, is_asleep: _, target: _, id: _, definition: _, kind: _, density: _, friction: _,
            restitution: _, is_pinned: _, inverse_mass: _, hull: _, pieces: _, initial_velocity: _, free_velocity: _,
            is_in_sleeping_liquid: _, collides: _, is_jointed: _, has_joint_motor: _, liquid_force, liquid_load,
            soft: _, catch_up: _,
        } = *self;
        let motor_torque = motor.map_or(0.0, |motor| motor.torque);
        DynamicState {
            origin, offset, angle, pose, previous_pose, velocity, force, liquid_acceleration, wetted_fraction,
            motor_torque, sleep_time, liquid_force, liquid_load,
        }
    }

    pub(super) fn set_dynamic_state(&mut self, state: DynamicState) {
        (self.origin, self.offset, self.angle) = (state.origin, state.offset, state.angle);
        (self.pose, self.previous_pose, self.velocity) = (state.pose, state.previous_pose, state.velocity);
        (self.force, self.liquid_acceleration) = (state.force, state.liquid_acceleration);
        (self.liquid_force, self.liquid_load) = (state.liquid_force, state.liquid_load);
        (self.wetted_fraction, self.sleep_time) = (state.wetted_fraction, state.sleep_time);
        if let Some(motor) = &mut self.motor {
            motor.torque = state.motor_torque.clamp(-motor.max_torque, motor.max_torque);
        }
        if self.inverse_mass.angular > 0.0 {
            self.inverse_mass.angular = self.inertia().recip();
        }
        self.place_pieces();
    }
}
