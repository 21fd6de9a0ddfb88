//! The depth of overlap of two convex cores: the expanding polytope algorithm (van den Bergen, 2001).
//!
//! The depth is the distance from the origin to the outline of B − A. A polygon inside B − A grows
//! from GJK's last simplex: its side nearest the origin is pushed out to the support point behind it,
//! until a side cannot move, being part of the outline. Each round adds a new corner of B − A, so
//! it ends.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::{
    convex::Support,
    gjk::Gap,
    minkowski::Vertex,
    polygon,
    trace::{Step, Watcher},
};

/// The growing polygon. It is on the stack up to this many corners. Only a deep overlap of pieces that have more than
/// that between them can need the heap.
type Polytope = SmallVec<[Vertex; 32]>;

pub(super) fn epa(
    a: &impl Support,
    b: &impl Support,
    simplex: [Vertex; 3],
    tolerance: f64,
    watch: &mut impl Watcher,
) -> Gap {
    let mut hull = seed(a, b, simplex, tolerance);
    if let [only] = hull[..] {
        // Two points in one place: every direction is as good.
        return Gap { distance: 0.0, normal: DVec2::Y, on_a: only.on_a };
    }
    loop {
        let (side, outward, depth) = nearest_side(&hull);
        let beyond = Vertex::support(a, b, outward);
        watch(Step::Probe { hull: &hull, side, direction: outward, found: beyond });
        let known = hull.iter().any(|vertex| vertex.point == beyond.point);
        if known || beyond.point.dot(outward) - depth <= tolerance {
            watch(Step::Exit { hull: &hull, nearest: outward * depth });
            return Gap { distance: -depth, normal: -outward, on_a: witness(&hull, outward * depth) };
        }
        hull.insert(side + 1, beyond);
        watch(Step::Grow { hull: &hull });
    }
}

/// An anticlockwise polygon to grow from. When the origin lies on a side or a corner of the simplex,
/// that is a segment: a polygon with two sides back to back, each of which has a proper normal.
fn seed(a: &impl Support, b: &impl Support, [p, q, r]: [Vertex; 3], tolerance: f64) -> Polytope {
    if r.point != q.point {
        return if polygon::signed_area(&[p.point, q.point, r.point]) > 0.0 {
            smallvec![p, q, r]
        } else {
            smallvec![p, r, q]
        };
    }
    let axes = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].into_iter().map(|axis| Vertex::support(a, b, axis));
    let other = std::iter::once(q).chain(axes).find(|vertex| vertex.point.distance(p.point) > tolerance);
    std::iter::once(p).chain(other).collect()
}

/// The index of the side whose line is nearest the origin, its outward normal and that distance.
fn nearest_side(hull: &[Vertex]) -> (usize, DVec2, f64) {
    let mut nearest = (0, DVec2::Y, f64::INFINITY);
    for (side, start) in hull.iter().enumerate() {
        let outward = (start.point - hull[(side + 1) % hull.len()].point).perp().normalize();
        let depth = outward.dot(start.point);
        if depth < nearest.2 {
            nearest = (side, outward, depth);
        }
    }
    nearest
}

/// The point of A behind `exit`, a point on the outline of B − A. Parallel faces put several sides on
/// one line, so the side that was found need not be the one that holds `exit`.
fn witness(hull: &[Vertex], exit: DVec2) -> DVec2 {
    let candidates = (0..hull.len()).map(|side| hull[side].nearest(hull[(side + 1) % hull.len()], exit));
    let miss = |vertex: &Vertex| vertex.point.distance_squared(exit);
    candidates.min_by(|p, q| miss(p).total_cmp(&miss(q))).unwrap_or(hull[0]).on_a
}
