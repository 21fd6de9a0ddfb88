//! The questions asked of convex shapes, answered by GJK and EPA.

use glam::DVec2;

use super::{
    convex::Support,
    epa::epa,
    gjk::{Gap, Outcome, gjk},
    trace::Watcher,
};

/// The nearest surface to a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    /// Negative inside the solid.
    pub distance: f64,
    /// A unit vector out of the solid.
    pub normal: DVec2,
}

/// Where a path first meets a surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// The share of the path that was free, from 0 to 1.
    pub share: f64,
    /// A unit vector out of the solid.
    pub normal: DVec2,
}

impl Hit {
    pub fn earlier(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        match (a, b) {
            (Some(first), Some(second)) if second.share < first.share => b,
            _ => a.or(b),
        }
    }
}

/// How two convex shapes lie, radii included: `on_a` is on A's outline, and the normal points toward B.
pub(crate) fn separation(a: &impl Support, b: &impl Support, tolerance: f64, watch: &mut impl Watcher) -> Gap {
    let cores = match gjk(a, b, tolerance, watch) {
        Outcome::Apart(gap) => gap,
        Outcome::Meeting(simplex) => epa(a, b, simplex, tolerance, watch),
    };
    Gap {
        distance: cores.distance - a.radius() - b.radius(),
        normal: cores.normal,
        on_a: cores.on_a + cores.normal * a.radius(),
    }
}

/// The signed distance from `shape` to `point`, to within `tolerance` metres.
pub(super) fn nearest_to_point(shape: &impl Support, point: DVec2, tolerance: f64) -> Nearest {
    let Gap { distance, normal, .. } = separation(shape, &point, tolerance, &mut |_| {});
    Nearest { distance, normal }
}

