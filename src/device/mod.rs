//! What any program on `wgpu` needs, and no physics: a device, kernels that name their buffers, and read-backs.

mod adapter;
mod context;
mod kernel;
mod readback;
mod timer;

pub(crate) use adapter::Gpu;
pub(crate) use context::{Context, MAX_BUFFER_BYTES};
pub(crate) use kernel::{Kernel, Source, kernel, source};
pub(crate) use readback::{Arrival, Readback};
pub(crate) use timer::Cost;
