//! Grid to particles: each takes its new velocity and its travel from the faces around it, and moves.

use glam::DVec2;
use wide::f32x4;

use super::{
    BED_FRICTION, Substep,
    faces::Faces,
    immersion::padding,
    plane::{Layout, Place},
    walls::{SKIN, Walls},
};
use crate::{
    bodies::Rigid,
    limits,
    liquid::{
        Particles,
        particles::Motion,
        space::{Manner, Space},
    },
    solids::Solids,
};

/// The share of its overshoot by which a particle stands off from a wall. Without it, all that hit a
/// wall would land on one line, and all that hit a corner on one point, never to part again.
const REBOUND: f64 = 0.1;

/// `leeway` is, for each quad, the square of how far a particle can move without meeting a moving body.
/// It counts only with `BODIES`, so that water alone does not pay for it. Returns how many were crushed.
#[inline(never)]
pub(super) fn move_particles<const BODIES: bool>(
    water: &mut Particles,
    layout: Layout,
    faces: &Faces,
    walls: &Walls,
    leeway: &[f32],
    space: &mut Space,
    substep: Substep,
) -> usize {
    let (solids, locator) = (space.solids, layout.locator());
    let handouts = faces.handouts.each_ref().map(|pairs| pairs.as_flattened());
    let kept = f32x4::new([1.0, 1.0, substep.flip, substep.flip]);
    let (skin, speed) = (SKIN * solids.spacing, 0.7 * limits::SPEED);
    let [least, most] = [(DVec2::splat(skin), -speed), (solids.size - skin, speed)]
        .map(|(position, speed)| f32x4::new([position.x, position.y, speed, speed].map(|lane| lane as f32)));

    let mut crushed = Vec::new();
    for (index, particle) in water.motions.iter_mut().enumerate() {
        let (before, place) = (*particle, locator.place(*particle));
        let carried = bytemuck::cast::<_, f32x4>(before) * kept;
        let change = interpolate(handouts, &place, layout.stride);
        let moved = carried + change;
        let [x, y, ..] = (change * change).to_array();
        *particle = bytemuck::cast(moved);

        let is_plain = (moved.simd_ge(least) & moved.simd_le(most)).all() & (x + y < walls.freedom[place.cell]);
        if !is_plain {
            let resample =
                |at: Motion| bytemuck::cast(carried + interpolate(handouts, &locator.place(at), layout.stride));
            let stand_in = own_side(before, walls.padding[place.cell], layout.cell, solids);
            *particle = collide(before, stand_in.map_or(*particle, resample), solids);
        }
        if BODIES
            && x + y >= leeway[place.cell / 4]
            && !space.meet_bodies(before, particle, water.tags[index].id, &Slipping(solids))
        {
            crushed.push(index);
        }
    }
    crushed.iter().rev().for_each(|&index| water.swap_remove(index));
    crushed.len()
}

/// Water stays outside a body's padding, and slips along it.
struct Slipping<'a>(&'a Solids);

impl Manner for Slipping<'_> {
    fn stand_off(&self, body: &Rigid) -> f64 {
        padding(body, self.0) + SKIN * self.0.spacing
    }

    fn respond(&self, relative: DVec2, normal: DVec2) -> DVec2 {
        relative.reject_from_normalized(normal)
    }
}

/// The travel in x and y, then the kick in x and y.
#[inline(always)]
fn interpolate(handouts: [&[f32]; 2], place: &Place, stride: usize) -> f32x4 {
    let [x, y, center_x, center_y] = place.offsets.to_array();
    let between_rows = |axis: usize, up: f32| {
        let rows = &handouts[axis][2 * place.faces[axis]..][..2 * stride + 4];
        let two_faces = |first: usize| f32x4::new([rows[first], rows[first + 1], rows[first + 2], rows[first + 3]]);
        two_faces(0) + (two_faces(2 * stride) - two_faces(0)) * f32x4::splat(up)
    };
    let (for_x, for_y) = (between_rows(0, center_y), between_rows(1, y));
    let (left, right) = (for_x.unpack_lo(for_y), for_x.unpack_hi(for_y));
    left + (right - left) * f32x4::new([x, center_x, x, center_x])
}

