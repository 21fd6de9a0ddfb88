//! Frames to fields and dots, for the part of a world that is in view. Drawing one point per particle is slow without
//! a good GPU; uploading a small image and lighting it in one pass is fast everywhere. Rows run from the top down, as
//! on a canvas.
//!
//! It reads only a [`Frame`] and the [`Scenery`], which are copies, so a world can go on stepping in another thread.
//! `gpu/picture` makes the same on a device, with the constants of the modules that are open to the crate.

mod bitmap;
pub(crate) mod blur;
mod bodies;
mod body_shape;
mod chart;
mod colour;
pub(crate) mod daylight;
pub(crate) mod dots;
mod finish;
mod foam;
pub(crate) mod frame;
mod heaps;
mod joints;
pub(crate) mod liquid_fields;
mod mixture;
mod motion;
pub(crate) mod open_space;
pub(crate) mod projection;
pub(crate) mod rasterizer;
mod splat;
pub(crate) mod spray;
pub(crate) mod texels;

#[cfg(meniscus_js)]
pub(crate) use self::projection::Dimensions;
pub(crate) use self::{
    chart::{Chart, Quantity, Readings},
    finish::Finish,
    frame::{Block, Frame, MovingBody, Particles, ShownJoint, Style},
    open_space::Scenery,
    rasterizer::{LiquidView, Rasterizer, Shot},
};
