//! Drags the particles near a segment toward a velocity.

use glam::DVec2;

use crate::{
    Stir,
    geometry::{Aabb, nearest_on_segment},
    limits,
    liquid::particles::{list::Motion, set::Particles},
};

pub(crate) fn apply_stir(stir: &Stir, particles: &mut Particles, seconds: f64) {
    let from = stir.from.unwrap_or(stir.position);
    let bounds = Aabb::around([from, stir.position]).grown(stir.radius);
    let (low, high) = (bounds.min.as_vec2(), bounds.max.as_vec2());
    let target = capped(stir.velocity);
    for motion in particles.sets.iter_mut().flat_map(|set| &mut set.list.motions) {
        let [x, y] = motion.position;
        if (x < low.x) | (x > high.x) | (y < low.y) | (y > high.y) {
            continue;
        }
        let position = motion.position();
        let offset = (position - nearest_on_segment(from, stir.position, position)) / stir.radius;
        let strength = 1.0 - offset.length_squared();
        if strength > 0.0 {
            let kept = libm::expf((-stir.rate * seconds * strength) as f32);
            *motion = Motion::new(position, target.lerp(motion.velocity(), kept.into()));
        }
    }
}

/// Scales by the larger component first, since the length of a finite vector can overflow.
fn capped(velocity: DVec2) -> DVec2 {
    (velocity / (velocity.abs().max_element() / limits::SPEED).max(1.0)).clamp_length_max(limits::SPEED)
}
