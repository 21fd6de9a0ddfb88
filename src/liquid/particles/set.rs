//! The particles of one material, and those of all.

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{dye, list::ParticleList};
use crate::{Color, Error, Material, Properties, Recipe, bodies::WATER_DENSITY, limits, scene::Path};

/// Per second. A liquid whose momentum diffuses across a spacing this often, once a frame, is too viscous for eddies.
const VISCOUS_RATE: f64 = 60.0;

/// One particle at the present moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Stays the same for the particle's whole life.
    pub id: u32,
    /// What it is made of.
    pub material: Material,
    /// Metres.
    pub position: Vec2,
    /// Metres per second.
    pub velocity: Vec2,
    /// Its material's colour, mixed with any dye.
    pub color: Color,
}

/// One material, and the particles that are made of it.
pub(crate) struct ParticleSet {
    pub material: Material,
    pub properties: Properties,
    pub list: ParticleList,
}

impl ParticleSet {
    /// With no particles.
    pub fn new(material: Material, properties: Properties) -> Self {
        Self { material, properties, list: ParticleList::default() }
    }

    /// Whether it has any particles that move through the grid.
    pub fn flows(&self) -> bool {
        self.material != Material::Beads && self.list.len() > 0
    }

    /// The same, leaving out those that are asleep.
    pub fn flows_awake(&self) -> bool {
        self.material != Material::Beads && !self.list.awake().is_empty()
    }

    /// Whether it is a liquid that creeps, as honey does.
    pub fn is_viscous(&self, spacing: f64) -> bool {
        let Properties { viscosity, density, .. } = self.properties;
        !self.properties.is_granular() && viscosity > VISCOUS_RATE * density * spacing * spacing
    }

    /// Its density over that of water.
    pub fn relative_density(&self) -> f32 {
        (self.properties.density / WATER_DENSITY) as f32
    }

    /// Of one particle, with any dye mixed in.
    pub fn color(&self, index: usize) -> Color {
        let undyed = self.properties.color;
        self.list.tints.get(index).map_or(undyed, |&tint| dye::to_color(tint, undyed))
    }

    pub fn iter(&self) -> impl Iterator<Item = Particle> + '_ {
        let all = self.list.motions().iter().zip(&self.list.ids).enumerate();
        all.filter(|(_, (motion, _))| !motion.is_removed()).map(|(index, (motion, &id))| Particle {
            id,
            material: self.material,
            position: motion.position.into(),
            velocity: motion.velocity.into(),
            color: self.color(index),
        })
    }
}

/// Those of the `sets` that move through the grid: all but beads and the empty ones.
pub(crate) fn flowing(sets: &[ParticleSet]) -> impl Iterator<Item = &ParticleSet> + Clone {
    sets.iter().filter(|set| set.flows())
}

pub(crate) fn flowing_mut(sets: &mut [ParticleSet]) -> impl Iterator<Item = &mut ParticleSet> {
    sets.iter_mut().filter(|set| set.flows())
}

/// All the particles of a world.
pub(crate) struct Particles {
    /// One for each material, in index order.
    pub sets: Vec<ParticleSet>,
    /// For each of those, its name and all that has been changed about it.
    pub recipes: Vec<Recipe>,
    /// The most that there may be.
    pub max_count: usize,
    pub next_id: u32,
    /// How many have been removed because no room was left for them.
    pub crushed_count: u64,
}

impl Particles {
    pub fn new(spacing: f64, max_count: usize) -> Self {
        let named = |(name, material)| {
            (ParticleSet::new(material, Properties::by_default(material, spacing)), Recipe::new(name))
        };
        let (sets, recipes) = Material::NAMED.into_iter().map(named).unzip();
        Self { sets, recipes, max_count, next_id: 0, crushed_count: 0 }
    }

    pub fn count(&self) -> usize {
        self.sets.iter().map(|set| set.list.count()).sum()
    }

    /// See [`ParticleList`].
    pub fn close_gaps(&mut self) {
        self.sets.iter_mut().for_each(|set| set.list.close_gaps());
    }

    pub fn iter(&self) -> impl Iterator<Item = Particle> + '_ {
        self.sets.iter().flat_map(ParticleSet::iter)
    }

    pub fn any_flows_awake(&self) -> bool {
        self.sets.iter().any(ParticleSet::flows_awake)
    }

    /// Adds a particle with the next id.
    pub fn spawn(&mut self, material: Material, position: DVec2, velocity: DVec2, tint: Option<f32x4>) {
        self.sets[material.index()].list.push(self.next_id, position, velocity, tint);
        self.next_id = self.next_id.wrapping_add(1);
    }

    pub fn set_material(&mut self, recipe: &Recipe, spacing: f64, path: Path) -> Result<Material, Error> {
        let index = self.recipes.iter().position(|known| known.name == recipe.name).unwrap_or(self.sets.len());
        if index == limits::MATERIALS {
            let problem = format!("a world has at most {} materials, the built-in ones included", limits::MATERIALS);
            return Err(Error::limit(path, problem));
        }
        if index == self.sets.len() {
            let material = Material::from_index(index);
            self.sets.push(ParticleSet::new(material, Properties::by_default(material, spacing)));
            self.recipes.push(Recipe::new(&*recipe.name));
        }
        let set = &mut self.sets[index];
        self.recipes[index].merge(recipe);
        set.properties = set.properties.with(recipe);
        Ok(set.material)
    }

    /// In index order.
    pub fn material_names(&self) -> Vec<&str> {
        self.recipes.iter().map(|recipe| recipe.name.as_str()).collect()
    }

    /// The recipes that would make these materials again.
    pub fn recipes(&self) -> impl Iterator<Item = &Recipe> {
        let (built_in, custom) = self.recipes.split_at(Material::NAMED.len());
        built_in.iter().filter(|recipe| **recipe != Recipe::new(&*recipe.name)).chain(custom)
    }
}
