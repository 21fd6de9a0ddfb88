//! Reads the pressure and the vorticity that the last substep left on the grid, for pictures of them.
//!
//! The vorticity is that of the velocity before the projection, which a gradient does not change. It is read from scratch,
//! so after a restore it is zero until the next step.

use glam::DVec2;

use super::{grid::plane::Plane, particles::list::Motion, system::ParticleSystem};
use crate::bodies::WATER_DENSITY;

impl ParticleSystem {
    /// Pascals above the air's, at a point of the world.
    pub fn pressure_at(&self, point: DVec2) -> f32 {
        let (Some(warm), Some(solid_grid), Some(scratch)) =
            (&self.state.warm_start, &self.caches.solid_grid, &self.scratch.solver)
        else {
            return 0.0;
        };
        let layout = scratch.grid.layout;
        let at = layout.locator().locate(Motion::new(point, DVec2::ZERO));
        let [_, _, x, y] = at.offsets.to_array();
        // Cells in a wall are left out of the mean, and those in the air count as zero.
        let counts =
            |cell: usize| f32::from(solid_grid.cut_cells.volume_fraction[cell] > 0.5 || warm.surface.is_full(cell));
        let sum = bilinear(at.center, [x, y], layout.stride, |cell| warm.pressure[cell]);
        let pascals = (WATER_DENSITY * layout.cell) as f32 / self.state.history.last_seconds.max(1e-9);
        sum / (bilinear(at.center, [x, y], layout.stride, counts) + 1e-3) * pascals
    }

    /// Per second, anticlockwise, at a point of the world.
    pub fn vorticity_at(&self, point: DVec2) -> f32 {
        let Some(scratch) = &self.scratch.solver else { return 0.0 };
        let (layout, [along_x, along_y]) = (scratch.grid.layout, &scratch.grid.velocity);
        let (at, liquid) =
            (layout.locator().locate(Motion::new(point, DVec2::ZERO)), &scratch.projection.cells.is_liquid);
        let [x, y, ..] = at.offsets.to_array();
        let across = |plane: &Plane, corner: usize, step: usize| plane[corner] - plane[corner - step];
        let curl = |corner: usize| {
            let is_inside = liquid.sum_at_corner(liquid.quad(corner)).to_array()[0] == 4.0;
            if is_inside { across(along_y, corner, 1) - across(along_x, corner, layout.stride) } else { 0.0 }
        };
        bilinear(at.cell, [x, y], layout.stride, curl) / layout.cell as f32
    }
}

fn bilinear(first: usize, [x, y]: [f32; 2], stride: usize, value: impl Fn(usize) -> f32) -> f32 {
    let row = |node: usize| value(node) * (1.0 - x) + value(node + 1) * x;
    row(first) * (1.0 - y) + row(first + stride) * y
}
