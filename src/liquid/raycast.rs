//! Where a ray meets the liquid's [surface](super::surface), which is built only along the ray.

use glam::{DVec2, Vec2};

use super::{
    particles::set::{ParticleSet, flowing},
    surface::{REFINEMENT, Surface},
};
use crate::{
    Error, Material,
    geometry::{Aabb, Hit, along_segment, nearest_on_segment},
    scene::Path,
    solids::Solids,
};

/// Cells: how far away a particle can change the surface. It weighs on a node, which makes bulk of another particle,
/// which weighs on the node beside the ray.
const REACH: f64 = 4.5;

/// Cells: the length of ray that is looked at in one go, so that what lies far beyond a hit costs nothing.
const STRETCH: f64 = 64.0;

/// Cells, each way: the difference that gives the normal. It smooths over single particles, but still sees a lone one.
const NORMAL_STEP: f32 = 0.5;

/// The first hit on the way between two points of the world, and the material of the particle nearest to it.
pub(crate) fn raycast(
    sets: &[ParticleSet],
    from: DVec2,
    to: DVec2,
    solids: &Solids,
) -> Result<Option<(Hit, Material)>, Error> {
    let (reach, count) = (REACH * solids.cell(), (from.distance(to) / (STRETCH * solids.cell())).ceil().max(1.0));
    let (mut near, mut materials) = (Vec::new(), Vec::new());
    for stretch in (0..count as u32).map(f64::from) {
        let [start, end] = [stretch, stretch + 1.0].map(|at| from.lerp(to, at / count));
        let bounds = Aabb::around([start, end]).grown(reach);
        near.clear();
        materials.clear();
        for set in flowing(sets) {
            for motion in set.list.near(bounds) {
                let at = motion.position();
                if nearest_on_segment(start, end, at).distance_squared(at) < reach * reach {
                    near.push(*motion);
                    materials.push(set.material);
                }
            }
        }
        if near.is_empty() {
            continue;
        }
        let surface = Surface::new(&[&near], &[], &[bounds], solids, Path::Root("raycast"))?;
        let Some((share, gradient)) = march(&surface, start.as_vec2(), end.as_vec2()) else { continue };
        let (point, mut nearest) = (start.lerp(end, share.into()), (f64::INFINITY, Material::Water));
        for (motion, &material) in near.iter().zip(&materials) {
            let distance = motion.position().distance_squared(point);
            nearest = if distance < nearest.0 { (distance, material) } else { nearest };
        }
        let back = (from - to).normalize_or(DVec2::Y);
        let share = along_segment(from, to, point);
        let normal = (-gradient.as_dvec2()).try_normalize().filter(|normal| share > 0.0 && normal.dot(back) >= 0.0);
        return Ok(Some((Hit { share, normal: normal.unwrap_or(back) }, nearest.1)));
    }
    Ok(None)
}

/// The share of the way at which the level first rises above zero, and its gradient there. A step is half a fine node.
fn march(surface: &Surface, from: Vec2, to: Vec2) -> Option<(f32, Vec2)> {
    let (from, to) = (surface.to_grid(from), surface.to_grid(to));
    let (steps, mut before) = ((2.0 * REFINEMENT as f32 * from.distance(to)).ceil().max(1.0), f32::NEG_INFINITY);
    for step in (0..=steps as u32).map(|step| step as f32) {
        let level = surface.level(from.lerp(to, step / steps));
        if level > 0.0 {
            let share = (step - level / (level - before)) / steps;
            let at = from.lerp(to, share);
            let rise = |axis: Vec2| surface.level(at + NORMAL_STEP * axis) - surface.level(at - NORMAL_STEP * axis);
            return Some((share, Vec2::from(Vec2::AXES.map(rise)) / surface.cell));
        }
        before = level;
    }
    None
}
