//! The fields that a pool's next substep starts from: as lists between substeps, and as planes during one.

use bytemuck::Zeroable;
use wide::f32x4;

use crate::{
    liquid::{
        grid::{
            layout::Layout,
            mac_grid::MacGrid,
            on_demand::OnDemand,
            plane::Plane,
            quad::{Quad, QuadSet},
            rect::{Rect, WorldCell},
        },
        material::warm_start::StressWarmStart,
        pressure::free_surface::{FreeSurface, HALF_FULL},
        solid::cut_cells::CutCells,
    },
    workers::{self, Band},
};

/// A cell with a smaller volume fraction than this has its centre in a solid.
const HALF_OPEN: f32 = 0.5;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct WarmQuad {
    /// Its first.
    pub cell: WorldCell,
    /// A bit for each cell that has no pressure because it is in a solid. It is for reading the pressure beside that.
    pub solid_lanes: u32,
    pub pressure: [f32; 4],
    pub fill_fraction: [f32; 4],
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct StressQuad {
    /// Its first.
    pub cell: WorldCell,
    pub planes: [[f32; 4]; StressWarmStart::PLANES],
}

#[derive(Default)]
pub(crate) struct WarmStart {
    /// The last substep's active quads, in order.
    pub quads: Vec<WarmQuad>,
    /// Just after pools have merged, that list starts afresh at each of these places. There are none between slices.
    pub joins: Vec<usize>,
    /// Empty unless that substep had stress.
    pub stresses: Vec<StressQuad>,
    pub separated_cells: Vec<WorldCell>,
}

impl WarmStart {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.joins.clear();
        self.stresses.clear();
        self.separated_cells.clear();
    }

    /// Those of its quads that have any of these `cells`.
    pub fn quads_in(&self, cells: Rect) -> impl Iterator<Item = &WarmQuad> {
        quads_in(&self.quads, |quad| quad.cell, cells)
    }

    /// The same from one cell up to another, row by row, from all the pools that it has merged.
    fn quads_between(&self, first: WorldCell, last: WorldCell) -> impl Iterator<Item = &WarmQuad> {
        let (starts, ends) = ([0].into_iter().chain(self.joins.iter().copied()), self.joins.iter().copied());
        starts.zip(ends.chain([self.quads.len()])).flat_map(move |(start, end)| {
            let run = &self.quads[start..end];
            run[run.partition_point(|quad| quad.cell < first)..].iter().take_while(move |quad| quad.cell <= last)
        })
    }

    /// Adds what `other` holds in these `cells`.
    pub fn extend_from(&mut self, other: &Self, cells: Rect) {
        self.joins.push(self.quads.len());
        self.quads.extend(other.quads_in(cells));
        self.stresses.extend(quads_in(&other.stresses, |quad| quad.cell, cells));
        self.separated_cells.extend(other.separated_cells.iter().filter(|cell| cells.holds(cell.coordinates())));
    }
}

/// Those of a list of `quads`, which is in order, that have any of these `cells`.
fn quads_in<T>(quads: &[T], first_cell: impl Fn(&T) -> WorldCell, cells: Rect) -> impl Iterator<Item = &T> {
    let [start, end] =
        [cells.start[1], cells.end[1]].map(|row| quads.partition_point(|quad| usize::from(first_cell(quad).row) < row));
    let columns = cells.start[0].saturating_sub(3)..cells.end[0];
    quads[start.min(end)..end].iter().filter(move |quad| columns.contains(&first_cell(quad).column.into()))
}

/// Scratch, which is all zero between substeps.
pub(crate) struct WarmPlanes {
    /// p Δt / (ρ Δx), with the ρ of water, in metres per second. It is zero outside the liquid.
    pub pressure: Plane,
    pub surface: FreeSurface,
    /// Set aside until there is a stress to start from.
    pub stress: OnDemand<StressWarmStart>,
}

impl WarmPlanes {
    pub fn new(layout: Layout) -> Self {
        Self { pressure: Plane::new(layout), surface: FreeSurface::new(layout), stress: OnDemand::default() }
    }

