//! One slice: its pools, their substeps, and the phases of each. `docs/architecture.md` has the same phases as a table.

use glam::DVec2;

use super::{
    caches::Caches,
    forces::stir::{apply_stir, stir_bounds},
    grid::substep::Substep,
    material::beads::advance_beads,
    pools::{
        partition::{Partition, Surroundings},
        pool::{MAX_REACH_CELLS, Pool},
    },
    solid::{body_collision::collide_all_with_bodies, colliders::Colliders, particle_collision::LiquidContact},
    solver::Solver,
    sources::{
        id_list::Entry,
        taps::{Emitter, Pouring, Supply},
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

/// Spacings. Beside liquid, a smaller body asks for no more substeps than one of this size, so that one pebble does not
/// multiply the cost of a whole pool.
pub(super) const SMALLEST_BODY_IN_LIQUID: f64 = 16.0;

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

impl External<'_> {
    pub fn none() -> Self {
        Self { taps: &mut [], apply_forces: &|_, _, _| {} }
    }
}

/// Cuts a slice into substeps, each as long as the rate of that moment allows.
pub(super) struct Clock {
    seconds_left: f64,
    substeps_left: f64,
}

impl Clock {
    pub fn new(slice: f64) -> Self {
        Self { seconds_left: slice, substeps_left: limits::SUBSTEPS_PER_SLICE }
    }

    pub fn is_running(&self) -> bool {
        self.seconds_left > 0.0
    }

    /// The length of the next substep, at this many per second.
    pub fn tick(&mut self, rate: f64) -> f64 {
        let seconds = self.seconds_left / (self.seconds_left * rate).ceil().max(1.0).min(self.substeps_left);
        (self.seconds_left, self.substeps_left) = (self.seconds_left - seconds, self.substeps_left - 1.0);
        seconds
    }
}

impl ParticleSystem {
    /// Advances the liquid and the bodies by one slice. [`Self::prepare`] must have been called for this step.
    pub fn advance(&mut self, world: &mut Environment, slice: f64) {
        let Environment { solids, gravity, .. } = *world;
        self.apply_forces(world, slice);
        self.steer_fish(world, slice);
        self.caches.windows.slice += 1;
        let count = self.state.particles.count();
        let running = self.taps(&world.external).filter(|emitter| emitter.is_on()).count();
        let mut supply = Supply::new(&self.state.particles, running);
        if count == 0 && running > 0 {
            self.caches.body_tiles.update(world.bodies, solids);
        }

        let mut partition = std::mem::take(&mut self.caches.partition);
        self.divide(&mut partition, world, slice);
        world.bodies.begin_slice();
        world.stopwatch.lap(Phase::Sort);
        self.advance_with_bodies(partition.pools(), world, &mut supply, count + running > 0, slice);
        for pool in partition.pools().iter_mut().filter(|pool| !pool.meets_bodies) {
            let mut clock = Clock::new(slice);
            while clock.is_running() {
                let seconds = clock.tick(pool.substep_rate(solids.cell(), gravity));
                self.begin_substep(pool, world, &mut supply, seconds);
                self.end_substep(pool, world);
            }
        }
        let LiquidState { particles, drains, pools, reactions, air, .. } = &mut self.state;
        reactions.clock = reactions.clock.wrapping_add((!reactions.is_empty()).into());
        partition.unite(&mut particles.sets, (pools, air), world.bodies, solids, |pool, bodies| {
            let is_draining = |pool: &Pool| drains.values().any(|sink| sink.selection.has_any(&pool.sets));
            pool.count_rest(&bodies.all, solids, gravity, slice) && !is_draining(pool)
        });
        (self.caches.partition, particles.next_id) = (partition, supply.next_id);
        world.stopwatch.lap(Phase::Sort);

        drains
            .entries
            .iter_mut()
            .for_each(|entry| entry.value.drain_at_rate(&mut particles.sets, solids.spacing, slice));
        particles.sets.iter_mut().for_each(|set| set.list.measure());
        world.stopwatch.lap(Phase::Other);
    }

    fn divide(&mut self, partition: &mut Partition, world: &mut Environment, seconds: f64) {
        let (LiquidState { particles, taps, pools, air, .. }, Environment { solids, gravity, .. }) =
            (&mut self.state, &*world);
        let taps = taps.entries.iter().chain(&*world.external.taps).map(|entry| &entry.value);
        let has_any_asleep = !pools.sleepers.is_empty() || air.has_atmosphere();
        let may_wake = has_any_asleep && world.bodies.moving().any(RigidBody::is_astir);
        if may_wake || air.is_awake() || particles.any_flows_awake() || taps.clone().any(Emitter::pours_liquid) {
            let surroundings = Surroundings { solids, taps, gravity: *gravity, seconds };
            partition.divide(&mut particles.sets, (pools, air), world.bodies, surroundings);
            partition.pools().iter_mut().for_each(|pool| (pool.undiffused, pool.unreacted) = (seconds as f32, seconds));
        }
    }

    /// The bodies all take the same substeps. So do the beads, the fish, and the pools that any body may meet.
    fn advance_with_bodies(
        &mut self,
        pools: &mut [Pool],
        world: &mut Environment,
        supply: &mut Supply,
        has_particles: bool,
        slice: f64,
    ) {
        let Environment { solids, gravity, .. } = *world;
        let has_bodies = |pool: &Pool| pool.meets_bodies;
        let is_beside_liquid = pools.iter().any(|pool| has_bodies(pool) && !pool.is_dry);
        let smallest_body = if is_beside_liquid { SMALLEST_BODY_IN_LIQUID * solids.spacing } else { 0.0 };
        let mut clock = Clock::new(slice);
        while clock.is_running() {
            let rates =
                pools.iter().filter(|pool| has_bodies(pool)).map(|pool| pool.substep_rate(solids.cell(), gravity));
            let seconds = clock.tick(rates.fold(world.bodies.substep_rate(solids, gravity, smallest_body), f64::max));
            world.bodies.begin_substep(solids, gravity, seconds, world.external.apply_forces);
            world.stopwatch.lap(Phase::Bodies);
            for pool in pools.iter_mut().filter(|pool| has_bodies(pool)) {
                self.begin_substep(pool, world, supply, seconds);
            }
            world.bodies.end_substep(solids, seconds);
            world.stopwatch.lap(Phase::Bodies);
            if has_particles || self.state.has_fish() {
                self.caches.body_tiles.update(world.bodies, solids);
            }
            world.stopwatch.lap(Phase::BodyRaster);
            for pool in pools.iter_mut().filter(|pool| has_bodies(pool)) {
                self.end_substep(pool, world);
            }
            self.advance_beads(world, supply, seconds);
            let (LiquidState { fish, .. }, mut colliders) = self.with_colliders(solids, world.bodies);
            fish.advance(&mut colliders, seconds);
            world.stopwatch.lap(Phase::Other);
        }
    }

    /// The part of a pool's substep that is on the grid, which comes before the bodies move.
    fn begin_substep(&mut self, pool: &mut Pool, world: &mut Environment, supply: &mut Supply, seconds: f64) {
        let Self {
            state,
            caches: Caches { body_tiles, windows, bytes_per_cell, has_windows, .. },
            candidate_bodies,
            ..
        } = self;
        let Environment { solids, gravity, .. } = *world;
        let substep = Substep::new(seconds, pool.max_speed.overall, gravity, solids.cell())
            .following(pool.history.recent_seconds);
        pool.substep = substep;
        let taps = state.taps.entries.iter().chain(&*world.external.taps).map(|entry| &entry.value);
        pool.find_reach(taps, &world.bodies.all, solids, seconds);
        // One that has burst beyond any window is cut in the next slice. For want of memory, the next step is refused.
        let fits = !pool.reach.is_empty() && pool.reach.area() <= MAX_REACH_CELLS;
        let window =
            fits.then(|| windows.open(pool.reach, solids, *bytes_per_cell).inspect_err(|_| *has_windows = false));
        let Some(Ok((solid_grid, scratch))) = window else { return pool.wait() };
        if !pool.taps.is_empty() {
            solid_grid.find_compartments();
        }
        let mut solver = Solver { pool, solid_grid, scratch, substep };
        world.stopwatch.lap(Phase::Other);

        solver.sort(&mut Colliders::new(solids, world.bodies, body_tiles, candidate_bodies));
        world.stopwatch.lap(Phase::Sort);
        solver.react(&state.reactions, &mut Colliders::new(solids, world.bodies, body_tiles, candidate_bodies));
        // No pool holds beads.
        let beads = Material::Beads.index();
        if solver.pool.sets[beads].list.len() > 0 {
            state.particles.sets[beads].list.take_awake(&mut solver.pool.sets[beads].list);
        }
        solver.diffuse_dye();
        world.stopwatch.lap(Phase::Other);
        solver.particle_to_grid();
        world.stopwatch.lap(Phase::ParticleToGrid);
        solver.rasterize_bodies(world.bodies, solids);
        world.stopwatch.lap(Phase::BodyRaster);
        solver.find_free_surface();
        solver.find_pockets(state.drains.values().map(|sink| &*sink.selection), world.bodies, solids);
        solver.classify_cells();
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
        if solver.pool.rest_speed.is_some() || world.bodies.moving_in_liquid().next().is_some() {
            solver.pool.keep_starts();
        }
        solver.advect(solids);
        solver.pool.check_travel();
        world.stopwatch.lap(Phase::GridToParticle);
        let taps = state.taps.entries.iter_mut().chain(&mut *world.external.taps).map(|entry| &mut entry.value);
        solver.pour(taps, supply, Colliders::new(solids, world.bodies, body_tiles, candidate_bodies), world.bodies);
        solver.leave_grid();
        world.stopwatch.lap(Phase::Other);
    }

    /// The rest of it, once the bodies have moved.
    fn end_substep(&mut self, pool: &mut Pool, world: &mut Environment) {
        let (LiquidState { particles, drains, .. }, mut colliders) = self.with_colliders(world.solids, world.bodies);
        if !colliders.tiles.is_empty() {
            for (set, starts) in pool.sets.iter_mut().zip(&pool.starts).filter(|(set, _)| set.flows()) {
                let contact = LiquidContact::new(&set.properties, world.solids, pool.substep);
                particles.crushed_count +=
                    collide_all_with_bodies(&mut colliders, starts, &mut set.list, &contact) as u64;
            }
        }
        world.stopwatch.lap(Phase::GridToParticle);
        drains.entries.iter_mut().for_each(|entry| entry.value.drain_unless_limited(&mut pool.sets));
        world.stopwatch.lap(Phase::Other);
    }

    /// With their taps and drains. They stay in the world's own list.
    fn advance_beads(&mut self, world: &mut Environment, supply: &mut Supply, seconds: f64) {
        let Environment { solids, gravity, .. } = *world;
        let (LiquidState { particles, taps, drains, .. }, mut colliders) = self.with_colliders(solids, world.bodies);
        let sets = &mut particles.sets[..];
        particles.crushed_count +=
            advance_beads(&mut sets[Material::Beads.index()], &mut colliders, gravity, seconds) as u64;
        let beads = Material::Beads.index();
        drains.entries.iter_mut().for_each(|entry| entry.value.drain_unless_limited(&mut sets[beads..=beads]));
        let mut pouring = Pouring { sets, supply, colliders, inflow: None, gravity, seconds };
        for Entry { value: emitter, .. } in taps.entries.iter_mut().chain(&mut *world.external.taps) {
            if emitter.is_on() && !emitter.pours_liquid() {
                emitter.pour(&mut pouring);
            }
        }
    }

    fn steer_fish(&mut self, world: &mut Environment, seconds: f64) {
        if self.state.has_fish() {
            let Self { state: LiquidState { particles, stirs, fish, .. }, caches, candidate_bodies, fish_scratch } =
                self;
            let mut colliders = Colliders::new(world.solids, world.bodies, &caches.body_tiles, candidate_bodies);
            fish.swim(fish_scratch, (&particles.sets, stirs), &mut colliders, world.gravity, seconds);
            world.stopwatch.lap(Phase::Other);
        }
    }

    pub(super) fn taps<'a>(&'a self, external: &'a External) -> impl Iterator<Item = &'a Emitter> {
        self.state.taps.entries.iter().chain(&*external.taps).map(|entry| &entry.value)
    }

    /// Applies the stirs and the pushes that wait, for `seconds`.
    fn apply_forces(&mut self, world: &mut Environment, seconds: f64) {
        let (stirs, pushes) = (std::mem::take(&mut self.state.stirs), std::mem::take(&mut self.state.pushes));
        for stir in &stirs {
            self.disturb(stir_bounds(stir), world.solids, world.bodies);
            apply_stir(stir, &mut self.state.particles, seconds);
        }
        for push in &pushes {
            self.disturb_selected(&push.selection, world.solids, world.bodies);
            push.apply(&mut self.state.particles, world.solids.spacing, seconds);
        }
        (self.state.stirs, self.state.pushes) = (stirs, pushes);
    }
}
