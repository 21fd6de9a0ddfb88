//! The GPU engine: a [`World`](crate::World) whose liquid is on a device. The host's world keeps the scene, the field and
//! the bodies, and answers every call that is not about particles.

mod driver;
mod forwarded;
mod queries;
mod refusals;
mod world;

#[cfg(meniscus_js)]
pub(crate) use driver::Driver;
pub use world::GpuWorld;
