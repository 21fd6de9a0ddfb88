//! Reads the pressure and the wetness in a region, as the last substep left them.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use super::{kernels::PROBE_CELLS, liquid::GpuLiquid, uniforms::TILE};
use crate::{
    Error,
    geometry::Aabb,
    liquid::{
        grid::{layout::Layout, rect::Rect},
        probe::{Probe, interpolate_pressure, pascals_per_unit, wetness},
    },
    solids::Solids,
};

/// As in `kernels/pressure/probe_cells.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Reading {
    pressure: f32,
    fill_fraction: f32,
    openness: f32,
}

/// Those of some cells, row by row.
pub(crate) struct Readings {
    words: Vec<u32>,
    cells: Rect,
    layout: Layout,
    size: DVec2,
    /// Of the substep.
    seconds: f32,
}

impl GpuLiquid {
    pub fn probe(
        &mut self,
        region: Aabb,
        solids: &Solids,
    ) -> Result<impl Future<Output = Result<Readings, Error>> + use<>, Error> {
        let (layout, size, seconds) = (Layout::of(solids), solids.size, self.substep.seconds);
        let cells = Layout::cells_under(region, solids).grown(1).intersection(layout.rect());
        let bytes = cells.area() * size_of::<Reading>();
        self.context.reserve("readings", bytes)?;
        self.context.upload("call", &[cells.start, cells.size()].map(|pair| pair.map(|number| number as u32)))?;
        self.context.run(&PROBE_CELLS, cells.size().map(|count| count.div_ceil(TILE)));
        let words = self.context.read(&[("readings", 0..bytes)]);
        Ok(async move { Ok(Readings { words: words.await?, cells, layout, size, seconds }) })
    }
}

impl Readings {
    fn read_at(&self, point: DVec2, value: impl Fn(&Reading) -> f32) -> f32 {
        if point.min(self.size - point).min_element() < 0.0 {
            return 0.0;
        }
        let (readings, Rect { start, .. }) = (bytemuck::cast_slice::<_, Reading>(&self.words), self.cells);
        interpolate_pressure(self.layout, point, |cell| {
            let reading = self
                .cells
                .holds(cell)
                .then(|| &readings[(cell[1] - start[1]) * self.cells.size()[0] + cell[0] - start[0]])?;
            (reading.openness > 0.0).then(|| value(reading))
        })
    }
}

impl Probe for Readings {
    fn pressure_at(&self, point: DVec2) -> f32 {
        self.read_at(point, |reading| reading.pressure) * pascals_per_unit(self.layout.cell, self.seconds)
    }

    fn wetness_at(&self, point: DVec2) -> f32 {
        wetness(self.read_at(point, |reading| reading.fill_fraction))
    }
}
