//! Particles in the stored format: lists of four-byte, little-endian values in Base64.

use base64::{DecodeError, Engine, engine::general_purpose::STANDARD};
use bytemuck::Pod;
use glam::{DVec2, Vec2};

use super::{Json, Material, Node, Path, Read, Write, magnitude, number_in, write::object};
use crate::{Error, limits};

/// Particles of one material, each where it is. Every list but `positions` may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Swarm {
    /// What they are made of.
    pub material: Material,
    /// Metres, inside the world. One that is in a solid is moved out of it.
    pub positions: Vec<Vec2>,
    /// Metres per second. Without them, the particles are at rest.
    pub velocities: Vec<Vec2>,
    /// No two in a scene may be the same. Without them, the particles get new ones.
    pub ids: Vec<u32>,
    /// The red, green and blue of each one's dye, and how much of it there is.
    pub dyes: Vec<[u8; 4]>,
}

impl Swarm {
    /// `size` is the world's.
    pub(super) fn check(&self, size: DVec2, path: Path) -> Result<(), Error> {
        let count = self.positions.len();
        for (key, length) in [("velocities", self.velocities.len()), ("ids", self.ids.len()), ("dyes", self.dyes.len())]
        {
            if length != 0 && length != count {
                return Err(Error::invalid(
                    path.key(key),
                    format_args!("must have {count} entries like positions, got {length}"),
                ));
            }
        }
        for (index, position) in self.positions.iter().enumerate() {
            (0..2).try_for_each(|axis| {
                number_in(position[axis].into(), 0.0, size[axis], path.key("positions").index(index).index(axis))
            })?;
        }
        let speed = |(index, velocity): (usize, &Vec2)| {
            magnitude(velocity.as_dvec2(), limits::SPEED, "m/s", path.key("velocities").index(index))
        };
        self.velocities.iter().enumerate().try_for_each(speed)
    }
}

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
            positions: vectors(
                decode(node, "positions")?.ok_or_else(|| Error::invalid(node.path.key("positions"), "is required"))?,
            ),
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
