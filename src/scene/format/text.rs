//! A scene as JSON text.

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
        let scene = Self::read(Node::root(&Json::parse(text)?, "scene"))?;
        scene.check(Path::Root("scene"))?;
        Ok(scene)
    }

    /// Writes the stored format. [`Scene::from_json`] reads every number back with the same bits.
    pub fn to_json(&self) -> String {
        self.write(&[]).and_then(|json| serde_json::to_string(&json).ok()).unwrap_or_default()
    }
}
