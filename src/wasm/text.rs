//! A scene from JSON text.
//!
//! `serde_json` finds the structure and the errors, as it does natively. But here it is built without its exact
//! reading of numbers, which is 6 kB, and may miss a last digit. JavaScript's own parser supplies those.

use js_sys::{JSON, JsString, Reflect};
use wasm_bindgen::JsValue;

use crate::{
    Error, Scene,
    scene::{Json, Node, Read},
};

pub(super) fn read_scene(text: &JsString) -> Result<Scene, Error> {
    // Before the text is copied in.
    Json::check_length(text.length() as usize)?;
    let text = String::from(text);
    let mut json = Json::parse(&text)?;
    if let Ok(exact) = JSON::parse(text.strip_prefix('\u{feff}').unwrap_or(&text)) {
        sharpen(&mut json, &exact);
    }
    Scene::read(Node::root(&json, "scene"))
}

fn sharpen(json: &mut Json, exact: &JsValue) {
    let child = |json: &mut Json, key: JsValue| sharpen(json, &Reflect::get(exact, &key).unwrap_or_default());
    match json {
        Json::Number(number) => *number = exact.as_f64().unwrap_or(*number),
        Json::List(items) => items.iter_mut().zip(0u32..).for_each(|(item, index)| child(item, index.into())),
        Json::Object(entries) => entries.iter_mut().for_each(|(key, value)| child(value, key.as_str().into())),
        Json::Text(_) | Json::Other(_) => {}
    }
}
