//! What a blast does to particles.

use glam::DVec2;

use super::{Particles, particles::Motion, space::Space};
use crate::Blast;

/// The radius of the hollow that a blast opens in water: this many spacings, or this share of its own.
const HOLLOW: (f64, f64) = (5.0, 0.12);

/// Throws the particles outward, and returns the highest speed among them.
///
/// Water cannot stretch, so it would not move outward from a point unless there were a hollow there to
/// grow. With `opens_hollow`, each particle is first moved out by a map that keeps areas near the middle.
pub(super) fn throw(particles: &mut Particles, blast: &Blast, opens_hollow: bool, space: &mut Space) -> f32 {
    let hollow = (HOLLOW.0 * space.solids.spacing).max(HOLLOW.1 * blast.radius).min(blast.radius / 2.0);
    let mut fastest: f64 = 0.0;
    for motion in &mut particles.motions {
        let (mut position, distance) = (motion.position(), motion.position().distance(blast.position));
        if blast.speed_at(distance) == 0.0 {
            continue;
        }
        let away = (position - blast.position).normalize_or(DVec2::Y);
        if opens_hollow {
            let farther = (distance * distance + hollow * hollow * (1.0 - distance / blast.radius)).sqrt();
            position = space.nudge(position, blast.position + away * farther);
        }
        *motion = Motion::new(position, motion.velocity() + away * blast.speed_at(distance));
        fastest = fastest.max(motion.velocity().length());
    }
    fastest as f32
}
