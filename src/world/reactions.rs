//! The calls of a world that concern its reactions.

use super::state::World;
use crate::{
    Error, Reaction,
    geometry::Aabb,
    scene::{Path, check_reactions},
};

impl World {
    /// As they were given.
    pub fn reactions(&self) -> &[Reaction] {
        self.liquid.state.reactions.list()
    }

    /// Replaces them all.
    ///
    /// ```
    /// # use meniscus::{Liquid, Material, Reaction, Scene, Shape, World};
    /// let mut scene = Scene::new([1.0, 1.0]);
    /// scene.liquids.push(Liquid::new(Shape::rect([0.0, 0.0], [1.0, 0.1])));
    /// let mut world = World::new(&scene)?;
    /// world.set_reactions(&[Reaction::new([Material::Water; 2], [Some(Material::Oil); 2], 50.0)])?;
    /// world.step(0.1)?;
    /// assert!(world.measure(&Shape::rect([0.0, 0.0], [1.0, 1.0]))?[Material::Oil.index()] > 0.08);
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// A material is beads or not one of this world's, a rate is out of range, or there are more than 64.
    pub fn set_reactions(&mut self, reactions: &[Reaction]) -> Result<(), Error> {
        check_reactions(reactions, self.liquid.state.particles.sets.len(), Path::Root("").key("reactions"))?;
        if reactions != self.reactions() {
            self.liquid.state.reactions.set(reactions);
            self.liquid.disturb(Aabb::EVERYWHERE, &self.solids, &mut self.bodies);
        }
        Ok(())
    }
}
