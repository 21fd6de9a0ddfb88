//! The two solves of a substep, which share one matrix.
//!
//! The first finds the pressure that leaves no net flow into any liquid cell. The second finds a shift
//! of positions that undoes what density error has crept in (Kugelstadt et al., 2019), and so keeps the
//! volume without adding energy.

use wide::f32x4;

use super::{
    Substep,
    plane::{Layout, Plane, over_faces},
    scatter::Grid,
    solver::Solver,
    surface::{HALF_FULL, Surface},
    walls::{Walls, flood},
};

/// The residual at which the pressure is good enough, relative to the flow that it must cancel.
const TOLERANCE: f32 = 3e-3;
const MOST_ITERATIONS: usize = 40;

/// How often a substep may solve again because cells let go of a wall or took hold of it.
const RETRIES: usize = 2;

/// The share of the density error that one substep removes, and the iterations spent on it.
const CORRECTION: f32 = 0.7;
const DENSITY_ITERATIONS: usize = 2;

/// The most density error that is acted on at once.
const LARGEST_ERROR: f32 = 0.5;

pub(super) struct Pressure {
    /// Metres per second per cell. Zero outside the liquid.
    pub pressure: Plane,
    /// Its downhill slope is the shift of positions, in cells. Zero outside the liquid.
    pub crowding: Plane,
    solver: Solver,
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
            solver: Solver::new(layout),
            sealed: Vec::new(),
            sealed_ends: Vec::new(),
            region: Vec::new(),
            seen: vec![false; layout.cells()],
        }
    }

    pub fn project(&mut self, grid: &Grid, walls: &Walls, surface: &mut Surface, substep: Substep) {
        self.pressure.clear(&grid.retired);
        for retries_left in (0..=RETRIES).rev() {
            for &quad in &grid.active {
                self.pressure.set(quad, self.pressure.at(quad) * surface.liquid.at(quad));
            }
            self.assemble(grid.layout, walls, surface);
            let rhs = &mut self.solver.multigrid.fine.rhs;
            for &quad in &surface.wet {
                let inflow = |axis: usize| {
                    let (open, velocity, fall) = (&walls.open[axis], &grid.velocity[axis], substep.fall[axis]);
                    open.at(quad) * (velocity.at(quad) + fall)
                        - open.after(axis, quad) * (velocity.after(axis, quad) + fall)
                };
                rhs.set(quad, (inflow(0) + inflow(1)) * surface.liquid.at(quad));
            }
            self.solver.solve(&mut self.pressure, TOLERANCE, MOST_ITERATIONS);

            if !self.let_go_or_hold(grid, walls, surface, substep) || retries_left == 0 {
                break;
            }
            surface.classify(grid, walls);
        }
    }

    fn assemble(&mut self, layout: Layout, walls: &Walls, surface: &Surface) {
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
        self.vent_sealed_regions(layout, walls, surface);
        self.solver.multigrid.prepare();
    }

    /// Liquid that touches no air could have any pressure, which makes the matrix singular. A leak at
    /// its summit pins the pressure there to zero. Nothing flows through it, since nothing flows in.
    fn vent_sealed_regions(&mut self, layout: Layout, walls: &Walls, surface: &Surface) {
        self.sealed.clear();
        self.sealed_ends.clear();
        let is_liquid = |cell: usize| surface.liquid[cell] > 0.0;
        for &summit in walls.summits.iter().filter(|&&summit| is_liquid(summit)) {
            if flood(layout, &walls.open, summit, &mut self.seen, &mut self.region, is_liquid) {
                self.solver.multigrid.fine.leak[summit] = 1.0;
                self.sealed.extend(&self.region);
                self.sealed_ends.push(self.sealed.len());
            }
            for &cell in &self.region {
                self.seen[cell] = false;
            }
        }
    }

    /// A wall may push but never pull. A cell on the shore with negative pressure lets go, and one that
    /// has let go takes hold again when liquid presses into it. Slight changes wait for the next
    /// substep; the result says whether any was too large to wait.
    fn let_go_or_hold(&self, grid: &Grid, walls: &Walls, surface: &mut Surface, substep: Substep) -> bool {
        let large = 4.0 * substep.fall.length() + 0.1 * substep.pace;
        let slight = 0.01 * large + 1e-6;
        let mut worst: f32 = 0.0;
        for &cell in &walls.shore {
            let strain = if surface.fullness[cell] <= HALF_FULL {
                surface.released[cell] = 0.0;
                continue;
            } else if surface.released[cell] == 0.0 {
                -self.pressure[cell]
            } else {
                let inflow = grid.layout.steps().into_iter().enumerate().map(|(axis, step)| {
                    let through = |face: usize| {
                        let push = surface.reach[axis][face] * (self.pressure[face - step] - self.pressure[face]);
                        walls.open[axis][face] * (grid.velocity[axis][face] + substep.fall[axis] + push)
                    };
                    through(cell) - through(cell + step)
                });
                inflow.sum()
            };
            if strain > slight {
                surface.released[cell] = 1.0 - surface.released[cell];
                worst = worst.max(strain);
            }
        }
        worst > large
    }

    pub fn even_out_density(&mut self, grid: &Grid, walls: &Walls, surface: &Surface, substep: Substep) {
        // A very short, calm substep does a part of the work, so that the result does not depend on the step.
        let travel = substep.pace * substep.seconds / grid.layout.cell as f32;
        let share = CORRECTION * (120.0 * substep.seconds).max(travel).min(1.0);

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
        // A sealed region cannot change its volume, only even it out.
        let mut start = 0;
        for &end in &self.sealed_ends {
            let cells = &self.sealed[std::mem::replace(&mut start, end)..end];
            let mean = cells.iter().map(|&cell| level.rhs[cell]).sum::<f32>() / cells.len() as f32;
            for &cell in cells {
                level.rhs[cell] -= mean;
            }
        }
        self.crowding.clear(&grid.retired);
        self.crowding.clear(&grid.active);
        self.solver.solve(&mut self.crowding, 0.0, DENSITY_ITERATIONS);
    }
}
