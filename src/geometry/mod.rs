//! Shapes and the queries between them, in `f64`. Nothing here knows of particles or time.

mod bounds;
pub(crate) mod contour;
mod convex;
mod decompose;
mod epa;
mod facets;
mod gjk;
mod manifold;
mod mask;
mod measure;
mod minkowski;
mod obstacles;
pub(crate) mod polygon;
mod pose;
mod query;
mod region;
mod segment;
mod shape;
mod silhouette;
mod simplify;
mod slabs;
pub(crate) mod trace;
mod tree;

#[cfg(test)]
pub(crate) mod arbitrary;

pub(crate) use bounds::{Aabb, BoundingCircle};
pub(crate) use convex::Convex;
pub(crate) use manifold::{ManifoldPoint, manifold};
pub(crate) use mask::{FULL_COVER, PlacedMask};
pub use mask::{Mask, Pixels};
pub(crate) use measure::thickness;
pub(crate) use obstacles::Obstacles;
pub(crate) use pose::{Pose, rotation};
pub(crate) use query::{Hit, Nearest, separation};
pub(crate) use region::Region;
pub(crate) use segment::{along_segment, nearest_on_segment};
pub(crate) use shape::Form;
pub use shape::Shape;
pub(crate) use silhouette::Silhouette;
pub(crate) use simplify::simplified;
pub(crate) use tree::Tree;
