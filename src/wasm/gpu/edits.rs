//! The calls that change the liquid, and those that could bring in what the GPU engine lacks.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

use super::{device::Device, promise::promise};
use crate::{
    Body, Error, Tap, TapId,
    gpu::{check_body, check_use},
    scene::Path,
    wasm::{
        engine::Engine,
        matter::Removal,
        value::{read, read_id},
    },
};

fn read_tap(engine: &Engine, tap: &JsValue) -> Result<Tap, Error> {
    let tap: Tap = engine.read(tap, "tap")?;
    check_use(&engine.world, tap.material, Path::Root("tap")).map(|()| tap)
}

#[wasm_bindgen]
impl Device {
    /// See [`crate::GpuWorld::fill`].
    pub fn add_liquid(&mut self, engine: &mut Engine, liquid: &JsValue) -> Result<Promise, Error> {
        let liquid = engine.read(liquid, "liquid")?;
        Ok(promise(self.driver.fill(&mut engine.world, &liquid)?, JsValue::from))
    }

    /// See [`crate::GpuWorld::remove_liquid`].
    pub fn remove_liquid(&mut self, engine: &Engine, liquid: &JsValue) -> Result<Promise, Error> {
        let Removal(drain) = engine.read(liquid, "liquid")?;
        Ok(promise(self.driver.remove_liquid(&engine.world, &drain.shape, drain.material)?, JsValue::from))
    }

    /// See [`crate::GpuWorld::blast`].
    pub fn blast(&mut self, engine: &mut Engine, blast: &JsValue) -> Result<(), Error> {
        self.driver.blast(&mut engine.world, read(blast, "blast")?)
    }

    /// See [`crate::GpuWorld::set_material`].
    pub fn set_material(&self, engine: &mut Engine, material: &JsValue) -> Result<usize, Error> {
        Ok(self.driver.set_material(&mut engine.world, &read(material, "material")?)?.index())
    }

    /// See [`crate::GpuWorld::add_body`].
    pub fn add_body(&self, engine: &mut Engine, body: &JsValue) -> Result<f64, Error> {
        let body: Body = read(body, "body")?;
        check_body(&body, Path::Root("body"))?;
        Ok(engine.world.add_body(&body)?.0 as f64)
    }

    /// See [`crate::GpuWorld::add_tap`].
    pub fn add_tap(&self, engine: &mut Engine, tap: &JsValue) -> Result<f64, Error> {
        let tap = read_tap(engine, tap)?;
        Ok(engine.world.add_tap(&tap)?.0 as f64)
    }

    /// See [`crate::GpuWorld::set_tap`].
    pub fn set_tap(&self, engine: &mut Engine, id: &JsValue, tap: &JsValue) -> Result<(), Error> {
        let (id, tap) = (TapId(read_id(id, "tap")?), read_tap(engine, tap)?);
        engine.world.set_tap(id, &tap)
    }

    /// See [`Engine::pour`].
    pub fn pour(&self, engine: &mut Engine, pointer: u32, tap: &JsValue) -> Result<(), Error> {
        let tap = engine.world.checked_tap(&read_tap(engine, tap)?)?;
        engine.pointers.pour(pointer.into(), tap);
        Ok(())
    }
}
