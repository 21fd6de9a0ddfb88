//! The questions that can be asked of a world, and of two shapes.

use glam::DVec2;
use js_sys::Uint32Array;
use wasm_bindgen::prelude::*;

use super::{
    engine::Engine,
    value::{list, object, pair, read, read_named},
};
use crate::{
    Collision, Error,
    scene::{Path, within_reach},
};

#[wasm_bindgen]
impl Engine {
    /// See [`crate::World::distance`].
    pub fn distance(&self, point: &JsValue) -> Result<f64, Error> {
        Ok(self.world.distance(read_point(point)?))
    }

    /// See [`crate::World::normal`].
    pub fn normal(&self, point: &JsValue) -> Result<JsValue, Error> {
        Ok(pair(self.world.normal(read_point(point)?)))
    }

    /// See [`crate::World::pressure`].
    pub fn pressure(&self, point: &JsValue) -> Result<f64, Error> {
        self.world.pressure(read::<DVec2>(point, "point")?)
    }

    /// See [`crate::World::inside`].
    pub fn inside(&self, shape: &JsValue) -> Result<JsValue, Error> {
        let found = self.world.inside(&read(shape, "shape")?)?;
        let bodies = list(found.bodies.iter().map(|id| (id.0 as f64).into()));
        Ok(object([("particles", Uint32Array::from(&found.particles[..]).into()), ("bodies", bodies)]))
    }

    /// See [`crate::World::raycast`].
    pub fn raycast(&self, from: &JsValue, to: &JsValue) -> Result<JsValue, Error> {
        let hit = self.world.raycast(read::<DVec2>(from, "from")?, read::<DVec2>(to, "to")?)?;
        Ok(hit.map_or(JsValue::NULL, |hit| {
            let body = hit.body.map_or(JsValue::NULL, |id| (id.0 as f64).into());
            object([
                ("point", pair(hit.point)),
                ("normal", pair(hit.normal)),
                ("distance", hit.distance.into()),
                ("body", body),
            ])
        }))
    }
}

/// See [`crate::collide`].
#[wasm_bindgen]
pub fn collide(a: &JsValue, b: &JsValue) -> Result<JsValue, Error> {
    Ok(collision(crate::collide(&read_named(a, "a")?, &read_named(b, "b")?)?))
}

pub(super) fn collision(found: Collision) -> JsValue {
    object([
        ("overlapping", found.overlapping.into()),
        ("distance", found.distance.into()),
        ("normal", pair(found.normal)),
        ("pointA", pair(found.point_a)),
        ("pointB", pair(found.point_b)),
    ])
}

pub(super) fn read_point(value: &JsValue) -> Result<DVec2, Error> {
    let point = read(value, "point")?;
    within_reach(point, Path::Root("point"))?;
    Ok(point)
}
