//! One slice, queued whole: its substeps, and the phases of each. They are those of the CPU's `step.rs`.

use super::{
    inflow::pour,
    kernels::{
        ADVECT, CLASSIFY_CELLS, CLOSE_GAPS, COLLIDE_WITH_BODIES, DIFFUSE_DYE, DIFFUSE_VELOCITY, DISPLACE_BODIES, DRIFT,
        FILL_GHOST_FACES, FIND_FREE_SURFACE, FIND_PRESSURE_JUMP, PARTICLE_TO_GRID, RASTERIZE_BODIES, SCREEN_INFLOW,
        SELECT_PARTICLES, SMOOTH_LEVEL_SET, UPDATE_VELOCITY,
    },
    liquid::GpuLiquid,
    particles::Particles,
    pressure::{Budget, Solver, clear_sums},
    report::SliceNotes,
    selections::Selections,
    uniforms::{DRIFTS, HAS_TENSION, IS_MIXED},
};
use crate::{
    Error,
    device::Arrival,
    liquid::{
        grid::substep::Substep,
        material::tension::{self, SMOOTHING_PASSES},
        particles::set::ParticleSet,
        step::{Clock, Environment, SMALLEST_BODY_IN_LIQUID},
        system::ParticleSystem,
    },
    profile::Phase,
    solids::Solids,
};

impl GpuLiquid {
    /// Advances the bodies by one slice, and queues the same for the liquid. Returns the arrival of its report.
    pub fn advance(
        &mut self,
        system: &mut ParticleSystem,
        world: &mut Environment,
        slice: f64,
    ) -> Result<Arrival, Error> {
        let Environment { solids, gravity, .. } = *world;
        self.take_reports(system, solids, world.bodies)?;
        self.follow(solids, world.bodies)?;
        let running = system.taps(&world.external).filter(|emitter| emitter.is_on()).count();
        self.begin_slice(system, world, running > 0, slice)?;

        let (max_speed, mut clock) = (self.estimate_speed(gravity), Clock::new(slice));
        let capillary = self.present(system).map(|set| tension::substep_rate(&set.properties, solids.cell(), gravity));
        let rate = capillary.fold(max_speed.substep_rate(solids.cell(), gravity), f64::max);
        let mut substeps = 0;
        while clock.is_running() {
            substeps += 1;
            let seconds = clock.tick(rate.max(world.bodies.substep_rate(
                solids,
                gravity,
                SMALLEST_BODY_IN_LIQUID * solids.spacing,
            )));
            let substep =
                Substep::new(seconds, max_speed.overall, gravity, solids.cell()).following(self.recent_seconds);
            self.advance_bodies(world, substep)?;
            let mut poured = 0;
            if running > 0 {
                pour(system, world, running, substep);
                poured = self.particles.offer(&mut self.context, &mut system.state.particles.sets, false)?;
            }
            self.begin_substep(system, solids, substep)?;
            if std::mem::take(&mut self.is_cold) {
                self.find_warm_start();
            }
            self.find_liquid();
            self.solve();
            self.advect();
            self.end_substep(poured, !system.state.drains.entries.is_empty(), !clock.is_running());
        }
        Ok(self.send_for_report(Some(SliceNotes {
            seconds: slice,
            substeps,
            budget: self.budget,
            outlier_speed: self.substep.outlier_speed,
            drains: system.state.drains.ids().collect(),
            forecasts: self.couplings.forecasts.clone(),
        })))
    }

    /// The materials that the device may hold.
    fn present<'a>(&'a self, system: &'a ParticleSystem) -> impl Iterator<Item = &'a ParticleSet> {
        system.state.particles.sets.iter().filter(|set| self.may_hold(set.material))
    }

    /// What is done once in a slice: the forces, the dye, and the quotas of taps and drains.
    pub(super) fn begin_slice(
        &mut self,
        system: &mut ParticleSystem,
        world: &Environment,
        has_taps: bool,
        slice: f64,
    ) -> Result<(), Error> {
        let (solids, bodies) = (world.solids, &*world.bodies);
        self.context.begin_phase(Phase::Other);
        self.apply_forces(&system.state, solids.spacing, slice)?;
        if self.particles.has_dye {
            self.context.upload("call", &[slice as f32])?;
            self.context.run(&DIFFUSE_DYE, self.world.tiles());
        }
        self.compartments.follow(&self.solids);
        self.compartments.begin_slice(
            (&mut self.context, &self.world),
            self.particles.bound(),
            has_taps,
            bodies,
            solids,
        )?;
        let drains = &mut system.state.drains.entries;
        if !drains.is_empty() {
            Selections::of_drains(drains.iter_mut().map(|entry| &mut entry.value), solids.spacing, slice)
                .send(&mut self.context)?;
        }
        self.couplings.begin_slice(&mut self.context, bodies, solids)?;
        self.context.clear("iteration_count");
        Ok(())
    }

