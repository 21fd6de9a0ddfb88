//! The GPU engine: a [`World`](crate::World) whose liquid is on a device. The host's world keeps the scene, the field and
//! the bodies, and answers every call that is not about particles.

mod driver;
mod forwarded;
#[cfg(meniscus_js)]
mod picture;
mod queries;
mod refusals;
mod world;

#[cfg(meniscus_js)]
pub(crate) use self::{
    driver::Driver,
    picture::{PACKED_WIDTH, Picture, Settings},
    refusals::{check_body, check_use},
};
pub use world::GpuWorld;
