//! The calls that concern one body.

use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::{
    engine::Engine,
    value::{list, loops, object, pair, read, read_id, read_optional},
};
use crate::{BodyId, Error, LiquidLoad, geometry::Convex};

pub(super) fn body_id(value: &JsValue) -> Result<BodyId, Error> {
    read_id(value, "body").map(BodyId)
}

pub(super) fn export_load(load: LiquidLoad) -> JsValue {
    object([("force", pair(load.force)), ("torque", load.torque.into()), ("submerged", load.submerged.into())])
}

#[wasm_bindgen]
impl Engine {
    /// See [`crate::World::add_body`].
    pub fn add_body(&mut self, body: &JsValue) -> Result<f64, Error> {
        Ok(self.world.add_body(&read(body, "body")?)?.0 as f64)
    }

    /// See [`crate::World::remove_body`].
    pub fn remove_body(&mut self, id: &JsValue) -> Result<(), Error> {
        self.world.remove_body(body_id(id)?)
    }

    /// See [`crate::World::bodies`].
    pub fn bodies(&self) -> Vec<f64> {
        self.world.bodies().map(|id| id.0 as f64).collect()
    }

    /// See [`crate::World::body`].
    pub fn body(&self, id: &JsValue) -> Result<JsValue, Error> {
        let body = self.world.body(body_id(id)?)?;
        Ok(object([
            ("name", body.name.into()),
            ("position", pair(body.position)),
            ("angle", body.angle.into()),
            ("velocity", pair(body.velocity)),
            ("angularVelocity", body.angular_velocity.into()),
        ]))
    }

    /// See [`crate::World::contact_events`].
    pub fn contact_events(&self) -> JsValue {
        list(self.world.contact_events().iter().map(|event| {
            object([
                ("type", if event.began { "begin" } else { "end" }.into()),
                ("a", (event.a.0 as f64).into()),
                ("b", event.b.map_or(JsValue::NULL, |id| (id.0 as f64).into())),
                ("point", pair(event.point)),
                ("normal", pair(event.normal)),
                ("speed", event.speed.into()),
            ])
        }))
    }

    /// See [`crate::World::skipped_pair_count`].
    pub fn skipped_pair_count(&self) -> usize {
        self.world.skipped_pair_count()
    }

    /// See [`crate::World::set_body_velocity`]. Without a spin, the body keeps its own.
    pub fn set_body_velocity(&mut self, id: &JsValue, velocity: &JsValue, spin: &JsValue) -> Result<(), Error> {
        let id = body_id(id)?;
        let spin = read_optional(spin, "angularVelocity")?.unwrap_or(self.world.body(id)?.angular_velocity);
        self.world.set_body_velocity(id, read::<DVec2>(velocity, "velocity")?, spin)
    }

    /// See [`crate::World::set_body_pose`]. Without an angle, the body keeps its own.
    pub fn set_body_pose(&mut self, id: &JsValue, position: &JsValue, angle: &JsValue) -> Result<(), Error> {
        let id = body_id(id)?;
        let angle = read_optional(angle, "angle")?.unwrap_or(self.world.body(id)?.angle);
        self.world.set_body_pose(id, read::<DVec2>(position, "position")?, angle)
    }

    /// See [`crate::World::move_body`]. Without an angle, the body keeps its own.
    pub fn move_body(&mut self, id: &JsValue, position: &JsValue, angle: &JsValue) -> Result<(), Error> {
        let id = body_id(id)?;
        let angle = read_optional(angle, "angle")?.unwrap_or(self.world.body(id)?.angle);
        self.world.move_body(id, read::<DVec2>(position, "position")?, angle)
    }

    /// See [`crate::World::liquid_load`].
    pub fn liquid_load(&self, id: &JsValue) -> Result<JsValue, Error> {
        self.world.liquid_load(body_id(id)?).map(export_load)
    }

    /// See [`crate::World::body_outlines`].
    pub fn body_outlines(&self, id: &JsValue) -> Result<JsValue, Error> {
        self.world.body_outlines(body_id(id)?).map(loops)
    }

    /// For the page: a body's definition as it now is, and its outline as `{ points, radius }`. For a compound or soft body,
    /// that is its longest loop.
    pub fn describe_body(&self, id: &JsValue) -> Result<JsValue, Error> {
        let body = self.world.bodies.get(body_id(id)?)?;
        let outline = match &body.hull.parts[..] {
            [form] => form.clone().moved(|point| body.pose.to_world(point)).core(),
            _ => Convex { core: body.outlines().into_iter().max_by_key(Vec::len).unwrap_or_default(), radius: 0.0 },
        };
        let points = list(outline.core.iter().map(|&point| pair(point)));
        Ok(object([
            ("definition", self.export(&body.to_definition())),
            ("points", points),
            ("radius", outline.radius.into()),
        ]))
    }

    /// See [`crate::World::set_body_pin`].
    pub fn set_body_pin(&mut self, id: &JsValue, pin: &JsValue) -> Result<(), Error> {
        self.world.set_body_pin(body_id(id)?, if pin.is_null() { None } else { Some(read(pin, "pin")?) })
    }

    /// See [`crate::World::apply_force`].
    pub fn apply_force(&mut self, id: &JsValue, force: &JsValue, point: &JsValue) -> Result<(), Error> {
        self.world.apply_force(body_id(id)?, read::<DVec2>(force, "force")?, read_optional(point, "point")?)
    }

    /// See [`crate::World::apply_impulse`].
    pub fn apply_impulse(&mut self, id: &JsValue, impulse: &JsValue, point: &JsValue) -> Result<(), Error> {
        self.world.apply_impulse(body_id(id)?, read::<DVec2>(impulse, "impulse")?, read_optional(point, "point")?)
    }
}
