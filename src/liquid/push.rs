//! A force on the particles in a shape.

use glam::DVec2;

use super::{Liquids, particles::Motion, selection::Selection};
use crate::{Push, limits};

/// A push that waits for a step.
pub(crate) struct Pending {
    selection: Selection,
    force: DVec2,
    acceleration: DVec2,
}

impl Pending {
    pub fn new(push: &Push) -> Self {
        Self {
            selection: Selection::new(&push.shape, push.material),
            force: push.force,
            acceleration: push.acceleration,
        }
    }
}

impl Liquids {
    /// The force is shared by mass, so every particle that it reaches gains the same velocity.
    pub fn push(&mut self, push: &Pending, spacing: f64, seconds: f64) {
        let mut acceleration = push.acceleration;
        if push.force != DVec2::ZERO {
            let densities =
                self.stocks.iter().map(|stock| push.selection.count(stock) as f64 * stock.properties.density);
            acceleration += push.force / (densities.sum::<f64>().max(1.0) * spacing * spacing);
        }
        let gain = (acceleration * seconds).clamp_length_max(2.0 * limits::SPEED);
        for stock in self.stocks.iter_mut().filter(|stock| push.selection.admits(stock.material)) {
            let flows = stock.flows();
            for motion in stock.particles.motions.iter_mut().filter(|motion| push.selection.holds(motion)) {
                *motion = Motion::new(motion.position(), motion.velocity() + gain);
                self.pace.raise(if flows { motion.velocity().length() as f32 } else { 0.0 });
            }
        }
    }
}
