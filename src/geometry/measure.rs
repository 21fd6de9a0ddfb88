//! The area, inertia and thickness of a form.

use std::f64::consts::PI;

use glam::DVec2;

use super::{Form, polygon};

impl Form {
    /// The area, and its second moment about the origin.
    pub fn moments(&self) -> (f64, f64) {
        match *self {
            Self::Outline(ref points) => {
                // A fan of triangles from the origin.
                let second: f64 =
                    polygon::sides(points).map(|(a, b)| a.perp_dot(b) * (a.dot(a) + a.dot(b) + b.dot(b))).sum();
                (polygon::signed_area(points).abs(), second.abs() / 12.0)
            }
            Self::Rounded { from, to, radius } => {
                let length = from.distance(to);
                let (middle, caps) = (2.0 * radius * length, PI * radius * radius);
                // Each cap is a half disc whose own centre lies 4r/3π beyond the end of the segment.
                let of_caps = radius * radius / 2.0 + length * length / 4.0 + length * 4.0 * radius / (3.0 * PI);
                let about_middle = middle * (length * length + 4.0 * radius * radius) / 12.0 + caps * of_caps;
                (middle + caps, about_middle + (middle + caps) * from.midpoint(to).length_squared())
            }
        }
    }

    /// How thick it is behind the thinnest tenth of its outline: the walls of a cup, but not the tip
    /// of a spike. Costs n².
    pub fn thickness(&self) -> f64 {
        match self {
            Self::Rounded { radius, .. } => 2.0 * radius,
            Self::Outline(points) => {
                thickness(&polygon::sides(points).collect::<Vec<_>>(), polygon::signed_area(points).signum())
            }
        }
    }
}

/// The same, for any closed `sides`. The `winding` is 1 if the solid is on their left, and else −1.
pub(crate) fn thickness(sides: &[(DVec2, DVec2)], winding: f64) -> f64 {
    let through = |side: usize, start: DVec2, inward: DVec2| {
        let others = sides.iter().copied().enumerate().filter(|(other, _)| *other != side);
        let crossings = others.filter_map(|(_, (c, d))| {
            let share = (c - start).perp_dot(inward) / inward.perp_dot(d - c);
            (-1e-9..=1.0 + 1e-9).contains(&share).then(|| (c.lerp(d, share) - start).dot(inward))
        });
        crossings.filter(|&depth| depth > 0.0).fold(f64::INFINITY, f64::min)
    };
    let sides = sides.iter().copied().enumerate();
    let mut depths: Vec<(f64, f64)> = sides
        .map(|(side, (a, b))| {
            (through(side, a.midpoint(b), (b - a).normalize_or_zero().perp() * winding), a.distance(b))
        })
        .collect();
    depths.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = depths.iter().map(|(_, length)| length).sum::<f64>() / 10.0;
    let tenth = depths.into_iter().find(|(_, length)| {
        left -= length;
        left <= 0.0
    });
    tenth.map(|(depth, _)| depth).filter(|depth| depth.is_finite()).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use glam::dvec2;
    use proptest::prelude::*;

    use crate::geometry::{
        Shape,
        arbitrary::{seeded, shape},
    };

    #[test]
    fn a_cup_is_as_thick_as_its_walls() {
        let cup = [[0.0, 0.0], [5.0, 0.0], [5.0, 4.0], [4.8, 4.0], [4.8, 1.0], [0.2, 1.0], [0.2, 4.0], [0.0, 4.0]];
        assert!((Shape::polygon(cup).form().thickness() - 0.2).abs() < 1e-12);
        assert_eq!(Shape::rect([0.0, 0.0], [3.0, 2.0]).form().thickness(), 2.0);
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn moments_match_a_sum_over_points(shape in shape()) {
            let centroid = shape.centroid();
            let form = shape.form().moved(|point| point - centroid);
            let (bounds, (area, second)) = (form.bounds(), form.moments());
            let step = (bounds.max - bounds.min) / 500.0;
            let points = (0..250_000).map(|i| bounds.min + (dvec2(f64::from(i % 500), f64::from(i / 500)) + 0.5) * step);
            let sums = points.filter(|&point| form.contains(point)).fold((0.0, 0.0), |sum, p| (sum.0 + 1.0, sum.1 + p.dot(p)));
            prop_assert!((sums.0 * step.element_product() / area - 1.0).abs() < 0.02);
            prop_assert!((sums.1 * step.element_product() / second - 1.0).abs() < 0.02);
        }
    }
}
