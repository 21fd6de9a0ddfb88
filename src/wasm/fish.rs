//! The calls that concern fish.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::{engine::Engine, value::read};
use crate::{Error, liquid::fish_length};

#[wasm_bindgen]
impl Engine {
    /// See [`crate::World::add_fish`].
    pub fn add_fish(&mut self, school: &JsValue) -> Result<(), Error> {
        self.world.add_fish(&read(school, "school")?)
    }

    /// How many there are.
    pub fn fish_count(&self) -> usize {
        self.world.fish().len()
    }

    /// The x, y, vx and vy of each, as `f32`. `out` is a view of the bytes of an array that is just long enough.
    pub fn copy_fish(&self, out: &Uint8Array) {
        let motions: Vec<_> = self.world.fish().map(|fish| [fish.position, fish.velocity]).collect();
        out.copy_from(bytemuck::cast_slice(&motions));
    }

    /// Metres from nose to tail, of every fish in this world.
    pub fn fish_length(&self) -> f64 {
        fish_length(&self.world.solids)
    }
}
