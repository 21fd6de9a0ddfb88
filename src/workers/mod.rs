//! Fork and join, for the loops of a step. Without the `threads` feature they are plain loops.
//!
//! No result may depend on how many parts a loop is cut into. So each part writes to its own run of memory, and sums are
//! taken over blocks that the length of the loop alone decides.

mod band;
mod fork_join;
#[cfg(feature = "threads")]
mod team;

pub(crate) use band::Band;
pub(crate) use fork_join::{MAX_PARTS, change_runs, part_count, run, thread_count};
#[cfg(feature = "threads")]
pub(crate) use team::Team;
