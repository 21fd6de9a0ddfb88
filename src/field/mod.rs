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
mod union;

pub(crate) use budget::TooIntricate;
pub(crate) use sdf::Field;
pub(crate) use snapshot::read_operations;
pub(crate) use terrain::Terrain;
pub(crate) use union::{outline_of_form, outline_of_union};
