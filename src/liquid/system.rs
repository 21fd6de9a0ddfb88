//! The particle system, and the changes that can be made to it between steps.

use glam::DVec2;

use super::{
    caches::Caches,
    fish::swimming::FishScratch,
    footprint,
    forces::{
        blast::{apply_blast, blast_bounds},
        push::PendingPush,
    },
    grid::layout::Layout,
    particles::selection::Selection,
    pools::{partition::Surroundings, pool::BAND},
    solid::{colliders::Colliders, corner_distances::MAX_DISTANCE, depenetration::depenetrate},
    sources::{drains, fill::fill, id_list::Entry, taps, taps::Emitter},
    state::LiquidState,
};
use crate::{
    Blast, Error, Liquid, Material, Push, School,
    bodies::Bodies,
    field::Field,
    geometry::{Aabb, Region},
    headroom, limits,
    scene::Path,
    solids::Solids,
};

/// Cells: how far from a change liquid is disturbed by it. It is past the kernels, and the thickening of a thin wall.
const DISTURBANCE: usize = 3;

pub(crate) struct ParticleSystem {
    pub state: LiquidState,
    pub(super) caches: Caches,
    /// Scratch, for queries of the body tiles.
    pub(super) candidate_bodies: Vec<u32>,
    pub(super) fish_scratch: FishScratch,
}

impl ParticleSystem {
    /// From particles that no solver has seen yet. Those that lie in a solid are moved out of it.
    pub fn new(state: LiquidState, solids: &Solids, bodies: &Bodies) -> Self {
        let mut system = Self {
            state,
            caches: Caches::default(),
            candidate_bodies: Vec::new(),
            fish_scratch: FishScratch::default(),
        };
        system.depenetrate(Aabb::EVERYWHERE, &solids.field, solids, bodies);
        system
    }

