//! Particles to and from the scene format.

use super::{dye, set::Particles};
use crate::{Error, Swarm, scene::Path};

impl Particles {
    pub fn to_swarms(&self) -> Vec<Swarm> {
        let mut ids: Vec<u32> = self.sets.iter().flat_map(|set| set.list.ids.iter().copied()).collect();
        ids.sort_unstable();
        // Once ids have wrapped around, two can meet. A scene without any still opens.
        let are_distinct = ids.windows(2).all(|pair| pair[0] != pair[1]);
        let swarms = self.sets.iter().filter(|set| set.list.len() > 0).map(|set| Swarm {
            material: set.material,
            positions: set.list.motions().iter().map(|motion| motion.position.into()).collect(),
            velocities: set.list.motions().iter().map(|motion| motion.velocity.into()).collect(),
            ids: if are_distinct { set.list.ids.clone() } else { Vec::new() },
            dyes: set.list.tints.iter().map(|&tint| dye::to_bytes(tint)).collect(),
        });
        swarms.collect()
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
