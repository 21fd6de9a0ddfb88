//! The pressure and the vorticity of all the pools on one grid, for pictures that read them at many points.

use glam::{DVec2, Vec3};

use super::{
    grid::layout::{Layout, PARTICLES_PER_CELL},
    particles::{list::Motion, set::flowing},
    pressure::free_surface::HALF_FULL,
    probe::{bilinear_weights, interpolate_pressure, pascals},
    state::LiquidState,
};
use crate::solids::Solids;

pub(crate) struct PressureChart {
    layout: Layout,
    cells: Vec<Option<f32>>,
}

impl PressureChart {
    pub fn new(state: &LiquidState, solids: &Solids) -> Self {
        let layout = Layout::of(solids);
        let mut cells = vec![Some(0.0); layout.cells()];
        for history in state.histories.iter().rev() {
            for quad in &history.warm_start.quads {
                cells[quad.cell as usize..][..4].copy_from_slice(&pascals(history, quad, layout));
            }
        }
        Self { layout, cells }
    }

    /// Pascals above the open air's, at a point of the world.
    pub fn at(&self, point: DVec2) -> f32 {
        interpolate_pressure(self.layout, point, |cell| self.cells[cell])
    }
}

pub(crate) struct VorticityChart {
    layout: Layout,
    /// At each cell's centre, the weighted sums of the particles' velocities and of 1.
    sums: Vec<Vec3>,
}

impl VorticityChart {
    pub fn new(state: &LiquidState, solids: &Solids) -> Self {
        let layout = Layout::of(solids);
        let (locator, mut sums) = (layout.locator(), vec![Vec3::ZERO; layout.cells()]);
        for &motion in flowing(&state.particles.sets).flat_map(|set| &set.list.motions) {
            let (at, [along_x, along_y]) = (locator.locate(motion), motion.velocity);
            let [_, _, x, y] = at.offsets.to_array();
            for (cell, weight) in bilinear_weights(at.center, [x, y], layout) {
                sums[cell] += Vec3::new(along_x, along_y, 1.0) * weight;
            }
        }
        Self { layout, sums }
    }

    /// Per second, anticlockwise, at a point of the world.
    pub fn at(&self, point: DVec2) -> f32 {
        let at = self.layout.locator().locate(Motion::new(point, DVec2::ZERO));
        let [x, y, ..] = at.offsets.to_array();
        bilinear_weights(at.cell, [x, y], self.layout)
            .map(|(corner, weight)| self.at_corner(corner) * weight)
            .iter()
            .sum()
    }

    /// At the bottom left corner of a cell. It is zero unless all four cells around that are liquid.
    fn at_corner(&self, cell: usize) -> f32 {
        let stride = self.layout.stride;
        let sums = [stride + 1, stride, 1, 0].map(|back| self.sums[cell - back]);
        if sums.iter().any(|sum| sum.z <= HALF_FULL * PARTICLES_PER_CELL) {
            return 0.0;
        }
        let [a, b, c, d] = sums.map(|sum| sum.truncate() / sum.z);
        ((b + d - a - c).y - (c + d - a - b).x) / (2.0 * self.layout.cell as f32)
    }
}
