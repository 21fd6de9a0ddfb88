//! The phase of a substep that finds a pool's pockets and hands them to the pressure solve.

use wide::f32x4;

use super::{seams::Seams, state::Air, tracking::Tracker};
use crate::{
    bodies::{Bodies, WATER_DENSITY},
    liquid::{
        grid::{
            layout::Layout,
            mac_grid::MacGrid,
            plane::Plane,
            rect::Rect,
            substep::{MIN_SECONDS, Substep},
        },
        particles::{motion::Motion, selection::Selection},
        pressure::{
            air_grid::AirGrid,
            free_surface::{FreeSurface, LiquidCells},
            pocket_coupling::PocketCoupling,
        },
        solid::solid_grid::SolidGrid,
    },
    solids::Solids,
};

/// All that bounds the air of a pool, besides its liquid.
pub(crate) struct Enclosure<'a, Drains> {
    /// They hold each of its pockets whole.
    pub cells: Rect,
    pub solid_grid: &'a SolidGrid,
    pub solids: &'a Solids,
    pub bodies: &'a Bodies,
    /// Each is a hole through which air passes too.
    pub drains: Drains,
}

/// The pressure that the last substep left.
pub(crate) struct WarmPressure<'a> {
    pub plane: &'a mut Plane,
    /// The length of the substep that it is scaled to.
    pub seconds: f32,
}

/// Scratch.
pub(crate) struct AirFinder {
    tracker: Tracker,
    seams: Seams,
    /// For what asks how much weight liquid bears. Without pockets, that is its pressure.
    pub load: Plane,
}

/// From this row of the world's grid on, air is at the top edge.
pub(crate) fn top_row(solids: &Solids) -> usize {
    (solids.size.y / solids.cell() + 0.5) as usize
}

impl AirFinder {
    pub fn new(layout: Layout) -> Self {
        Self { tracker: Tracker::default(), seams: Seams::default(), load: Plane::new(layout) }
    }

    /// Brings the pockets of the `air` up to date with a `surface` that has been located, and fills those that dissolve.
    pub fn find<'a>(
        &mut self,
        air: &mut Air,
        (grid, surface): (&MacGrid, &mut FreeSurface),
        Enclosure { cells, solid_grid, solids, bodies, drains }: Enclosure<impl Iterator<Item = &'a Selection>>,
        warm: WarmPressure,
        coupling: &mut PocketCoupling,
        substep: Substep,
    ) {
        let (layout, components) = (grid.layout, &mut self.tracker.components);
        let air_grid = AirGrid { grid, surface, cut_cells: &solid_grid.cut_cells, top_row: top_row(solids) };
        components.find(cells, air_grid);
        if let Some(raster) = &solid_grid.bodies {
            self.seams.leak(components, raster, bodies, surface, layout);
        }
        for drain in drains {
            let within = Layout::cells_under(drain.bounds(), solids);
            let middle = |cell: usize| Motion::new(layout.corner(cell) + layout.cell / 2.0, Default::default());
            components.vent(within, layout, |cell| drain.contains(&middle(cell)));
        }

        let last_seconds = f64::from(warm.seconds).max(MIN_SECONDS);
        let pascals = WATER_DENSITY * layout.cell / last_seconds;
        fill_warm_start(warm.plane, air, grid, pascals);
        self.tracker.track(air, (warm.plane, pascals), air_grid, solids);
        coupling.begin(air.atmosphere, air_grid, substep);
        for (pocket, runs) in air.pockets.iter() {
            let runs = runs.iter().map(|run| run.cells(layout));
            coupling.add((pocket.pressure, pocket.volume), runs, warm.plane, air_grid, substep);
        }
        // As liquid, they are closed by the density correction, which gives nothing a velocity.
        self.tracker.dissolved.drain(..).for_each(|cell| surface.fill_fraction[cell] = 1.0);
        coupling.attach_cut_off(surface, (warm.plane, (-air.atmosphere / pascals) as f32), grid, &solid_grid.cut_cells);
    }

    /// Has each pocket take the change of volume that the solve found for it.
    pub fn expand(&self, air: &mut Air, coupling: &PocketCoupling, substep: Substep) {
        let volumes = coupling.gained_volumes().zip(&self.tracker.measured_volumes);
        for (pocket, (gained, &measured)) in air.pockets.iter_mut().zip(volumes) {
            pocket.expand(gained, measured, substep.exact_seconds);
        }
    }

    /// Sets the load to the pressure above that of the air in the pores, which is what grains put on one another.
    pub fn find_grain_load(&mut self, pressure: &Plane, coupling: &PocketCoupling, grid: &MacGrid) -> &Plane {
        grid.active.write([&mut self.load], |quad| [pressure.at(quad)]);
        coupling.subtract_from(&mut self.load, grid);
        &self.load
    }

    /// Sets it to the change of pressure across each cell's faces, which falling liquid has none of in any air.
    pub fn find_support(&mut self, pressure: &Plane, cells: &LiquidCells, grid: &MacGrid) -> &Plane {
        grid.active.write([&mut self.load], |quad| {
            let [across, up] = [0, 1].map(|axis| {
                let is_wet = cells.face_coefficient[axis].at(quad).simd_gt(f32x4::ZERO);
                is_wet & (pressure.before(axis, quad) - pressure.at(quad)).abs()
            });
            [across + up]
        });
        &self.load
    }
}

/// The cells of a pocket that have only now come into the narrow band get its pressure. A zero there would look like a
/// violent suction to all that predicts from the warm start.
fn fill_warm_start(warm: &mut Plane, air: &Air, grid: &MacGrid, pascals: f64) {
    for (pocket, runs) in air.pockets.iter() {
        for cell in runs.iter().flat_map(|run| run.cells(grid.layout)).filter(|&cell| grid.active.contains(cell)) {
            if warm[cell] == 0.0 {
                warm[cell] = ((pocket.pressure - air.atmosphere) / pascals) as f32;
            }
        }
    }
}
