//! Paints frames, which may have come from a world in another thread. None of it is public in the package.

use glam::{DVec2, dvec2};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::{
    Error,
    geometry::Aabb,
    headroom,
    raster::{Block, Chart, Frame, LiquidView, Quantity, Rasterizer, Scenery, Shot},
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

/// The last frame of one world, and all that it is painted into.
#[wasm_bindgen]
pub struct Painter {
    size: DVec2,
    frame: Vec<Block>,
    rasterizer: Rasterizer,
}

#[wasm_bindgen]
impl Painter {
    /// For a world of this size and spacing, with the scenery that [`Self::set_scenery`] takes.
    #[wasm_bindgen(constructor)]
    pub fn new(width: f64, height: f64, spacing: f64, samples: Vec<f32>, cell: f64, outlines: &[f64]) -> Self {
        let size = dvec2(width, height);
        Self {
            size,
            frame: Vec::new(),
            rasterizer: Rasterizer::new(Scenery::new(size, samples, cell, outlines), spacing),
        }
    }

    /// Takes the field's samples, the side of its cell, and what `Engine::static_outlines` gave.
    pub fn set_scenery(&mut self, samples: Vec<f32>, cell: f64, outlines: &[f64]) {
        self.rasterizer.set_scenery(Scenery::new(self.size, samples, cell, outlines));
    }

    /// Takes the ids of the bodies that are not to be painted, in rising order.
    pub fn set_hidden(&mut self, ids: &[f64]) {
        self.rasterizer.hidden = ids.iter().map(|&id| id as u64).collect();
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

    /// `shot` has the left, bottom, right and top of the view in metres, its width and height in pixels, the most texels,
    /// the reading at the end of a chart's legend, the frame's time, and how many seconds before that to show.
    ///
    /// It returns the address and the count of the dots. Then come the fields' columns, rows, left, top and texel,
    /// whether their colours are mixed, their three addresses, and the root mean square of the readings; those are all 0
    /// if no liquid is to be seen. Next is how many numbers the joints take, and those. The rest are the moving bodies.
    pub fn paint(&mut self, view: View, is_flat: bool, has_sharp_dye: bool, shot: &[f64]) -> Result<Vec<f64>, Error> {
        let shot = read_shot(view, is_flat, has_sharp_dye, shot)?;
        let frame = Frame::decode(&self.frame);
        let fields = self.rasterizer.rasterize(&frame, shot)?.map_or([0.0; 10], |(fields, typical)| {
            let (grid, images) =
                (fields.grid(), [address(&fields.shapes), address(&fields.colours), address(&fields.effects)]);
            let ([columns, rows], [left, top]) = ([grid.columns() as f64, grid.rows() as f64], grid.corner);
            [
                columns,
                rows,
                left,
                top,
                grid.texel,
                fields.is_mixed.into(),
                images[0],
                images[1],
                images[2],
                typical.into(),
            ]
        });
        let (dots, bodies) = (self.rasterizer.dots(), self.rasterizer.bodies(&frame, shot));
        let joints = self.rasterizer.joints(&frame, shot.lag);
        Ok([&[address(dots), dots.len() as f64][..], &fields, &[joints.len() as f64], &joints, &bodies].concat())
    }

    /// Paints the last dots into a bitmap, and returns its address.
    pub fn paint_dots(&mut self) -> Result<f64, Error> {
        self.rasterizer.paint_dots().map(address)
    }
}

/// From the arguments of [`Painter::paint`].
pub(super) fn read_shot(view: View, is_flat: bool, has_sharp_dye: bool, shot: &[f64]) -> Result<Shot, Error> {
    let &[left, bottom, right, top, width, height, most_texels, range, time, lag] = shot else {
        return Err(Error::invalid(Path::Root("shot"), "must have ten numbers"));
    };
    let view = match view.quantity() {
        Some(quantity) => LiquidView::Chart(Chart { quantity, range: range as f32 }),
        None if view == View::Particles => LiquidView::Dots,
        None if is_flat => LiquidView::Flat,
        None => LiquidView::Lit,
    };
    let (region, size) = (Aabb { min: dvec2(left, bottom), max: dvec2(right, top) }, [width as usize, height as usize]);
    Ok(Shot { region, size, most_texels: most_texels as usize, has_sharp_dye, view, time, lag: lag as f32 })
}

fn address<T>(list: &[T]) -> f64 {
    list.as_ptr() as usize as f64
}
