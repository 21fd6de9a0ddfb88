//! Advection: each particle takes its new velocity from the grid, moves by a forward Euler step through the grid's
//! velocity field, and collides with the static solids in its way.

use glam::DVec2;
use wide::f32x4;

use super::grid_to_particle::FaceUpdates;
use crate::{
    lanes::hoisted,
    limits,
    liquid::{
        grid::{rect::Rect, substep::Substep},
        particles::{motion::Motion, set::ParticleSet},
        solid::{
            cut_cells::{CutCells, SKIN},
            particle_collision::LiquidContact,
        },
    },
    solids::Solids,
};

/// As a share of the speed limit, just under 1 / √2. While both components of a velocity are below it, so is its length.
const SAFE_COMPONENT: f64 = 0.7;

/// In thickenings: how far from a thin wall a particle reads the grid, which is clear of the faces on its far side.
const THIN_WALL_DISTANCE: f64 = 1.5;

/// The `cut_cells` are read only within `reach`. The moving bodies are left to [`collide_all_with_bodies`](crate::liquid::solid::body_collision::collide_all_with_bodies).
pub(crate) fn advect(
    set: &mut ParticleSet,
    updates: &FaceUpdates,
    reach: Rect,
    cut_cells: &CutCells,
    solids: &Solids,
    substep: Substep,
) {
    let contact = LiquidContact::new(&set.properties, solids, substep);
    set.list.change_all(|particles| advect_run(particles, updates, reach, cut_cells, &contact, solids, substep));
}

#[inline(never)] // Alone, its loop keeps all that it needs in registers.
fn advect_run(
    particles: &mut [Motion],
    updates: &FaceUpdates,
    reach: Rect,
    cut_cells: &CutCells,
    contact: &LiquidContact,
    solids: &Solids,
    substep: Substep,
) {
    let (locator, grid) = (cut_cells.layout.locator(), updates.interpolator());
    let kept = f32x4::new([1.0, 1.0, substep.flip_ratio, substep.flip_ratio]);
    let (skin, speed) = (SKIN * solids.spacing, SAFE_COMPONENT * limits::SPEED);
    let [least, most] = [(DVec2::splat(skin), -speed), (solids.size - skin, speed)]
        .map(|(position, speed)| f32x4::new([position.x, position.y, speed, speed].map(|lane| lane as f32)));
    let [kept, least, most] = hoisted([kept, least, most]);

    for particle in particles {
        let (before, at) = (*particle, locator.locate(*particle));
        let own = bytemuck::cast::<_, f32x4>(before) * kept;
        let update = grid.at(&at);
        let moved = own + update;
        let [x_squared, y_squared, ..] = (update * update).to_array();
        let travel_squared = x_squared + y_squared;
        *particle = bytemuck::cast(moved);

        let (is_inside, room) = ((moved.simd_ge(least) & moved.simd_le(most)).all(), cut_cells.clearance[at.cell]);
        if !(is_inside & (travel_squared < room * room)) {
            let end = is_inside.then(|| locator.cell_of(*particle)).filter(|&end| reach.holds(end));
            let ahead = end.map_or(0.0, |end| cut_cells.clearance[cut_cells.layout.index(end)]);
            // The room around its start and the room around its end may cover the path between them.
            if !(room > 0.0 && ahead > 0.0 && travel_squared < (room + ahead) * (room + ahead)) {
                if let Some(proxy) = outside_thickening(before, cut_cells.thickening[at.cell], solids) {
                    *particle = bytemuck::cast(own + grid.at(&locator.locate(proxy)));
                }
                *particle = contact.collide(before, *particle, room.into());
            }
        }
    }
}

/// A particle inside the thickening of a thin wall would feel the far side's faces. This is the place, just outside,
/// where it reads the grid instead.
#[inline(always)]
fn outside_thickening(particle: Motion, thickening: f32, solids: &Solids) -> Option<Motion> {
    if thickening == 0.0 {
        return None;
    }
    let wanted = THIN_WALL_DISTANCE * f64::from(thickening) * solids.cell();
    let nearest = solids.nearest(particle.position(), wanted)?;
    let position = particle.position() + nearest.normal * (wanted - nearest.distance);
    Some(Motion::new(position.clamp(DVec2::ZERO, solids.size), DVec2::ZERO))
}
