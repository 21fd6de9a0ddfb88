//! The two solves of a substep, which share one matrix.
//!
//! The first finds the pressure that leaves no net flow into any liquid cell. The second finds a shift
//! of positions that undoes what density error has crept in (Kugelstadt et al., 2019), and so keeps the
//! volume without adding energy.

use wide::f32x4;

use super::{
    Substep,
    coupling::Coupling,
    immersion::Immersion,
    plane::{Layout, Plane, over_faces},
    scatter::Grid,
    shore::{OVERFULL, Shore},
    solver::Solver,
    surface::Surface,
    walls::{Walls, flood},
};

/// The residual at which the pressure is good enough, relative to the flow that it must cancel.
const TOLERANCE: f32 = 3e-3;
/// The same in a raft of bodies, whose crevices take many iterations and hold little water.
const RAFT_TOLERANCE: f32 = 1.2e-2;
const MOST_ITERATIONS: usize = 40;

/// How often a substep may solve again because cells let go of a wall or took hold of it.
const RETRIES: usize = 2;

/// The share of the density error that one substep removes, and the iterations spent on it.
const CORRECTION: f32 = 0.7;
const DENSITY_ITERATIONS: usize = 2;

/// The most density error that is acted on at once.
const LARGEST_ERROR: f32 = 0.5;

/// How many overfull cells beside bodies are followed up, to see whether their region is sealed.
const PRESSED_CELLS: usize = 3;

pub(super) struct Pressure {
    /// Metres per second per cell. Zero outside the liquid.
    pub pressure: Plane,
    /// Its downhill slope is the shift of positions, in cells. Zero outside the liquid.
    pub crowding: Plane,
    pub coupling: Coupling,
    solver: Solver,
    shore: Shore,
    /// The cells of all regions that are full to the brim, and where each region's cells end.
    sealed: Vec<usize>,
    sealed_ends: Vec<usize>,
    /// Scratch for the flood fill. `seen` is all false between fills.
    region: Vec<usize>,
    seen: Vec<bool>,
}

impl Pressure {
    pub fn new(layout: Layout) -> Self {
        Self {
            pressure: Plane::new(layout),
            crowding: Plane::new(layout),
            coupling: Coupling::default(),
            solver: Solver::new(layout),
            shore: Shore::new(layout),
            sealed: Vec::new(),
            sealed_ends: Vec::new(),
            region: Vec::new(),
            seen: vec![false; layout.cells()],
        }
    }

    pub fn project(
        &mut self,
        grid: &Grid,
        walls: &Walls,
        immersion: Option<&Immersion>,
        surface: &mut Surface,
        substep: Substep,
    ) {
        self.pressure.clear(&grid.retired);
        for retries_left in (0..=RETRIES).rev() {
            for &quad in &grid.active {
                self.pressure.set(quad, self.pressure.at(quad) * surface.liquid.at(quad));
            }
            self.assemble(walls, surface);
            let rhs = &mut self.solver.multigrid.fine.rhs;
            for &quad in &surface.wet {
                let inflow = |axis: usize| {
                    let (open, velocity, fall) = (&walls.open[axis], &grid.velocity[axis], substep.fall[axis]);
                    open.at(quad) * (velocity.at(quad) + fall)
                        - open.after(axis, quad) * (velocity.after(axis, quad) + fall)
                };
                rhs.set(quad, (inflow(0) + inflow(1)) * surface.liquid.at(quad));
            }
            if let Some(immersion) = immersion {
                self.coupling.assemble(immersion, surface, &mut self.solver.multigrid.fine);
            }
            self.vent_sealed_regions(grid, walls, immersion, surface);
            self.solver.multigrid.prepare();
            let tolerance = if self.coupling.is_crowded() { RAFT_TOLERANCE } else { TOLERANCE };
            self.solver.solve(&mut self.pressure, &self.coupling, tolerance, MOST_ITERATIONS);

            if let Some(immersion) = immersion {
                self.coupling.for_each_outflow(immersion, &self.pressure, |cell, flow, matters| {
                    self.shore.add_body(cell, flow, matters)
                });
            }
            if !self.shore.review(&self.pressure, grid, walls, surface, substep) || retries_left == 0 {
                break;
            }
            surface.classify(grid, walls);
        }
    }

