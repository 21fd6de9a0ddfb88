//! Adding particles one by one, and changing and removing them by id.

use super::{
    grid::{layout::Layout, rect::WorldCell},
    particles::motion::Motion,
    sources::batch::add_batch,
    system::ParticleSystem,
};
use crate::{
    Error, Material, ParticleBatch, ParticleEdit, bodies::Bodies, headroom, scene::Path, solids::Solids, tint::tint,
};

const IDS: Path = Path::Root("ids");

/// Of working memory for each id: a copy, a place and a quad, in lists that grow by doubling.
const BYTES_PER_ID: u64 = 20;

/// For each material, the places of some particles in its list, in order.
type Places = Vec<Vec<u32>>;

impl ParticleSystem {
    /// Adds those of a checked `batch` that have room, and returns their ids. The next step wakes what they may touch.
    pub fn add(
        &mut self,
        batch: &ParticleBatch,
        solids: &Solids,
        bodies: &Bodies,
        path: Path,
    ) -> Result<Vec<u32>, Error> {
        let first_id = self.state.particles.next_id;
        self.caches.body_tiles.update(bodies, solids);
        let (state, mut colliders) = self.with_colliders(solids, bodies);
        let mut placed = add_batch(&mut state.particles, batch, &mut colliders, path)?;
        if batch.material != Material::Beads && !placed.is_empty() {
            let list = &state.particles.sets[batch.material.index()].list;
            let added = &list.motions()[list.len() - placed.len()..];
            state.pools.restart_rest(added.iter().map(|&motion| quad_of(motion, solids)).collect());
            self.caches.has_windows = false;
        }
        placed.iter_mut().zip(0..).for_each(|(id, offset)| *id = first_id.wrapping_add(offset));
        Ok(placed)
    }

    /// Applies a checked `edit` to the particles that have these `ids`, and returns how many there are.
    pub fn edit(
        &mut self,
        ids: &[u32],
        edit: &ParticleEdit,
        solids: &Solids,
        bodies: &mut Bodies,
    ) -> Result<usize, Error> {
        let (ids, dye) = (distinct(ids)?, edit.color.map(|color| color.map(tint)));
        let mut places = self.find(&ids)?;
        let (sets, mut converted, mut has_dye) = (&mut self.state.particles.sets, 0, false);
        let target_of = |material: usize| edit.material.map(Material::index).filter(|&target| target != material);
        for (material, places) in places.iter().enumerate().filter(|(_, places)| !places.is_empty()) {
            let is_dyed = dye.map_or(!sets[material].list.tints.is_empty(), |dye| dye.is_some());
            if let Some(target) = target_of(material) {
                (converted, has_dye) = (converted + places.len(), has_dye || is_dyed);
                sets[material].list.reserve_removals(places.len(), IDS)?;
                sets[target].list.reserve(converted, has_dye, IDS)?;
            } else {
                sets[material].list.reserve(0, is_dyed, IDS)?;
            }
        }
        // A dye alone moves nothing, so a pool sleeps through it.
        let is_disturbed = |material| edit.velocity.is_some() || target_of(material).is_some();
        self.disturb_particles(&mut places, &ids, &is_disturbed, solids, bodies)?;

        let sets = &mut self.state.particles.sets;
        for (material, places) in places.iter().enumerate() {
            for place in places.iter().map(|&place| place as usize) {
                let list = &mut sets[material].list;
                edit.velocity.into_iter().for_each(|velocity| list.set_velocity(place, velocity));
                if let Some(target) = target_of(material) {
                    let (id, motion) = (list.ids[place], list.motions()[place]);
                    let dye = dye.unwrap_or(list.tints.get(place).copied());
                    sets[target].list.push_motion(id, motion, dye);
                } else if let Some(dye) = dye {
                    list.set_tint(place, dye);
                }
            }
            if target_of(material).is_some() {
                sets[material].list.remove(places);
            }
        }
        // Beads that turn into liquid may be where no pool has been.
        self.caches.has_windows &= places[Material::Beads.index()].is_empty() || converted == 0;
        Ok(places.iter().map(Vec::len).sum())
    }

    /// Removes the particles that have these `ids`, and returns how many there were.
    pub fn remove_by_id(&mut self, ids: &[u32], solids: &Solids, bodies: &mut Bodies) -> Result<usize, Error> {
        let ids = distinct(ids)?;
        let mut places = self.find(&ids)?;
        for (set, places) in self.state.particles.sets.iter_mut().zip(&places) {
            set.list.reserve_removals(places.len(), IDS)?;
        }
        self.disturb_particles(&mut places, &ids, &|_| true, solids, bodies)?;
        self.state.particles.sets.iter_mut().zip(&places).for_each(|(set, places)| set.list.remove(places));
        Ok(places.iter().map(Vec::len).sum())
    }

    fn find(&mut self, ids: &[u32]) -> Result<Places, Error> {
        let (sets, indices) = (&mut self.state.particles.sets, &mut self.caches.id_indices);
        let mut places = Vec::new();
        for (set, index) in sets.iter_mut().zip(indices) {
            let ids = if set.list.len() > 0 { ids } else { &[] };
            if !ids.is_empty() {
                index.update(&mut set.list, IDS)?;
            }
            places.push(index.find(&set.list, ids));
        }
        Ok(places)
    }

    /// Wakes the pools that hold the particles at these `places`, if their material `is_disturbed`, and starts their time
    /// to sleep afresh. That moves them, so they are found again by their `ids`, which needs no more memory.
    fn disturb_particles(
        &mut self,
        places: &mut Places,
        ids: &[u32],
        is_disturbed: &dyn Fn(usize) -> bool,
        solids: &Solids,
        bodies: &mut Bodies,
    ) -> Result<(), Error> {
        let (sets, pools) = (&mut self.state.particles.sets, &mut self.state.pools);
        let (mut wakes, mut quads) = (Vec::new(), Vec::new());
        for (material, (set, places)) in sets.iter().zip(&*places).enumerate() {
            if set.flows() && is_disturbed(material) {
                let (asleep, awake) = places.split_at(places.partition_point(|&at| (at as usize) < set.list.asleep));
                pools.mark_sleepers(material, asleep, &mut wakes);
                quads.extend(awake.iter().map(|&place| quad_of(set.list.motions()[place as usize], solids)));
            }
        }
        pools.restart_rest(quads);
        if !wakes.is_empty() {
            pools.wake_marked(sets, bodies, solids, wakes);
            *places = self.find(ids)?;
        }
        Ok(())
    }
}

fn distinct(ids: &[u32]) -> Result<Vec<u32>, Error> {
    headroom::ensure(BYTES_PER_ID * ids.len() as u64, IDS)?;
    let mut ids = ids.to_vec();
    ids.sort_unstable();
    ids.dedup();
    Ok(ids)
}

/// The first cell of the quad that holds a particle.
fn quad_of(motion: Motion, solids: &Solids) -> WorldCell {
    let [column, row] = Layout::of(solids).locator().cell_of(motion);
    WorldCell::new([column / 4 * 4, row])
}
