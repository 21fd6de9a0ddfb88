//! The picture of liquid that is on a device. Kernels make the fields and the dots of [`raster`](crate::raster) from the
//! solver's buffers, and leave them as two images, which the package hands to its renderers. No particle is read back.
//!
//! Start at [`painting`]. Each kernel in `kernels` says which file of `raster` it follows.

mod covers;
mod kernels;
mod painting;
mod uniform;

pub(crate) use painting::{Picture, Settings};
pub(crate) use uniform::PACKED_WIDTH;
