//! The particle system, and the changes that can be made to it between steps.

use glam::DVec2;

use super::{
    caches::Caches,
    footprint,
    forces::{blast::apply_blast, push::PendingPush},
    grid::layout::Layout,
    particles::selection::Selection,
    scratch::{Scratch, SolverScratch},
    solid::{colliders::Colliders, depenetration::depenetrate, solid_grid::SolidGrid},
    sources::{drains, fill::fill, id_list::Entry, taps, taps::Emitter},
    state::LiquidState,
};
use crate::{Blast, Error, Liquid, Push, bodies::Bodies, field::Field, headroom, scene::Path, solids::Solids};

pub(crate) struct ParticleSystem {
    pub state: LiquidState,
    pub(super) caches: Caches,
    pub(super) scratch: Scratch,
}

impl ParticleSystem {
    /// From particles that no solver has seen yet. Those that lie in a solid are moved out of it.
    pub fn new(state: LiquidState, solids: &Solids, bodies: &Bodies) -> Self {
        let mut system = Self { state, caches: Caches::default(), scratch: Scratch::default() };
        system.depenetrate(solids, bodies);
        system
    }

    /// The state, and what its particles collide with.
    pub(super) fn with_colliders<'a>(
        &'a mut self,
        solids: &'a Solids,
        bodies: &'a Bodies,
    ) -> (&'a mut LiquidState, Colliders<'a>) {
        (&mut self.state, Colliders::new(solids, bodies, &self.caches.body_tiles, &mut self.scratch.candidate_bodies))
    }

    /// Fills each of `liquids` in turn, or none of them if that would pass a limit.
    pub fn fill(&mut self, liquids: &[Liquid], solids: &Solids, bodies: &Bodies, path: Path) -> Result<(), Error> {
        self.caches.body_tiles.update(bodies, solids);
        let (state, mut colliders) = self.with_colliders(solids, bodies);
        fill(&mut state.particles, liquids, &mut colliders, path)
    }

    /// Returns how many particles were selected.
    pub fn remove(&mut self, selection: &Selection) -> usize {
        drains::remove(&mut self.state.particles.sets, selection, usize::MAX)
    }

    /// Takes note of a change in the solids or the bodies, and moves particles out of their way.
    pub fn depenetrate(&mut self, solids: &Solids, bodies: &Bodies) {
        self.depenetrate_after(&solids.field, solids, bodies);
    }

    /// The same, where the terrain was `earlier` before the change. Particles may pass through what is new of it.
    pub fn depenetrate_after(&mut self, earlier: &Field, solids: &Solids, bodies: &Bodies) {
        if self.state.particles.count() > 0 {
            self.caches.body_tiles.update(bodies, solids);
            let (LiquidState { particles, .. }, mut colliders) = self.with_colliders(solids, bodies);
            for set in &mut particles.sets {
                particles.crushed_count += depenetrate(&mut set.list, &mut colliders, earlier) as u64;
            }
        }
    }

    pub fn blast(&mut self, blast: &Blast, solids: &Solids, bodies: &Bodies) {
        let (state, mut colliders) = self.with_colliders(solids, bodies);
        apply_blast(blast, &mut state.particles, &mut colliders);
    }

    /// Has a checked push wait for a step.
    pub fn queue_push(&mut self, push: Push) {
        self.state.pushes.push(PendingPush::new(push));
    }

    /// Finds the memory that a step of `seconds` will take, and brings the caches up to date. A steady step needs
    /// neither. An error leaves the state as it was.
    pub fn prepare(
        &mut self,
        solids: &Solids,
        bodies: &Bodies,
        external_taps: &[Entry<Emitter>],
        gravity: DVec2,
        seconds: f64,
    ) -> Result<(), Error> {
        let (Self { state, caches, scratch }, path) = (self, Path::Root("step"));
        let emitters = || state.taps.entries.iter().chain(external_taps).map(|entry| &entry.value);
        taps::reserve_for(emitters(), &mut state.particles, solids.spacing, seconds, path)?;
        let poured = || emitters().filter(|emitter| emitter.pours_liquid()).map(|emitter| emitter.tap.material);
        let has_taps = poured().next().is_some();
        if !has_taps && !state.particles.any_flows() {
            return Ok(());
        }

        let sets = state.particles.sets.iter().filter(|set| set.flows() || poured().any(|each| each == set.material));
        let needed = footprint::solver_bytes(sets, solids, bodies, has_taps, gravity);
        let is_stale = caches.solid_grid.as_ref().is_some_and(|grid| !grid.is_current(solids));
        let more =
            needed.saturating_sub(caches.granted_bytes) + u64::from(is_stale) * footprint::cut_cell_bytes(solids);
        if more > 0 {
            headroom::ensure(more, path)?;
        }
        caches.granted_bytes = needed;

        caches.solid_grid.take_if(|_| is_stale);
        let solid_grid = caches.solid_grid.get_or_insert_with(|| SolidGrid::new(solids));
        if has_taps {
            solid_grid.find_compartments();
        }
        scratch.solver.get_or_insert_with(|| SolverScratch::new(Layout::of(solids)));
        Ok(())
    }
}
