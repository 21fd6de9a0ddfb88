//! The questions that can be asked of a world, and of two shapes.

use glam::DVec2;
use js_sys::Uint32Array;
use wasm_bindgen::prelude::*;

use super::{
    engine::Engine,
    value::{list, loops, object, pair, read, read_named, read_optional},
};
use crate::{
    BodyId, Collision, Error, RayFilter,
    scene::{Json, Node, Path, Read, within_reach},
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

    /// See [`crate::World::raycast_with`]. A hit has a `material` or an `edge` only if it met that.
    pub fn raycast(&self, from: &JsValue, to: &JsValue, options: &JsValue) -> Result<JsValue, Error> {
        let (from, to) = (read::<DVec2>(from, "from")?, read::<DVec2>(to, "to")?);
        let hit = self.world.raycast_with(from, to, &read_optional(options, "options")?.unwrap_or_default())?;
        Ok(hit.map_or(JsValue::NULL, |hit| {
            let body = hit.body.map_or(JsValue::NULL, |id| (id.0 as f64).into());
            let extra = if hit.edge { ("edge", true.into()) } else { ("material", self.export(&hit.material)) };
            let entries = [
                ("point", pair(hit.point)),
                ("normal", pair(hit.normal)),
                ("distance", hit.distance.into()),
                ("body", body),
                extra,
            ];
            object(entries.into_iter().filter(|(_, value)| !value.is_undefined()))
        }))
    }

    /// See [`crate::World::terrain_outlines`].
    pub fn terrain_outlines(&self) -> Result<JsValue, Error> {
        self.world.terrain_outlines().map(loops)
    }
}

impl Read for RayFilter {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["ignore", "liquid", "edges"])?;
        let mut ignore = Vec::new();
        for (index, id) in node.optional::<Vec<f64>>("ignore")?.into_iter().flatten().enumerate() {
            if id != (id as u64) as f64 {
                let path = Path::Root("ignore");
                return Err(Node { value: &Json::Number(id), path: path.index(index), ..node }.must_be("a body's id"));
            }
            ignore.push(BodyId(id as u64));
        }
        let flag = |key| node.optional(key).map(|flag| flag == Some(true));
        Ok(Self { ignore, liquid: flag("liquid")?, edges: flag("edges")? })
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