    fn assemble(&mut self, walls: &Walls, surface: &Surface) {
        let level = &mut self.solver.multigrid.fine;
        level.clear();
        level.quads.extend(&surface.wet);
        for &quad in &surface.wet {
            let liquid = &surface.liquid;
            let mut leak = f32x4::ZERO;
            for axis in 0..2 {
                let (open, reach) = (&walls.open[axis], &surface.reach[axis]);
                level.links[axis].set(quad, open.at(quad) * liquid.at(quad) * liquid.before(axis, quad));
                leak += open.at(quad) * reach.at(quad) * (f32x4::ONE - liquid.before(axis, quad));
                leak += open.after(axis, quad) * reach.after(axis, quad) * (f32x4::ONE - liquid.after(axis, quad));
            }
            level.leak.set(quad, leak * liquid.at(quad));
        }
    }

    /// Liquid that touches no air could have any pressure, which makes the matrix singular. A leak at
    /// its summit pins the pressure there to zero. Nothing flows through it, since nothing flows in.
    /// A region that touches a moving body has a leak already.
    fn vent_sealed_regions(&mut self, grid: &Grid, walls: &Walls, immersion: Option<&Immersion>, surface: &Surface) {
        self.sealed.clear();
        self.sealed_ends.clear();
        let is_liquid = |cell: usize| surface.liquid[cell] > 0.0;
        // A region that a body has sealed matters only once it is overfull.
        let beside_bodies = immersion.iter().flat_map(|immersion| &immersion.facets).map(|facet| facet.cell);
        let pressed =
            beside_bodies.filter(|&cell| is_liquid(cell) && grid.density[cell] > walls.room[cell] + OVERFULL / 2.0);
        for summit in
            walls.summits.iter().copied().filter(|&summit| is_liquid(summit)).chain(pressed.take(PRESSED_CELLS))
        {
            if self.seen[summit] {
                continue;
            }
            if flood(grid.layout, &walls.open, summit, &mut self.seen, &mut self.region, is_liquid) {
                let leak = &mut self.solver.multigrid.fine.leak;
                if self.region.iter().all(|&cell| leak[cell] == 0.0) {
                    leak[summit] = 1.0;
                }
                self.sealed.extend(&self.region);
                self.sealed_ends.push(self.sealed.len());
            } else {
                self.region.iter().for_each(|&cell| self.seen[cell] = false);
            }
        }
        self.sealed.iter().for_each(|&cell| self.seen[cell] = false);
    }

    pub fn even_out_density(&mut self, grid: &Grid, walls: &Walls, surface: &Surface, substep: Substep) {
        // A very short, calm substep does a part of the work, so that the result does not depend on the step.
        let travel = substep.pace * substep.seconds / grid.layout.cell as f32;
        let share = CORRECTION * (120.0 * substep.seconds).max(travel).min(1.0);

        if self.coupling.is_afloat() {
            self.coupling.hold_still(&mut self.solver.multigrid.fine);
            self.solver.multigrid.prepare();
        }
        let level = &mut self.solver.multigrid.fine;
        for &quad in &surface.wet {
            let density = grid.density.at(quad);
            let excess = (density - walls.room.at(quad)).fast_max(f32x4::ZERO);
            let deficit = (walls.share.at(quad) - density).fast_max(f32x4::ZERO);
            let error = excess.fast_min(LARGEST_ERROR.into()) - deficit * surface.submersion(walls, quad);
            // A sliver of a cell has little volume to correct, and narrow faces to do it through.
            let volume = over_faces(&walls.open, quad) * 0.25;
            level.rhs.set(quad, error * volume * surface.liquid.at(quad) * share);
        }
        // A sealed region cannot change its volume, only even it out. So its own mean is its rest density.
        let mut start = 0;
        for &end in &self.sealed_ends {
            let cells = &self.sealed[std::mem::replace(&mut start, end)..end];
            let sum = |plane: &Plane| cells.iter().map(|&cell| plane[cell]).sum::<f32>();
            let packing = (sum(&grid.density) / (sum(&walls.room) + 1e-6)).max(1.0);
            if packing > 1.05 {
                for &cell in cells {
                    let error = (grid.density[cell] / packing - walls.room[cell]).min(LARGEST_ERROR);
                    level.rhs[cell] = error * walls.share[cell] * share;
                }
            }
            let mean = sum(&level.rhs) / (sum(&walls.share) + 1e-6);
            cells.iter().for_each(|&cell| level.rhs[cell] -= mean * walls.share[cell]);
        }
        self.crowding.clear(&grid.retired);
        self.crowding.clear(&grid.active);
        self.solver.solve(&mut self.crowding, &Coupling::default(), 0.0, DENSITY_ITERATIONS);
    }
}
