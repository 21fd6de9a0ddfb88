//! Points of the Minkowski difference B − A, which GJK and EPA search.

use glam::DVec2;

use super::{along_segment, convex::Support};

/// A point of B − A, with the point of A that it came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex {
    pub point: DVec2,
    pub on_a: DVec2,
}

impl Vertex {
    /// The vertex of B − A farthest along `direction`.
    pub fn support(a: &impl Support, b: &impl Support, direction: DVec2) -> Self {
        let on_a = a.support(-direction);
        Self { point: b.support(direction) - on_a, on_a }
    }

    /// The point of the segment from here to `other` that is nearest to `target`.
    #[inline(always)]
    pub fn nearest(self, other: Self, target: DVec2) -> Self {
        let t = along_segment(self.point, other.point, target);
        Self { point: self.point.lerp(other.point, t), on_a: self.on_a.lerp(other.on_a, t) }
    }
}
