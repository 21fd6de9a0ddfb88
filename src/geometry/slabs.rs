//! Whether a point is in a polygon that has many sides. Those are sorted into level slabs, so a test looks at few.

use glam::DVec2;

use super::{Aabb, polygon};

/// The most slabs. A side is listed in each that it crosses, so this bounds the memory.
const MAX_SLABS: usize = 64;

/// How many sides there are for each slab, below that.
const SIDES_PER_SLAB: usize = 4;

#[derive(Clone)]
pub(crate) struct Slabs {
    bottom: f64,
    per_metre: f64,
    /// For each slab, the index of the first point of each of its sides.
    sides: Vec<Vec<u16>>,
}

impl Slabs {
    pub fn new(points: &[DVec2]) -> Self {
        let (bounds, count) =
            (Aabb::around(points.iter().copied()), (points.len() / SIDES_PER_SLAB).clamp(1, MAX_SLABS));
        let per_metre = count as f64 / (bounds.max.y - bounds.min.y);
        let mut slabs = Self { bottom: bounds.min.y, per_metre, sides: vec![Vec::new(); count] };
        for ((from, to), index) in polygon::sides(points).zip(0..) {
            let crossed = slabs.slab_at(from.y.min(to.y))..=slabs.slab_at(from.y.max(to.y));
            slabs.sides[crossed].iter_mut().for_each(|sides| sides.push(index));
        }
        slabs
    }

    fn slab_at(&self, y: f64) -> usize {
        (((y - self.bottom) * self.per_metre) as usize).min(self.sides.len() - 1)
    }

    /// The `points` must be those that it was made from.
    pub fn contains(&self, points: &[DVec2], point: DVec2) -> bool {
        let side =
            |&first: &u16| (points[usize::from(first)], *points.get(usize::from(first) + 1).unwrap_or(&points[0]));
        polygon::encloses(self.sides[self.slab_at(point.y)].iter().map(side), point)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;
    use crate::geometry::arbitrary::{point, seeded};

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn it_agrees_with_a_look_at_every_side(points in vec(point(), 3..300), probe in point()) {
            let slabs = Slabs::new(&points);
            for probe in [probe, probe.with_y(points[1].y)] {
                prop_assert_eq!(slabs.contains(&points, probe), polygon::contains(&points, probe));
            }
        }
    }
}
