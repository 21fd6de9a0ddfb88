//! Shapes and the queries between them, in `f64`. Nothing here knows of particles or time.

mod bounds;
mod convex;
mod decompose;
mod epa;
mod gjk;
mod manifold;
mod mask;
mod measure;
mod obstacles;
pub(crate) mod polygon;
mod pose;
mod query;
mod region;
mod shape;
mod silhouette;
pub(crate) mod trace;
mod tree;

#[cfg(test)]
pub(crate) mod arbitrary;

pub(crate) use bounds::{Aabb, BoundingCircle};
pub(crate) use convex::Convex;
pub(crate) use manifold::{Touch, manifold};
pub(crate) use mask::{FULL, Stencil};
pub use mask::{Mask, Pixels};
pub(crate) use obstacles::Obstacles;
pub(crate) use pose::Pose;
pub(crate) use query::{Hit, Nearest, separation};
pub(crate) use region::Region;
pub(crate) use shape::Form;
pub use shape::Shape;
pub(crate) use silhouette::Silhouette;
pub(crate) use tree::Tree;

use glam::DVec2;

/// The unit vector at `angle`, with the same bits on every machine.
pub(crate) fn rotation(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

/// How far along the segment `a`–`b`, from 0 to 1, it comes nearest to `point`.
#[inline(always)]
pub(crate) fn along_segment(a: DVec2, b: DVec2, point: DVec2) -> f64 {
    let length_squared = a.distance_squared(b);
    if length_squared > 0.0 { ((point - a).dot(b - a) / length_squared).clamp(0.0, 1.0) } else { 0.0 }
}

/// The point of the segment `a`–`b` nearest to `point`.
pub(crate) fn nearest_on_segment(a: DVec2, b: DVec2, point: DVec2) -> DVec2 {
    a + (b - a) * along_segment(a, b, point)
}
