//! A world: terrain, bodies and liquid, and the calls that change them. Each file adds the calls on one subject.

mod bodies;
mod fish;
mod forces;
mod joints;
mod liquid_load;
mod look;
mod matter;
mod particles;
mod plumbing;
mod queries;
mod raycast;
mod reactions;
mod scenes;
mod snapshot;
mod state;
mod step;
mod terrain;
mod threads;

pub use liquid_load::LiquidLoad;
#[cfg(feature = "gpu")]
pub(crate) use liquid_load::LoadGauge;
pub use queries::Contents;
pub use raycast::{RayFilter, RayHit};
pub use state::World;
