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
//!
//! Start at [`World`]. It is made from a [`Scene`], which is built in code or read with [`Scene::from_json`].
//! Vectors are `glam`'s, and most calls also take `[x, y]`. A call that is refused gives an [`Error`] with a
//! [kind](ErrorKind), and leaves the world as it was. A world is `Send` and `Sync`, and shares nothing with others.
//!
//! With the `threads` feature, `World::set_thread_count` shares each step among several cores, to the same bits. With
//! `gpu`, a `GpuWorld` has the same water on a GPU, through `wgpu`.

mod bodies;
#[cfg(any(test, meniscus_js))]
mod capture;
mod collide;
#[cfg(feature = "gpu")]
mod device;
mod error;
mod field;
mod geometry;
#[cfg(feature = "gpu")]
mod gpu;
mod headroom;
mod lanes;
mod limits;
mod liquid;
#[cfg(meniscus_js)]
mod pointer;
mod profile;
mod random;
#[cfg(any(test, meniscus_js))]
mod raster;
mod scene;
mod snapshot;
mod soft;
mod solids;
mod tint;
#[cfg(meniscus_js)]
mod wasm;
mod workers;
mod world;

pub use bodies::{BodyId, BodyState, ContactEvent, JointId};
pub use collide::{Collision, collide};
pub use error::{Error, ErrorKind};
pub use geometry::{Mask, Pixels, Shape};
pub use glam::{DVec2, Vec2};
#[cfg(feature = "gpu")]
pub use gpu::GpuWorld;
pub use liquid::{DrainId, Fish, Particle, TapId};
pub use scene::{
    AirPocket, AngularMotor, Blast, Body, BodyKind, Collides, Color, Distance, Drain, Joint, JointKind, LinearMotor,
    Liquid, Look, Material, Operation, ParticleBatch, ParticleEdit, Pin, Prismatic, Properties, Push, Reaction, Recipe,
    Revolute, Scene, School, Shading, Spring, Stir, Swarm, Tap, Theme, Weld,
};
pub use world::{Contents, LiquidLoad, RayFilter, RayHit, World};
