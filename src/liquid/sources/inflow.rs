//! The inflow boundary: where the grid has room for a tap's particle, and which cells a tap holds at its own velocity.
//!
//! Under a runny liquid a tap adds its stream to what is there. The density correction then lifts the surface to make
//! room, which takes no pressure. Where there is no surface to lift, or sand or honey presses back, it is blocked.

use glam::DVec2;

use crate::{
    bodies::Bodies,
    liquid::{
        grid::{
            layout::{Layout, PARTICLES_PER_CELL},
            mac_grid::MacGrid,
            plane::Plane,
            rect::Rect,
            substep::Substep,
        },
        material::stress::PrescribedCell,
        pressure::null_space::SealedRegions,
        solid::{compartments::Compartments, cut_cells::CutCells},
    },
    solids::Solids,
};

/// As a share of rest density: how full a cell of runny liquid may be and still take a particle. A stream that is
/// laid over liquid at rest makes 2 already, and a wide one over 3 before the density correction has spread it.
pub(crate) const MAX_DENSITY: f32 = 4.0;

/// The same where the material presses back. It is a little below rest, so such a material is never compressed.
const MAX_DENSITY_IF_BLOCKED: f32 = 0.8;

/// The most particles for one cell in one substep. The grid's density does not know of them yet.
const MAX_PER_SUBSTEP: f32 = 1.5 * PARTICLES_PER_CELL;

/// A material presses back only if it sticks to walls at least this much, as honey and sand do.
const BLOCKING_NO_SLIP: f32 = 0.7;

/// It must also bear more than the stream's own momentum, and the weight of this many cells.
const BLOCKING_DEPTH: f32 = 2.0;

/// Cells along a viscous stream at which its velocity is prescribed. They cover the two that it crosses first.
const PRESCRIBED_DISTANCES: [f64; 3] = [0.3, 1.0, 1.7];

/// Cells. A velocity is prescribed only while the compartment has this much room, since it would force liquid in.
const MIN_ROOM_TO_PRESCRIBE: f32 = 8.0;

/// The grid, after a substep's solves.
#[derive(Clone, Copy)]
pub(crate) struct SolvedGrid<'a> {
    pub grid: &'a MacGrid,
    /// The cells that may be poured into.
    pub reach: Rect,
    pub cut_cells: &'a CutCells,
    pub compartments: &'a Compartments,
    pub sealed: &'a SealedRegions,
    pub pressure: &'a Plane,
    /// Absent while nothing has any stress.
    pub no_slip: Option<&'a Plane>,
    pub substep: Substep,
}

impl SolvedGrid<'_> {
    /// The cell that holds a point of the world, if that is within reach.
    fn cell_at(self, point: DVec2) -> Option<usize> {
        Some(self.grid.layout.cell_at(point)).filter(|&at| self.reach.holds(at)).map(|at| self.grid.layout.index(at))
    }
}

/// Scratch.
pub(crate) struct InflowCounts {
    /// The particles that each cell has been given in this substep, and those cells.
    poured: Plane,
    poured_cells: Vec<usize>,
    /// For each compartment, how many more particles it can hold.
    room: Vec<f32>,
}

impl InflowCounts {
    pub fn new(layout: Layout) -> Self {
        Self { poured: Plane::new(layout), poured_cells: Vec::new(), room: Vec::new() }
    }
}

/// The taps' way into the grid, for one substep.
pub(crate) struct Inflow<'a> {
    solved: SolvedGrid<'a>,
    counts: &'a mut InflowCounts,
    /// For the next substep's solve for stress.
    prescribed: &'a mut Vec<PrescribedCell>,
    world_size: DVec2,
}

impl<'a> Inflow<'a> {
    pub fn new(
        solved: SolvedGrid<'a>,
        counts: &'a mut InflowCounts,
        prescribed: &'a mut Vec<PrescribedCell>,
        bodies: &Bodies,
        solids: &Solids,
    ) -> Self {
        let SolvedGrid { grid, compartments, .. } = solved;
        counts.poured_cells.drain(..).for_each(|cell| counts.poured[cell] = 0.0);
        counts.room.clear();
        counts.room.extend(compartments.capacities(solved.reach));
        let liquid = grid.active.cells().map(|cell| (cell, grid.density[cell]));
        let bodies = bodies.moving_in_liquid().filter(|(_, body)| body.has_finite_mass()).filter_map(|(_, body)| {
            let inside = body.pose.to_world(body.hull.interior_point).clamp(DVec2::ZERO, solids.size);
            Some((solved.cell_at(inside)?, (body.hull.area / (solids.cell() * solids.cell())) as f32))
        });
        liquid.chain(bodies).for_each(|(cell, cells_taken)| {
            if let Some(compartment) = compartments.of(cell) {
                counts.room[compartment] -= cells_taken * PARTICLES_PER_CELL;
            }
        });
        Self { solved, counts, prescribed, world_size: solids.size }
    }

    /// Takes a `place` in the world for a new particle, unless the liquid there has no room to give.
    pub fn claim(&mut self, place: DVec2, speed: f64) -> bool {
        let SolvedGrid { grid, cut_cells, compartments, sealed, .. } = self.solved;
        let Some(cell) = self.solved.cell_at(place) else { return false };
        let Some(compartment) = compartments.of(cell) else { return false };
        let max_density = if self.presses_back(cell, speed) { MAX_DENSITY_IF_BLOCKED } else { MAX_DENSITY };
        let has_room = !sealed.contains(cell)
            && grid.density[cell] <= max_density * cut_cells.max_density[cell]
            && self.counts.poured[cell] < MAX_PER_SUBSTEP
            && self.counts.room[compartment] >= 1.0;
        if has_room {
            self.counts.room[compartment] -= 1.0;
            self.counts.poured[cell] += 1.0;
            self.counts.poured_cells.push(cell);
        }
        has_room
    }

    /// Holds up the viscous stream that leaves `start` at `velocity`: a thread of honey hangs from its tap. It never
    /// pushes it.
    pub fn prescribe(&mut self, start: DVec2, velocity: DVec2) {
        let SolvedGrid { grid, compartments, sealed, .. } = self.solved;
        let one_cell = velocity.normalize_or_zero() * grid.layout.cell;
        let cell_at = |along: f64| self.solved.cell_at((start + one_cell * along).clamp(DVec2::ZERO, self.world_size));
        let [Some(first), Some(second), Some(third)] = PRESCRIBED_DISTANCES.map(cell_at) else { return };
        let cells = [first, second, third];
        let room = compartments.of(cells[0]).map_or(0.0, |compartment| self.counts.room[compartment]);
        if room > MIN_ROOM_TO_PRESCRIBE * PARTICLES_PER_CELL
            && cells.iter().all(|&cell| !self.presses_back(cell, velocity.length()) && !sealed.contains(cell))
        {
            self.prescribed.extend(cells.map(|cell| (grid.layout.world_cell(cell), velocity.as_vec2())));
        }
    }

    fn presses_back(&self, cell: usize, speed: f64) -> bool {
        let SolvedGrid { grid, pressure, no_slip, substep, .. } = self.solved;
        let (Some(no_slip), Some(materials)) = (no_slip, grid.materials.get()) else { return false };
        let own = materials.relative_density[cell] * (BLOCKING_DEPTH * substep.gravity_step.length() + speed as f32);
        no_slip[cell] > BLOCKING_NO_SLIP && pressure[cell] > own
    }
}
