//! Mass scaling for a light body that passes the liquid's force on: to a rope, a ceiling or its cargo.
//!
//! The host and the device each move the body by its own mass until they hear from the other, so the link between them
//! is a spring whose stiffness goes with that mass. Under a load of many times its weight, a raft of foam would bounce
//! on that spring. So while a body bears such a load, both give it the inertia of the load. Its weight stays true.

use crate::bodies::{InverseMass, RigidBody, Twist};

/// Newtons of load for each kilogram of inertia. Any load then stretches the link by a few centimetres.
const LOAD_PER_MASS: f64 = 10.0;

/// Seconds over which the load is averaged.
const LOAD_TIME: f64 = 0.06;

/// The device's single precision would lose the changes in a heavier body's velocity.
const MAX_SCALE: f64 = 1e3;

pub(super) struct MassScaling {
    /// The body's inertia over its mass, in the present slice.
    pub scale: f64,
    /// The force of its contacts and joints, over its mass.
    load: f64,
    /// Kept during a substep.
    true_inverse_mass: InverseMass,
}

impl Default for MassScaling {
    fn default() -> Self {
        Self { scale: 1.0, load: 0.0, true_inverse_mass: InverseMass::default() }
    }
}

impl MassScaling {
    /// Only what the liquid bears counts, so a stone on the bottom keeps its mass.
    pub fn begin_slice(&mut self, body: &RigidBody, liquid_acceleration: Twist) {
        let borne = self.load.min(root_mean_square(liquid_acceleration, body));
        self.scale = if borne > LOAD_PER_MASS { (borne / LOAD_PER_MASS).min(MAX_SCALE) } else { 1.0 };
    }

    pub fn begin_substep(&mut self, body: &mut RigidBody) {
        let InverseMass { linear, angular } = body.inverse_mass;
        self.true_inverse_mass = body.inverse_mass;
        body.inverse_mass = InverseMass { linear: linear / self.scale, angular: angular / self.scale };
        body.liquid_acceleration = body.liquid_acceleration * self.scale.recip();
    }

    /// Measures the load, and gives the `body` its own mass back.
    pub fn end_substep(&mut self, body: &mut RigidBody, seconds: f64) {
        let held_back = body.velocity - body.free_velocity - body.liquid_acceleration * seconds;
        let load = root_mean_square(held_back, body) * self.scale / seconds.max(1e-6);
        self.load += (load - self.load) * -libm::expm1(-seconds / LOAD_TIME);
        body.inverse_mass = self.true_inverse_mass;
        body.liquid_acceleration = body.liquid_acceleration * self.scale;
    }
}

/// Of a `twist`, over the points of a `body`.
fn root_mean_square(twist: Twist, body: &RigidBody) -> f64 {
    (body.twice_kinetic_energy(twist) / body.mass()).sqrt()
}
