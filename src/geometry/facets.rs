//! The nearest side of a convex polygon that has many. Each step of GJK would look at all its corners, and EPA would
//! take a step for most of them.

use glam::DVec2;

use super::{Aabb, Convex, Nearest, Tree, nearest_on_segment, polygon};

/// With no more corners than this, GJK is the quicker.
const FEW_CORNERS: usize = 32;

pub(super) struct Facets {
    /// Anticlockwise. None has a length of zero.
    sides: Vec<(DVec2, DVec2)>,
    tree: Tree,
}

impl Facets {
    /// Unless the piece has too few corners to need it.
    pub fn of(piece: &Convex) -> Option<Self> {
        if piece.core.len() <= FEW_CORNERS || piece.radius > 0.0 {
            return None;
        }
        let mut sides: Vec<_> = polygon::sides(&piece.core).filter(|(from, to)| from != to).collect();
        if polygon::signed_area(&piece.core) < 0.0 {
            sides = sides.into_iter().rev().map(|(from, to)| (to, from)).collect();
        }
        let tree = Tree::new(sides.iter().map(|&(from, to)| Aabb::around([from, to])));
        (sides.len() >= 3).then_some(Self { sides, tree })
    }

    /// Whether `from` and `to` are both more than `margin` in front of one line that touches it.
    pub fn is_passed_by(&self, from: DVec2, to: DVec2, margin: f64) -> bool {
        let Nearest { distance, normal } = self.nearest(to);
        distance + (from - to).dot(normal).min(0.0) > margin
    }

    pub fn nearest(&self, point: DVec2) -> Nearest {
        let foot = |side: usize| nearest_on_segment(self.sides[side].0, self.sides[side].1, point);
        let outward = |side: usize| (self.sides[side].0 - self.sides[side].1).perp();
        let (distance, side) = self.tree.nearest(point, f64::INFINITY, |side| foot(side).distance(point));
        let (side, count) = (side.unwrap_or(0), self.sides.len());
        let is_behind = |side: usize| (point - self.sides[side].0).dot(outward(side)) <= 0.0;
        let (is_inside, (from, to)) =
            ([count - 1, 0, 1].into_iter().all(|step| is_behind((side + step) % count)), self.sides[side]);
        let is_at_corner = (point - from).dot(to - from) < 0.0 || (point - to).dot(to - from) > 0.0;
        let normal = if is_at_corner && !is_inside { point - foot(side) } else { outward(side) };
        Nearest { distance: if is_inside { -distance } else { distance }, normal: normal.normalize_or(DVec2::Y) }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use glam::dvec2;
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::{
        arbitrary::{point, seeded},
        query::nearest_to_point,
        rotation,
    };

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn it_agrees_with_gjk_and_epa(count in 33..200, span in -1.0..1.0f64, flat in 0.01..1.0, probe in point()) {
            let corner = |index: i32| rotation(span * TAU * f64::from(index) / f64::from(count)) * dvec2(1.5, flat) + 2.0;
            let piece = Convex { core: (0..count).map(corner).collect(), radius: 0.0 };
            let (found, expected) = (Facets::of(&piece).unwrap().nearest(probe), nearest_to_point(&piece, probe, 1e-12));
            prop_assert!((found.distance - expected.distance).abs() < 1e-9, "{found:?} {expected:?}");
            prop_assert!(found.normal.abs_diff_eq(expected.normal, 1e-4), "{found:?} {expected:?}");
        }
    }
}
