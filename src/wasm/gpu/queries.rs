//! The questions that only the device can answer.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

use super::{device::Device, promise::promise};
use crate::{
    Error,
    liquid::gpu::ParticleCopy,
    wasm::{
        bodies::{body_id, export_load},
        engine::Engine,
        value::{object, read},
    },
};

/// Particles that have come from a device.
#[wasm_bindgen]
pub struct Fetched(ParticleCopy);

#[wasm_bindgen]
impl Fetched {
    /// Lends them to their `engine`, which can then answer any question about them. A second call takes them back.
    pub fn swap_with(&mut self, engine: &mut Engine) {
        self.0.swap_with(&mut engine.world.liquid);
    }
}

#[wasm_bindgen]
impl Device {
    /// A Promise of every particle, as [`Fetched`].
    pub fn fetch(&mut self, engine: &Engine) -> Result<Promise, Error> {
        Ok(promise(self.driver.read(&engine.world)?, Fetched))
    }

    /// The same for one in every `stride`, which is from 1 up.
    pub fn fetch_thinned(&mut self, engine: &Engine, stride: usize) -> Result<Promise, Error> {
        Ok(promise(self.driver.liquid_of(&engine.world)?.read_thinned(stride)?, Fetched))
    }

    /// Refuses an `engine` that has been lent more particles than a scene may hold.
    pub fn check_fits_scene(engine: &Engine) -> Result<(), Error> {
        engine.world.check_fits_scene()
    }

    /// See [`crate::GpuWorld::measure`]. The amounts are keyed by name.
    pub fn measure(&mut self, engine: &Engine, shape: &JsValue) -> Result<Promise, Error> {
        let amounts = self.driver.measure(&engine.world, &read(shape, "shape")?)?;
        let names: Vec<_> = engine.world.material_names().into_iter().map(String::from).collect();
        Ok(promise(amounts, move |amounts| {
            object(names.iter().map(String::as_str).zip(amounts.into_iter().map(JsValue::from)))
        }))
    }

    /// See [`crate::GpuWorld::pressure`].
    pub fn pressure(&mut self, engine: &Engine, point: &JsValue) -> Result<Promise, Error> {
        Ok(promise(self.driver.pressure(&engine.world, read(point, "point")?)?, JsValue::from))
    }

    /// See [`crate::GpuWorld::liquid_load`].
    pub fn liquid_load(&mut self, engine: &Engine, id: &JsValue) -> Result<Promise, Error> {
        Ok(promise(self.driver.liquid_load(&engine.world, body_id(id)?)?, export_load))
    }
}
