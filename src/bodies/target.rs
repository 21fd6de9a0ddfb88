//! A kinematic body that has been sent somewhere. It gets there by its velocity, so it pushes what is in its way.

use super::{
    rigid_body::{RigidBody, Target},
    twist::Twist,
};

impl RigidBody {
    /// Takes the velocity that gets it to its target in `seconds`, or as near as the speed limits allow.
    pub(super) fn head_for_target(&mut self, seconds: f64) {
        if let Some(target) = self.target {
            self.set_velocity(self.travel_to(target) * seconds.recip());
        }
    }

    /// Stops. Within `tolerance` metres it has arrived, and stands there exactly. If not, it goes on in the next step.
    pub(super) fn stop_at_target(&mut self, tolerance: f64) {
        let Some(target) = self.target else { return };
        self.velocity = Twist::default();
        if self.max_speed_at(self.travel_to(target)) <= tolerance {
            self.place(target.position, target.angle);
        }
    }

    fn travel_to(&self, target: Target) -> Twist {
        Twist { linear: target.position - self.pose.position, angular: target.angle - self.angle }
    }
}
