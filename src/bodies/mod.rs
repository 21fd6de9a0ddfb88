//! Rigid and soft bodies: their shapes and masses, the broad and narrow phases, islands, sleep, joints and their
//! solvers. [`step`] has the order of a substep.

mod body_queries;
mod body_state;
mod broad_phase;
mod constraint;
mod contact_solver;
mod contacts;
mod cost;
mod events;
mod ground_contacts;
mod hull;
mod islands;
mod joint;
mod joint_calls;
mod joint_rows;
mod joint_snapshot;
mod joint_solver;
mod joints;
mod position_solver;
mod rigid_body;
mod skyline;
mod sleep;
mod snapshot;
mod soft_body;
mod soft_contacts;
mod soft_hull;
mod soft_rows;
mod step;
mod store;
mod target;
mod twist;

pub use body_state::BodyState;
#[cfg(meniscus_js)]
pub(crate) use contacts::Contacts;
pub use events::ContactEvent;
pub use joint::JointId;
pub(crate) use joint_snapshot::StoredJoints;
pub use rigid_body::BodyId;
pub(crate) use rigid_body::{RigidBody, WATER_DENSITY};
pub(crate) use snapshot::StoredBodies;
pub(crate) use store::Bodies;
pub(crate) use twist::{InverseMass, Twist};
