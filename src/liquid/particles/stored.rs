//! Particles to and from the scene format.

use super::{
    dye,
    set::{ParticleSet, Particles},
};
use crate::{Error, Swarm, scene::Path};

impl Particles {
    pub fn to_swarms(&self) -> Vec<Swarm> {
        let (mut swarms, mut ids) = (Vec::new(), Vec::new());
        for ParticleSet { material, list, .. } in self.sets.iter().filter(|set| set.list.len() > 0) {
            let mut swarm = Swarm {
                material: *material,
                positions: Vec::with_capacity(list.count()),
                velocities: Vec::with_capacity(list.count()),
                ids: Vec::with_capacity(list.count()),
                dyes: Vec::with_capacity(list.tints.len()),
            };
            for (index, motion) in list.motions().iter().enumerate().filter(|(_, motion)| !motion.is_removed()) {
                swarm.positions.push(motion.position.into());
                swarm.velocities.push(motion.velocity.into());
                swarm.ids.push(list.ids[index]);
                swarm.dyes.extend(list.tints.get(index).map(|&tint| dye::to_bytes(tint)));
            }
            ids.extend_from_slice(&swarm.ids);
            swarms.push(swarm);
        }
        ids.sort_unstable();
        // Once ids have wrapped around, two can meet. A scene without any still opens.
        if ids.windows(2).any(|pair| pair[0] == pair[1]) {
            swarms.iter_mut().for_each(|swarm| swarm.ids.clear());
        }
        swarms
    }

    /// Adds checked swarms, when there are no particles yet. Some may lie in solids until they are depenetrated.
    pub fn add_swarms(&mut self, swarms: &[Swarm], path: Path) -> Result<(), Error> {
        let mut given: Vec<u32> = swarms.iter().flat_map(|swarm| swarm.ids.iter().copied()).collect();
        given.sort_unstable();
        // New ids go on from the start of the widest gap, which is past the highest unless they have wrapped around.
        let nexts = given.iter().cycle().skip(1);
        let widest = given.iter().zip(nexts).max_by_key(|&(id, next)| next.wrapping_sub(*id).wrapping_sub(1));
        self.next_id = widest.map_or(0, |(id, _)| id.wrapping_add(1));
        for swarm in swarms {
            let set = swarm.material.index();
            self.sets[set].list.reserve(swarm.positions.len(), !swarm.dyes.is_empty(), path)?;
            for (index, position) in swarm.positions.iter().map(|position| position.as_dvec2()).enumerate() {
                let velocity = swarm.velocities.get(index).copied().unwrap_or_default().as_dvec2();
                let tint = swarm.dyes.get(index).map(|&bytes| dye::from_bytes(bytes));
                match swarm.ids.get(index) {
                    Some(&id) => self.sets[set].list.push(id, position, velocity, tint),
                    None => self.spawn(swarm.material, position, velocity, tint),
                }
            }
        }
        Ok(())
    }
}
