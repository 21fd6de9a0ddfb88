//! The deformation of a soft body, by finite elements in a floating frame.
//!
//! A soft body's mean motion is that of a rigid body. What is here is the rest: how its nodes stand and move in the
//! body's own frame, with no momentum of their own. Nothing here knows of other bodies, or of the liquid.

mod block_skyline;
mod cut_cells;
mod deformation;
mod elasticity;
mod lattice;
mod mobility;
mod outline;
mod quadratic;

pub(crate) use deformation::Deformation;
pub(crate) use lattice::{Embedding, Lattice, MAX_NODES};
pub(crate) use mobility::Mobility;
pub(crate) use outline::{NearestOnOutline, OutlinePoint};
