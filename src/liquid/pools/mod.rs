//! Pools: the parts of the liquid that cannot meet within a slice, and so are solved apart.
//!
//! Each has its own particles, bodies, taps, warm start, iterations and substeps. While it takes a substep it has the
//! grid to itself, so nothing of one pool can bear on another.

pub(crate) mod history;
pub(crate) mod partition;
pub(crate) mod pool;
pub(crate) mod tiles;
pub(crate) mod warm_start;
