//! All that the liquid's future depends on, which is what a snapshot holds of it.

use super::{
    air::state::Air,
    fish::flock::Flock,
    forces::push::PendingPush,
    grid::layout::Layout,
    material::reactions::Reactions,
    particles::set::Particles,
    pools::sleepers::Memory,
    sources::{drains::Sink, id_list::IdList, taps::Emitter},
};
use crate::{Error, Scene, Stir, scene::Path, solids::SPACINGS_PER_CELL};

pub(crate) struct LiquidState {
    pub particles: Particles,
    pub taps: IdList<Emitter>,
    pub drains: IdList<Sink>,
    /// The calls that wait for the next step that takes time.
    pub stirs: Vec<Stir>,
    pub pushes: Vec<PendingPush>,
    pub pools: Memory,
    pub fish: Flock,
    pub reactions: Reactions,
    pub air: Air,
}

impl LiquidState {
    /// With the materials, reactions, air, taps and drains of a checked scene, and no particles or fish yet.
    pub fn from_settings(scene: &Scene, root: Path) -> Result<Self, Error> {
        let mut particles = Particles::new(scene.spacing, scene.max_particles);
        for (index, recipe) in scene.materials.iter().enumerate() {
            particles.set_material(recipe, scene.spacing, root.key("materials").index(index))?;
        }
        let (mut taps, mut drains) = (IdList::new("tap"), IdList::new("drain"));
        for tap in &scene.taps {
            taps.add(Emitter::new(*tap), root.key("taps"))?;
        }
        for drain in &scene.drains {
            drains.add(Sink::new(drain), root.key("drains"))?;
        }
        let (stirs, pushes, pools, fish) = Default::default();
        let mut reactions = Reactions::default();
        reactions.set(&scene.reactions);
        let air = Air::new(scene, Layout::new(scene.size, scene.spacing * SPACINGS_PER_CELL));
        Ok(Self { particles, taps, drains, stirs, pushes, pools, fish, reactions, air })
    }

    pub fn has_fish(&self) -> bool {
        !self.fish.boids.is_empty()
    }

    /// Whether there is anything for a solid to be in the way of.
    pub fn has_particles_or_fish(&self) -> bool {
        self.particles.count() > 0 || self.has_fish()
    }
}
