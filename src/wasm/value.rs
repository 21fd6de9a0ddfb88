//! JavaScript values, in and out. One is read as JSON would see it, but without losing `NaN` or hanging
//! on a cycle.

use std::{borrow::Cow, cell::Cell};

use glam::{DVec2, Vec2};
use js_sys::{Array, ArrayBuffer, Float32Array, JsString, Object, Reflect, Symbol};
use wasm_bindgen::{JsCast, JsValue, prelude::wasm_bindgen};

use crate::{
    Error, ErrorKind, Scene, limits,
    scene::{Json, Node, Path, Read},
};

const BYTES: &str = "bytes; decode them to text first, as with new TextDecoder().decode(bytes)";

thread_local! {
    /// What a getter or a proxy threw, on its way to being the `cause` of the error that it led to.
    static THROWN: Cell<Option<JsValue>> = const { Cell::new(None) };
}

#[wasm_bindgen]
extern "C" {
    /// The keys that JSON sees, and not those that a library hides on an object, such as Vue 2's `__ob__`.
    #[wasm_bindgen(catch, js_namespace = Object, js_name = keys)]
    fn enumerable_keys(object: &JsValue) -> Result<Array, JsValue>;
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Syntax => "syntax",
            ErrorKind::NewerVersion => "newer-version",
            ErrorKind::Invalid => "invalid",
            ErrorKind::Limit => "limit",
            ErrorKind::StaleId => "stale-id",
            ErrorKind::OutOfMemory => "out-of-memory",
            ErrorKind::Unsupported => "unsupported",
            ErrorKind::DeviceLost => "device-lost",
        };
        let details = object([("kind", kind.into()), ("path", error.path().into())]);
        let error = js_sys::Error::new(&error.to_string());
        if let Some(cause) = THROWN.take() {
            error.set_cause(&cause);
        }
        Object::assign(&Object::from(error), details.unchecked_ref()).into()
    }
}

/// Reads a scene that is an object or JSON text.
pub(super) fn read_scene(value: &JsValue) -> Result<Scene, Error> {
    // Anywhere else, a typed array is a list of numbers.
    if ArrayBuffer::is_view(value) {
        return Err(Error::invalid("scene", format_args!("must be an object, got {BYTES}")));
    }
    let Some(text) = value.dyn_ref::<JsString>() else { return read(value, "scene") };
    // Before the text is copied in.
    Json::check_length(text.length() as usize)?;
    Scene::read(Node::root(&Json::parse(&String::from(text))?, "scene"))
}

/// Reads the argument that errors will call `name`.
pub(super) fn read<T: Read>(value: &JsValue, name: &str) -> Result<T, Error> {
    read_with(value, name, &[])
}

/// The same, for one that may name any of `materials`.
pub(super) fn read_with<T: Read>(value: &JsValue, name: &str, materials: &[&str]) -> Result<T, Error> {
    read_at(value, name, Path::Root(name), materials)
}

/// The same, with `name` at the start of the path to each key, for a call with two arguments of a kind.
pub(super) fn read_named<T: Read>(value: &JsValue, name: &str) -> Result<T, Error> {
    read_at(value, name, Path::Root("").key(name), &[])
}

pub(super) fn read_optional<T: Read>(value: &JsValue, name: &str) -> Result<Option<T>, Error> {
    if value.is_undefined() { Ok(None) } else { read(value, name).map(Some) }
}

pub(super) fn read_at<T: Read>(value: &JsValue, name: &str, path: Path, materials: &[&str]) -> Result<T, Error> {
    T::read(Node { value: &import(value, name, path)?, path, materials })
}

fn import(value: &JsValue, name: &str, path: Path) -> Result<Json, Error> {
    Walk { name, values: 0, text: 0 }.convert(value, path, 0)
}

/// Reads the id of a `noun`, such as a body.
pub(super) fn read_id(value: &JsValue, noun: &str) -> Result<u64, Error> {
    match import(value, "id", Path::Root("id"))? {
        Json::Number(number) if number == (number as u64) as f64 => Ok(number as u64),
        other => Err(Error::stale(noun, other)),
    }
}

pub(super) fn export(json: &Json) -> JsValue {
    match json {
        Json::Bool(value) => (*value).into(),
        Json::Number(number) => (*number).into(),
        Json::Text(text) => text.into(),
        Json::List(items) => list(items.iter().map(export)),
        Json::Object(entries) => object(entries.iter().map(|(key, value)| (key.as_str(), export(value)))),
        Json::Other(_) => JsValue::NULL,
    }
}

