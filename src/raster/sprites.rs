//! The image that lies over everything else, at the canvas's own size: dots and moving bodies.

use super::{
    bitmap::Bitmap,
    bodies,
    dots::{self, DotStyle},
    frame::{Frame, Particles},
    projection::{Dimensions, Projection},
};
use crate::{Error, geometry::Silhouette};

/// How the liquid is shown, which decides what is left for the sprites to show.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LiquidView {
    /// As itself, with the grains of sand on top.
    Shaded,
    /// In the colours of a chart.
    Chart,
    Dots,
}

impl LiquidView {
    fn dots_for(self, particles: &Particles) -> Option<DotStyle> {
        match self {
            _ if particles.motions.is_empty() => None,
            _ if !particles.flows() => Some(DotStyle::Dots),
            Self::Shaded => particles.style.look.is_grainy().then_some(DotStyle::Grains),
            Self::Chart => None,
            Self::Dots => Some(DotStyle::Dots),
        }
    }
}

pub(crate) struct Sprites {
    /// The ids of the bodies that are left out, in rising order.
    pub hidden: Vec<u64>,
    world: Dimensions,
    bitmap: Bitmap,
    silhouette: Silhouette,
}

impl Sprites {
    pub fn new(world: Dimensions) -> Self {
        Self { hidden: Vec::new(), world, bitmap: Bitmap::default(), silhouette: Silhouette::default() }
    }

    /// Paints a frame as it was `lag` seconds before, filling `size` pixels. The result is RGBA bytes with
    /// premultiplied alpha, or nothing if there is nothing to paint.
    pub fn paint(
        &mut self,
        size: [usize; 2],
        frame: &Frame,
        view: LiquidView,
        lag: f32,
    ) -> Result<Option<&[u32]>, Error> {
        let dotted = || frame.materials.iter().filter_map(|particles| Some((particles, view.dots_for(particles)?)));
        let shown = || frame.bodies.iter().filter(|body| self.hidden.binary_search(&body.id).is_err());
        if dotted().next().is_none() && shown().next().is_none() {
            return Ok(None);
        }
        self.bitmap.clear(size)?;
        let projection = Projection::new(self.world, size, 0, lag);
        for (particles, style) in dotted() {
            dots::paint(&mut self.bitmap, projection, self.world, particles, style);
        }
        for body in shown() {
            bodies::paint(&mut self.bitmap, projection, frame, body, &mut self.silhouette);
        }
        Ok(Some(self.bitmap.pixels()))
    }
}
