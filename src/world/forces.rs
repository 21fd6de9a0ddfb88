//! The calls of a world that set things in motion.

use glam::DVec2;

use super::state::World;
use crate::{
    Blast, Error, Push, Stir,
    geometry::Aabb,
    limits,
    scene::{Check, Path, magnitude},
};

impl World {
    /// Metres per second squared.
    pub fn gravity(&self) -> DVec2 {
        self.gravity
    }

    /// Changes gravity from the next step on.
    ///
    /// # Errors
    /// It is not finite, or past 1,000 m/s².
    pub fn set_gravity(&mut self, gravity: impl Into<DVec2>) -> Result<(), Error> {
        let gravity = gravity.into();
        magnitude(gravity, limits::GRAVITY, "m/s²", Path::Root("gravity"))?;
        if gravity != self.gravity {
            self.bodies.wake_all();
            self.liquid.disturb(Aabb::EVERYWHERE, &self.solids, &mut self.bodies);
        }
        self.gravity = gravity;
        Ok(())
    }

    /// Drags particles through the next step that takes time. Calls add up.
    ///
    /// # Errors
    /// A value is out of range, or 4,096 calls are already waiting.
    pub fn stir(&mut self, stir: Stir) -> Result<(), Error> {
        stir.check(Path::Root("stir"))?;
        if self.liquid.state.stirs.len() == limits::STIRS {
            return Err(Error::limit("stir", format_args!("at most {} calls may wait for a step", limits::STIRS)));
        }
        self.liquid.state.stirs.push(stir);
        Ok(())
    }

    /// Pushes the particles in a shape through the next step that takes time. Calls add up.
    ///
    /// ```
    /// # use meniscus::{Liquid, Push, Scene, Shape, World};
    /// let mut scene = Scene::new([4.0, 4.0]);
    /// scene.liquids.push(Liquid::new(Shape::circle([2.0, 3.0], 0.3)));
    /// let mut world = World::new(&scene)?;
    /// world.push_liquid(&Push::acceleration(Shape::rect([0.0, 0.0], [4.0, 4.0]), [20.0, 0.0]))?;
    /// world.step(0.1)?;
    /// assert!(world.particles().all(|particle| (particle.velocity.x - 2.0).abs() < 0.1));
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// A value is out of range, or 256 calls are already waiting.
    pub fn push_liquid(&mut self, push: &Push) -> Result<(), Error> {
        let root = Path::Root("push");
        push.check(root)?;
        self.check_material(push.material, root)?;
        if self.liquid.state.pushes.len() == limits::PUSHES {
            return Err(Error::limit(root, format_args!("at most {} calls may wait for a step", limits::PUSHES)));
        }
        self.liquid.queue_push(push.clone());
        Ok(())
    }

    /// Throws the particles and the dynamic and soft bodies in a circle outward, at once. Walls give no shelter.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn blast(&mut self, blast: Blast) -> Result<(), Error> {
        blast.check(Path::Root("blast"))?;
        self.liquid.blast(&blast, &self.solids, &mut self.bodies);
        self.bodies.blast(&blast);
        Ok(())
    }
}
