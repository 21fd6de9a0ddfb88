//! Cheap outer bounds: boxes for trees and grids, circles for culling.

use glam::DVec2;

use super::nearest_on_segment;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: DVec2,
    pub max: DVec2,
}

impl Aabb {
    /// Overlaps nothing, and changes nothing in a union.
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub const EVERYWHERE: Self = Self { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };

    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn center(self) -> DVec2 {
        (self.min + self.max) / 2.0
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Zero inside the box.
    pub fn distance_squared(self, point: DVec2) -> f64 {
        (self.min - point).max(point - self.max).max(DVec2::ZERO).length_squared()
    }
}

/// A circle that holds a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoundingCircle {
    pub center: DVec2,
    pub radius: f64,
}

impl BoundingCircle {
    /// Holds everything within `margin` of `points`. It is centred on their bounding box or on their
    /// mean, whichever is tighter.
    pub fn around(points: &[DVec2], margin: f64) -> Self {
        let centred_on = |center: DVec2| Self {
            center,
            radius: points.iter().map(|point| point.distance(center)).fold(0.0, f64::max) + margin,
        };
        let on_box = centred_on(Aabb::around(points.iter().copied()).center());
        let on_mean = centred_on(points.iter().sum::<DVec2>() / points.len() as f64);
        if on_mean.radius < on_box.radius { on_mean } else { on_box }
    }

    pub fn bounds(self) -> Aabb {
        Aabb::around([self.center]).grown(self.radius)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.center.distance_squared(other.center) < (self.radius + other.radius) * (self.radius + other.radius)
    }

    /// Whether the path `from`–`to` comes within `margin` of the circle.
    pub fn is_near_path(self, from: DVec2, to: DVec2, margin: f64) -> bool {
        let reach = self.radius + margin;
        nearest_on_segment(from, to, self.center).distance_squared(self.center) <= reach * reach
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn a_bounding_circle_takes_the_tighter_centre() {
        let height = 3f64.sqrt() / 2.0;
        let equilateral = [dvec2(1.0, 0.0), dvec2(-0.5, height), dvec2(-0.5, -height)];
        assert!((BoundingCircle::around(&equilateral, 0.0).radius - 1.0).abs() < 1e-12);

        let lopsided = [dvec2(-1.0, 0.0), dvec2(0.9, 0.1), dvec2(0.9, -0.1), dvec2(1.0, 0.0)];
        assert!((BoundingCircle::around(&lopsided, 0.5).radius - 1.5).abs() < 1e-12);
    }

    #[test]
    fn a_path_that_jumps_over_a_circle_is_near_it() {
        let circle = BoundingCircle { center: DVec2::ZERO, radius: 1.0 };
        assert!(circle.is_near_path(dvec2(-9.0, 1.05), dvec2(9.0, 1.05), 0.1));
        assert!(!circle.is_near_path(dvec2(-9.0, 1.15), dvec2(9.0, 1.15), 0.1));
    }
}
