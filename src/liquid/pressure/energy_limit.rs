//! The energy limiter: a substep may not make energy in a pool.
//!
//! Pressure and viscosity only take it away. But a substep has warm starts: the last one's stress, and the push that it
//! gave to bodies which contacts hold still. In a crush those can feed one another without end. So where there is
//! stress or a body, the kinetic energy after the solves is held to what was there before, and what gravity, tension
//! and trapped air could add. A motor, a joint, a kinematic body or a tap of viscous liquid in that pool does work that
//! is not known, and suspends this. Energies here are Σ mv², with masses in cells of water.

use glam::DVec2;
use wide::f32x4;

use crate::{
    bodies::{RigidBody, Twist, WATER_DENSITY},
    lanes::horizontal_sum,
    liquid::grid::{substep::Substep, sweep::Sum},
    solids::Solids,
};

/// By what factor a run of substeps may exceed the limit. The grid's sums are only so exact.
const MAX_EXCESS: f64 = 1.1;

/// Of the liquid.
#[derive(Clone, Copy, Default)]
pub(crate) struct KineticEnergy {
    mass: f32x4,
    before: f32x4,
    after: f32x4,
}

impl Sum for KineticEnergy {
    fn plus(self, other: Self) -> Self {
        Self { mass: self.mass + other.mass, before: self.before + other.before, after: self.after + other.after }
    }
}

impl KineticEnergy {
    /// `before` is the velocity of these faces with gravity's part in this substep, and nothing else's.
    #[inline(always)]
    pub fn add(&mut self, mass: f32x4, before: f32x4, after: f32x4) {
        self.mass += mass;
        self.before += mass * before * before;
        self.after += mass * after * after;
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct EnergyLimiter {
    /// The factor by which the energy has outgrown its limit since it was last within that, or 0.
    pub excess: f64,
}

impl EnergyLimiter {
    /// Whether a substep could run away, and is known to have no other source of energy.
    pub fn applies<'a>(
        has_stress: bool,
        has_dynamic_body: bool,
        has_inflow: bool,
        mut bodies: impl Iterator<Item = &'a RigidBody>,
    ) -> bool {
        (has_stress || has_dynamic_body) && !has_inflow && !bodies.any(|body| body.is_driven() || body.is_jointed)
    }

    /// The factor, up to 1, by which every new velocity must be scaled. `tension_step` is the most speed that tension
    /// can add in this substep, and `air_work` the most energy that pockets of air can.
    pub fn velocity_scale<'a>(
        &mut self,
        liquid: KineticEnergy,
        (tension_step, air_work): (f32, f64),
        bodies: impl Iterator<Item = &'a RigidBody>,
        solids: &Solids,
        substep: Substep,
    ) -> f32 {
        let per_kilogram = (WATER_DENSITY * solids.cell() * solids.cell()).recip();
        let [mut mass, mut before, mut after] =
            [liquid.mass, liquid.before, liquid.after].map(|sum| f64::from(horizontal_sum(sum)));
        before += air_work;
        for body in bodies.filter(|body| body.has_finite_mass()) {
            let [mut had, mut has] =
                [body.free_velocity, body.velocity].map(|velocity| body.twice_kinetic_energy(velocity) * per_kilogram);
            if let Some(soft) = body.soft.as_ref().filter(|soft| soft.is_integrated) {
                (had, has) =
                    (had + soft.twice_free_energy * per_kilogram, has + soft.twice_kinetic_energy() * per_kilogram);
            }
            if is_wet(body) {
                (mass, before, after) = (mass + body.mass() * per_kilogram, before + had, after + has);
            } else {
                // It may have struck a wet one.
                before += (had - has).max(0.0);
            }
        }
        // Gravity is allowed for twice. `before` has its step, but buoyancy can turn that round, and a warm start repeat it.
        let root_of_limit = before.sqrt() + f64::from(tension_step + substep.gravity_step.length()) * mass.sqrt();
        // Weightless and at rest, it is 0 / 0. `max` makes that 0.
        self.excess = (self.excess.max(1.0) * after / (root_of_limit * root_of_limit)).max(0.0);
        if self.excess > MAX_EXCESS { std::mem::take(&mut self.excess).sqrt().recip() as f32 } else { 1.0 }
    }
}

/// Scales the velocity of a body that is in the liquid, and drops its warm start.
pub(crate) fn slow_body(body: &mut RigidBody, scale: f32) {
    if is_wet(body) {
        body.velocity = body.velocity * scale.into();
        body.liquid_acceleration = Twist::default();
        if let Some(soft) = &mut body.soft {
            soft.scale_velocities(scale.into());
            soft.liquid_forces.fill(DVec2::ZERO);
        }
    }
}

fn is_wet(body: &RigidBody) -> bool {
    body.has_finite_mass() && body.wetted_fraction > 0.0
}
