//! A scene, or any definition in one, as JSON text.

use super::{Json, Node, Read, Write};
use crate::{
    Error, Scene,
    scene::{Check, Path},
};

impl Scene {
    /// Reads the stored format.
    ///
    /// # Errors
    /// A syntax error gives its line and column. An unknown key, a wrong type or a value out of
    /// range gives its path and what is allowed.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let scene: Self = from_text(text, "scene", &[])?;
        scene.check(Path::Root("scene"))?;
        Ok(scene)
    }

    /// Writes the stored format. [`Scene::from_json`] reads every number back with the same bits.
    pub fn to_json(&self) -> String {
        to_text(self, &[])
    }
}

/// Reads any definition, which errors call `name`, but does not check it. It may name any of the `materials`.
pub(crate) fn from_text<T: Read>(text: &str, name: &str, materials: &[&str]) -> Result<T, Error> {
    T::read(Node { materials, ..Node::root(&Json::parse(text)?, name) })
}

pub(crate) fn to_text(value: &impl Write, materials: &[&str]) -> String {
    value.write(materials).and_then(|json| serde_json::to_string(&json).ok()).unwrap_or_default()
}
