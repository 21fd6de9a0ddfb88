//! The fields that a pool's next substep starts from: as lists between substeps, and as planes during one.

use wide::f32x4;

use crate::liquid::{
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
    /// The last substep's active quads. They are in order, except just after pools have merged.
    pub quads: Vec<WarmQuad>,
    /// Empty unless that substep had stress.
    pub stresses: Vec<StressQuad>,
    pub separated_cells: Vec<WorldCell>,
}

impl WarmStart {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.stresses.clear();
        self.separated_cells.clear();
    }

    pub fn has_any_in(&self, cells: Rect) -> bool {
        quads_in(&self.quads, |quad| quad.cell, cells).next().is_some()
    }

    /// Adds what `other` holds in these `cells`.
    pub fn extend_from(&mut self, other: &Self, cells: Rect) {
        self.quads.extend(quads_in(&other.quads, |quad| quad.cell, cells));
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
        for stored in &warm_start.quads {
            let Some(quad) = find(stored.cell).map(|cell| self.pressure.quad(cell)) else { continue };
            let is_fuller = f32x4::from(stored.fill_fraction).simd_ge(self.surface.fill_fraction.at(quad));
            replace_lanes(&mut self.pressure, quad, is_fuller, stored.pressure);
            replace_lanes(&mut self.surface.fill_fraction, quad, is_fuller, stored.fill_fraction);
        }
        self.surface.set_separated_cells(warm_start.separated_cells.iter().filter_map(|&cell| find(cell)));
        if has_stress && !warm_start.stresses.is_empty() {
            let mut planes = self.stress.need(|| StressWarmStart::new(grid.layout)).planes();
            for stored in &warm_start.stresses {
                let Some(quad) = find(stored.cell).map(|cell| self.pressure.quad(cell)) else { continue };
                for (plane, lanes) in planes.iter_mut().zip(stored.planes) {
                    replace_lanes(plane, quad, plane.at(quad).simd_eq(f32x4::ZERO), lanes);
                }
            }
        }
    }

    /// Moves all that it holds into `warm_start`, in place of what was there.
    pub fn unload(&mut self, warm_start: &mut WarmStart, active: &QuadSet, cut_cells: &CutCells) {
        let layout = cut_cells.layout;
        warm_start.clear();
        warm_start.quads.extend(active.iter().map(|quad| {
            let (pressure, fill) = (self.pressure.take(quad), self.surface.fill_fraction.take(quad));
            let is_solid = cut_cells.volume_fraction.at(quad).simd_le(f32x4::splat(HALF_OPEN))
                & fill.simd_le(f32x4::splat(HALF_FULL));
            WarmQuad {
                cell: layout.world_cell(quad.cell()),
                solid_lanes: is_solid.to_bitmask(),
                pressure: pressure.to_array(),
                fill_fraction: fill.to_array(),
            }
        }));
        warm_start.separated_cells.extend(self.surface.separated_cells().iter().map(|&cell| layout.world_cell(cell)));
        self.surface.set_separated_cells([]);
        if let Some(mut planes) = self.stress.get_mut().map(StressWarmStart::planes) {
            warm_start.stresses.extend(active.iter().map(|quad| StressQuad {
                cell: layout.world_cell(quad.cell()),
                planes: planes.each_mut().map(|plane| plane.take(quad).to_array()),
            }));
        }
        self.stress.set_aside();
    }
}

#[inline(always)]
fn replace_lanes(plane: &mut Plane, quad: Quad, chosen: f32x4, lanes: [f32; 4]) {
    plane.set(quad, chosen.select(lanes.into(), plane.at(quad)));
}
