//! Particles in the stored format: lists of four-byte, little-endian values in Base64.

use base64::{DecodeError, Engine, engine::general_purpose::STANDARD};
use bytemuck::Pod;
use glam::Vec2;

use super::{Json, Node, Read, Write, write::object};
use crate::{Error, Swarm};

fn decode<T: Pod>(parent: Node, key: &str) -> Result<Option<Vec<T>>, Error> {
    let Some(node) = parent.child(key)? else { return Ok(None) };
    let Json::Text(text) = node.value else { return Err(node.must_be("a string of Base64")) };
    let bytes = STANDARD.decode(text).map_err(|error| match error {
        DecodeError::InvalidByte(at, _) => {
            Error::invalid(node.path, format_args!("must be Base64, but character {} is not", at + 1))
        }
        _ => Error::invalid(node.path, "must be Base64, but it is cut short"),
    })?;
    if !bytes.len().is_multiple_of(size_of::<T>()) {
        return Err(Error::invalid(
            node.path,
            format_args!("must have {} bytes for each particle, got {} in all", size_of::<T>(), bytes.len()),
        ));
    }
    Ok(Some(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()))
}

fn encode<T: Pod>(values: impl Iterator<Item = T>) -> Option<String> {
    let values: Vec<T> = values.collect();
    (!values.is_empty()).then(|| STANDARD.encode(bytemuck::cast_slice(&values)))
}

fn vectors(pairs: Vec<[[u8; 4]; 2]>) -> Vec<Vec2> {
    pairs.into_iter().map(|pair| pair.map(f32::from_le_bytes).into()).collect()
}

impl Read for Swarm {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["material", "positions", "velocities", "ids", "dyes"])?;
        Ok(Self {
            material: node.optional("material")?.unwrap_or_default(),
            positions: vectors(decode(node, "positions")?.ok_or_else(|| node.missing("positions"))?),
            velocities: vectors(decode(node, "velocities")?.unwrap_or_default()),
            ids: decode(node, "ids")?.unwrap_or_default().into_iter().map(u32::from_le_bytes).collect(),
            dyes: decode(node, "dyes")?.unwrap_or_default(),
        })
    }
}

impl Write for Swarm {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        let pairs = |vectors: &[Vec2]| encode(vectors.iter().map(|vector| vector.to_array().map(f32::to_le_bytes)));
        object(
            materials,
            &[
                ("material", &self.material),
                ("positions", &pairs(&self.positions).unwrap_or_default()),
                ("velocities", &pairs(&self.velocities)),
                ("ids", &encode(self.ids.iter().map(|id| id.to_le_bytes()))),
                ("dyes", &encode(self.dyes.iter().copied())),
            ],
        )
    }
}
