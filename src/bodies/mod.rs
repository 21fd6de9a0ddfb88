//! Rigid bodies: their shapes and masses, the broad and narrow phases, islands, sleep and the contact solver. [`step`]
//! has the order of a substep.

mod broad_phase;
mod contact_solver;
mod contacts;
mod cost;
mod events;
mod ground_contacts;
mod hull;
mod islands;
mod rigid_body;
mod sleep;
mod snapshot;
mod step;
mod store;
mod target;
mod twist;

#[cfg(meniscus_js)]
pub(crate) use contacts::Contacts;
pub use events::ContactEvent;
pub use rigid_body::{BodyId, BodyState};
pub(crate) use rigid_body::{RigidBody, WATER_DENSITY};
pub(crate) use snapshot::StoredBodies;
pub(crate) use store::Bodies;
pub(crate) use twist::{InverseMass, Twist};
