//! The calls of a world that concern its fish.

use super::state::World;
use crate::{
    Error, Fish, School,
    scene::{Check, Path},
};

impl World {
    /// Adds fish. They swim in any liquid and are carried by it, but do not push it.
    ///
    /// ```
    /// # use meniscus::{Liquid, Scene, School, Shape, World};
    /// let mut scene = Scene::new([4.0, 4.0]);
    /// scene.liquids.push(Liquid::new(Shape::rect([0.0, 0.0], [4.0, 1.0])));
    /// let mut world = World::new(&scene)?;
    /// world.add_fish(&School::new(Shape::circle([2.0, 0.5], 0.3), 12))?;
    /// world.step(1.0)?;
    /// assert_eq!(world.fish().filter(|fish| fish.position.y < 1.0).count(), 12);
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// The shape is not valid, or the world would hold more than 10,000 fish.
    pub fn add_fish(&mut self, school: &School) -> Result<(), Error> {
        let root = Path::Root("school");
        school.check(root)?;
        self.liquid.add_fish(std::slice::from_ref(school), &self.solids, &self.bodies, root)
    }

    /// Every fish, oldest first. One is removed only if solids leave it no room.
    pub fn fish(&self) -> impl ExactSizeIterator<Item = Fish> + '_ {
        self.liquid.state.fish.boids.iter().map(|boid| boid.to_fish())
    }
}
