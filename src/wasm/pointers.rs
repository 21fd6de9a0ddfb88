//! What the player's pointers hold. None of it is public in the package.

use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::engine::{Engine, State};
use crate::Error;

#[wasm_bindgen]
impl Engine {
    /// Takes hold of the nearest body within `reach` of a point, or moves the hold that the `pointer` has. Returns
    /// whether it holds one.
    pub fn grab(&mut self, pointer: u32, x: f64, y: f64, reach: f64) -> bool {
        let State { world, pointers } = &mut **self;
        pointers.grab(world, pointer.into(), DVec2::new(x, y), reach)
    }

    /// Gives the `pointer` a tap, or moves the one that it has.
    pub fn pour(&mut self, pointer: u32, tap: &JsValue) -> Result<(), Error> {
        let tap = self.world.checked_tap(&self.read(tap, "tap")?)?;
        self.pointers.pour(pointer.into(), tap);
        Ok(())
    }

    /// Lets go of what the `pointer` holds.
    pub fn release(&mut self, pointer: u32) {
        self.pointers.release(pointer.into());
    }

    /// For each hold, x and y of the held point and of the pointer.
    pub fn tethers(&self) -> Vec<f64> {
        self.pointers.tethers(&self.world).flatten().flat_map(|point| point.to_array()).collect()
    }
}
