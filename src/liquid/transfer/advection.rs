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

/// How many particles are moved at a time, before those of them that came near a solid are seen to.
const BATCH: usize = 256;

/// In thickenings: how far from a thin wall a particle reads the grid, which is clear of the faces on its far side.
pub(crate) const THIN_WALL_DISTANCE: f64 = 1.5;

/// The `cut_cells` are read only within `reach`. The moving bodies are left to [`collide_all_with_bodies`](crate::liquid::solid::body_collision::collide_all_with_bodies).
pub(crate) fn advect(
    set: &mut ParticleSet,
    updates: &FaceUpdates,
    reach: Rect,
    cut_cells: &CutCells,
    solids: &Solids,
    substep: Substep,
) {
    let (skin, speed) = (SKIN * solids.spacing, SAFE_COMPONENT * limits::SPEED);
    let [least, most] = [(DVec2::splat(skin), -speed), (solids.size - skin, speed)]
        .map(|(position, speed)| f32x4::new([position.x, position.y, speed, speed].map(|lane| lane as f32)));
    let kept = f32x4::new([1.0, 1.0, substep.flip_ratio, substep.flip_ratio]);
    let contact = LiquidContact::new(&set.properties, solids, substep);
    let advection = Advection { updates, reach, cut_cells, solids, contact, kept, least, most };
    set.list.change_all(|particles| {
        let mut held_back = [0; BATCH];
        for batch in particles.chunks_mut(BATCH) {
            let count = advection.move_in_the_open(batch, &mut held_back);
            for &index in &held_back[..count] {
                batch[usize::from(index)] = advection.move_near_solids(batch[usize::from(index)]);
            }
        }
    });
}

/// Of one material.
struct Advection<'a> {
    updates: &'a FaceUpdates,
    reach: Rect,
    cut_cells: &'a CutCells,
    solids: &'a Solids,
    contact: LiquidContact<'a>,
    /// The share of each lane of its motion that a particle keeps.
    kept: f32x4,
    /// Between these, a motion is clear of the world's edges and of the limit on speeds.
    least: f32x4,
    most: f32x4,
}

impl Advection<'_> {
    /// Moves those that plainly meet nothing. It lists the others as `held_back`, and returns how many those are.
    #[inline(never)] // Alone and without calls, its loop keeps all that it needs in registers.
    fn move_in_the_open(&self, batch: &mut [Motion], held_back: &mut [u8; BATCH]) -> usize {
        let (locator, grid) = (self.cut_cells.layout.locator(), self.updates.interpolator());
        let ([kept, least, most], clearance) =
            (hoisted([self.kept, self.least, self.most]), self.cut_cells.clearance.cells());
        let mut count = 0;
        for (index, particle) in batch.iter_mut().enumerate() {
            let at = locator.locate(*particle);
            let (update, room) = (grid.at(&at), clearance[at.cell]);
            let moved = bytemuck::cast::<_, f32x4>(*particle) * kept + update;
            if is_between(moved, least, most) && travel_squared(update) < room * room {
                *particle = bytemuck::cast(moved);
            } else {
                held_back[count % BATCH] = index as u8;
                count += 1;
            }
        }
        count
    }

    #[inline(always)]
    fn move_near_solids(&self, before: Motion) -> Motion {
        let Self { updates, reach, cut_cells, solids, .. } = *self;
        let (locator, grid) = (cut_cells.layout.locator(), updates.interpolator());
        let (at, own) = (locator.locate(before), bytemuck::cast::<_, f32x4>(before) * self.kept);
        let (update, room) = (grid.at(&at), cut_cells.clearance[at.cell]);
        let moved: Motion = bytemuck::cast(own + update);
        let end = is_between(own + update, self.least, self.most).then(|| locator.cell_of(moved));
        let ahead =
            end.filter(|&end| reach.holds(end)).map_or(0.0, |end| cut_cells.clearance[cut_cells.layout.index(end)]);
        // The room around its start and the room around its end may cover the path between them.
        if room > 0.0 && ahead > 0.0 && travel_squared(update) < (room + ahead) * (room + ahead) {
            return moved;
        }
        let proxy = outside_thickening(before, cut_cells.thickening[at.cell], solids);
        let moved = proxy.map_or(moved, |proxy| bytemuck::cast(own + grid.at(&locator.locate(proxy))));
        self.contact.collide(before, moved, room.into())
    }
}

#[inline(always)]
fn is_between(lanes: f32x4, least: f32x4, most: f32x4) -> bool {
    (lanes.simd_ge(least) & lanes.simd_le(most)).to_bitmask() == 0b1111
}

#[inline(always)]
fn travel_squared(update: f32x4) -> f32 {
    let [x_squared, y_squared, ..] = (update * update).to_array();
    x_squared + y_squared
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
