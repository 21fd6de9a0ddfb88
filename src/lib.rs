//! Fast, incompressible 2D liquid that flows around a signed distance field and rigid bodies.
//!
//! Units are metres, seconds, kilograms and radians. The origin is the bottom left corner, and y
//! points up.
//!
//! ```
//! use meniscus::{Liquid, Scene, Shape, World};
//!
//! let mut scene = Scene::new([4.0, 4.0]);
//! scene.liquids.push(Liquid::new(Shape::circle([2.0, 3.0], 0.5)));
//! let mut world = World::new(&scene)?;
//! world.step(0.25)?;
//! assert!(world.particles().all(|particle| particle.velocity.y < -2.4));
//! # Ok::<(), meniscus::Error>(())
//! ```

mod bodies;
mod collide;
mod error;
mod field;
mod geometry;
mod lanes;
mod limits;
mod liquid;
mod profile;
#[cfg(any(test, target_arch = "wasm32"))]
mod raster;
mod scene;
mod solids;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod world;

pub use bodies::{BodyId, BodyState};
pub use collide::{Collision, collide};
pub use error::Error;
pub use geometry::{Mask, Pixels, Shape};
pub use glam::{DVec2, Vec2};
pub use liquid::{DrainId, Particle, TapId};
pub use scene::{
    Blast, Body, BodyKind, Color, Drain, Liquid, Material, Operation, Pin, Properties, Recipe, Scene, Stir, Swarm, Tap,
};
pub use world::{Contents, RayHit, World};