pub(super) fn pair(vector: DVec2) -> JsValue {
    Array::of2(&vector.x.into(), &vector.y.into()).into()
}

pub(super) fn list(items: impl IntoIterator<Item = JsValue>) -> JsValue {
    items.into_iter().collect::<Array>().into()
}

/// A `Float32Array` of x0, y0, x1, y1… for each.
pub(super) fn loops(loops: Vec<Vec<Vec2>>) -> JsValue {
    list(loops.iter().map(|points| Float32Array::from(bytemuck::cast_slice::<_, f32>(points)).into()))
}

pub(super) fn object<'a>(entries: impl IntoIterator<Item = (&'a str, JsValue)>) -> JsValue {
    let entries = list(entries.into_iter().map(|(key, value)| Array::of2(&key.into(), &value).into()));
    Object::from_entries(&entries).map_or(JsValue::UNDEFINED, JsValue::from)
}

struct Walk<'a> {
    name: &'a str,
    values: usize,
    /// The length of all strings and keys so far.
    text: usize,
}

impl Walk<'_> {
    fn convert(&mut self, value: &JsValue, path: Path, depth: usize) -> Result<Json, Error> {
        self.values += 1;
        Json::check_growth(self.values, depth).map_err(|problem| Error::limit(self.name, problem))?;
        // A getter or a proxy can throw.
        let unreadable = |thrown| {
            THROWN.set(Some(thrown));
            Error::invalid(path, "threw an exception when it was read")
        };
        let get = |key: &JsValue| Reflect::get(value, key).map_err(unreadable);

        Ok(if let Some(number) = value.as_f64() {
            // JSON drops the sign of −0, so a call that was sent to a peer would hash differently from the sender's.
            Json::Number(number + 0.0)
        } else if let Some(value) = value.as_bool() {
            Json::Bool(value)
        } else if let Some(text) = value.dyn_ref() {
            Json::Text(self.copy(text)?)
        } else if !value.is_object() {
            Json::Other(describe(value).into())
        } else if Reflect::get_prototype_of(value).map_err(unreadable).map(|_| is_list(value))? {
            let length = get(&"length".into())?.as_f64().unwrap_or(0.0) as u32;
            let items = (0..length).map(|i| self.convert(&get(&i.into())?, path.index(i as usize), depth + 1));
            Json::List(items.collect::<Result<_, _>>()?)
        } else {
            let mut entries = Vec::new();
            for key in enumerable_keys(value).map_err(unreadable)? {
                let Some(name) = key.dyn_ref() else { continue };
                let (name, item) = (self.copy(name)?, get(&key)?);
                if !item.is_undefined() {
                    let item = self.convert(&item, path.key(&name), depth + 1)?;
                    entries.push((name, item));
                }
            }
            // A Promise, a URL or the like has no keys of its own, and would pass for an empty object.
            let class = if entries.is_empty() { get(&Symbol::to_string_tag())?.as_string() } else { None };
            class.map_or(Json::Object(entries), |class| Json::Other(describe_class(&class)))
        })
    }

    fn copy(&mut self, text: &JsString) -> Result<String, Error> {
        self.text += text.length() as usize;
        if self.text > limits::SCENE_BYTES {
            return Err(Error::limit(
                self.name,
                format_args!("must hold at most {} bytes of text", limits::SCENE_BYTES),
            ));
        }
        Ok(text.into())
    }
}

fn is_list(value: &JsValue) -> bool {
    Array::is_array(value) || ArrayBuffer::is_view(value)
}

fn describe(value: &JsValue) -> &'static str {
    match value {
        _ if value.is_null() => "null",
        _ if value.is_undefined() => "undefined",
        _ if value.is_function() => "a function",
        _ if value.is_bigint() => "a bigint",
        _ => "a symbol",
    }
}

fn describe_class(class: &str) -> Cow<'static, str> {
    match class {
        "Promise" => "a Promise; await it first".into(),
        "URL" => "a URL; fetch or read it first, and pass its text".into(),
        "Response" | "Blob" | "File" => format!("a {class}; await its text() first").into(),
        "ArrayBuffer" | "SharedArrayBuffer" => BYTES.into(),
        _ => format!("an instance of {class}").into(),
    }
}
