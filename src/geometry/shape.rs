//! The shapes that scenes are made of.

use glam::{DVec2, dvec2};

use super::{Aabb, Convex, Mask, decompose::decompose, nearest_on_segment, polygon, rotation};

/// A region of the plane, in world coordinates (metres).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A disc.
    Circle {
        /// Its middle.
        center: DVec2,
        /// Greater than 0.
        radius: f64,
    },
    /// A rectangle.
    Box {
        /// Its middle.
        center: DVec2,
        /// Full width and height, both greater than 0.
        size: DVec2,
        /// Radians, anticlockwise about the middle.
        angle: f64,
    },
    /// Everything within `radius` of a segment.
    Capsule {
        /// One end of the segment.
        from: DVec2,
        /// The other end.
        to: DVec2,
        /// Greater than 0.
        radius: f64,
    },
    /// The inside of an outline that neither crosses nor touches itself. It may be concave.
    Polygon {
        /// The corners, in either winding.
        points: Vec<DVec2>,
    },
    /// The part of a picture that is more than half covered. It is for terrain, fills, drains and soft bodies.
    Mask(Mask),
}

/// Every shape but a mask is one of these two, which halves the cases in the code that measures them.
#[derive(Clone)]
pub(crate) enum Form {
    Rounded { from: DVec2, to: DVec2, radius: f64 },
    Outline(Vec<DVec2>),
}

impl Shape {
    /// The upright box between two opposite corners.
    pub fn rect(a: impl Into<DVec2>, b: impl Into<DVec2>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self::Box { center: (a + b) / 2.0, size: (b - a).abs(), angle: 0.0 }
    }

    /// A disc.
    pub fn circle(center: impl Into<DVec2>, radius: f64) -> Self {
        Self::Circle { center: center.into(), radius }
    }

    /// A polygon with these corners.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Self {
        Self::Polygon { points: points.into_iter().map(Into::into).collect() }
    }

    /// A mask gives its box.
    pub(crate) fn form(&self) -> Form {
        match *self {
            Self::Circle { center, radius } => Form::Rounded { from: center, to: center, radius },
            Self::Capsule { from, to, radius } => Form::Rounded { from, to, radius },
            Self::Box { center, size, angle } | Self::Mask(Mask { center, size, angle, .. }) => {
                let corners = [dvec2(-0.5, -0.5), dvec2(0.5, -0.5), dvec2(0.5, 0.5), dvec2(-0.5, 0.5)];
                Form::Outline(corners.map(|corner| center + rotation(angle).rotate(corner * size)).into())
            }
            Self::Polygon { ref points } => Form::Outline(points.clone()),
        }
    }

    /// The unit in which the cost of shapes is counted.
    pub(crate) fn point_count(&self) -> usize {
        match self {
            Self::Polygon { points } => points.len(),
            Self::Mask(mask) => {
                let pixels = mask.cover.values.len() + mask.colors.as_ref().map_or(0, |colors| colors.values.len());
                let rows = |values: usize, columns: usize| values / columns.max(1);
                let rows = rows(mask.cover.values.len(), mask.cover.columns)
                    + mask.colors.as_ref().map_or(0, |colors| rows(colors.values.len(), colors.columns));
                4 + pixels / 64 + rows / 2 + if mask.cover.is_whole() { mask.side_count() / 4 } else { 0 }
            }
            _ => 4,
        }
    }

    /// The centre of mass at even density.
    pub(crate) fn centroid(&self) -> DVec2 {
        match self {
            Self::Circle { center, .. } | Self::Box { center, .. } | Self::Mask(Mask { center, .. }) => *center,
            Self::Capsule { from, to, .. } => (*from + *to) / 2.0,
            Self::Polygon { points } => polygon::centroid(points),
        }
    }
}

impl Form {
    /// Its corners, or the ends of its segment, and the radius around them.
    pub fn core(&self) -> Convex {
        match *self {
            Self::Rounded { from, to, radius } => Convex { core: vec![from, to], radius },
            Self::Outline(ref points) => Convex { core: points.clone(), radius: 0.0 },
        }
    }

    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Rounded { from, to, radius } => Aabb::around([*from, *to]).grown(*radius),
            Self::Outline(points) => Aabb::around(points.iter().copied()),
        }
    }

    pub fn contains(&self, point: DVec2) -> bool {
        match self {
            Self::Rounded { from, to, radius } => {
                nearest_on_segment(*from, *to, point).distance_squared(point) <= radius * radius
            }
            Self::Outline(points) => polygon::contains(points, point),
        }
    }

    /// The same form with each of its points moved by `motion`, which must be rigid.
    pub fn moved(self, motion: impl Fn(DVec2) -> DVec2) -> Self {
        match self {
            Self::Rounded { from, to, radius } => Self::Rounded { from: motion(from), to: motion(to), radius },
            Self::Outline(points) => Self::Outline(points.into_iter().map(motion).collect()),
        }
    }

    /// Convex pieces that cover it exactly and do not overlap.
    pub fn convex_pieces(&self) -> Vec<Convex> {
        match self {
            Self::Rounded { .. } => vec![self.core()],
            Self::Outline(points) => decompose(points).into_iter().map(|core| Convex { core, radius: 0.0 }).collect(),
        }
    }

    /// Replaces `ends` with the x at which the level line at `y` enters and leaves, left to right.
    pub fn spans(&self, y: f64, ends: &mut Vec<f64>) {
        ends.clear();
        match *self {
            Self::Outline(ref points) => ends.extend(polygon::crossings(points, y)),
            Self::Rounded { from, to, radius } => {
                let side = (to - from).normalize_or_zero().perp() * radius;
                ends.extend(polygon::crossings(&[from + side, to + side, to - side, from - side], y));
                for center in [from, to].into_iter().filter(|center| (y - center.y).abs() < radius) {
                    let half_chord = (radius * radius - (y - center.y) * (y - center.y)).sqrt();
                    ends.extend([center.x - half_chord, center.x + half_chord]);
                }
            }
        }
        ends.sort_unstable_by(f64::total_cmp);
        if matches!(self, Self::Rounded { .. }) && ends.len() > 2 {
            // Convex, so only the outermost two are on the outline.
            ends.drain(1..ends.len() - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::arbitrary::{seeded, shape};

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn spans_and_bounds_hold_what_the_shape_contains(shape in shape(), x in 0.0..4.0, y in 0.0..4.0) {
            let form = shape.form();
            let mut ends = Vec::new();
            form.spans(y, &mut ends);
            let inside = form.contains(dvec2(x, y));
            prop_assert_eq!(ends.chunks(2).any(|span| span[0] <= x && x < span[1]), inside);
            prop_assert!(!inside || form.bounds().distance_squared(dvec2(x, y)) == 0.0);
        }
    }
}
