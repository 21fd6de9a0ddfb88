//! The one or two points at which two convex pieces touch, or soon may.
//!
//! GJK and EPA give a normal and one pair of points, which is not enough to rest a box on. When the
//! normal is that of a face, the facing side of the other piece is clipped to that face's extent, and
//! its two ends are the contacts.

use glam::DVec2;

use super::{Convex, polygon, query::separation};

/// A normal within this cosine of a face's, about 2°, counts as that face's, so that a resting box keeps both points.
const ALIGNED_COSINE: f64 = 0.9995;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ManifoldPoint {
    /// Midway between the two outlines.
    pub point: DVec2,
    /// From the first piece toward the second.
    pub normal: DVec2,
    /// Negative when they overlap.
    pub separation: f64,
}

/// Nothing if the pieces are more than `margin` apart. Two points always come in the same order along
/// the surface, so that each can be recognised in the next step.
pub(crate) fn manifold(a: &Convex, b: &Convex, margin: f64, tolerance: f64) -> [Option<ManifoldPoint>; 2] {
    let gap = separation(a, b, tolerance, &mut |_| {});
    if gap.distance > margin {
        return [None; 2];
    }
    let single = ManifoldPoint {
        point: gap.on_a + gap.normal * gap.distance / 2.0,
        normal: gap.normal,
        separation: gap.distance,
    };
    let faces = Face::toward(a, gap.normal).zip(Face::toward(b, -gap.normal));
    let pair = faces.and_then(|(on_a, on_b)| {
        if on_a.alignment >= on_b.alignment {
            on_a.clip(&on_b)
        } else {
            on_b.clip(&on_a).map(|[p, q]| [q, p].map(|touch| ManifoldPoint { normal: -touch.normal, ..touch }))
        }
    });
    pair.map_or([Some(single), None], |pair| pair.map(|touch| (touch.separation <= margin).then_some(touch)))
}

/// A side of a core, running anticlockwise.
struct Face {
    from: DVec2,
    to: DVec2,
    normal: DVec2,
    radius: f64,
    alignment: f64,
}

impl Face {
    /// The side that faces `direction` best. A circle has none.
    fn toward(piece: &Convex, direction: DVec2) -> Option<Self> {
        let faces = polygon::sides(&piece.core).filter_map(|(from, to)| {
            let normal = (from - to).perp().try_normalize()?;
            Some(Self { from, to, normal, radius: piece.radius, alignment: normal.dot(direction) })
        });
        faces.max_by(|p, q| p.alignment.total_cmp(&q.alignment))
    }

    /// The ends of the part of `other` that lies in front of this face.
    fn clip(&self, other: &Self) -> Option<[ManifoldPoint; 2]> {
        let along = |point: DVec2| (point - self.from).dot(self.normal.perp());
        // The other side runs the opposite way.
        let (start, end) = (along(other.to), along(other.from));
        let (low, high) = (start.max(0.0), end.min(along(self.to)));
        (self.alignment > ALIGNED_COSINE && low < high).then(|| {
            [low, high].map(|place| {
                let on_core = other.to.lerp(other.from, (place - start) / (end - start));
                let gap = (on_core - self.from).dot(self.normal) - self.radius - other.radius;
                ManifoldPoint {
                    point: on_core - self.normal * (other.radius + gap / 2.0),
                    normal: self.normal,
                    separation: gap,
                }
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::geometry::Shape;

    fn touches(a: &Shape, b: &Shape) -> Vec<ManifoldPoint> {
        let [a, b] = [a, b].map(|shape| shape.form().convex_pieces().swap_remove(0));
        manifold(&a, &b, 0.1, 1e-12).into_iter().flatten().collect()
    }

    #[test]
    fn an_overhanging_box_or_capsule_touches_at_both_ends_of_the_overlap() {
        let table = Shape::rect([0.0, 0.0], [2.0, 1.0]);
        let capsule = Shape::Capsule { from: dvec2(1.5, 1.48), to: dvec2(3.0, 1.48), radius: 0.5 };
        for load in [Shape::rect([1.5, 0.98], [3.0, 2.0]), capsule] {
            for (found, normal, xs) in
                [(touches(&table, &load), DVec2::Y, [2.0, 1.5]), (touches(&load, &table), DVec2::NEG_Y, [1.5, 2.0])]
            {
                assert_eq!(found.len(), 2);
                for (touch, x) in found.into_iter().zip(xs) {
                    assert!(touch.point.abs_diff_eq(dvec2(x, 0.99), 1e-12) && (touch.separation + 0.02).abs() < 1e-12);
                    assert_eq!(touch.normal, normal);
                }
            }
        }
    }

    #[test]
    fn a_ball_or_a_corner_touches_once_and_a_far_shape_never() {
        let table = Shape::rect([0.0, 0.0], [2.0, 1.0]);
        assert_eq!(touches(&table, &Shape::circle([1.0, 1.5], 0.5)).len(), 1);
        assert_eq!(touches(&table, &Shape::polygon([[1.0, 1.0], [2.0, 2.0], [0.0, 2.0]])).len(), 1);
        assert_eq!(touches(&table, &Shape::circle([1.0, 1.7], 0.5)).len(), 0);
    }
}
