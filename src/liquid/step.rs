//! One substep, phase by phase. `docs/architecture.md` has the same phases as a table.

use glam::DVec2;

use super::{
    forces::stir::apply_stir,
    grid::substep::Substep,
    material::{beads::advance_beads, dye::DyeDiffusion},
    particles::set::ParticleSet,
    scratch::SolverScratch,
    solid::{colliders::Colliders, solid_grid::SolidGrid},
    solver::Solver,
    sources::{
        id_list::Entry,
        inflow::{Inflow, InflowCounts, SolvedGrid},
        taps::{Emitter, Pouring},
    },
    state::LiquidState,
    system::ParticleSystem,
};
use crate::{
    Material,
    bodies::{Bodies, RigidBody},
    limits,
    profile::{Phase, Stopwatch},
    solids::Solids,
};

/// All that a substep acts on besides the liquid.
pub(crate) struct Environment<'a> {
    pub solids: &'a Solids,
    pub bodies: &'a mut Bodies,
    pub gravity: DVec2,
    pub external: External<'a>,
    pub stopwatch: &'a mut Stopwatch,
}

/// What acts on a world through a step, and is no part of it.
pub(crate) struct External<'a> {
    /// They pour after the world's own.
    pub taps: &'a mut [Entry<Emitter>],
    /// Called with the bodies and the length of each substep, once gravity has been applied.
    pub apply_forces: &'a dyn Fn(&mut [RigidBody], &Solids, f64),
}

impl ParticleSystem {
    /// Advances the liquid and the bodies by `seconds`, and the beads by `bead_seconds`, which may catch up on earlier
    /// substeps. [`Self::prepare`] must have been called for this step.
    pub fn substep(&mut self, world: &mut Environment, seconds: f64, bead_seconds: Option<f64>) {
        let Environment { solids, gravity, .. } = *world;
        world.bodies.begin_substep(solids, gravity, seconds, world.external.apply_forces);
        world.stopwatch.lap(Phase::Bodies);

        let history = &self.state.history;
        let substep = Substep::new(seconds, history.max_speed.overall, gravity, solids, world.bodies);
        let (substep, is_on_grid) = (substep.following(history.recent_seconds), self.state.is_on_grid());
        if let Some(mut solver) = self.solver(substep).filter(|_| is_on_grid) {
            solver.sort(solids, world.bodies);
            world.stopwatch.lap(Phase::Sort);
            solver.particle_to_grid();
            world.stopwatch.lap(Phase::ParticleToGrid);
            solver.rasterize_bodies(world.bodies, solids);
            world.stopwatch.lap(Phase::BodyRaster);
            solver.find_free_surface();
            world.stopwatch.lap(Phase::ParticleToGrid);
            solver.couple_bodies(world.bodies, solids);
            world.stopwatch.lap(Phase::Pressure);
            solver.apply_stress();
            world.stopwatch.lap(Phase::Stress);
            solver.project(world.bodies);
            world.stopwatch.lap(Phase::Pressure);
            solver.correct_density();
            world.stopwatch.lap(Phase::Density);
            solver.update_velocity(world.bodies, solids);
            world.stopwatch.lap(Phase::VelocityUpdate);
        }

        world.bodies.end_substep(solids, seconds);
        world.stopwatch.lap(Phase::Bodies);
        if self.state.particles.count() > 0 || self.has_taps(&world.external) {
            self.caches.body_tiles.update(world.bodies, solids);
        }
        world.stopwatch.lap(Phase::BodyRaster);

        if let Some(mut solver) = self.solver(substep).filter(|_| is_on_grid) {
            solver.advect(solids, world.bodies);
        }
        world.stopwatch.lap(Phase::GridToParticle);

        let (LiquidState { particles, drains, .. }, mut colliders) = self.with_colliders(solids, world.bodies);
        if let Some(seconds) = bead_seconds {
            let beads = &mut particles.sets[Material::Beads.index()];
            particles.crushed_count += advance_beads(beads, &mut colliders, gravity, seconds) as u64;
        }
        drains.entries.iter_mut().for_each(|entry| entry.value.drain(particles, solids.spacing, seconds));
        self.pour(world, substep);
    }

    pub fn has_taps(&self, external: &External) -> bool {
        self.state.taps.entries.len() + external.taps.len() > 0
    }

    /// Applies the stirs and the pushes that wait, for `seconds`.
    pub fn apply_forces(&mut self, spacing: f64, seconds: f64) {
        let LiquidState { particles, stirs, pushes, history, .. } = &mut self.state;
        stirs.iter().for_each(|stir| apply_stir(stir, particles, &mut history.max_speed, seconds));
        pushes.iter().for_each(|push| push.apply(particles, &mut history.max_speed, spacing, seconds));
    }

    pub fn diffuse_dye(&mut self, seconds: f64) {
        let Some(SolverScratch { dye, grid, .. }) = &mut self.scratch.solver else { return };
        let is_dyed_liquid = |set: &&mut ParticleSet| !set.list.tints.is_empty() && !set.properties.is_granular();
        for set in self.state.particles.flowing_mut().filter(is_dyed_liquid) {
            dye.get_or_insert_with(|| DyeDiffusion::new(grid.layout)).diffuse(&mut set.list, seconds as f32);
        }
    }

    fn solver(&mut self, substep: Substep) -> Option<Solver<'_>> {
        let Self { state, caches, scratch } = self;
        Some(Solver {
            particles: &mut state.particles,
            history: &mut state.history,
            warm: state.warm_start.as_mut()?,
            solid_grid: caches.solid_grid.as_mut()?,
            body_tiles: &caches.body_tiles,
            scratch: scratch.solver.as_mut()?,
            candidate_bodies: &mut scratch.candidate_bodies,
            substep,
        })
    }

    fn pour(&mut self, world: &mut Environment, substep: Substep) {
        let (Self { state, caches, scratch }, Environment { solids, gravity, .. }) = (self, &*world);
        let (LiquidState { particles, taps, history, warm_start, .. }, gravity) = (state, *gravity);
        let running = || taps.entries.iter().chain(&*world.external.taps).filter(|entry| entry.value.is_on());
        let mut inflow = None;
        if running().any(|entry| entry.value.pours_liquid())
            && let (Some(warm), Some(scratch)) = (warm_start, &mut scratch.solver)
            && let Some(SolidGrid { cut_cells, compartments: Some(compartments), .. }) = &caches.solid_grid
        {
            let (grid, sealed, pressure) = (&scratch.grid, &scratch.projection.sealed, &warm.pressure);
            let no_slip = scratch.stress.as_ref().map(|stress| &stress.no_slip);
            let solved = SolvedGrid { grid, cut_cells, compartments, sealed, pressure, no_slip, substep };
            let counts = scratch.inflow.get_or_insert_with(|| InflowCounts::new(grid.layout));
            inflow = Some(Inflow::new(solved, counts, &mut history.inflow, world.bodies, solids));
        }
        let mut pouring = Pouring {
            particles,
            max_speed: &mut history.max_speed,
            colliders: Colliders::new(solids, world.bodies, &caches.body_tiles, &mut scratch.candidate_bodies),
            inflow,
            gravity,
            seconds: substep.exact_seconds,
            allowance: limits::POURED as f64 / running().count() as f64,
        };
        for entry in taps.entries.iter_mut().chain(&mut *world.external.taps).filter(|entry| entry.value.is_on()) {
            entry.value.pour(&mut pouring);
        }
    }
}
