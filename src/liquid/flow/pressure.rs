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
    sealed::{LARGEST_ERROR, Sealed},
    shore::Shore,
    solver::Solver,
    surface::Surface,
    walls::Walls,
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

pub(super) struct Pressure {
    /// Metres per second per cell. Zero outside the liquid.
    pub pressure: Plane,
    /// Its downhill slope is the shift of positions, in cells. Zero outside the liquid.
    pub crowding: Plane,
    pub coupling: Coupling,
    pub sealed: Sealed,
    pub solver: Solver,
    shore: Shore,
}

impl Pressure {
    pub fn new(layout: Layout) -> Self {
        Self {
            pressure: Plane::new(layout),
            crowding: Plane::new(layout),
            coupling: Coupling::default(),
            solver: Solver::new(layout),
            shore: Shore::default(),
            sealed: Sealed::new(layout),
        }
    }

    /// `velocity` lacks only gravity and pressure.
    pub fn project(
        &mut self,
        grid: &Grid,
        velocity: &[Plane; 2],
        walls: &Walls,
        immersion: Option<&Immersion>,
        surface: &mut Surface,
        substep: Substep,
    ) {
        self.sealed.find(grid, walls, immersion, surface, substep.gravity);
        if self.sealed.hold_packed(&mut surface.released) {
            surface.classify(grid, walls);
        }
        for retries_left in (0..=RETRIES).rev() {
            for &quad in &grid.active {
                self.pressure.set(quad, self.pressure.at(quad) * surface.liquid.at(quad));
            }
            self.assemble(walls, surface);
            let rhs = &mut self.solver.multigrid.fine.rhs;
            for &quad in &surface.wet {
                let inflow = |axis: usize| {
                    let (open, velocity, fall) = (&walls.open[axis], &velocity[axis], substep.fall[axis]);
                    open.at(quad) * (velocity.at(quad) + fall)
                        - open.after(axis, quad) * (velocity.after(axis, quad) + fall)
                };
                rhs.set(quad, (inflow(0) + inflow(1)) * surface.liquid.at(quad));
            }
            if let Some(immersion) = immersion {
                self.coupling.assemble(immersion, surface, &mut self.solver.multigrid.fine);
            }
            self.sealed.vent(&mut self.solver.multigrid.fine.leak, &surface.liquid);
            self.solver.multigrid.prepare();
            let tolerance = if self.coupling.is_crowded() { RAFT_TOLERANCE } else { TOLERANCE };
            self.solver.solve(&mut self.pressure, &self.coupling, tolerance, MOST_ITERATIONS);

            if let Some(immersion) = immersion {
                self.coupling.for_each_outflow(immersion, &self.pressure, |cell, flow, matters| {
                    self.shore.add_body(cell, flow, matters)
                });
            }
            if !self.shore.review(&self.pressure, grid, velocity, walls, surface, substep) || retries_left == 0 {
                break;
            }
            self.sealed.hold_packed(&mut surface.released);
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
                level.links[axis]
                    .set(quad, open.at(quad) * reach.at(quad) * liquid.at(quad) * liquid.before(axis, quad));
                leak += open.at(quad) * reach.at(quad) * (f32x4::ONE - liquid.before(axis, quad));
                leak += open.after(axis, quad) * reach.after(axis, quad) * (f32x4::ONE - liquid.after(axis, quad));
            }
            level.leak.set(quad, leak * liquid.at(quad));
        }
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
        self.sealed.balance(&mut level.rhs, share, grid, walls, &surface.liquid);
        self.crowding.clear(&grid.retired);
        self.crowding.clear(&grid.active);
        self.solver.solve(&mut self.crowding, &Coupling::default(), 0.0, DENSITY_ITERATIONS);
    }
}
