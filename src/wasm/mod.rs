//! The WebAssembly boundary: one object, a few verbs, and data in bulk. `www/lib/world.js` gives it its
//! public face.
//!
//! Bulk data goes out as the address of a buffer that the next call may overwrite.

mod value;

use glam::DVec2;
use wasm_bindgen::prelude::*;

use self::value::read;
use crate::{
    BodyId, Material, Particle, Scene, World,
    geometry::Form,
    raster::{Dots, WaterImage},
    scene::{Json, Path, within_reach},
};

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// What to list about each particle.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Column {
    /// Two `f32`.
    Position,
    /// Two `f32`.
    Velocity,
    /// A `u8`.
    Material,
    /// A `u32`.
    Id,
}

/// A world, and the buffers through which JavaScript reads it.
#[wasm_bindgen]
pub struct Engine {
    world: World,
    /// Words, so that it is aligned for every column.
    column: Vec<u32>,
    water: Option<WaterImage>,
    dots: Dots,
}

#[wasm_bindgen]
impl Engine {
    /// From an object or JSON text.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &JsValue) -> Result<Engine, JsError> {
        let scene = match scene.dyn_ref::<js_sys::JsString>() {
            Some(text) => {
                // Before the text is copied in.
                Json::check_length(text.length() as usize)?;
                Scene::from_json(&String::from(text))?
            }
            None => read(scene, "scene")?,
        };
        Ok(Self { world: World::new(&scene)?, column: Vec::new(), water: None, dots: Dots::default() })
    }

    /// See [`World::step`].
    pub fn step(&mut self, seconds: &JsValue) -> Result<(), JsError> {
        Ok(self.world.step(read(seconds, "seconds")?)?)
    }

    /// See [`World::stir`].
    pub fn stir(&mut self, stir: &JsValue) -> Result<(), JsError> {
        Ok(self.world.stir(read(stir, "stir")?)?)
    }

    /// See [`World::add_liquid`].
    pub fn add_liquid(&mut self, liquid: &JsValue) -> Result<(), JsError> {
        Ok(self.world.add_liquid(&read(liquid, "liquid")?)?)
    }

    /// See [`World::particle_count`].
    pub fn particle_count(&self) -> usize {
        self.world.particle_count()
    }

    /// See [`World::crushed_count`].
    pub fn crushed_count(&self) -> usize {
        self.world.crushed_count()
    }

    /// In index order.
    pub fn material_names() -> Vec<String> {
        Material::NAMED.iter().map(|&(name, _)| name.into()).collect()
    }

    /// Lists one property of every particle.
    pub fn column(&mut self, column: Column) -> *const u32 {
        let (particles, count) = (self.world.particles(), self.world.particle_count());
        self.column.resize(if matches!(column, Column::Position | Column::Velocity) { 2 * count } else { count }, 0);
        match column {
            Column::Position => list(particles, &mut self.column, |particle| particle.position.to_array()),
            Column::Velocity => list(particles, &mut self.column, |particle| particle.velocity.to_array()),
            Column::Material => list(particles, &mut self.column, |particle| particle.material as u8),
            Column::Id => list(particles, &mut self.column, |particle| particle.id),
        }
        self.column.as_ptr()
    }

    /// See [`World::distance`].
    pub fn distance(&self, point: &JsValue) -> Result<f64, JsError> {
        Ok(self.world.distance(read_point(point)?))
    }

    /// See [`World::normal`].
    pub fn normal(&self, point: &JsValue) -> Result<Vec<f64>, JsError> {
        Ok(self.world.normal(read_point(point)?).to_array().into())
    }

    /// See [`World::add_body`].
    pub fn add_body(&mut self, body: &JsValue) -> Result<f64, JsError> {
        Ok(self.world.add_body(&read(body, "body")?)?.0 as f64)
    }

    /// See [`World::bodies`].
    pub fn bodies(&self) -> Vec<f64> {
        self.world.bodies().map(|id| id.0 as f64).collect()
    }

    /// The name of a body.
    pub fn body_name(&self, id: &JsValue) -> Result<Option<String>, JsError> {
        Ok(self.world.body(read(id, "id")?)?.name)
    }

    /// The position, angle, velocity and angular velocity of a body: six numbers.
    pub fn body_motion(&self, id: &JsValue) -> Result<Vec<f64>, JsError> {
        let body = self.world.body(read(id, "id")?)?;
        Ok(vec![body.position.x, body.position.y, body.angle, body.velocity.x, body.velocity.y, body.angular_velocity])
    }

    /// See [`World::remove_body`].
    pub fn remove_body(&mut self, id: &JsValue) -> Result<(), JsError> {
        Ok(self.world.remove_body(read::<BodyId>(id, "id")?)?)
    }
}

/// What the renderers and the benchmark need. None of it is public in the package.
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

    /// For each body: a radius, a count of points, and the points that the radius is swept along.
    pub fn outlines(&self) -> Vec<f64> {
        let mut numbers = Vec::new();
        for form in self.world.bodies.forms() {
            let (radius, points) = match form {
                Form::Rounded { from, to, radius } => (*radius, &[*from, *to][..]),
                Form::Outline(points) => (0.0, &points[..]),
            };
            numbers.extend([radius, points.len() as f64]);
            numbers.extend(points.iter().flat_map(|point| point.to_array()));
        }
        numbers
    }

    /// Paints the water as it was `lag` seconds ago, at simulated `time`. Returns nothing if there is
    /// none, and otherwise the columns, rows and address of a [`WaterImage`].
    pub fn paint_water(&mut self, time: f64, lag: f32) -> Option<Vec<usize>> {
        let World { liquids, solids, .. } = &mut self.world;
        if liquids.water.len() == 0 {
            return None;
        }
        let image = self.water.get_or_insert_with(|| WaterImage::new(solids));
        image.paint(&mut liquids.water, solids, time, lag);
        let [columns, rows] = image.size();
        Some(vec![columns, rows, image.texels().as_ptr() as usize])
    }

    /// Paints the beads, and the water if asked, as they were `lag` seconds ago. Returns nothing if that
    /// is no particles, and otherwise the address of the pixels of [`Dots`].
    pub fn paint_dots(&mut self, width: u16, height: u16, with_water: bool, lag: f32) -> Option<usize> {
        let World { liquids, solids, .. } = &self.world;
        let water = if with_water { &liquids.water.motions[..] } else { &[] };
        if water.is_empty() && liquids.beads.len() == 0 {
            return None;
        }
        let size = [width.into(), height.into()];
        Some(self.dots.paint(size, solids, water, &liquids.beads.motions, lag).as_ptr() as usize)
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

fn list<T: bytemuck::Pod>(
    particles: impl Iterator<Item = Particle>,
    words: &mut [u32],
    property: impl Fn(Particle) -> T,
) {
    let items: &mut [T] = bytemuck::cast_slice_mut(words);
    particles.enumerate().for_each(|(index, particle)| items[index] = property(particle));
}

fn read_point(value: &JsValue) -> Result<DVec2, JsError> {
    let point = read(value, "point")?;
    within_reach(point, Path::Root("point"))?;
    Ok(point)
}
