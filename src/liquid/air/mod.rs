//! Trapped air, in a world that has an atmosphere.
//!
//! Air has no velocity here. Each connected component of it has one pressure: that of the atmosphere if it reaches the
//! world's top edge, and otherwise what Boyle's law gives. Each substep finds the [`components`] afresh, and [`tracking`]
//! hands them the air of the last one's [`pockets`]. [`pocket_coupling`](super::pressure::pocket_coupling) solves for their
//! pressure together with the liquid's.

mod components;
pub(crate) mod finder;
pub(crate) mod pockets;
mod seams;
mod snapshot;
pub(crate) mod state;
mod tracking;
