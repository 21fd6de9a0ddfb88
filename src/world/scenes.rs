//! From a scene to a world, and back.

use super::World;
use crate::{
    Error, Recipe, Scene,
    bodies::{Bodies, Rigid},
    field::Terrain,
    liquid::{Liquids, Outlet},
    profile::Stopwatch,
    scene::{Check, Path},
    solids::Solids,
};

impl World {
    /// Builds the terrain, places the bodies and the particles, and fills the liquids.
    ///
    /// # Errors
    /// A value is out of range, or the scene is past a limit.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let root = Path::Root("scene");
        scene.check(root)?;
        let (terrain, field) = Terrain::new(scene.terrain.clone(), scene.size, scene.field)?;
        let mut solids = Solids::new(scene.size, scene.spacing, field);
        let mut bodies = Bodies::default();
        for (index, body) in scene.bodies.iter().enumerate() {
            bodies.add(body, &solids, root.key("bodies").index(index))?;
        }
        solids.set_obstacles(bodies.static_pieces());
        let mut liquids = Liquids::new(scene.spacing, scene.max_particles);
        for (index, recipe) in scene.materials.iter().enumerate() {
            liquids.set_material(recipe, scene.spacing, root.key("materials").index(index))?;
        }
        for tap in &scene.taps {
            liquids.taps.add(*tap, root.key("taps"))?;
        }
        for drain in &scene.drains {
            liquids.drains.add(Outlet::new(drain), root.key("drains"))?;
        }
        liquids.restore(&scene.particles, root.key("particles"))?;
        liquids.make_room(&solids, &bodies);
        liquids.fill(&scene.liquids, &solids, &bodies, root.key("liquids"))?;
        let (title, gravity, stopwatch) = (scene.title.clone(), scene.gravity, Stopwatch::default());
        Ok(Self { solids, bodies, liquids, stopwatch, terrain, title, gravity, stirs: Vec::new(), pushes: Vec::new() })
    }

    /// The present moment, particles included. A world made from it goes on much as this one does, though
    /// not to the bit: what the solvers remember is left out, as are stirs and forces that wait for a step.
    pub fn to_scene(&self) -> Scene {
        Scene { particles: self.liquids.swarms(), ..self.to_empty_scene() }
    }

    /// The same without the particles.
    pub(crate) fn to_empty_scene(&self) -> Scene {
        let liquids = &self.liquids;
        let recipes =
            liquids.stocks.iter().filter(|stock| stock.is_own() || stock.recipe != Recipe::new(&*stock.recipe.name));
        Scene {
            title: self.title.clone(),
            gravity: self.gravity,
            spacing: self.solids.spacing,
            field: self.terrain.resolution,
            terrain: self.terrain.operations.clone(),
            bodies: self.bodies.all.iter().map(Rigid::definition).collect(),
            materials: recipes.map(|stock| stock.recipe.clone()).collect(),
            taps: liquids.taps.all.iter().map(|tap| tap.definition).collect(),
            drains: liquids.drains.all.iter().map(|outlet| outlet.definition.drain.clone()).collect(),
            max_particles: liquids.most,
            ..Scene::new(self.solids.size)
        }
    }
}
