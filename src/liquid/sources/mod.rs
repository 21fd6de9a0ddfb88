//! Sources and sinks of particles: fills, taps and drains.

pub(crate) mod drains;
pub(crate) mod fill;
pub(crate) mod id_list;
pub(crate) mod inflow;
pub(crate) mod taps;
