//! Reads the pressure and the vorticity off the grid, for pictures of them.

use glam::DVec2;

use super::{Flow, plane::Plane};
use crate::{bodies::WATER_DENSITY, liquid::particles::Motion};

#[derive(Clone, Copy)]
pub(crate) enum Gauge {
    /// Pascals above the air's.
    Pressure,
    /// Per second, anticlockwise.
    Vorticity,
}

impl Flow {
    /// What the last substep found at a point of the world.
    pub fn read(&self, gauge: Gauge, point: DVec2) -> f32 {
        let (layout, liquid) = (self.grid.layout, &self.surface.liquid);
        let place = layout.locator().place(Motion { position: point.as_vec2().into(), velocity: [0.0; 2] });
        let [x, y, center_x, center_y] = place.offsets.to_array();
        let blend = |first: usize, x: f32, y: f32, value: &dyn Fn(usize) -> f32| {
            let row = |node: usize| value(node) * (1.0 - x) + value(node + 1) * x;
            row(first) * (1.0 - y) + row(first + layout.stride) * y
        };
        match gauge {
            Gauge::Pressure => {
                // Cells in a wall are left out of the mean, and those in the air count as zero.
                let counts = |cell: usize| if self.walls.share[cell] > 0.5 { 1.0 } else { liquid[cell] };
                let sum = blend(place.center, center_x, center_y, &|cell| self.pressure.pressure[cell]);
                let pascals = (WATER_DENSITY * layout.cell) as f32 / self.substep.seconds.max(1e-9);
                sum / (blend(place.center, center_x, center_y, &counts) + 1e-3) * pascals
            }
            Gauge::Vorticity => {
                let across = |plane: &Plane, corner: usize, step: usize| plane[corner] - plane[corner - step];
                let ([along_x, along_y], stride) = (&self.grid.velocity, layout.stride);
                let curl = |corner: usize| {
                    let is_inside = liquid.at_cells(corner).to_array()[0] == 4.0;
                    if is_inside { across(along_y, corner, 1) - across(along_x, corner, stride) } else { 0.0 }
                };
                blend(place.cell, x, y, &curl) / layout.cell as f32
            }
        }
    }
}
