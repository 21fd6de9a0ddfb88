//! A fingerprint of a world's state, for telling whether two machines agree.

use super::state::World;

/// The offset and the prime of 64-bit FNV-1a.
const FNV: (u64, u64) = (0xcbf2_9ce4_8422_2325, 0x0100_0000_01b3);

impl World {
    /// A hash of where every particle and body is and how it moves, to the last bit. Within one release, the same scene and the same
    /// calls give the same hash on every machine, natively and in JavaScript.
    ///
    /// ```
    /// # use meniscus::{Liquid, Scene, Shape, World};
    /// let mut scene = Scene::new([1.0, 1.0]);
    /// scene.liquids.push(Liquid::new(Shape::circle([0.5, 0.5], 0.1)));
    /// let (mut one, mut other) = (World::new(&scene)?, World::new(&scene)?);
    /// one.step(0.1)?;
    /// assert_ne!(one.state_hash(), other.state_hash());
    /// other.step(0.1)?;
    /// assert_eq!(one.state_hash(), other.state_hash());
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    pub fn state_hash(&self) -> u64 {
        let mut hash = FNV.0;
        let mut take = |numbers: &[f64]| {
            // Adding 0 turns −0 into 0. Machines differ in which of the two is the lesser.
            for byte in numbers.iter().flat_map(|number| (number + 0.0).to_le_bytes()) {
                hash = (hash ^ u64::from(byte)).wrapping_mul(FNV.1);
            }
        };
        for particle in self.particles() {
            let (at, velocity, [red, green, blue]) = (particle.position, particle.velocity, particle.color);
            let look = u32::from_le_bytes([red, green, blue, particle.material.index() as u8]);
            take(&[particle.id.into(), look.into(), at.x.into(), at.y.into(), velocity.x.into(), velocity.y.into()]);
        }
        for body in &self.bodies.all {
            let (at, turn, velocity) = (body.pose.position, body.pose.rotation, body.velocity);
            take(&[at.x, at.y, turn.x, turn.y, velocity.linear.x, velocity.linear.y, velocity.angular]);
        }
        hash
    }
}
