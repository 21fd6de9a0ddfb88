//! The fields that a pool's next substep starts from: as lists between substeps, and as planes during one.

use wide::f32x4;

use crate::liquid::{
    grid::{layout::Layout, on_demand::OnDemand, plane::Plane, quad::QuadSet},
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
    pub cell: u32,
    /// A bit for each cell that has no pressure because it is in a solid. It is for reading the pressure beside that.
    pub solid_lanes: u32,
    pub pressure: [f32; 4],
    pub fill_fraction: [f32; 4],
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct StressQuad {
    /// Its first.
    pub cell: u32,
    pub planes: [[f32; 4]; StressWarmStart::PLANES],
}

#[derive(Default)]
pub(crate) struct WarmStart {
    /// The last substep's active quads. They are in order, except just after pools have merged.
    pub quads: Vec<WarmQuad>,
    /// Empty unless that substep had stress.
    pub stresses: Vec<StressQuad>,
    pub separated_cells: Vec<usize>,
}

impl WarmStart {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.stresses.clear();
        self.separated_cells.clear();
    }
}

/// Scratch, which is all zero between substeps.
pub(crate) struct WarmPlanes {
    /// p Δt / (ρ Δx), with the ρ of water, in metres per second. It is zero outside the liquid.
    pub pressure: Plane,
    pub surface: FreeSurface,
    /// Set aside until there is a stress to start from.
    pub stress: OnDemand<StressWarmStart>,
    layout: Layout,
}

impl WarmPlanes {
    pub fn new(layout: Layout) -> Self {
        Self { pressure: Plane::new(layout), surface: FreeSurface::new(layout), stress: OnDemand::default(), layout }
    }

    /// Takes what lies in the `active` quads, and the stress only if there is to be a solve for it.
    pub fn load(&mut self, warm_start: &WarmStart, active: &QuadSet, has_stress: bool) {
        for stored in warm_start.quads.iter().filter(|stored| active.contains(stored.cell as usize)) {
            let quad = self.pressure.quad(stored.cell as usize);
            self.pressure.set(quad, stored.pressure.into());
            self.surface.fill_fraction.set(quad, stored.fill_fraction.into());
        }
        self.surface.set_separated_cells(&warm_start.separated_cells);
        if has_stress && !warm_start.stresses.is_empty() {
            let mut planes = self.stress.need(|| StressWarmStart::new(self.layout)).planes();
            for stored in warm_start.stresses.iter().filter(|stored| active.contains(stored.cell as usize)) {
                let quad = self.pressure.quad(stored.cell as usize);
                planes.iter_mut().zip(stored.planes).for_each(|(plane, lanes)| plane.set(quad, lanes.into()));
            }
        }
    }

    /// Moves all that it holds into `warm_start`, in place of what was there.
    pub fn unload(&mut self, warm_start: &mut WarmStart, active: &QuadSet, cut_cells: &CutCells) {
        warm_start.clear();
        warm_start.quads.extend(active.iter().map(|quad| {
            let (pressure, fill) = (self.pressure.take(quad), self.surface.fill_fraction.take(quad));
            let is_solid = cut_cells.volume_fraction.at(quad).simd_le(f32x4::splat(HALF_OPEN))
                & fill.simd_le(f32x4::splat(HALF_FULL));
            WarmQuad {
                cell: quad.cell() as u32,
                solid_lanes: is_solid.to_bitmask(),
                pressure: pressure.to_array(),
                fill_fraction: fill.to_array(),
            }
        }));
        warm_start.separated_cells.extend(self.surface.separated_cells());
        self.surface.set_separated_cells(&[]);
        if let Some(mut planes) = self.stress.get_mut().map(StressWarmStart::planes) {
            warm_start.stresses.extend(active.iter().map(|quad| StressQuad {
                cell: quad.cell() as u32,
                planes: planes.each_mut().map(|plane| plane.take(quad).to_array()),
            }));
        }
        self.stress.set_aside();
    }
}