/// Where the path `from`–`to` first comes within `margin` of the convex shape that has this `nearest`
/// surface to each point. A path that starts closer than
/// that may leave, but not go deeper.
///
/// This is conservative advancement. A convex shape lies wholly behind the line through its nearest
/// point, so the path is free up to that line; go there and ask again. No step crosses the shape,
/// however thin it is.
pub(super) fn cast_point(nearest: impl Fn(DVec2) -> Nearest, from: DVec2, to: DVec2, margin: f64) -> Option<Hit> {
    let path = to - from;
    let mut share = 0.0;
    loop {
        let Nearest { distance, normal } = nearest(from + path * share);
        let approach = -path.dot(normal);
        if approach <= 0.0 {
            return None;
        }
        // Each round aims at `margin`, and anything short of one and a half counts as having arrived.
        let next = share + (distance - margin).max(0.0) / approach;
        if next >= 1.0 {
            return None;
        }
        if distance <= 1.5 * margin || next == share {
            return Some(Hit { share, normal });
        }
        share = next;
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;
    use parry2d_f64::{math, query, shape::SharedShape};
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::{
        Convex, Shape,
        arbitrary::{point, seeded, shape},
        nearest_on_segment, polygon,
    };

    const TOLERANCE: f64 = 1e-10;

    fn piece() -> impl Strategy<Value = Convex> {
        shape().prop_map(|shape| shape.form().convex_pieces().swap_remove(0))
    }

    fn only_piece(shape: Shape) -> Convex {
        shape.form().convex_pieces().swap_remove(0)
    }

    /// The widest gap along any axis that could separate the cores, less the radii.
    fn brute_force(a: &Convex, b: &Convex) -> f64 {
        let faces = polygon::sides(&a.core).chain(polygon::sides(&b.core)).map(|(p, q)| (q - p).perp());
        let corners = a.core.iter().flat_map(|&p| b.core.iter().map(move |&q| q - p));
        let axes = faces.chain(corners).chain([DVec2::Y]).filter_map(DVec2::try_normalize).flat_map(|n| [n, -n]);
        axes.map(|n| (b.support(-n) - a.support(n)).dot(n)).fold(f64::MIN, f64::max) - a.radius - b.radius
    }

    fn off_outline(shape: &Convex, point: DVec2) -> f64 {
        let to_core = polygon::sides(&shape.core).map(|(p, q)| nearest_on_segment(p, q, point).distance(point));
        (to_core.fold(f64::MAX, f64::min) - shape.radius).abs()
    }

    fn in_parry(shape: &Convex) -> Option<SharedShape> {
        let core: Vec<math::Vector> = shape.core.iter().map(|point| point.to_array().into()).collect();
        if shape.radius > 0.0 {
            Some(SharedShape::capsule(core[0], core[1], shape.radius))
        } else {
            SharedShape::convex_hull(&core)
        }
    }

    #[test]
    fn a_point_off_a_corner_gets_the_corner_normal() {
        let nearest = nearest_to_point(&only_piece(Shape::rect([0.0, 0.0], [1.0, 1.0])), dvec2(4.0, 5.0), TOLERANCE);
        assert!((nearest.distance - 5.0).abs() < 1e-12);
        assert!(nearest.normal.abs_diff_eq(dvec2(0.6, 0.8), 1e-12));
    }

    #[test]
    fn a_point_on_the_diagonal_of_a_box_gets_its_true_depth() {
        let nearest = nearest_to_point(&only_piece(Shape::rect([0.0, 0.0], [4.0, 2.0])), dvec2(2.0, 1.0), TOLERANCE);
        assert_eq!((nearest.distance, nearest.normal.y.abs()), (-1.0, 1.0));
    }

    #[test]
    fn a_foil_stops_a_path_a_billion_times_its_thickness() {
        let foil = only_piece(Shape::rect([0.0, -1.0], [1e-6, 1.0]));
        let hit = cast_point(|at| nearest_to_point(&foil, at, TOLERANCE), dvec2(-250.0, 0.0), dvec2(750.0, 1.0), 1e-4)
            .unwrap();
        assert!((hit.share - 0.25).abs() < 1e-6);
        assert_eq!(hit.normal, DVec2::NEG_X);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_path_that_plainly_passes_keeps_its_margin_all_the_way(piece in piece(), from in point(), to in point()) {
            let nearest = |share: f64| nearest_to_point(&piece, from.lerp(to, share), TOLERANCE).distance;
            let least = (0..=20).map(|step| nearest(f64::from(step) / 20.0)).fold(f64::INFINITY, f64::min);
            prop_assert!(!piece.is_passed_by(from, to, 0.1) || least > 0.099);
        }
    }

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn separation_matches_brute_force(a in piece(), b in piece()) {
            let gap = separation(&a, &b, TOLERANCE, &mut |_| {});
            prop_assert!((gap.distance - brute_force(&a, &b)).abs() < 1e-8, "{gap:?}");
            prop_assert!((gap.normal.length() - 1.0).abs() < 1e-9);
            prop_assert!(off_outline(&a, gap.on_a) < 1e-7);
            prop_assert!(off_outline(&b, gap.on_a + gap.normal * gap.distance) < 1e-7);
        }

        #[test]
        fn distance_matches_parry(a in piece(), b in piece()) {
            let (Some(parry_a), Some(parry_b)) = (in_parry(&a), in_parry(&b)) else { return Ok(()) };
            let still = math::Pose::IDENTITY;
            let expected = query::distance(&still, &*parry_a, &still, &*parry_b).unwrap().distance;
            let found = separation(&a, &b, TOLERANCE, &mut |_| {}).distance;
            prop_assert!((found.max(0.0) - expected).abs() < 1e-6);
        }

        #[test]
        fn a_cast_stops_at_the_surface_and_never_passes_through(shape in piece(), from in point(), to in point()) {
            let distance = |share: f64| nearest_to_point(&shape, from.lerp(to, share), TOLERANCE).distance;
            if distance(0.0) < 1e-3 {
                return Ok(());
            }
            let hit = cast_point(|at| nearest_to_point(&shape, at, TOLERANCE), from, to, 1e-3);
            let free = hit.map_or(1.0, |hit| hit.share);
            prop_assert!((0..=50).all(|i| distance(free * f64::from(i) / 50.0) > 0.99e-3));
            prop_assert!(hit.is_none() || distance(free) < 1.51e-3);
        }
    }
}
