//! Pools: the parts of the liquid that cannot meet within a slice, and so are solved apart.
//!
//! Each has its own particles, bodies, taps, warm start, iterations, substeps and sleep. While it takes a substep it has
//! a window of the grid to itself, so nothing of one pool can bear on another.

pub(crate) mod bisection;
pub(crate) mod chambers;
pub(crate) mod claims;
pub(crate) mod history;
pub(crate) mod partition;
pub(crate) mod pockets;
pub(crate) mod pool;
pub(crate) mod rest;
pub(crate) mod sleepers;
pub(crate) mod tally;
pub(crate) mod tile_map;
pub(crate) mod warm_start;
