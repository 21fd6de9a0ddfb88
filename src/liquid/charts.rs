//! The pressure and the vorticity of all the pools on one grid, for pictures that read them at many points.

use glam::{DVec2, Vec3};

use super::{
    grid::{
        layout::{Layout, PARTICLES_PER_CELL},
        sparse::SparseGrid,
    },
    particles::set::flowing,
    pressure::free_surface::HALF_FULL,
    probe::{bilinear_weights, interpolate_pressure, pascals},
    state::LiquidState,
};
use crate::solids::Solids;

pub(crate) struct PressureChart {
    layout: Layout,
    /// The pressure, and the fill fraction of the pool that it is from.
    cells: SparseGrid<(Option<f32>, f32)>,
}

impl PressureChart {
    pub fn new(state: &LiquidState, solids: &Solids) -> Self {
        let layout = Layout::of(solids);
        let mut cells = SparseGrid::new(layout.rect().end, (Some(0.0), 0.0));
        for history in state.pools.all_histories() {
            for quad in &history.warm_start.quads {
                let [first, row] = quad.cell.coordinates();
                for (column, known) in (first..).zip(pascals(history, quad, layout).into_iter().zip(quad.fill_fraction))
                {
                    let cell = &mut cells[[column, row]];
                    *cell = if known.1 >= cell.1 { known } else { *cell };
                }
            }
        }
        Self { layout, cells }
    }

    /// Pascals above the open air's, at a point of the world.
    pub fn at(&self, point: DVec2) -> f32 {
        interpolate_pressure(self.layout, point, |cell| self.cells[cell].0)
    }
}

pub(crate) struct VorticityChart {
    layout: Layout,
    /// At each cell's centre, the weighted sums of the particles' velocities and of 1.
    sums: SparseGrid<Vec3>,
}

impl VorticityChart {
    pub fn new(state: &LiquidState, solids: &Solids) -> Self {
        let layout = Layout::of(solids);
        let (locator, mut sums) = (layout.locator(), SparseGrid::new(layout.rect().end, Vec3::ZERO));
        for &motion in flowing(&state.particles.sets).flat_map(|set| set.list.motions()) {
            let ([_, (center, offsets)], [along_x, along_y]) = (locator.stencils(motion.position()), motion.velocity);
            for (cell, weight) in bilinear_weights(center, offsets) {
                sums[cell] += Vec3::new(along_x, along_y, 1.0) * weight;
            }
        }
        Self { layout, sums }
    }

    /// Per second, anticlockwise, at a point of the world.
    pub fn at(&self, point: DVec2) -> f32 {
        let [(cell, offsets), _] = self.layout.locator().stencils(point);
        bilinear_weights(cell, offsets).map(|(corner, weight)| self.at_corner(corner) * weight).iter().sum()
    }

    /// At the bottom left corner of a cell. It is zero unless all four cells around that are liquid.
    fn at_corner(&self, [column, row]: [usize; 2]) -> f32 {
        let sums = [[1, 1], [0, 1], [1, 0], [0, 0]].map(|[left, down]| self.sums[[column - left, row - down]]);
        if sums.iter().any(|sum| sum.z <= HALF_FULL * PARTICLES_PER_CELL) {
            return 0.0;
        }
        let [a, b, c, d] = sums.map(|sum| sum.truncate() / sum.z);
        ((b + d - a - c).y - (c + d - a - b).x) / (2.0 * self.layout.cell as f32)
    }
}
