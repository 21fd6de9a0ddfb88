//! The terrain as a signed distance field, and the exact distances that it is sampled from.

mod csg;
mod edge;
mod sdf;
mod snapshot;
mod sweep;
mod terrain;

pub(crate) use csg::TooIntricate;
pub(crate) use sdf::Field;
pub(crate) use snapshot::read_operations;
pub(crate) use terrain::Terrain;
