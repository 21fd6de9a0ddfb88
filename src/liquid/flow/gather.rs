//! Grid to particles: each takes its new velocity and its travel from the faces around it, and moves.

use glam::DVec2;
use wide::f32x4;

use super::{
    Substep,
    faces::Faces,
    plane::{Layout, Place},
    touch::Touch,
    walls::{SKIN, Walls},
};
use crate::{
    limits,
    liquid::{Stock, particles::Motion, space::Space},
    solids::Solids,
};

#[derive(Clone, Copy)]
pub(super) struct Carrier<'a> {
    pub layout: Layout,
    pub faces: &'a Faces,
    pub walls: &'a Walls,
    /// For each quad, the square of how far a particle can move without meeting a moving body.
    pub leeway: &'a [f32],
    pub substep: Substep,
}

impl Carrier<'_> {
    /// The leeway counts only with `BODIES`, so that liquid alone does not pay for it. Returns how many were crushed.
    #[inline(never)]
    pub fn carry<const BODIES: bool>(self, stock: &mut Stock, space: &mut Space) -> usize {
        let Self { layout, faces, walls, leeway, substep } = self;
        let (touch, particles) = (Touch::new(&stock.properties, space.solids, substep), &mut stock.particles);
        let (solids, locator) = (space.solids, layout.locator());
        let handouts = faces.handouts.each_ref().map(|pairs| pairs.as_flattened());
        let kept = f32x4::new([1.0, 1.0, substep.flip, substep.flip]);
        let (skin, speed) = (SKIN * solids.spacing, 0.7 * limits::SPEED);
        let [least, most] = [(DVec2::splat(skin), -speed), (solids.size - skin, speed)]
            .map(|(position, speed)| f32x4::new([position.x, position.y, speed, speed].map(|lane| lane as f32)));

        let mut crushed = Vec::new();
        for (index, particle) in particles.motions.iter_mut().enumerate() {
            let (before, place) = (*particle, locator.place(*particle));
            let carried = bytemuck::cast::<_, f32x4>(before) * kept;
            let change = interpolate(handouts, &place, layout.stride);
            let moved = carried + change;
            let [x, y, ..] = (change * change).to_array();
            *particle = bytemuck::cast(moved);

            let (is_inside, freedom) = ((moved.simd_ge(least) & moved.simd_le(most)).all(), walls.freedom[place.cell]);
            if !(is_inside & (x + y < freedom * freedom)) {
                let ahead = if is_inside { walls.freedom[locator.place(*particle).cell] } else { 0.0 };
                // The room around its start and the room around its end may cover the path between them.
                if !(freedom > 0.0 && ahead > 0.0 && x + y < (freedom + ahead) * (freedom + ahead)) {
                    let stand_in = own_side(before, walls.padding[place.cell], layout.cell, solids);
                    if let Some(stand_in) = stand_in {
                        *particle =
                            bytemuck::cast(carried + interpolate(handouts, &locator.place(stand_in), layout.stride));
                    }
                    *particle = touch.collide(before, *particle, freedom.into());
                }
            }
            if BODIES
                && x + y >= leeway[place.cell / 4]
                && !space.meet_bodies(before, particle, particles.tags[index].id, &touch)
            {
                crushed.push(index);
            }
        }
        crushed.iter().rev().for_each(|&index| particles.swap_remove(index));
        crushed.len()
    }
}

/// The travel in x and y, then the kick in x and y.
#[inline(always)]
fn interpolate(handouts: [&[f32]; 2], place: &Place, stride: usize) -> f32x4 {
    let [x, y, center_x, center_y] = place.offsets.to_array();
    let for_x = between_rows(handouts[0], place.faces[0], stride, center_y);
    let for_y = between_rows(handouts[1], place.faces[1], stride, y);
    let (left, right) = (for_x.unpack_lo(for_y), for_x.unpack_hi(for_y));
    left + (right - left) * f32x4::new([x, center_x, x, center_x])
}

/// The handouts of a face and the one to its right, blended a share of the way `up` to those above.
#[inline(always)]
fn between_rows(handouts: &[f32], face: usize, stride: usize, up: f32) -> f32x4 {
    let rows = &handouts[2 * face..][..2 * stride + 4];
    let (below, above) = (four(rows), four(&rows[2 * stride..]));
    below + (above - below) * f32x4::splat(up)
}

#[inline(always)]
fn four(numbers: &[f32]) -> f32x4 {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&numbers[..4]))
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
