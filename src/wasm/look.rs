//! The calls that concern how a world is drawn.

use wasm_bindgen::prelude::*;

use super::{
    engine::Engine,
    value::{read, read_id},
};
use crate::{BodyId, Error};

#[wasm_bindgen]
impl Engine {
    /// See [`crate::World::look`]. What has its default is left out.
    pub fn look(&self) -> JsValue {
        self.export(&self.world.look())
    }

    /// Replaces it whole.
    pub fn set_look(&mut self, look: &JsValue) -> Result<(), Error> {
        read(look, "look").map(|look| self.world.set_look(look))
    }

    /// `null` takes its colour away.
    pub fn set_body_color(&mut self, id: &JsValue, color: &JsValue) -> Result<(), Error> {
        let id = BodyId(read_id(id, "body")?);
        self.world.set_body_color(id, if color.is_null() { None } else { Some(read(color, "color")?) })
    }
}
