//! A substep may not make energy.
//!
//! Pressure and viscosity only take it away. But a substep starts from guesses: the last one's stress, and the push
//! that it gave to bodies which contacts hold still. In a crush those can feed one another without end. So where there
//! is stress or a body, the energy after the solves is held to what was there before, and what gravity and tension
//! could add. A motor, a kinematic body or a tap of thick liquid does work that is not known, and suspends this.
//! Energies here are Σ mv², with masses in cells of water.

use wide::f32x4;

use super::{Substep, plane::total};
use crate::{
    bodies::{Bodies, Rigid, Twist, WATER_DENSITY},
    solids::Solids,
};

/// By what factor a run of substeps may overdraw its budget. The grid's sums are only so exact.
const SLACK: f64 = 1.1;

/// The liquid's side of the account.
#[derive(Default)]
pub(super) struct Energy {
    mass: f32x4,
    before: f32x4,
    after: f32x4,
}

impl Energy {
    /// `before` is the velocity of these faces with gravity's part in this substep, and nothing else's.
    #[inline(always)]
    pub fn add(&mut self, mass: f32x4, before: f32x4, after: f32x4) {
        self.mass += mass;
        self.before += mass * before * before;
        self.after += mass * after * after;
    }
}

#[derive(Default)]
pub(super) struct Budget {
    /// The factor by which the energy has outgrown what it may be since it was last within that, or 0.
    overdraft: f64,
}

impl Budget {
    /// The share of every new velocity that can be afforded. `pull` is the most speed that tension can add.
    pub fn affordable(&mut self, liquid: Energy, pull: f32, bodies: &Bodies, solids: &Solids, substep: Substep) -> f32 {
        if bodies.any_driven() {
            return 1.0;
        }
        let per_kilogram = (WATER_DENSITY * solids.cell() * solids.cell()).recip();
        let [mut mass, mut before, mut after] =
            [liquid.mass, liquid.before, liquid.after].map(|sum| f64::from(total(sum)));
        for body in bodies.all.iter().filter(|body| body.yields()) {
            let [had, has] = [body.unhindered, body.velocity].map(|velocity| body.energy(velocity) * per_kilogram);
            if is_wet(body) {
                (mass, before, after) = (mass + body.mass() * per_kilogram, before + had, after + has);
            } else {
                // It may have struck a wet one.
                before += (had - has).max(0.0);
            }
        }
        let speed = before.sqrt() + f64::from(pull + substep.fall.length()) * mass.sqrt();
        self.overdraft = self.overdraft.max(1.0) * after / (speed * speed);
        if self.overdraft > SLACK { std::mem::take(&mut self.overdraft).sqrt().recip() as f32 } else { 1.0 }
    }
}

pub(super) fn slow_bodies(bodies: &mut Bodies, share: f32) {
    for body in bodies.all.iter_mut().filter(|body| is_wet(body)) {
        body.velocity = body.velocity * share.into();
        body.buoyed = Twist::default();
    }
}

fn is_wet(body: &Rigid) -> bool {
    body.yields() && body.wetness > 0.0
}
