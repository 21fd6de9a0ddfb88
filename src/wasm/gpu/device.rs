//! The object that JavaScript holds for the liquid on a device, and the calls that move it on.

use js_sys::{Array, Float64Array, Promise};
use wasm_bindgen::prelude::*;

use super::promise::{promise, signal};
use crate::{
    Error, World,
    device::Gpu,
    gpu::{Driver, Picture},
    pointer::Pointers,
    wasm::{
        engine::{Engine, State},
        value::{object, read, read_scene},
    },
};

/// The liquid of one world, and what its picture keeps from frame to frame.
#[wasm_bindgen]
pub struct Device {
    pub(super) driver: Driver,
    pub(super) picture: Picture,
}

#[wasm_bindgen]
impl Device {
    /// A Promise of a device and its engine, from an object or JSON text.
    pub fn open(scene: &JsValue, is_timed: bool) -> Result<Promise, Error> {
        let scene = read_scene(scene)?;
        let gpu = async move { if is_timed { Gpu::with_timestamps().await } else { Gpu::shared().await } };
        Ok(promise(async move { Driver::new(&scene, gpu).await }, |(driver, world)| {
            let engine = Engine(Box::new(State { world, pointers: Pointers::default() }));
            Array::of2(&Self { driver, picture: Picture::default() }.into(), &engine.into())
        }))
    }

    /// How many slices a step of `seconds` has.
    pub fn slices_of(seconds: &JsValue) -> Result<usize, Error> {
        World::slices_of(read(seconds, "seconds")?)
    }

    /// Begins a step of a checked length.
    pub fn begin_step(&self, engine: &mut Engine, seconds: f64) {
        let State { world, pointers } = &mut **engine;
        pointers.wake(world, seconds);
        world.bodies.begin_step(seconds);
    }

    /// Queues one of its slices. See [`Driver::advance`].
    pub fn advance(&mut self, engine: &mut Engine, slice: f64, ends_step: bool) -> Result<Promise, Error> {
        let State { world, pointers } = &mut **engine;
        let before = pointers.act(|external| self.driver.advance(world, slice, external))?;
        if ends_step {
            world.end_step();
        }
        Ok(signal(before))
    }

    /// Takes the reports that have come, and returns how many slices are still on the device. It fails if that has.
    pub fn take_reports(&mut self, engine: &mut Engine) -> Result<usize, Error> {
        self.driver.take_reports(&mut engine.world)?;
        self.driver.liquid.context.gpu.check().map(|()| self.driver.liquid.slices_ahead())
    }

    /// See [`Driver::finish`].
    pub fn finish(&mut self, engine: &Engine) -> Result<Promise, Error> {
        self.driver.finish(&engine.world).map(signal)
    }

    /// See [`crate::GpuWorld::particle_count`].
    pub fn particle_count(&self) -> usize {
        self.driver.particle_count()
    }

    /// See [`crate::GpuWorld::crushed_count`].
    pub fn crushed_count(&self, engine: &Engine) -> usize {
        self.driver.crushed_count(&engine.world)
    }

    /// For the benchmark: `{ dispatches, moved, atomics, bytes, milliseconds }`.
    pub fn cost(&self) -> JsValue {
        let (cost, traffic) = (self.driver.liquid.context.cost(), self.driver.liquid.traffic);
        let milliseconds = cost.milliseconds.map(|totals| Float64Array::from(&totals[..]));
        object([
            ("dispatches", (cost.dispatches as f64).into()),
            ("moved", (traffic.bytes as f64).into()),
            ("atomics", (traffic.atomics as f64).into()),
            ("bytes", (cost.bytes as f64).into()),
            ("milliseconds", milliseconds.into()),
        ])
    }

    /// The browser's `GPUDevice`.
    pub fn handle(&self) -> JsValue {
        self.driver.liquid.context.gpu.device.as_webgpu().cloned().into()
    }
}
