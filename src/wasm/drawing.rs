//! What the renderers and the benchmark need of a world. None of it is public in the package.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::{engine::Engine, painter::View};
use crate::{capture, raster::Dimensions};

#[wasm_bindgen]
impl Engine {
    /// Width and height in metres.
    pub fn size(&self) -> Vec<f64> {
        self.world.size().to_array().into()
    }

    /// Metres between particles at rest.
    pub fn spacing(&self) -> f64 {
        self.world.spacing()
    }

    /// The field's samples, row by row from the bottom.
    pub fn field_samples(&self) -> Vec<f32> {
        self.world.solids.field.samples().0.into()
    }

    /// How many samples make a row.
    pub fn field_columns(&self) -> usize {
        self.world.solids.field.samples().1
    }

    /// How many rows there are.
    pub fn field_rows(&self) -> usize {
        let (samples, columns) = self.world.solids.field.samples();
        samples.len() / columns
    }

    /// The side of a cell of the field, in metres.
    pub fn field_cell(&self) -> f64 {
        self.world.solids.field.cell()
    }

    /// See [`capture::scenery_revision`].
    pub fn scenery_revision(&self) -> f64 {
        capture::scenery_revision(&self.world) as f64
    }

    /// See [`capture::static_outlines`].
    pub fn static_outlines(&self) -> Vec<f64> {
        capture::static_outlines(&self.world)
    }

    /// See [`capture::tap_mouths`].
    pub fn tap_mouths(&self) -> Vec<f64> {
        capture::tap_mouths(&self.world)
    }

    /// See [`Dimensions::unit`].
    pub fn picture_unit(&self) -> f64 {
        Dimensions { size: self.world.size(), spacing: self.world.spacing() }.unit()
    }

    /// Returns the length of the bytes of a frame for `view`, and copies them into `out` if they fit.
    pub fn copy_frame(&mut self, view: View, out: &Uint8Array) -> usize {
        self.world.liquid.state.particles.close_gaps();
        let frame = capture::frame(&self.world, view.quantity());
        let length = frame.encode(|_, _| {});
        if length <= out.length() as usize {
            frame.encode(|offset, bytes| out.subarray(offset as u32, (offset + bytes.len()) as u32).copy_from(bytes));
        }
        length
    }

    /// Starts timing the phases of a step, and returns the milliseconds in each so far.
    pub fn phase_times(&mut self) -> Vec<f64> {
        self.world.stopwatch.clock = Some(|| PERFORMANCE.with(web_sys::Performance::now));
        self.world.stopwatch.totals.into()
    }
}

#[wasm_bindgen]
extern "C" {
    /// The global of that name, which pages, workers and Node all have.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}