/// A particle inside the padding of a thin wall would feel the far side's faces. This is the place,
/// just outside the padding, where it reads the grid instead.
#[inline(always)]
fn own_side(particle: Motion, padding: f32, cell: f64, solids: &Solids) -> Option<Motion> {
    if padding == 0.0 {
        return None;
    }
    let wanted = 1.5 * f64::from(padding) * cell;
    let nearest = solids.nearest(particle.position(), wanted)?;
    let position = particle.position() + nearest.normal * (wanted - nearest.distance);
    Some(Motion::new(position.clamp(DVec2::ZERO, solids.size), DVec2::ZERO))
}

/// The end of a move that may meet an edge, a solid or the speed limit. Water does not bounce, and a
/// drop that lies on a wall feels the same slight friction as a pool does.
#[inline(never)]
fn collide(before: Motion, after: Motion, solids: &Solids) -> Motion {
    let (from, to, mut velocity) = (before.position(), after.position(), after.velocity());
    if !(to + velocity).is_finite() {
        return Motion::new(from, DVec2::ZERO);
    }
    let position = glide(from, to, &mut velocity, solids);
    let lost = velocity.distance(after.velocity());
    Motion::new(position, velocity.clamp_length_max((velocity.length() - f64::from(BED_FRICTION) * lost).max(0.0)))
}

fn glide(from: DVec2, mut to: DVec2, velocity: &mut DVec2, solids: &Solids) -> DVec2 {
    let skin = SKIN * solids.spacing;
    let stand_off = |overshoot: f64| (REBOUND * overshoot).min(solids.spacing);
    for axis in 0..2 {
        let (low, high) = (skin, solids.size[axis] - skin);
        if to[axis] < low {
            to[axis] = (low + stand_off(low - to[axis])).min(high);
            velocity[axis] = velocity[axis].max(0.0);
        } else if to[axis] > high {
            to[axis] = (high - stand_off(to[axis] - high)).max(low);
            velocity[axis] = velocity[axis].min(0.0);
        }
    }

    let needed = from.distance(to) * solids.field.steepness() + skin;
    let distance = solids.distance(to, needed);
    if distance >= needed {
        return to;
    }
    if (0.0..skin).contains(&distance)
        && let Some(nearest) = solids.nearest(to, skin)
    {
        to += nearest.normal * (skin - distance) * (1.0 + REBOUND);
        *velocity -= nearest.normal * velocity.dot(nearest.normal).min(0.0);
    }
    solids.slide(from, to, skin + stand_off((-distance).max(0.0)), velocity)
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::liquid::particles::scatter;

    #[test]
    fn the_gather_is_exact_for_a_bilinear_field() {
        let size = dvec2(5.0, 3.0);
        let layout = Layout::new(size, 0.5);
        let field = |p: DVec2| [p.x + 2.0 * p.y, 3.0 - p.x * p.y, p.y - p.x, 0.5 * p.x * p.y];
        let handouts = [(0, dvec2(0.0, 0.25)), (1, dvec2(0.25, 0.0))].map(|(axis, middle)| {
            let values = (0..layout.cells()).map(|face| field(layout.corner(face) + middle));
            values.flat_map(|value| [value[axis] as f32, value[2 + axis] as f32]).collect::<Vec<_>>()
        });
        for position in (0..200).map(|i| (scatter(i) + 1.0) / 2.0 * size).chain([DVec2::ZERO, size]) {
            let place = layout.locator().place(Motion::new(position, DVec2::ZERO));
            let found = interpolate([&handouts[0], &handouts[1]], &place, layout.stride).to_array();
            assert!(
                found.into_iter().zip(field(position)).all(|(found, exact)| (f64::from(found) - exact).abs() < 1e-4)
            );
        }
    }
}
