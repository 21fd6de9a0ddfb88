//! The WebAssembly boundary: one object, a few verbs, and data in bulk. `www/lib/world.js` gives it its
//! public face.
//!
//! Bulk data goes out as the address of a buffer that the next call may overwrite.

mod bodies;
mod drawing;
mod inspect;
mod matter;
mod queries;
mod value;

use wasm_bindgen::prelude::*;

use self::value::{pair, read};
use crate::{
    DVec2, Particle, Scene, World,
    raster::{PoolImage, Sprites},
    scene::Json,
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
    /// Four `u8`: red, green, blue and 255.
    Color,
}

/// A world, and the buffers through which JavaScript reads it.
#[wasm_bindgen]
pub struct Engine {
    world: World,
    /// Words, so that it is aligned for every column.
    column: Vec<u32>,
    pool: Option<PoolImage>,
    sprites: Sprites,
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
        Ok(Self { world: World::new(&scene)?, column: Vec::new(), pool: None, sprites: Sprites::default() })
    }

    /// See [`World::step`].
    pub fn step(&mut self, seconds: &JsValue) -> Result<(), JsError> {
        Ok(self.world.step(read(seconds, "seconds")?)?)
    }

    /// See [`World::stir`].
    pub fn stir(&mut self, stir: &JsValue) -> Result<(), JsError> {
        Ok(self.world.stir(read(stir, "stir")?)?)
    }

    /// See [`World::blast`].
    pub fn blast(&mut self, blast: &JsValue) -> Result<(), JsError> {
        Ok(self.world.blast(read(blast, "blast")?)?)
    }

    /// See [`World::to_scene`].
    pub fn to_scene(&self, with_particles: bool) -> JsValue {
        self.export(&if with_particles { self.world.to_scene() } else { self.world.to_empty_scene() })
    }

    /// See [`World::edit_terrain`].
    pub fn edit_terrain(&mut self, edit: &JsValue) -> Result<(), JsError> {
        Ok(self.world.edit_terrain(&read(edit, "edit")?)?)
    }

    /// See [`World::gravity`].
    pub fn gravity(&self) -> JsValue {
        pair(self.world.gravity())
    }

    /// See [`World::set_gravity`].
    pub fn set_gravity(&mut self, gravity: &JsValue) -> Result<(), JsError> {
        Ok(self.world.set_gravity(read::<DVec2>(gravity, "gravity")?)?)
    }

    /// See [`World::particle_count`].
    pub fn particle_count(&self) -> usize {
        self.world.particle_count()
    }

    /// See [`World::crushed_count`].
    pub fn crushed_count(&self) -> usize {
        self.world.crushed_count()
    }

    /// Lists one property of every particle.
    pub fn column(&mut self, column: Column) -> *const u32 {
        let (particles, count) = (self.world.particles(), self.world.particle_count());
        self.column.resize(if matches!(column, Column::Position | Column::Velocity) { 2 * count } else { count }, 0);
        match column {
            Column::Position => list(particles, &mut self.column, |particle| particle.position.to_array()),
            Column::Velocity => list(particles, &mut self.column, |particle| particle.velocity.to_array()),
            Column::Material => list(particles, &mut self.column, |particle| particle.material.index() as u8),
            Column::Id => list(particles, &mut self.column, |particle| particle.id),
            Column::Color => {
                list(particles, &mut self.column, |Particle { color: [red, green, blue], .. }| [red, green, blue, 255])
            }
        }
        self.column.as_ptr()
    }
}

fn list<T: bytemuck::Pod>(
    particles: impl Iterator<Item = Particle>,
    words: &mut [u32],
    property: impl Fn(Particle) -> T,
) {
    let items: &mut [T] = bytemuck::cast_slice_mut(words);
    particles.enumerate().for_each(|(index, particle)| items[index] = property(particle));
}
