//! Backtracks a particle's path to its first contact with the field.
//!
//! Along a straight path, a bilinear patch is a quadratic in the distance travelled. The path is
//! walked patch by patch and each quadratic is solved, so the contact is exact: a path is stopped
//! even when both of its ends are in the open, and however little of a corner it clips. Far from any
//! surface, the distance itself says how many patches can be skipped.

use glam::DVec2;

use super::Field;
use crate::geometry::Hit;

/// Far enough past a patch's border, in cells, to be surely in the next.
const NUDGE: f64 = 1e-9;

impl Field {
    /// Where the field along `from`–`to` first falls to `margin`. A path that starts below that may
    /// leave, but not go deeper. Both ends must be in the world.
    pub fn sweep(&self, from: DVec2, to: DVec2, margin: f64) -> Option<Hit> {
        let start = self.in_cells(from);
        let path = self.in_cells(to) - start;
        let length = path.length();
        if length == 0.0 {
            return None;
        }
        let heading = path / length;
        let level = margin.min(self.distance(from) - 1e-3 * margin);

        let mut travelled = 0.0;
        while travelled < length {
            let at = start + heading * travelled;
            let patch = self.patch(at + heading * NUDGE);
            let height = patch.value(at) - level;
            let surely_free = height / (self.steepness() * self.cell());
            if surely_free >= (length - travelled).min(1.0) {
                travelled += surely_free.max(NUDGE);
                continue;
            }
            let (low, high) = self.extent(&patch);
            let to_border = (DVec2::select(heading.cmpgt(DVec2::ZERO), high, low) - at) / heading;
            let inside = DVec2::select(heading.cmpeq(DVec2::ZERO), DVec2::INFINITY, to_border).min_element();
            let root = first_root(patch.twist * heading.x * heading.y, patch.gradient(at).dot(heading), height);
            if let Some(further) = root.filter(|&further| further <= inside.min(length - travelled)) {
                let normal = patch.gradient(at + heading * further).normalize_or(-heading);
                return Some(Hit { share: (travelled + further) / length, normal });
            }
            travelled += inside.max(NUDGE);
        }
        None
    }
}

/// The least s ≥ 0 at which a·s² + b·s + c is zero or less. This form of the root keeps its digits as
/// `a` goes to zero, which it does along every flat wall.
pub(super) fn first_root(a: f64, b: f64, c: f64) -> Option<f64> {
    if c <= 0.0 {
        return Some(0.0);
    }
    let denominator = (b * b - 4.0 * a * c).sqrt() - b;
    (denominator > 0.0).then(|| 2.0 * c / denominator)
}

#[cfg(test)]
mod tests {
    use glam::dvec2;
    use proptest::{collection::vec, prelude::*};

    use super::*;
    use crate::{
        field::sdf::tests::field,
        geometry::{
            Shape,
            arbitrary::{point, seeded, shape},
        },
    };

    #[test]
    fn a_path_through_a_wall_stops_at_its_near_face() {
        let field = field([4.0, 4.0], 32, &[Shape::rect([2.0, -9.0], [2.25, 9.0])]);
        let hit = field.sweep(dvec2(0.0, 1.0), dvec2(4.0, 3.0), 0.01).unwrap();
        assert!((hit.share - 1.99 / 4.0).abs() < 1e-6);
        assert!(hit.normal.abs_diff_eq(DVec2::NEG_X, 1e-6));
    }

    #[test]
    fn a_path_that_starts_in_contact_may_leave_but_not_enter() {
        let field = field([4.0, 4.0], 32, &[Shape::rect([-9.0, -9.0], [9.0, 1.0])]);
        assert!(field.sweep(dvec2(1.0, 1.005), dvec2(3.0, 1.006), 0.01).is_none());
        assert!(field.sweep(dvec2(1.0, 1.005), dvec2(1.0, 0.0), 0.01).unwrap().share < 1e-4);
    }

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn the_contact_is_the_first_one(shapes in vec(shape(), 1..4), n in 2..40usize, from in point(), to in point()) {
            let field = field([4.0, 4.0], n, &shapes);
            let distance = |share: f64| field.distance(from.lerp(to, share));
            if distance(0.0) < 2e-3 {
                return Ok(());
            }
            let hit = field.sweep(from, to, 1e-3);
            let free = hit.map_or(1.0, |hit| hit.share);
            prop_assert!((0..=400).all(|i| distance(free * f64::from(i) / 400.0) > 0.999e-3));
            if let Some(hit) = hit {
                prop_assert!((distance(free) - 1e-3).abs() < 1e-7);
                prop_assert!(hit.normal.dot(to - from) <= 1e-9);
            }
        }
    }
}
