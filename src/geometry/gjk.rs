//! The distance between two convex cores (Gilbert, Johnson and Keerthi, 1988).
//!
//! The cores A and B are as far apart as the origin is from their Minkowski difference B − A. GJK
//! keeps a segment of that difference, asks for the support point toward the origin, and keeps the
//! nearest side of the triangle they make. It goes on only while the distance strictly falls, and a
//! polygon has finitely many segments, so it needs no cap on iterations.

use glam::DVec2;

use super::{
    convex::Support,
    minkowski::Vertex,
    trace::{Step, Watcher},
};

/// How the cores lie: B must move by `-distance × normal` to just touch A at `on_a`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub distance: f64,
    pub normal: DVec2,
    pub on_a: DVec2,
}

pub(super) enum Outcome {
    Apart(Gap),
    /// The origin lies in this triangle or on its edge. Its corners may coincide.
    Meeting([Vertex; 3]),
}

/// Cores closer than `tolerance` count as meeting.
pub(super) fn gjk(a: &impl Support, b: &impl Support, tolerance: f64, watch: &mut impl Watcher) -> Outcome {
    let first = Vertex::support(a, b, DVec2::X);
    watch(Step::Search { simplex: &[], direction: DVec2::X, found: first });
    let mut side = Side { ends: [first; 2], nearest: first, distance: first.point.length() };
    loop {
        let [p, q] = side.ends;
        if side.distance <= tolerance {
            watch(Step::OnSimplex { simplex: &side.ends });
            return Outcome::Meeting([p, q, q]);
        }
        let normal = side.normal();
        let r = Vertex::support(a, b, -normal);
        watch(Step::Search { simplex: &side.ends, direction: -normal, found: r });

        let advances = side.distance - r.point.dot(normal) > tolerance;
        if advances && surrounds_origin(p.point, q.point, r.point) {
            watch(Step::Enclosed { simplex: &[p, q, r] });
            return Outcome::Meeting([p, q, r]);
        }
        let next = advances.then(|| {
            let (left, right) = (Side::new(p, r), Side::new(q, r));
            if left.distance <= right.distance { left } else { right }
        });
        let Some(next) = next.filter(|next| next.distance < side.distance) else {
            watch(Step::Apart { simplex: &side.ends, nearest: side.nearest.point });
            return Outcome::Apart(Gap { distance: side.distance, normal, on_a: side.nearest.on_a });
        };
        side = next;
        watch(Step::Keep { simplex: &side.ends, nearest: side.nearest.point });
    }
}

/// A segment of B − A and its nearest approach to the origin.
struct Side {
    ends: [Vertex; 2],
    nearest: Vertex,
    distance: f64,
}

impl Side {
    fn new(p: Vertex, q: Vertex) -> Self {
        let nearest = p.nearest(q, DVec2::ZERO);
        Self { ends: [p, q], nearest, distance: nearest.point.length() }
    }

    /// From the origin toward the side. Beside a long side, its perpendicular is far more exact than
    /// the direction of the short vector to it.
    #[inline]
    fn normal(&self) -> DVec2 {
        let (p, q) = (self.ends[0].point, self.ends[1].point);
        if p.dot(q - p) < 0.0 && q.dot(q - p) > 0.0 {
            let across = (q - p).perp().normalize();
            if across.dot(p) < 0.0 { -across } else { across }
        } else {
            self.nearest.point / self.distance
        }
    }
}

fn surrounds_origin(p: DVec2, q: DVec2, r: DVec2) -> bool {
    let turns = [p.perp_dot(q), q.perp_dot(r), r.perp_dot(p)];
    turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0)
}
