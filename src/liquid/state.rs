//! All that the liquid's future depends on, which is what a snapshot holds of it.

use super::{
    forces::push::PendingPush,
    particles::set::Particles,
    pools::sleepers::Memory,
    sources::{drains::Sink, id_list::IdList, taps::Emitter},
};
use crate::{Error, Scene, Stir, scene::Path};

pub(crate) struct LiquidState {
    pub particles: Particles,
    pub taps: IdList<Emitter>,
    pub drains: IdList<Sink>,
    /// The calls that wait for the next step that takes time.
    pub stirs: Vec<Stir>,
    pub pushes: Vec<PendingPush>,
    pub pools: Memory,
}

impl LiquidState {
    /// With the materials, taps and drains of a checked scene, and no particles yet.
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
        let (stirs, pushes, pools) = Default::default();
        Ok(Self { particles, taps, drains, stirs, pushes, pools })
    }
}
