//! What the renderers and the benchmark need. None of it is public in the package.

use wasm_bindgen::prelude::*;

use super::Engine;
use crate::{World, raster::WaterImage};

#[wasm_bindgen]
impl Engine {
    /// Width and height in metres.
    pub fn size(&self) -> Vec<f64> {
        self.world.solids.size.to_array().into()
    }

    /// The field's samples, row by row from the bottom.
    pub fn field_samples(&self) -> Vec<f32> {
        self.world.solids.field.samples().0.into()
    }

    /// How many samples make a row.
    pub fn field_columns(&self) -> usize {
        self.world.solids.field.samples().1
    }

    /// The side of a cell of the field, in metres.
    pub fn field_cell(&self) -> f64 {
        self.world.solids.field.cell()
    }

    /// Changes whenever the terrain or the static bodies do.
    pub fn revision(&self) -> f64 {
        self.world.solids.revision() as f64
    }

    /// For each static body: a radius, a count of points, and the points that the radius is swept along.
    pub fn outlines(&self) -> Vec<f64> {
        let mut numbers = Vec::new();
        for body in self.world.bodies.all.iter().filter(|body| !body.moves()) {
            let outline = body.hull.form.core();
            numbers.extend([outline.radius, outline.core.len() as f64]);
            numbers.extend(outline.core.iter().flat_map(|&point| body.pose.to_world(point).to_array()));
        }
        numbers
    }

    /// Paints the water as it was `lag` seconds ago, at simulated `time`. Returns nothing if there is
    /// none, and otherwise the columns, rows and address of a [`WaterImage`].
    pub fn paint_water(&mut self, time: f64, lag: f32) -> Option<Vec<usize>> {
        let World { liquids, solids, bodies, .. } = &mut self.world;
        if liquids.water.len() == 0 {
            return None;
        }
        let image = self.water.get_or_insert_with(|| WaterImage::new(solids));
        image.paint(&mut liquids.water, solids, bodies, time, lag);
        let [columns, rows] = image.size();
        Some(vec![columns, rows, image.texels().as_ptr() as usize])
    }

    /// Paints the beads and moving bodies, and the water as dots if asked, as they were `lag` seconds ago.
    /// Returns the address of the pixels, or nothing if there is nothing to paint.
    pub fn paint_sprites(&mut self, width: u16, height: u16, with_water: bool, lag: f32) -> Option<usize> {
        let World { liquids, bodies, .. } = &self.world;
        let any =
            liquids.beads.len() > 0 || (with_water && liquids.water.len() > 0) || bodies.movers().next().is_some();
        any.then(|| self.sprites.paint([width.into(), height.into()], &self.world, with_water, lag).as_ptr() as usize)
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
