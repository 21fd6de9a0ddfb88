//! The stored format. Text or a JavaScript value becomes a [`Json`] tree, which [`Read`] gives its types.
//! [`Write`] goes the other way.
//!
//! `serde_json` parses and prints the text, but the types do not derive serde's traits. A derived reader buffers a
//! tagged shape, and so loses the path to any error in it. It takes `null` for a missing key and a list for an object,
//! and words its errors in Rust's types. And neither direction has a place for the scene's own names of materials.
//! Mending those would take a deserializer and a serializer of our own, which is more code than they would replace.

mod bodies;
mod joints;
mod json;
mod keys;
mod node;
mod particle_list;
mod pixels;
mod reactions;
mod record;
mod shapes;
mod syntax;
mod text;
mod values;
mod write;

pub(crate) use json::Json;
pub(crate) use node::{Node, Read};
pub(crate) use text::{from_text, to_text};
pub(crate) use write::Write;
