//! One material, and the particles that are made of it.

use super::{Particle, Particles, dye};
use crate::{Color, Material, Properties, Recipe, bodies::WATER_DENSITY};

pub(crate) struct Stock {
    pub material: Material,
    /// Its name, and all that has been changed about it.
    pub recipe: Recipe,
    pub properties: Properties,
    pub particles: Particles,
}

impl Stock {
    pub fn new(material: Material, name: &str, spacing: f64) -> Self {
        let properties = Properties::by_default(material, spacing);
        Self { material, recipe: Recipe::new(name), properties, particles: Particles::default() }
    }

    pub fn is_own(&self) -> bool {
        matches!(self.material, Material::Custom(_))
    }

    /// Whether it has any particles that move through the flow grid.
    pub fn flows(&self) -> bool {
        self.material != Material::Beads && self.particles.len() > 0
    }

    /// Whether it is a liquid whose viscosity reaches across a spacing within a frame.
    pub fn is_thick(&self, spacing: f64) -> bool {
        !self.properties.is_granular() && self.properties.viscosity > 60.0 * self.properties.density * spacing * spacing
    }

    /// Its density over that of water.
    pub fn heft(&self) -> f32 {
        (self.properties.density / WATER_DENSITY) as f32
    }

    /// Of one particle, with any dye mixed in.
    pub fn color(&self, index: usize) -> Color {
        let plain = self.properties.color;
        self.particles.tints.get(index).map_or(plain, |&tint| dye::seen(tint, plain))
    }

    pub fn iter(&self) -> impl Iterator<Item = Particle> + '_ {
        let Self { material, particles, .. } = self;
        particles.motions.iter().zip(&particles.tags).enumerate().map(|(index, (motion, tag))| Particle {
            id: tag.id,
            material: *material,
            position: motion.position.into(),
            velocity: motion.velocity.into(),
            color: self.color(index),
        })
    }
}

pub(crate) fn flowing(stocks: &[Stock]) -> impl Iterator<Item = &Stock> + Clone {
    stocks.iter().filter(|stock| stock.flows())
}

pub(crate) fn flowing_mut(stocks: &mut [Stock]) -> impl Iterator<Item = &mut Stock> {
    stocks.iter_mut().filter(|stock| stock.flows())
}
