//! Drags the particles near a segment toward a velocity.

use glam::DVec2;

use crate::{
    Stir,
    geometry::{Aabb, nearest_on_segment},
    limits,
    liquid::particles::{motion::Motion, set::Particles},
};

pub(crate) fn stir_bounds(stir: &Stir) -> Aabb {
    Aabb::around([stir.from.unwrap_or(stir.position), stir.position]).grown(stir.radius)
}

pub(crate) fn apply_stir(stir: &Stir, particles: &mut Particles, seconds: f64) {
    let (from, bounds) = (stir.from.unwrap_or(stir.position), stir_bounds(stir));
    let (low, high) = (bounds.min.as_vec2(), bounds.max.as_vec2());
    let target = capped(stir.velocity);
    let drag = |motion: &mut Motion, _| {
        let [x, y] = motion.position;
        if (x < low.x) | (x > high.x) | (y < low.y) | (y > high.y) {
            return true;
        }
        let position = motion.position();
        let offset = (position - nearest_on_segment(from, stir.position, position)) / stir.radius;
        let strength = 1.0 - offset.length_squared();
        if strength > 0.0 {
            let kept = libm::expf((-stir.rate * seconds * strength) as f32);
            *motion = Motion::new(position, target.lerp(motion.velocity(), kept.into()));
        }
        true
    };
    for set in &mut particles.sets {
        set.list.update_in(bounds, drag);
    }
}

/// Scales by the larger component first, since the length of a finite vector can overflow.
pub(crate) fn capped(velocity: DVec2) -> DVec2 {
    (velocity / (velocity.abs().max_element() / limits::SPEED).max(1.0)).clamp_length_max(limits::SPEED)
}
