//! Particles that a scene lists one by one.

use glam::Vec2;

use super::Material;

/// Particles of one material, each where it is. Every list but `positions` may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Swarm {
    /// What they are made of.
    pub material: Material,
    /// Metres, inside the world. One that is in a solid is moved out of it.
    pub positions: Vec<Vec2>,
    /// Metres per second. Without them, the particles are at rest.
    pub velocities: Vec<Vec2>,
    /// No two in a scene may be the same. Without them, the particles get new ones.
    pub ids: Vec<u32>,
    /// The red, green and blue of each one's dye, and how much of it there is.
    pub dyes: Vec<[u8; 4]>,
}
