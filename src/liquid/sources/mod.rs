//! Sources and sinks of particles: fills, batches, taps and drains.

pub(crate) mod batch;
pub(crate) mod drains;
pub(crate) mod fill;
pub(crate) mod id_list;
pub(crate) mod inflow;
pub(crate) mod taps;
