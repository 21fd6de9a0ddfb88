//! The terrain as a signed distance field, and the exact distances that it is sampled from.

mod csg;
mod edge;
mod sdf;
mod sweep;
mod terrain;

pub(crate) use csg::TooIntricate;
pub(crate) use sdf::Field;
pub(crate) use terrain::Terrain;
