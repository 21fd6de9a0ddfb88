//! Particles to and from the stored format.

use glam::Vec2;

use super::{Liquids, dye};
use crate::{Error, Material, Swarm, scene::Path};

impl Liquids {
    pub fn swarms(&self) -> Vec<Swarm> {
        let mut ids: Vec<u32> = self.stocks.iter().flat_map(|stock| &stock.particles.tags).map(|tag| tag.id).collect();
        ids.sort_unstable();
        // Once ids have wrapped around, two can meet. A scene without any still opens.
        let are_distinct = ids.windows(2).all(|pair| pair[0] != pair[1]);
        let stocks = self.stocks.iter().filter(|stock| stock.particles.len() > 0);
        let swarms = stocks.map(|stock| Swarm {
            material: stock.material,
            positions: stock.particles.motions.iter().map(|motion| motion.position.into()).collect(),
            velocities: stock.particles.motions.iter().map(|motion| motion.velocity.into()).collect(),
            ids: stock.particles.tags.iter().map(|tag| tag.id).filter(|_| are_distinct).collect(),
            dyes: stock.particles.tints.iter().map(|&tint| dye::to_bytes(tint)).collect(),
        });
        swarms.collect()
    }

    /// Adds checked swarms to a world that has no particles yet. Some may be in solids until room is made.
    pub fn restore(&mut self, swarms: &[Swarm], path: Path) -> Result<(), Error> {
        let mut given: Vec<u32> = swarms.iter().flat_map(|swarm| swarm.ids.iter().copied()).collect();
        given.sort_unstable();
        // New ids go on from the start of the widest gap, which is past the highest unless they have wrapped around.
        let nexts = given.iter().cycle().skip(1);
        let widest = given.iter().zip(nexts).max_by_key(|&(id, next)| next.wrapping_sub(*id).wrapping_sub(1));
        self.next_id = widest.map_or(0, |(id, _)| id.wrapping_add(1));
        for swarm in swarms {
            let particles = &mut self.stocks[swarm.material.index()].particles;
            particles.reserve(swarm.positions.len(), !swarm.dyes.is_empty(), path)?;
            for (index, position) in swarm.positions.iter().enumerate() {
                let velocity = swarm.velocities.get(index).copied().unwrap_or(Vec2::ZERO);
                let id = swarm.ids.get(index).copied().unwrap_or(self.next_id);
                self.next_id = self.next_id.wrapping_add(swarm.ids.is_empty().into());
                particles.push(
                    id,
                    position.as_dvec2(),
                    velocity.as_dvec2(),
                    swarm.dyes.get(index).map(|&dye| dye::from_bytes(dye)),
                );
                if swarm.material != Material::Beads {
                    self.pace.raise(velocity.length());
                }
            }
        }
        Ok(())
    }
}
