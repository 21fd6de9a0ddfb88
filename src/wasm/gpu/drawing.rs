//! Has the device paint its liquid. None of it is public in the package.

use wasm_bindgen::prelude::*;

use super::{device::Device, promise::promise};
use crate::{
    Error, Shading,
    gpu::{PACKED_WIDTH, Settings},
    wasm::{
        engine::Engine,
        painter::{View, read_shot},
        value::object,
    },
};

#[wasm_bindgen]
impl Device {
    /// Queues a picture. `shot` is as for `Painter::paint`, and `hidden` has the ids of bodies in rising order.
    ///
    /// The result may have `fields`, with the `grid` that they are on, and `dots`. Each image is a `GPUBuffer` and the
    /// pixels from one of its rows to the next. A chart has a Promise of the root mean square of its readings, `typical`.
    pub fn paint(
        &mut self,
        engine: &Engine,
        view: View,
        is_best: bool,
        shot: &[f64],
        hidden: &[f64],
        ink: f32,
    ) -> Result<JsValue, Error> {
        let shot = read_shot(view, engine.world.look().shading == Shading::Flat, is_best, shot)?;
        let settings = Settings { hidden: hidden.iter().map(|&id| id as u64).collect(), ink };
        let liquid = self.driver.liquid_of(&engine.world)?;
        let painted = self.picture.paint(liquid, &engine.world, shot, &settings)?;
        let image = |name, stride: usize| {
            object([("buffer", liquid.context.buffer(name).as_webgpu().cloned().into()), ("stride", stride.into())])
        };
        let grid = painted.fields.map(|(grid, is_mixed)| {
            object([
                ("columns", grid.columns().into()),
                ("rows", grid.rows().into()),
                ("left", grid.corner[0].into()),
                ("top", grid.corner[1].into()),
                ("texel", grid.texel.into()),
                ("isMixed", is_mixed.into()),
            ])
        });
        Ok(object([
            ("grid", grid.into()),
            ("fields", painted.fields.map(|_| image("packed_fields", PACKED_WIDTH)).into()),
            ("dots", painted.dots_stride.map(|stride| image("dots", stride)).into()),
            ("typical", painted.typical.map(|typical| promise(typical, JsValue::from)).into()),
        ]))
    }
}
