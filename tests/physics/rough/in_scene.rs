//! Stores the argument of a call as a scene would hold it. The crate reads and writes only whole scenes.

use meniscus::{Body, BodyKind, Drain, Joint, Liquid, Operation, Recipe, Scene, School, Shape, Tap};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::{Value, json};

/// A joint of rough play names its bodies by numbers below this.
pub const JOINTED_BODIES: usize = 12;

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

/// The scene that holds a joint has as many bodies as it could name.
impl Stored for Joint<usize> {
    fn to_value(&self) -> Value {
        let mut scene = Scene::new([1.0, 1.0]);
        scene.joints.push(*self);
        serde_json::from_str::<Value>(&scene.to_json()).unwrap()["joints"][0].take()
    }

    fn from_value(value: Value) -> Result<Self, meniscus::Error> {
        let body = Body::new(BodyKind::Dynamic, Shape::circle([0.0, 0.0], 1.0)).to_value();
        let scene = json!({ "size": [1, 1], "bodies": vec![body; JOINTED_BODIES], "joints": [value] });
        Ok(Scene::from_json(&scene.to_string())?.joints[0])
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
