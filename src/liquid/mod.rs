//! The particles: water, which flows through a grid, and beads, which fly alone.

pub(crate) mod beads;
mod blast;
mod evict;
mod fill;
mod flow;
mod particles;
mod space;
mod stir;
mod tiles;

#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use flow::padding;
use glam::DVec2;
pub use particles::Particle;
pub(crate) use particles::Particles;
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use particles::{Motion, scatter};

use self::{flow::Flow, space::Space, tiles::Tiles};
use crate::{
    Blast, Error, Liquid, Material, Stir,
    bodies::Bodies,
    limits,
    profile::{Phase, Stopwatch},
    scene::Path,
    solids::Solids,
};

#[derive(Default)]
pub(crate) struct Liquids {
    pub water: Particles,
    pub beads: Particles,
    /// Made at the first step with water, so that a world of beads needs no grid.
    flow: Option<Flow>,
    /// The speed, in metres per second, that sets the length of the next substep.
    pace: f32,
    tiles: Tiles,
    /// Room for [`Space`] to work in.
    scratch: Vec<u32>,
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
    pub fn fill(&mut self, liquids: &[Liquid], solids: &Solids, bodies: &Bodies, path: Path) -> Result<(), Error> {
        let room = limits::PARTICLES - self.count();
        self.tiles.update(bodies, solids);
        let mut space = Space::new(solids, bodies, &self.tiles, &mut self.scratch);
        let plan = fill::plan(liquids, &mut space, self.water.positions().chain(self.beads.positions()), room, path)?;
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

    /// Takes note of a change in the solids or the bodies, and moves particles out of their way.
    pub fn make_room(&mut self, solids: &Solids, bodies: &Bodies) {
        if self.count() > 0 {
            self.tiles.update(bodies, solids);
            let mut space = Space::new(solids, bodies, &self.tiles, &mut self.scratch);
            self.crushed += evict::evict(&mut self.water, &mut space) + evict::evict(&mut self.beads, &mut space);
        }
    }

    pub fn stir(&mut self, stirs: &[Stir], seconds: f64) {
        for each in stirs {
            self.pace = self.pace.max(stir::drag(&mut self.water, each, seconds));
            stir::drag(&mut self.beads, each, seconds);
        }
    }

    pub fn blast(&mut self, blast: &Blast, solids: &Solids, bodies: &Bodies) {
        let mut space = Space::new(solids, bodies, &self.tiles, &mut self.scratch);
        self.pace = self.pace.max(blast::throw(&mut self.water, blast, true, &mut space));
        blast::throw(&mut self.beads, blast, false, &mut space);
    }

    /// Substeps per second that the water needs.
    pub fn substep_rate(&self, solids: &Solids, gravity: DVec2) -> f64 {
        if self.water.len() > 0 { flow::substep_rate(self.pace.into(), solids, gravity) } else { 0.0 }
    }

    /// The first half of a substep: solves for the water's new velocity, and that of the bodies in it.
    pub fn press(
        &mut self,
        solids: &Solids,
        bodies: &mut Bodies,
        gravity: DVec2,
        seconds: f64,
        stopwatch: &mut Stopwatch,
    ) {
        if self.water.len() > 0 {
            let flow = self.flow.get_or_insert_with(|| Flow::new(solids, gravity));
            flow.sort(&mut self.water, &mut Space::new(solids, bodies, &self.tiles, &mut self.scratch));
            stopwatch.lap(Phase::Sort);
            self.pace = flow.solve(&self.water, solids, bodies, seconds, self.pace, stopwatch);
        }
    }

    /// The second half, once the bodies have moved: moves the water.
    pub fn move_water(&mut self, solids: &Solids, bodies: &Bodies, stopwatch: &mut Stopwatch) {
        if self.count() > 0 {
            self.tiles.update(bodies, solids);
        }
        stopwatch.lap(Phase::Immersion);
        if let Some(flow) = self.flow.as_mut().filter(|_| self.water.len() > 0) {
            self.crushed +=
                flow.carry(&mut self.water, &mut Space::new(solids, bodies, &self.tiles, &mut self.scratch));
        }
        stopwatch.lap(Phase::ToParticles);
    }

    pub fn move_beads(&mut self, solids: &Solids, bodies: &Bodies, gravity: DVec2, seconds: f64) {
        let mut space = Space::new(solids, bodies, &self.tiles, &mut self.scratch);
        self.crushed += beads::advance(&mut self.beads, &mut space, gravity, seconds);
    }
}