    /// The bodies' whole substep, on the host.
    pub(super) fn advance_bodies(&mut self, world: &mut Environment, substep: Substep) -> Result<(), Error> {
        let Environment { solids, gravity, .. } = *world;
        self.couplings.begin_substep(world.bodies);
        world.bodies.begin_substep(solids, gravity, substep.exact_seconds, world.external.apply_forces);
        self.couplings.push(&mut self.bodies, world.bodies, solids, substep);
        world.bodies.end_substep(solids, substep.exact_seconds);
        self.couplings.end_substep(world.bodies, substep.exact_seconds);
        if self.bodies.moving_count > 0 {
            self.bodies.send(&mut self.context, &self.world, world.bodies, solids)?;
        }
        Ok(())
    }

    /// Tells the device of a `substep`, and makes the planes that its materials need.
    pub(super) fn begin_substep(
        &mut self,
        system: &ParticleSystem,
        solids: &Solids,
        substep: Substep,
    ) -> Result<(), Error> {
        let uniform = self.substep.next(
            substep,
            &self.present(system).collect::<Vec<_>>(),
            self.compartments.may_be_sealed,
            solids,
        );
        let planes = [
            ("mixtures", 16, uniform.has(IS_MIXED)),
            ("spare_velocities", 8, uniform.diffusion_steps() > 0),
            ("level_sets", 8, uniform.has(HAS_TENSION)),
            ("pressure_jumps", 8, uniform.has(HAS_TENSION)),
        ];
        for (name, bytes, _) in planes.into_iter().filter(|&(.., is_needed)| is_needed) {
            self.context.reserve(name, bytes * self.world.cell_count())?;
        }
        (self.substep, self.recent_seconds) = (uniform, substep.recent_seconds);
        self.context.write("substep", 0, &[uniform]);
        clear_sums(&mut self.context);
        self.context.clear("speeds");
        self.context.run_with(&DISPLACE_BODIES, [self.bodies.moving_count, 1], 0);
        Ok(())
    }

    /// Which cells separate from walls is told from the last pressure. For liquid that has none, this solves for one first.
    fn find_warm_start(&mut self) {
        self.context.write("substep", 0, &[self.substep.without_separation()]);
        self.find_liquid();
        self.solver().project(Budget::FIRST);
        self.context.write("substep", 0, &[self.substep]);
        clear_sums(&mut self.context);
        self.context.clear("couplings");
        self.context.clear("iteration_count");
    }

    pub(super) fn solver(&mut self) -> Solver<'_> {
        let has_dynamic_body = self.bodies.list.iter().any(|body| body.inverse_mass != [0.0; 3]);
        Solver {
            context: &mut self.context,
            world: &self.world,
            bodies: self.bodies.moving_count,
            has_dynamic_body,
            may_be_sealed: self.compartments.may_be_sealed,
        }
    }

    /// From the particles to the cells that are liquid, and the stress in those.
    pub(super) fn find_liquid(&mut self) {
        let Self { context, world, substep, bodies, .. } = self;
        context.begin_phase(Phase::ParticleToGrid);
        context.run(&PARTICLE_TO_GRID, world.tiles());
        if bodies.moving_count > 0 {
            context.begin_phase(Phase::BodyRaster);
            context.run(&RASTERIZE_BODIES, world.tiles());
            context.begin_phase(Phase::ParticleToGrid);
        }
        context.run(&FIND_FREE_SURFACE, world.tiles());
        context.run(&CLOSE_GAPS, [bodies.moving_count, 1]);
        context.run(&CLASSIFY_CELLS, world.tiles());

        context.begin_phase(Phase::Stress);
        (0..substep.diffusion_steps()).for_each(|step| context.run_with(&DIFFUSE_VELOCITY, world.tiles(), step));
        if substep.has(HAS_TENSION) {
            (0..SMOOTHING_PASSES).for_each(|pass| context.run_with(&SMOOTH_LEVEL_SET, world.tiles(), pass));
            context.run(&FIND_PRESSURE_JUMP, world.tiles());
        }
    }

    /// The pressure, the density correction, and the velocities that follow.
    fn solve(&mut self) {
        let (budget, mut solver) = (self.budget, self.solver());
        solver.project(budget);
        solver.apply_pressure_impulses();
        solver.correct_density();
        let Self { context, world, solids, .. } = self;
        context.begin_phase(Phase::VelocityUpdate);
        context.run(&UPDATE_VELOCITY, world.tiles());
        context.run(&FILL_GHOST_FACES, solids.ghost_workgroups());
    }

    /// Grid to particle, advection and all collisions.
    pub(super) fn advect(&mut self) {
        let Self { context, particles, .. } = self;
        context.begin_phase(Phase::GridToParticle);
        if self.substep.has(DRIFTS) {
            context.run(&DRIFT, particles.workgroups());
        }
        context.run(&ADVECT, particles.workgroups());
        if self.bodies.moving_count > 0 {
            context.run_with(&DISPLACE_BODIES, [self.bodies.moving_count, 1], 1);
            context.run(&COLLIDE_WITH_BODIES, particles.workgroups());
        }
    }

    /// Admits so many that were `poured`, drains, and sorts.
    fn end_substep(&mut self, poured: usize, has_drains: bool, ends_slice: bool) {
        let Self { context, particles, world, .. } = self;
        context.begin_phase(Phase::Other);
        Particles::admit(context, &SCREEN_INFLOW, poured);
        if has_drains {
            context.run_with(&SELECT_PARTICLES, particles.workgroups(), ends_slice.into());
        }
        particles.sort(context, world);
    }
}