    /// Takes what lies in the active quads, and the stress only if there is to be a solve for it. Where pools that have
    /// merged both knew of a cell, it takes the one that had more liquid there.
    pub fn load(&mut self, warm_start: &WarmStart, grid: &MacGrid, has_stress: bool) {
        let find = |cell: WorldCell| grid.layout.find(cell).filter(|&cell| grid.active.contains(cell));
        let mut planes =
            [&mut self.pressure, &mut self.surface.fill_fraction].map(|plane| Band::new(plane.quads_mut()));
        let parts = grid
            .active
            .parts(Quad::cell)
            .map(|quads| planes.each_mut().map(|plane| plane.take_until(quads.end_index())));
        workers::run(parts, |[mut pressure, mut fill]| {
            let Some(last) = fill.items.len().checked_sub(1).map(|last| fill.first + last) else { return };
            let [first, last] = [fill.first, last].map(|index| grid.layout.world_cell(4 * index));
            for stored in warm_start.quads_between(first, last) {
                let Some(index) = find(stored.cell).map(|cell| cell / 4) else { continue };
                let is_fuller = f32x4::from(stored.fill_fraction).simd_ge(f32x4::from(fill[index]));
                for (lanes, stored) in
                    [(&mut pressure[index], stored.pressure), (&mut fill[index], stored.fill_fraction)]
                {
                    *lanes = is_fuller.select(stored.into(), f32x4::from(*lanes)).to_array();
                }
            }
        });
        self.surface.set_separated_cells(warm_start.separated_cells.iter().filter_map(|&cell| find(cell)));
        if has_stress && !warm_start.stresses.is_empty() {
            let mut planes = self.stress.need(|| StressWarmStart::new(grid.layout)).planes();
            for stored in &warm_start.stresses {
                let Some(quad) = find(stored.cell).map(|cell| self.pressure.quad(cell)) else { continue };
                for (plane, lanes) in planes.iter_mut().zip(stored.planes) {
                    plane.set(quad, plane.at(quad).simd_eq(f32x4::ZERO).select(lanes.into(), plane.at(quad)));
                }
            }
        }
    }

    /// Moves all that it holds into `warm_start`, in place of what was there.
    pub fn unload(&mut self, warm_start: &mut WarmStart, active: &QuadSet, cut_cells: &CutCells) {
        let layout = cut_cells.layout;
        warm_start.joins.clear();
        warm_start.stresses.clear();
        warm_start.separated_cells.clear();
        warm_start.quads.resize(active.len(), WarmQuad::zeroed());
        let mut planes =
            [&mut self.pressure, &mut self.surface.fill_fraction].map(|plane| Band::new(plane.quads_mut()));
        let mut stored = Band::new(&mut warm_start.quads);
        let parts = active.parts(Quad::cell).map(|quads| {
            let planes = planes.each_mut().map(|plane| plane.take_until(quads.end_index()));
            (stored.take_until(stored.first + quads.len()).items, quads, planes)
        });
        workers::run(parts, |(stored, quads, mut planes)| {
            for (stored, quad) in stored.iter_mut().zip(quads) {
                let [pressure, fill_fraction] = planes.each_mut().map(|plane| std::mem::take(&mut plane[quad.index()]));
                let is_solid = cut_cells.volume_fraction.at(quad).simd_le(f32x4::splat(HALF_OPEN))
                    & f32x4::from(fill_fraction).simd_le(f32x4::splat(HALF_FULL));
                let (cell, solid_lanes) = (layout.world_cell(quad.cell()), is_solid.to_bitmask());
                *stored = WarmQuad { cell, solid_lanes, pressure, fill_fraction };
            }
        });
        warm_start.separated_cells.extend(self.surface.separated_cells().iter().map(|&cell| layout.world_cell(cell)));
        self.surface.set_separated_cells([]);
        if let Some(mut planes) = self.stress.get_mut().map(StressWarmStart::planes) {
            warm_start.stresses.extend(active.iter().map(|quad| StressQuad {
                cell: layout.world_cell(quad.cell()),
                planes: planes.each_mut().map(|plane| std::mem::take(&mut plane.quads_mut()[quad.index()])),
            }));
        }
        self.stress.set_aside();
    }
}
