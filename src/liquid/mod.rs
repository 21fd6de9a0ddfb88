//! The particles: water, which flows through a grid, and beads, which fly alone.

mod beads;
mod evict;
mod fill;
mod flow;
mod particles;
mod solids;
mod stir;

pub(crate) use flow::SPACINGS_PER_CELL;
pub use particles::Particle;
pub(crate) use particles::Particles;
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use particles::{Motion, scatter};
pub(crate) use solids::Solids;

use glam::DVec2;

use self::flow::Flow;
use crate::{
    Error, Liquid, Material, Stir, limits,
    profile::{Phase, Stopwatch},
    scene::Path,
};

#[derive(Default)]
pub(crate) struct Liquids {
    pub water: Particles,
    pub beads: Particles,
    /// Made at the first step with water, so that a world of beads needs no grid.
    flow: Option<Flow>,
    /// The speed, in metres per second, that sets the length of the next substep.
    pace: f32,
    next_id: u32,
    crushed: usize,
}

impl Liquids {
    pub fn count(&self) -> usize {
        self.water.len() + self.beads.len()
    }

    pub fn crushed(&self) -> usize {
        self.crushed
    }

    pub fn particles(&self) -> impl Iterator<Item = Particle> + '_ {
        self.water.iter(Material::Water).chain(self.beads.iter(Material::Beads))
    }

    /// Fills each of `liquids` in turn, or none of them if that would pass a limit.
    pub fn fill(&mut self, liquids: &[Liquid], solids: &Solids, path: Path) -> Result<(), Error> {
        let present = self.water.positions().chain(self.beads.positions());
        let plan = fill::plan(liquids, solids, present, limits::PARTICLES - self.count(), path)?;
        for (liquid, sites) in liquids.iter().zip(plan) {
            let particles = match liquid.material {
                Material::Water => &mut self.water,
                Material::Beads => &mut self.beads,
            };
            particles.reserve(sites.count());
            for position in sites.positions(solids.spacing) {
                particles.push(self.next_id, position, liquid.velocity);
                self.next_id = self.next_id.wrapping_add(1);
            }
            if liquid.material == Material::Water {
                self.pace = self.pace.max(liquid.velocity.length() as f32);
            }
        }
        Ok(())
    }

    /// Moves particles out of any solid that has appeared on top of them.
    pub fn make_room(&mut self, solids: &Solids) {
        self.crushed += evict::evict(&mut self.water, solids) + evict::evict(&mut self.beads, solids);
    }

    pub fn stir(&mut self, stirs: &[Stir], seconds: f64) {
        for each in stirs {
            self.pace = self.pace.max(stir::drag(&mut self.water, each, seconds));
            stir::drag(&mut self.beads, each, seconds);
        }
    }

    /// Advances one slice of time.
    pub fn advance(&mut self, solids: &Solids, gravity: DVec2, seconds: f64, stopwatch: &mut Stopwatch) {
        beads::advance(&mut self.beads, solids, gravity, seconds);
        stopwatch.lap(Phase::Other);
        if self.water.len() > 0 {
            let flow = self.flow.get_or_insert_with(|| Flow::new(solids, gravity));
            self.pace = flow.advance(&mut self.water, solids, seconds as f32, self.pace, stopwatch);
        }
    }
}
