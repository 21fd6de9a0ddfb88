//! The terrain as a signed distance field, and the exact distances that it is sampled from.

mod arrangement;
mod budget;
mod csg;
mod edge;
mod outline;
mod sdf;
mod snapshot;
mod sweep;
mod terrain;

pub(crate) use budget::TooIntricate;
pub(crate) use sdf::Field;
pub(crate) use snapshot::read_operations;
pub(crate) use terrain::Terrain;
