//! A radial impulse on the particles in a circle.

use glam::DVec2;

use crate::{
    Blast,
    geometry::Aabb,
    liquid::{
        particles::{motion::Motion, set::Particles},
        solid::colliders::Colliders,
    },
};

/// Spacings: the least radius of the cavity that a blast opens in liquid. The grid needs a few cells to see one.
const MIN_CAVITY: f64 = 5.0;

/// The radius of a larger blast's cavity, as a share of its own, so that it looks the same at any spacing.
const CAVITY_SHARE: f64 = 0.12;

/// Throws the particles outward.
///
/// Liquid cannot stretch, so it would not move outward from a point unless there were a cavity there to grow. So each
/// of its particles is first moved out by a map that keeps areas near the middle.
pub(crate) fn apply_blast(blast: &Blast, particles: &mut Particles, colliders: &mut Colliders) {
    let cavity = cavity_radius(blast, colliders.solids.spacing);
    for set in &mut particles.sets {
        let flows = set.flows();
        set.list.update_in(blast_bounds(blast), |motion, _| {
            let (mut position, distance) = (motion.position(), motion.position().distance(blast.position));
            if blast.speed_at(distance) == 0.0 {
                return true;
            }
            let away = (position - blast.position).normalize_or(DVec2::Y);
            if flows {
                let farther = (distance * distance + cavity * cavity * (1.0 - distance / blast.radius)).sqrt();
                position = colliders.nudge(position, blast.position + away * farther);
            }
            *motion = Motion::new(position, motion.velocity() + away * blast.speed_at(distance));
            true
        });
    }
}

pub(crate) fn cavity_radius(blast: &Blast, spacing: f64) -> f64 {
    (MIN_CAVITY * spacing).max(CAVITY_SHARE * blast.radius).min(blast.radius / 2.0)
}

pub(crate) fn blast_bounds(blast: &Blast) -> Aabb {
    Aabb::around([blast.position]).grown(blast.radius)
}
