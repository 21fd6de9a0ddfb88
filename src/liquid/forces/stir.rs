//! Drags the particles near a segment toward a velocity.

use glam::DVec2;

use crate::{
    Stir,
    geometry::{Aabb, nearest_on_segment},
    limits,
    liquid::{
        grid::cfl::MaxSpeed,
        particles::{
            list::{Motion, ParticleList},
            set::Particles,
        },
    },
};

pub(crate) fn apply_stir(stir: &Stir, particles: &mut Particles, max_speed: &mut MaxSpeed, seconds: f64) {
    for set in &mut particles.sets {
        let fastest = drag(&mut set.list, stir, seconds);
        max_speed.raise(if set.flows() { fastest } else { 0.0 });
    }
}

/// Returns the highest speed among the particles that it reached.
fn drag(particles: &mut ParticleList, stir: &Stir, seconds: f64) -> f32 {
    let from = stir.from.unwrap_or(stir.position);
    let bounds = Aabb::around([from, stir.position]).grown(stir.radius);
    let (low, high) = (bounds.min.as_vec2(), bounds.max.as_vec2());
    let target = capped(stir.velocity);
    let mut fastest: f64 = 0.0;
    for motion in &mut particles.motions {
        let [x, y] = motion.position;
        if (x < low.x) | (x > high.x) | (y < low.y) | (y > high.y) {
            continue;
        }
        let position = motion.position();
        let offset = (position - nearest_on_segment(from, stir.position, position)) / stir.radius;
        let strength = 1.0 - offset.length_squared();
        if strength > 0.0 {
            let kept = libm::expf((-stir.rate * seconds * strength) as f32);
            let velocity = target.lerp(motion.velocity(), kept.into());
            fastest = fastest.max(velocity.length_squared());
            *motion = Motion::new(position, velocity);
        }
    }
    fastest.sqrt() as f32
}

/// Scales by the larger component first, since the length of a finite vector can overflow.
fn capped(velocity: DVec2) -> DVec2 {
    (velocity / (velocity.abs().max_element() / limits::SPEED).max(1.0)).clamp_length_max(limits::SPEED)
}
