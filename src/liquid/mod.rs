//! The particles, and the FLIP solver that moves all of them but beads.
//!
//! Start at [`step`], which is one slice and its substeps. The folders hold its phases, and each imports only those before it:
//! [`particles`], [`grid`], [`solid`], [`transfer`], [`pressure`], [`air`], [`material`], [`sources`], [`forces`],
//! [`pools`], [`fish`] and, with its feature, `gpu`.
//!
//! What is kept is of three kinds: the [`state`], which a snapshot holds; [`caches`], which can be made again from
//! that; and [`scratch`], which has no bearing on the next substep. What plain water does not need is made on demand, and
//! costs it nothing.

mod air;
mod caches;
#[cfg(any(test, meniscus_js))]
mod charts;
mod edits;
mod fish;
mod footprint;
mod forces;
#[cfg(feature = "gpu")]
pub(crate) mod gpu;
mod grid;
mod material;
mod outline;
mod particles;
mod pools;
mod pressure;
mod probe;
mod raycast;
mod scratch;
mod snapshot;
mod solid;
mod solver;
mod sources;
mod state;
mod step;
mod surface;
mod system;
mod transfer;
mod windows;

pub use fish::boid::Fish;
pub(crate) use outline::outlines;
pub(crate) use particles::selection::Selection;
pub use particles::set::Particle;
pub(crate) use probe::Probe;
pub(crate) use raycast::raycast;
pub(crate) use solid::body_raster::{influence, thickening};
pub use sources::{drains::DrainId, taps::TapId};
pub(crate) use sources::{
    drains::{Sink, check_total_points},
    taps::Emitter,
};
pub(crate) use state::LiquidState;
pub(crate) use step::{Environment, External};
pub(crate) use system::ParticleSystem;
#[cfg(any(test, meniscus_js))]
pub(crate) use {
    charts::{PressureChart, VorticityChart},
    particles::set::ParticleSet,
};
#[cfg(meniscus_js)]
pub(crate) use {
    fish::boid::fish_length,
    material::beads::Flight,
    sources::{id_list::Entry, taps::Mouth},
};
