//! Reads the pressure that the last substep of each pool left in its warm start.

use glam::DVec2;

use super::{
    grid::layout::Layout,
    particles::list::Motion,
    pools::{history::History, warm_start::WarmQuad},
    state::LiquidState,
};
use crate::{bodies::WATER_DENSITY, solids::Solids};

/// Seconds. A pressure is an impulse over the length of its substep, which is never taken for less than this.
const MIN_SECONDS: f32 = 1e-9;

impl LiquidState {
    /// Pascals above the open air's, at any point.
    pub fn pressure_at(&self, point: DVec2, solids: &Solids) -> f32 {
        if point.min(solids.size - point).min_element() < 0.0 {
            return 0.0;
        }
        let layout = Layout::of(solids);
        interpolate_pressure(layout, point, |cell| {
            let found = self.histories.iter().find_map(|history| {
                let quads = &history.warm_start.quads;
                let index = quads.binary_search_by_key(&(cell / 4), |quad| quad.cell as usize / 4).ok()?;
                Some(pascals(history, &quads[index], layout)[cell % 4])
            });
            found.unwrap_or(Some(0.0))
        })
    }
}

/// The pressure in each cell of one of a `history`'s quads. One that is in a solid has none.
pub(super) fn pascals(history: &History, quad: &WarmQuad, layout: Layout) -> [Option<f32>; 4] {
    let scale = (WATER_DENSITY * layout.cell) as f32 / history.last_seconds.max(MIN_SECONDS);
    std::array::from_fn(|lane| (quad.solid_lanes >> lane & 1 == 0).then_some(quad.pressure[lane] * scale))
}

/// Between the centres of the cells around a point of the world. Those in a solid are left out of the mean.
pub(super) fn interpolate_pressure(layout: Layout, point: DVec2, in_cell: impl Fn(usize) -> Option<f32>) -> f32 {
    let at = layout.locator().locate(Motion::new(point, DVec2::ZERO));
    let [_, _, x, y] = at.offsets.to_array();
    let weighted = bilinear_weights(at.center, [x, y], layout)
        .map(|(cell, weight)| in_cell(cell).map_or([0.0; 2], |pressure| [pressure * weight, weight]));
    let [sum, weights] = weighted.into_iter().fold([0.0; 2], |sums, each| [sums[0] + each[0], sums[1] + each[1]]);
    if weights > 0.0 { sum / weights } else { 0.0 }
}

/// The four nodes from `first`, each with its weight at these offsets from that one.
pub(super) fn bilinear_weights(first: usize, [x, y]: [f32; 2], Layout { stride, .. }: Layout) -> [(usize, f32); 4] {
    [
        (first, (1.0 - x) * (1.0 - y)),
        (first + 1, x * (1.0 - y)),
        (first + stride, (1.0 - x) * y),
        (first + stride + 1, x * y),
    ]
}
