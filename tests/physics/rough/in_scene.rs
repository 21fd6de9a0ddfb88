//! Stores the argument of a call as a scene would hold it. The crate reads and writes only whole scenes.

use meniscus::{Body, Drain, Liquid, Operation, Recipe, Scene, School, Shape, Tap};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::{Value, json};

pub trait Part: Clone {
    /// The key of the scene's list that holds it.
    const LIST: &str;

    fn list(scene: &mut Scene) -> &mut Vec<Self>;
}

macro_rules! parts {
    ($($type:ty => $list:ident),+) => {$(
        impl Part for $type {
            const LIST: &str = stringify!($list);

            fn list(scene: &mut Scene) -> &mut Vec<Self> {
                &mut scene.$list
            }
        }
    )+};
}

parts!(Liquid => liquids, Operation => terrain, Body => bodies, Tap => taps, Drain => drains, Recipe => materials);
parts!(School => fish);

pub trait Stored: Sized {
    fn to_value(&self) -> Value;
    fn from_value(value: Value) -> Result<Self, meniscus::Error>;
}

/// The scene that holds a part has the one material of its own that rough play uses.
impl<T: Part> Stored for T {
    fn to_value(&self) -> Value {
        let mut scene = Scene::new([1.0, 1.0]);
        scene.materials.push(Recipe::new("own"));
        *T::list(&mut scene) = vec![self.clone()];
        serde_json::from_str::<Value>(&scene.to_json()).unwrap()[T::LIST][0].take()
    }

    fn from_value(value: Value) -> Result<Self, meniscus::Error> {
        let mut scene = json!({ "size": [1, 1], "materials": [{ "name": "own" }] });
        scene[T::LIST] = json!([value]);
        Ok(T::list(&mut Scene::from_json(&scene.to_string())?).remove(0))
    }
}

impl Stored for Shape {
    fn to_value(&self) -> Value {
        Drain::new(self.clone()).to_value()["shape"].take()
    }

    fn from_value(value: Value) -> Result<Self, meniscus::Error> {
        Ok(Drain::from_value(json!({ "shape": value }))?.shape)
    }
}

pub fn serialize<S: Serializer>(part: &impl Stored, out: S) -> Result<S::Ok, S::Error> {
    part.to_value().serialize(out)
}

pub fn deserialize<'de, T: Stored, D: Deserializer<'de>>(source: D) -> Result<T, D::Error> {
    T::from_value(Value::deserialize(source)?).map_err(D::Error::custom)
}
