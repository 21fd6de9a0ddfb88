//! What the renderers and the benchmark need. None of it is public in the package.

use wasm_bindgen::prelude::*;

use super::{Engine, State};
use crate::{
    World,
    liquid::{Gauge, Mouth},
    raster::{Chart, PoolImage, Showing},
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
    fn gauge(self) -> Option<Gauge> {
        match self {
            Self::Pressure => Some(Gauge::Pressure),
            Self::Vorticity => Some(Gauge::Vorticity),
            Self::Liquid | Self::Particles => None,
        }
    }
}

/// The colours of a view's legend, from left to right, as red, green and blue from 0 to 1.
#[wasm_bindgen]
pub fn legend(view: View) -> Vec<f32> {
    view.gauge().into_iter().flat_map(Chart::ramp).flat_map(|colour| colour.to_array().into_iter().take(3)).collect()
}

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

    /// The side of a cell of the field, in metres.
    pub fn field_cell(&self) -> f64 {
        self.world.solids.field.cell()
    }

    /// Changes whenever the terrain, the static bodies, the taps or the drains do.
    pub fn revision(&self) -> f64 {
        let World { solids, liquids, .. } = &self.world;
        (solids.revision() + liquids.taps.revision + liquids.drains.revision) as f64
    }

    /// For each static body: a radius, a count of points, and the points that the radius is swept along.
    pub fn obstacles(&self) -> Vec<f64> {
        let mut numbers = Vec::new();
        for body in self.world.bodies.all.iter().filter(|body| !body.moves() && !body.is_hidden) {
            let outline = body.hull.form.core();
            numbers.extend([outline.radius, outline.core.len() as f64]);
            numbers.extend(outline.core.iter().flat_map(|&point| body.pose.to_world(point).to_array()));
        }
        numbers
    }

    /// Each tap's mouth: its middle, the way that it points, and its width.
    pub fn mouths(&self) -> Vec<f64> {
        let spacing = self.world.solids.spacing;
        let numbers = self.world.liquids.taps.all.iter().map(|tap| &tap.definition).flat_map(|tap| {
            let Mouth { way, columns, .. } = Mouth::new(tap, spacing);
            [tap.position.x, tap.position.y, way.x, way.y, columns * spacing]
        });
        numbers.collect()
    }

    /// Paints all that flows as it was `lag` seconds ago, at simulated `time`. `range` is the reading at the end
    /// of a chart's legend. Returns the columns, rows and address of a [`PoolImage`] and the root mean square
    /// of the readings, or nothing if there is nothing to paint.
    pub fn paint_pool(&mut self, view: View, range: f32, time: f64, lag: f32) -> Option<Vec<f64>> {
        if view == View::Particles || !self.world.liquids.any_flows() {
            return None;
        }
        let State { world, pool, .. } = &mut **self;
        let image = pool.get_or_insert_with(|| PoolImage::new(&world.solids));
        let typical = image.paint(world, time, lag, view.gauge().map(|gauge| Chart { gauge, range }));
        let [columns, rows] = image.size();
        Some(vec![columns as f64, rows as f64, image.texels().as_ptr() as usize as f64, typical.into()])
    }

    /// Paints the dots and the moving bodies as they were `lag` seconds ago. Returns the address of the pixels,
    /// or nothing if there is nothing to paint.
    pub fn paint_sprites(&mut self, view: View, width: u16, height: u16, lag: f32) -> Option<usize> {
        let showing = match view {
            View::Liquid => Showing::Liquid,
            View::Particles => Showing::Dots,
            View::Pressure | View::Vorticity => Showing::Chart,
        };
        let State { world, sprites, .. } = &mut **self;
        sprites.paint([width.into(), height.into()], world, showing, lag).map(|pixels| pixels.as_ptr() as usize)
    }

    /// Frees the images, which the next painting makes again.
    pub fn drop_images(&mut self) {
        (self.pool, self.sprites) = Default::default();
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
