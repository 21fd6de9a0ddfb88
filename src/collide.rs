//! How two convex shapes lie, with no world around them.

use glam::DVec2;

use crate::{
    Error, Shape,
    geometry::{Convex, polygon, separation, trace::Watcher},
    scene::{Path, outline_only},
};

/// Shapes this close, as a share of their coordinates, are touching: it is the rounding of those.
const ROUNDING: f64 = 1e-13;

/// The answer of [`collide`]. `point_b − point_a = distance × normal`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// Shapes that only touch are not overlapping.
    pub overlapping: bool,
    /// The gap between them, or minus the depth of their overlap.
    pub distance: f64,
    /// A unit vector from A toward B.
    pub normal: DVec2,
    /// On the outline of A.
    pub point_a: DVec2,
    /// On the outline of B.
    pub point_b: DVec2,
}

/// The distance between two convex shapes by GJK, or the depth of their overlap by EPA.
///
/// ```
/// use meniscus::{Shape, collide};
///
/// let found = collide(&Shape::rect([0.0, 0.0], [2.0, 2.0]), &Shape::circle([2.5, 1.0], 1.0))?;
/// assert_eq!((found.overlapping, found.distance, found.normal.x), (true, -0.5, 1.0));
/// # Ok::<(), meniscus::Error>(())
/// ```
///
/// # Errors
/// A shape is not valid, or is a concave polygon.
pub fn collide(a: &Shape, b: &Shape) -> Result<Collision, Error> {
    collide_watched(a, b, &mut |_| {})
}

/// The same, telling `watch` of each step.
pub(crate) fn collide_watched(a: &Shape, b: &Shape, watch: &mut impl Watcher) -> Result<Collision, Error> {
    let (a, b) = (convex(a, "a")?, convex(b, "b")?);
    let bounds = a.bounds().union(b.bounds());
    let tolerance = ROUNDING * bounds.min.abs().max(bounds.max.abs()).max_element();
    // Squares of smaller numbers underflow.
    let gap = separation(&a, &b, tolerance.max(1e-140), watch);
    let distance = if gap.distance.abs() <= 4.0 * tolerance { 0.0 } else { gap.distance };
    // Adding zero turns −0 into 0.
    let normal = gap.normal + 0.0;
    Ok(Collision {
        overlapping: distance < 0.0,
        distance,
        normal,
        point_a: gap.on_a,
        point_b: gap.on_a + normal * distance,
    })
}

fn convex(shape: &Shape, name: &str) -> Result<Convex, Error> {
    // As a key, so that the name leads the path of every error.
    let root = Path::Root("");
    let path = root.key(name);
    outline_only(shape, path)?;
    if let Shape::Polygon { points } = shape
        && let Some(corner) = polygon::inward_corner(points)
    {
        return Err(Error::invalid(
            path.key("points"),
            format_args!("must be convex, but the outline turns inward at point {corner}"),
        ));
    }
    Ok(shape.form().core())
}
