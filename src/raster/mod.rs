//! Frames to images. Drawing one point per particle is slow without a good GPU; uploading a small image and
//! shading it in one pass is fast everywhere. Rows run from the top down, as on a canvas.
//!
//! It reads only a [`Frame`], which is a copy, so a world can go on stepping in another thread.

mod bitmap;
mod blur;
mod bodies;
mod chart;
mod colour;
mod dots;
mod foam;
mod frame;
mod light;
mod liquid_image;
mod look;
mod mixture;
mod projection;
mod splat;
mod sprites;
mod texels;

pub(crate) use self::{
    chart::{Chart, Quantity},
    frame::{Block, Frame, MovingBody, Particles, Style},
    liquid_image::LiquidImage,
    look::Look,
    projection::Dimensions,
    sprites::{LiquidView, Sprites},
    texels::TexelGrid,
};