    /// The state, and what its particles collide with.
    pub(super) fn with_colliders<'a>(
        &'a mut self,
        solids: &'a Solids,
        bodies: &'a Bodies,
    ) -> (&'a mut LiquidState, Colliders<'a>) {
        (&mut self.state, Colliders::new(solids, bodies, &self.caches.body_tiles, &mut self.candidate_bodies))
    }

    /// Wakes the pools that have liquid in or beside a `region`, with the bodies in them.
    pub fn disturb(&mut self, region: Aabb, solids: &Solids, bodies: &mut Bodies) {
        let cells = Layout::cells_under(region, solids).grown(DISTURBANCE);
        self.state.pools.disturb(cells, &mut self.state.particles.sets, bodies, solids);
    }

    /// The same where solids or liquid have come or gone, which changes the room that trapped air has.
    fn note_edit(&mut self, region: Aabb, solids: &Solids, bodies: &mut Bodies) {
        self.disturb(region, solids, bodies);
        let cells = Layout::cells_under(region, solids).grown(DISTURBANCE);
        self.state.air.note_edit(cells.intersection(Layout::of(solids).rect()));
    }

    /// Whether a step would leave every particle as it is. Fish never sleep.
    #[cfg(meniscus_js)]
    pub fn is_asleep(&self) -> bool {
        let LiquidState { particles, taps, stirs, pushes, air, .. } = &self.state;
        particles.sets.iter().all(|set| set.list.awake().is_empty())
            && !taps.values().any(Emitter::is_on)
            && stirs.len() + pushes.len() == 0
            && !air.is_awake()
            && !self.state.has_fish()
    }

    /// Fills each of `liquids` in turn, or none of them if that would pass a limit, or leave more than at `most` so many.
    pub fn fill(
        &mut self,
        most: usize,
        liquids: &[Liquid],
        solids: &Solids,
        bodies: &mut Bodies,
        path: Path,
    ) -> Result<(), Error> {
        let regions: Vec<Region> = liquids.iter().map(|liquid| Region::new(&liquid.shape)).collect();
        let count = self.state.particles.count();
        self.caches.body_tiles.update(bodies, solids);
        let (state, mut colliders) = self.with_colliders(solids, bodies);
        fill((&mut state.particles, most), liquids, &regions, &mut colliders, path)?;
        if self.state.particles.count() > count {
            regions.iter().for_each(|region| self.note_edit(region.bounds(), solids, bodies));
            self.caches.has_windows = false;
        }
        Ok(())
    }

    /// Adds checked `schools`, or none of them if that would pass the limit.
    pub fn add_fish(&mut self, schools: &[School], solids: &Solids, bodies: &Bodies, path: Path) -> Result<(), Error> {
        self.caches.body_tiles.update(bodies, solids);
        let (LiquidState { fish, .. }, mut colliders) = self.with_colliders(solids, bodies);
        fish.add(schools, &mut colliders, path)
    }

    /// Returns how many particles were selected.
    pub fn remove(&mut self, selection: &Selection, solids: &Solids, bodies: &mut Bodies) -> usize {
        if selection.has_any(&self.state.particles.sets) {
            self.note_edit(selection.bounds(), solids, bodies);
        }
        drains::remove(&mut self.state.particles.sets, selection, usize::MAX)
    }

    /// Disturbs its bounds, if any particle is selected.
    pub fn disturb_selected(&mut self, selection: &Selection, solids: &Solids, bodies: &mut Bodies) {
        if selection.has_any(&self.state.particles.sets) {
            self.disturb(selection.bounds(), solids, bodies);
        }
    }

    /// Takes note that a body has come to these `regions`, or left them.
    pub fn note_body_change(&mut self, regions: &[Aabb], solids: &Solids, bodies: &mut Bodies) {
        self.caches.note_change(solids, regions.iter().map(|region| region.grown(MAX_DISTANCE * solids.cell())));
        self.make_way(regions, &solids.field, solids, bodies);
    }

    /// Takes note that the terrain has changed from an `earlier` field.
    pub fn note_terrain_change(&mut self, earlier: &Field, solids: &Solids, bodies: &mut Bodies) {
        let within = |reach: f64| solids.field.difference_from(earlier, reach);
        self.caches.note_change(solids, [within(MAX_DISTANCE * solids.cell())].into_iter());
        self.make_way(&[within(solids.cell())], earlier, solids, bodies);
    }

    /// Moves particles and fish out of what is new in these `regions`. They may pass through that, but not the `earlier` terrain.
    fn make_way(&mut self, regions: &[Aabb], earlier: &Field, solids: &Solids, bodies: &mut Bodies) {
        regions.iter().for_each(|&region| self.note_edit(region, solids, bodies));
        let all = regions.iter().copied().fold(Aabb::EMPTY, Aabb::union);
        self.depenetrate(all.grown(solids.spacing), earlier, solids, bodies);
    }

    fn depenetrate(&mut self, region: Aabb, earlier: &Field, solids: &Solids, bodies: &Bodies) {
        if self.state.has_particles_or_fish() {
            self.caches.body_tiles.update(bodies, solids);
            let (LiquidState { particles, fish, .. }, mut colliders) = self.with_colliders(solids, bodies);
            fish.depenetrate(0, region, &mut colliders, earlier);
            for set in &mut particles.sets {
                particles.crushed_count += depenetrate(&mut set.list, region, &mut colliders, earlier) as u64;
            }
        }
    }

    pub fn blast(&mut self, blast: &Blast, solids: &Solids, bodies: &mut Bodies) {
        self.disturb(blast_bounds(blast), solids, bodies);
        let (state, mut colliders) = self.with_colliders(solids, bodies);
        apply_blast(blast, &mut state.particles, &mut colliders);
        state.fish.blast(blast);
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
        let (Self { state, caches, .. }, path) = (self, Path::Root("step"));
        state.particles.close_gaps();
        let emitters = || state.taps.entries.iter().chain(external_taps).map(|entry| &entry.value);
        taps::reserve_for(emitters(), &mut state.particles, solids.spacing, seconds, path)?;
        let poured = || emitters().filter(|emitter| emitter.pours_liquid()).map(|emitter| emitter.tap.material);
        let has_taps = poured().next().is_some();
        caches.check(solids);
        if !has_taps && !state.air.has_atmosphere() && !state.particles.sets.iter().any(|set| set.flows()) {
            return Ok(());
        }

        let is_made = |material| material != Material::Beads && state.reactions.can_make(material);
        let will_flow = |material| poured().any(|each| each == material) || is_made(material);
        let sets = state.particles.sets.iter().filter(|set| set.flows() || will_flow(set.material));
        let (per_cell, particle_bytes) = footprint::solver_bytes(
            sets,
            solids,
            bodies,
            [has_taps, !state.reactions.is_empty(), state.air.has_atmosphere()],
            gravity,
        );
        let more = particle_bytes.saturating_sub(caches.particle_bytes);
        if !caches.has_windows || per_cell > caches.bytes_per_cell {
            let surroundings = Surroundings { solids, taps: emitters(), gravity, seconds: seconds.min(limits::SLICE) };
            for cells in caches.partition.survey(
                &state.particles.sets,
                (&state.pools.sleepers, &state.air),
                bodies,
                surroundings,
            ) {
                // All is asked for at once, since memory in wasm grows by the whole of a request that does not fit.
                let window = caches.windows.missing_bytes(cells.grown(BAND), solids, per_cell);
                headroom::ensure(window + more + caches.windows.unspent_bytes(), path)?;
                caches.windows.open(cells.grown(BAND), solids, per_cell)?;
            }
        }
        if more > 0 {
            headroom::ensure(more + caches.windows.unspent_bytes(), path)?;
        }
        (caches.bytes_per_cell, caches.particle_bytes, caches.has_windows) = (per_cell, particle_bytes, true);
        Ok(())
    }
}
