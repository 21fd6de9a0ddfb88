//! From a scene to a world, and back.

use super::state::World;
use crate::{
    Drain, Error, Scene,
    bodies::{Bodies, RigidBody},
    field::Terrain,
    liquid::{LiquidState, ParticleSystem},
    profile::Stopwatch,
    scene::{Check, Path},
    solids::Solids,
};

const ROOT: Path = Path::Root("scene");

impl World {
    /// Builds the terrain, places the bodies and the particles, and fills the liquids.
    ///
    /// # Errors
    /// A value is out of range, or the scene is past a limit.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        scene.check(ROOT).and_then(|()| Self::with_room(scene, scene.max_particles))
    }

    /// The same from a checked scene, whose fills may make at `most` so many particles.
    pub(crate) fn with_room(scene: &Scene, most: usize) -> Result<Self, Error> {
        let (terrain, field) = Terrain::new(scene.terrain.clone(), scene.size, scene.field)?;
        let mut solids = Solids::new(scene.size, scene.spacing, field);
        let mut bodies = Bodies::default();
        for (index, body) in scene.bodies.iter().enumerate() {
            bodies.add(body, &solids, ROOT.key("bodies").index(index))?;
        }
        for (index, &joint) in scene.joints.iter().enumerate() {
            bodies.add_joint(joint.map(|index| bodies.all[index].id.0), ROOT.key("joints").index(index))?;
        }
        bodies.update_joint_graph();
        solids.set_obstacles(bodies.static_pieces());
        let mut state = LiquidState::from_settings(scene, ROOT)?;
        state.particles.add_swarms(&scene.particles, ROOT.key("particles"))?;
        let mut liquid = ParticleSystem::new(state, &solids, &bodies);
        liquid.fill(most, &scene.liquids, &solids, &mut bodies, ROOT.key("liquids"))?;
        liquid.add_fish(&scene.fish, &solids, &bodies, ROOT.key("fish"))?;
        let (title, gravity, stopwatch) = (scene.title.clone(), scene.gravity, Stopwatch::default());
        Ok(Self {
            solids,
            bodies,
            liquid,
            terrain,
            title,
            look: scene.look,
            gravity,
            plumbing_revision: 0,
            stopwatch,
            threads: Default::default(),
        })
    }

    /// The present moment, particles and fish included. A world made from it goes on much as this one does, though
    /// not to the bit: what the solvers remember is left out, as are stirs and forces that wait for a step.
    /// A [snapshot](World::snapshot) has those.
    pub fn to_scene(&self) -> Scene {
        let (LiquidState { particles, fish, .. }, mut scene) = (&self.liquid.state, self.to_empty_scene());
        (scene.particles, scene.fish) = (particles.to_swarms(), fish.to_schools(&self.solids));
        scene
    }

    /// The same without the particles and the fish.
    pub(crate) fn to_empty_scene(&self) -> Scene {
        let bodies = self.bodies.all.iter().map(RigidBody::to_definition).collect();
        let drains = self.liquid.state.drains.values().map(|sink| Drain::clone(&sink.drain)).collect();
        Scene {
            terrain: self.terrain.operations.to_vec(),
            bodies,
            joints: self.bodies.joints_by_index(),
            drains,
            ..self.settings()
        }
    }

    /// The same without all that has a shape too: the terrain, the bodies with their joints, and the drains.
    pub(super) fn settings(&self) -> Scene {
        let liquid = &self.liquid.state;
        Scene {
            title: self.title.clone(),
            look: self.look,
            gravity: self.gravity,
            spacing: self.solids.spacing,
            field: self.terrain.resolution,
            materials: liquid.particles.recipes().cloned().collect(),
            reactions: liquid.reactions.list().to_vec(),
            atmosphere: liquid.air.atmosphere,
            air: liquid.air.to_definitions(&self.solids),
            taps: liquid.taps.values().map(|emitter| emitter.tap).collect(),
            max_particles: liquid.particles.max_count,
            ..Scene::new(self.solids.size)
        }
    }
}
