//! Reads the pressure and the liquid that the last substep of each pool left in its warm start.

use glam::DVec2;

use super::{
    grid::{layout::Layout, rect::WorldCell, substep::MIN_SECONDS},
    pools::{history::History, warm_start::WarmQuad},
    pressure::free_surface::HALF_FULL,
    state::LiquidState,
};
use crate::{bodies::WATER_DENSITY, solids::Solids};

/// A cell that is 0.7 full is wholly wet. Particles are never quite evenly spread.
const WETNESS_GAIN: f32 = 2.5;

/// What the last substep knew of the liquid, at any point.
pub(crate) trait Probe {
    /// Pascals above the open air's.
    fn pressure_at(&self, point: DVec2) -> f32;

    /// From 0 in the air to 1 in liquid. It is a half at the surface.
    fn wetness_at(&self, point: DVec2) -> f32;
}

impl Probe for (&LiquidState, &Solids) {
    fn pressure_at(&self, point: DVec2) -> f32 {
        self.0.pressure_at(point, self.1)
    }

    fn wetness_at(&self, point: DVec2) -> f32 {
        self.0.wetness_at(point, self.1)
    }
}

impl LiquidState {
    /// Pascals above the open air's, at any point.
    pub fn pressure_at(&self, point: DVec2, solids: &Solids) -> f32 {
        let cell = Layout::of(solids).cell_at(point.clamp(DVec2::ZERO, solids.size));
        let is_inside = point.min(solids.size - point).min_element() >= 0.0;
        // A pocket takes in the pores of sand, which has a pressure of its own.
        let pocket = self.air.gauge_pressure(cell).filter(|_| is_inside && self.wetness_at(point, solids) < 0.5);
        pocket.map_or_else(|| self.read_at(point, solids, pascals), |pressure| pressure as f32)
    }

    /// From 0 in the air to 1 in liquid. It is a half at the surface.
    pub fn wetness_at(&self, point: DVec2, solids: &Solids) -> f32 {
        wetness(self.read_at(point, solids, |_, quad, _| in_open_cells(quad, quad.fill_fraction)))
    }

    fn read_at(&self, point: DVec2, solids: &Solids, read: fn(&History, &WarmQuad, Layout) -> [Option<f32>; 4]) -> f32 {
        if point.min(solids.size - point).min_element() < 0.0 {
            return 0.0;
        }
        let layout = Layout::of(solids);
        interpolate_pressure(layout, point, |[column, row]| {
            let (first, lane) = (WorldCell::new([column / 4 * 4, row]), column % 4);
            let known = self.pools.all_histories().filter_map(|history| {
                let quads = &history.warm_start.quads;
                Some((history, &quads[quads.binary_search_by_key(&first, |quad| quad.cell).ok()?]))
            });
            // The pool on the other side of a wall may know of it too, as air.
            let fullest = known.max_by(|one, other| one.1.fill_fraction[lane].total_cmp(&other.1.fill_fraction[lane]));
            fullest.map_or(Some(0.0), |(history, quad)| read(history, quad, layout)[lane])
        })
    }
}

pub(super) fn wetness(fill_fraction: f32) -> f32 {
    (WETNESS_GAIN * (fill_fraction - HALF_FULL) + 0.5).clamp(0.0, 1.0)
}

/// Of the solver's pressure, in a substep of so many `seconds` on cells of this side.
pub(super) fn pascals_per_unit(cell: f64, seconds: f32) -> f32 {
    (WATER_DENSITY * cell) as f32 / seconds.max(MIN_SECONDS as f32)
}

/// The pressure in each cell of one of a `history`'s quads. One that is in a solid has none.
pub(super) fn pascals(history: &History, quad: &WarmQuad, layout: Layout) -> [Option<f32>; 4] {
    let scale = pascals_per_unit(layout.cell, history.last_seconds);
    in_open_cells(quad, quad.pressure.map(|pressure| pressure * scale))
}

fn in_open_cells(quad: &WarmQuad, values: [f32; 4]) -> [Option<f32>; 4] {
    std::array::from_fn(|lane| (quad.solid_lanes >> lane & 1 == 0).then_some(values[lane]))
}

/// Between the centres of the cells around a point of the world. Those in a solid are left out of the mean.
pub(super) fn interpolate_pressure(world: Layout, point: DVec2, in_cell: impl Fn([usize; 2]) -> Option<f32>) -> f32 {
    let [_, (center, offsets)] = world.locator().stencils(point);
    let weighted = bilinear_weights(center, offsets)
        .map(|(cell, weight)| in_cell(cell).map_or([0.0; 2], |pressure| [pressure * weight, weight]));
    let [sum, weights] = weighted.into_iter().fold([0.0; 2], |sums, each| [sums[0] + each[0], sums[1] + each[1]]);
    if weights > 0.0 { sum / weights } else { 0.0 }
}

/// The four nodes from a column and a row, each with its weight at these offsets from there.
pub(super) fn bilinear_weights([column, row]: [usize; 2], [x, y]: [f32; 2]) -> [([usize; 2], f32); 4] {
    [
        ([column, row], (1.0 - x) * (1.0 - y)),
        ([column + 1, row], x * (1.0 - y)),
        ([column, row + 1], (1.0 - x) * y),
        ([column + 1, row + 1], x * y),
    ]
}
