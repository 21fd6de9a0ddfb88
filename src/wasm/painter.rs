//! Paints frames, which may have come from a world in another thread. None of it is public in the package.

use glam::dvec2;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::{
    Error, headroom,
    raster::{Block, Chart, Dimensions, Frame, LiquidImage, LiquidView, Quantity, Sprites},
    scene::Path,
};

/// How the liquid is drawn.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    /// As itself.
    Liquid,
    /// As dots.
    Particles,
    /// Coloured by pressure.
    Pressure,
    /// Coloured by vorticity.
    Vorticity,
}

impl View {
    pub(super) fn quantity(self) -> Option<Quantity> {
        match self {
            Self::Pressure => Some(Quantity::Pressure),
            Self::Vorticity => Some(Quantity::Vorticity),
            Self::Liquid | Self::Particles => None,
        }
    }
}

/// The colours of a view's legend, from left to right, as red, green and blue from 0 to 1.
#[wasm_bindgen]
pub fn legend(view: View) -> Vec<f32> {
    view.quantity().into_iter().flat_map(Chart::ramp).flat_map(|colour| colour.to_array().into_iter().take(3)).collect()
}

/// The last frame of one world, and the images that it is painted into.
#[wasm_bindgen]
pub struct Painter {
    world: Dimensions,
    frame: Vec<Block>,
    /// The solids, until the liquid's image has taken them.
    open_shares: Option<Vec<f32>>,
    /// Made when something first flows.
    liquid: Option<LiquidImage>,
    sprites: Sprites,
}

#[wasm_bindgen]
impl Painter {
    /// For a world of this size and spacing, in metres.
    #[wasm_bindgen(constructor)]
    pub fn new(width: f64, height: f64, spacing: f64) -> Self {
        let world = Dimensions { size: dvec2(width, height), spacing };
        Self { world, frame: Vec::new(), open_shares: None, liquid: None, sprites: Sprites::new(world) }
    }

    /// Takes what `Engine::open_shares` gave.
    pub fn set_solids(&mut self, open_shares: Vec<f32>) {
        self.open_shares = Some(open_shares);
    }

    /// Takes the ids of the bodies that are not to be painted, in rising order.
    pub fn set_hidden(&mut self, ids: &[f64]) {
        self.sprites.hidden = ids.iter().map(|&id| id as u64).collect();
    }

    /// Takes a copy of what `Engine::copy_frame` wrote.
    pub fn set_frame(&mut self, bytes: &Uint8Array) -> Result<(), Error> {
        let blocks = bytes.length() as usize / size_of::<Block>();
        let room = self.frame.try_reserve(blocks.saturating_sub(self.frame.len()));
        room.map_err(|_| headroom::shortage(bytes.length().into(), Path::Root("picture")))?;
        self.frame.resize(blocks, Block::ZERO);
        bytes.copy_to(bytemuck::cast_slice_mut(&mut self.frame));
        Ok(())
    }

    /// Paints all that flows as it was `lag` seconds before the frame's `time`. `range` is the reading at the end
    /// of a chart's legend. Returns the columns, rows and address of a [`LiquidImage`] and the root mean square
    /// of the readings, or nothing if there is nothing to paint.
    pub fn paint_liquid(&mut self, view: View, range: f32, time: f64, lag: f32) -> Result<Option<Vec<f64>>, Error> {
        let frame = Frame::decode(&self.frame);
        if view == View::Particles || frame.flowing().next().is_none() {
            return Ok(None);
        }
        let image = match &mut self.liquid {
            Some(image) => image,
            none => none.insert(LiquidImage::new(self.world)?),
        };
        if let Some(open_shares) = self.open_shares.take() {
            image.set_solids(&open_shares);
        }
        let typical = image.paint(&frame, time, lag, view.quantity().map(|quantity| Chart { quantity, range }));
        let [columns, rows] = image.size();
        Ok(Some(vec![columns as f64, rows as f64, image.texels().as_ptr() as usize as f64, typical.into()]))
    }

    /// Paints the dots and the moving bodies as they were `lag` seconds before the frame. Returns the address of
    /// the pixels, or nothing if there is nothing to paint.
    pub fn paint_sprites(&mut self, view: View, width: u16, height: u16, lag: f32) -> Result<Option<usize>, Error> {
        let view = match view {
            View::Liquid => LiquidView::Shaded,
            View::Particles => LiquidView::Dots,
            View::Pressure | View::Vorticity => LiquidView::Chart,
        };
        let pixels = self.sprites.paint([width.into(), height.into()], &Frame::decode(&self.frame), view, lag)?;
        Ok(pixels.map(|pixels| pixels.as_ptr() as usize))
    }
}
