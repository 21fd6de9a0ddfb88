//! Reactions, whose keys are pairs of materials.

use super::{
    Json, Node, Read, Write,
    record::{Presence, Record, keys, record},
};
use crate::{Error, Material, Reaction};

record! {
    Reaction = Reaction::new([Material::Water; 2], [None; 2], 0.0);
    Required "between" => between,
    Required "become" => products,
    Required "rate" => rate,
}

fn read_pair<T>(node: Node, read: fn(Node) -> Result<T, Error>) -> Result<[T; 2], Error> {
    match node.value {
        Json::List(items) if items.len() == 2 => {
            let side = |index: usize| read(Node { value: &items[index], path: node.path.index(index), ..node });
            Ok([side(0)?, side(1)?])
        }
        _ => Err(node.must_be("a list of two materials")),
    }
}

impl Read for [Material; 2] {
    fn read(node: Node) -> Result<Self, Error> {
        read_pair(node, Material::read)
    }
}

impl Write for [Material; 2] {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        self.map(Some).write(materials)
    }
}

/// Here `null` is nothing at all.
impl Read for [Option<Material>; 2] {
    fn read(node: Node) -> Result<Self, Error> {
        read_pair(node, |side| if *side.value == Json::NULL { Ok(None) } else { Material::read(side).map(Some) })
    }
}

impl Write for [Option<Material>; 2] {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        Some(Json::List(self.iter().map(|side| side.write(materials).unwrap_or(Json::NULL)).collect()))
    }
}
