//! Support functions: all that GJK and EPA know of a shape.

use glam::DVec2;

use super::Aabb;

/// A convex set: a polygonal core, grown by a radius.
///
/// The queries run on the cores and add the radii afterwards, which makes round shapes exact and
/// lets every search end after finitely many corners.
pub(crate) trait Support {
    /// The corner of the core that lies farthest along `direction`.
    fn support(&self, direction: DVec2) -> DVec2;

    fn radius(&self) -> f64;
}

/// A particle.
impl Support for DVec2 {
    fn support(&self, _direction: DVec2) -> DVec2 {
        *self
    }

    fn radius(&self) -> f64 {
        0.0
    }
}

/// A circle or capsule (the core is a segment), or a box or convex polygon (the radius is 0).
#[derive(Clone, Debug, Default)]
pub(crate) struct Convex {
    /// Never empty, once it is in use.
    pub core: Vec<DVec2>,
    pub radius: f64,
}

impl Convex {
    /// Whether `from` and `to` are both more than `margin` in front of one of its sides, so that the path between
    /// them cannot come nearer. It is much quicker than GJK, and misses only what passes a corner.
    pub fn is_passed_by(&self, from: DVec2, to: DVec2, margin: f64) -> bool {
        let (reach, mut start) = (self.radius + margin, self.core[self.core.len() - 1]);
        // Twice the area, whose sign tells which way round the corners go.
        let area: f64 = self.core.windows(2).map(|pair| (pair[0] - start).perp_dot(pair[1] - start)).sum();
        self.core.iter().any(|&end| {
            let side = (end - std::mem::replace(&mut start, end)) * 1f64.copysign(area);
            let is_before = |height: f64| height > 0.0 && height * height > reach * reach * side.length_squared();
            is_before((from - end).perp_dot(side)) && is_before((to - end).perp_dot(side))
        })
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.core.iter().copied()).grown(self.radius)
    }
}

impl Support for Convex {
    fn support(&self, direction: DVec2) -> DVec2 {
        let mut best = (self.core[0], self.core[0].dot(direction));
        for &corner in &self.core[1..] {
            let reach = corner.dot(direction);
            if reach > best.1 {
                best = (corner, reach);
            }
        }
        best.0
    }

    fn radius(&self) -> f64 {
        self.radius
    }
}
