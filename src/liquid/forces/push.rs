//! A body force on the particles in a shape.

use glam::DVec2;

use crate::{
    Push, limits,
    liquid::particles::{motion::Motion, selection::Selection, set::Particles},
};

/// A push that waits for a step, with its shape ready to be tested.
pub(crate) struct PendingPush {
    pub push: Push,
    pub selection: Selection,
}

impl PendingPush {
    pub fn new(push: Push) -> Self {
        Self { selection: Selection::new(&push.shape, push.material), push }
    }

    /// The force is shared by mass, so every particle that it reaches gains the same velocity.
    pub fn apply(&self, particles: &mut Particles, spacing: f64, seconds: f64) {
        let (Self { push, selection }, mut acceleration) = (self, self.push.acceleration);
        if push.force != DVec2::ZERO {
            let densities = particles.sets.iter().map(|set| selection.count(set) as f64 * set.properties.density);
            acceleration += push.force / (densities.sum::<f64>().max(1.0) * spacing * spacing);
        }
        let gain = (acceleration * seconds).clamp_length_max(2.0 * limits::SPEED);
        for set in particles.sets.iter_mut().filter(|set| selection.selects(set.material)) {
            set.list.update_in(selection.bounds(), |motion, _| {
                if selection.contains(motion) {
                    *motion = Motion::new(motion.position(), motion.velocity() + gain);
                }
                true
            });
        }
    }
}
