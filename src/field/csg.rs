//! The exact signed distance to shapes that are added and cut in order.
//!
//! The `min` and `max` of the shapes' own distances is only a bound: it dips to zero along outlines
//! that lie buried in a union or hang in the open after a cut. So the real surface is found first.
//! Every outline is split where another meets it, and a part is kept when it has solid on one side
//! only. The distance is then the distance to the nearest part.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use glam::{DVec2, dvec2};

use super::edge::Edge;
use crate::geometry::{Aabb, Region, Shape, Tree};

/// The most edge and corner tests that one terrain may take: a few seconds of work.
const WORK_BUDGET: u64 = 300_000_000;

/// Two edges take about as long to intersect as this many distances take to measure.
const INTERSECTION_COST: u64 = 16;

/// What a part of the surface counts as in the budget, for its memory and its place in the tree.
const PART_COST: u64 = 20 * INTERSECTION_COST;

/// The outlines cross so often, or are so long, that the work budget ran out.
#[derive(Debug)]
pub(crate) struct TooIntricate;

pub(crate) struct Csg {
    /// Each shape, and whether it is added.
    operations: Vec<(Arc<Region>, bool)>,
    operation_tree: Tree,
    surface: Vec<Edge>,
    surface_tree: Tree,
    tolerance: f64,
    /// Atomic only so that a world is `Sync`.
    work: AtomicU64,
}

impl Csg {
    /// `operations` gives each shape and whether it is added. Features below a millionth of `scale`,
    /// the size of the world, are not resolved.
    pub fn new<'a>(operations: impl Iterator<Item = (&'a Shape, bool)>, scale: f64) -> Result<Self, TooIntricate> {
        let (csg, mut edges) = (Self::with_known_surface(operations, scale, Vec::new()), Vec::new());
        csg.operations.iter().for_each(|(region, _)| Edge::outline(region, &mut edges));
        let surface = csg.find_surface(&edges)?;
        Ok(csg.with_surface(surface))
    }

    /// The same, for operations whose `surface` was found before.
    pub(super) fn with_known_surface<'a>(
        operations: impl Iterator<Item = (&'a Shape, bool)>,
        scale: f64,
        surface: Vec<Edge>,
    ) -> Self {
        let operations = operations.map(|(shape, adds)| (Arc::new(Region::new(shape)), adds)).collect();
        Self::unmeasured(operations, 1e-6 * scale).with_surface(surface)
    }

    pub(super) fn surface(&self) -> &[Edge] {
        &self.surface
    }

    /// The result of one more operation, unless that changes nothing. Only the surface near it is found again.
    pub fn with(&self, shape: &Shape, adds: bool) -> Result<Option<Self>, TooIntricate> {
        let region = Arc::new(Region::new(shape));
        let bounds = region.bounds().grown(self.tolerance);
        let (mut near, mut surface): (Vec<Edge>, Vec<Edge>) =
            self.surface.iter().partition(|part| part.bounds().overlaps(bounds));
        let before = near.clone();
        Edge::outline(&region, &mut near);
        let csg = Self::unmeasured(self.operations.iter().cloned().chain([(region, adds)]).collect(), self.tolerance);
        let found = csg.find_surface(&near)?;
        surface.extend(&found);
        Ok((found != before).then(|| csg.with_surface(surface)))
    }

    fn unmeasured(operations: Vec<(Arc<Region>, bool)>, tolerance: f64) -> Self {
        let operation_tree = Tree::new(operations.iter().map(|(region, _)| region.bounds()));
        Self {
            operations,
            operation_tree,
            surface: Vec::new(),
            surface_tree: Tree::default(),
            tolerance,
            work: AtomicU64::new(0),
        }
    }

    fn with_surface(self, surface: Vec<Edge>) -> Self {
        Self { surface_tree: Tree::new(surface.iter().map(Edge::bounds)), surface, ..self }
    }

    /// How many operations, from the `first` on, may reach into `bounds`.
    pub fn count_in(&self, bounds: Aabb, first: usize) -> usize {
        self.operations[first..].iter().filter(|(region, _)| region.bounds().overlaps(bounds)).count()
    }

    /// Whether it has left most of the budget for the field.
    pub fn was_quick(&self) -> bool {
        self.work.load(Relaxed) < WORK_BUDGET / 4
    }

    pub fn renew_budget(&self) {
        self.work.store(0, Relaxed);
    }

    /// The parts of `edges` that have solid on one side only.
    fn find_surface(&self, edges: &[Edge]) -> Result<Vec<Edge>, TooIntricate> {
        let tolerance = self.tolerance;
        let tree = Tree::new(edges.iter().map(Edge::bounds));
        let (mut surface, mut cuts) = (Vec::new(), Vec::new());
        for edge in edges {
            cuts.clear();
            tree.for_each_in(edge.bounds().grown(tolerance), |other| {
                self.spend(INTERSECTION_COST);
                cuts.extend(edge.intersections(&edges[other], tolerance));
            });
            for part in edge.split(&mut cuts, tolerance) {
                let (point, normal) = part.probe();
                if self.is_solid(point + normal * tolerance) != self.is_solid(point - normal * tolerance) {
                    self.spend(PART_COST);
                    surface.push(part);
                }
                self.within_budget()?;
            }
        }
        Ok(surface)
    }

    /// The last operation that covers a point decides.
    fn is_solid(&self, point: DVec2) -> bool {
        let mut last = None;
        self.operation_tree.for_each_in(Aabb::around([point]), |index| {
            self.spend(1);
            if Some(index) > last {
                let region = &self.operations[index].0;
                self.spend(region.cost());
                if region.contains(point) {
                    last = Some(index);
                }
            }
        });
        last.is_some_and(|index| self.operations[index].1)
    }

    /// The signed distance at `point`, at most `cap` either way. `neighbour` is the signed distance at
    /// another point and how far off that is; it only saves work.
    pub fn distance(&self, point: DVec2, cap: f64, neighbour: Option<(f64, f64)>) -> Result<f64, TooIntricate> {
        let limit = neighbour.map_or(cap, |(distance, apart)| cap.min(distance.abs() + apart));
        let distance = self.surface_tree.least_distance(point, limit, |part| {
            self.spend(2);
            self.surface[part].distance(point)
        });
        let solid = match neighbour {
            Some((known, apart)) if known.abs() > 2.0 * apart => known < 0.0,
            // Anywhere within `distance` is on the same side. An odd offset avoids the seams where shapes abut.
            _ => self.is_solid(point + dvec2(0.3719, 0.2843) * distance),
        };
        self.within_budget()?;
        Ok(if solid { -distance } else { distance })
    }

    fn spend(&self, work: u64) {
        self.work.store(self.work.load(Relaxed) + work, Relaxed);
    }

    fn within_budget(&self) -> Result<(), TooIntricate> {
        if self.work.load(Relaxed) <= WORK_BUDGET { Ok(()) } else { Err(TooIntricate) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;
    use crate::geometry::{
        arbitrary::{seeded, shape},
        rotation,
    };

    fn distance(operations: &[(Shape, bool)], point: [f64; 2]) -> f64 {
        let csg = Csg::new(operations.iter().map(|(shape, adds)| (shape, *adds)), 6.0).unwrap();
        csg.distance(point.into(), 100.0, None).unwrap()
    }

    #[test]
    fn the_seam_between_two_boxes_is_not_a_surface() {
        let halves = [Shape::rect([0.0, 0.0], [2.0, 2.0]), Shape::rect([2.0, 0.0], [4.0, 2.0])];
        assert_eq!(distance(&halves.clone().map(|half| (half, true)), [2.0, 1.0]), -1.0);

        let [left, right] = halves;
        let cave = [(Shape::circle([2.0, 1.0], 9.0), true), (left, false), (right, false)];
        assert_eq!(distance(&cave, [2.0, 1.0]), 1.0);
    }

    #[test]
    fn inside_two_discs_the_nearest_surface_is_their_waist() {
        let discs = [(Shape::circle([-0.6, 0.0], 1.0), true), (Shape::circle([0.6, 0.0], 1.0), true)];
        assert!((distance(&discs, [0.0, 0.0]) + 0.8).abs() < 1e-9);
    }

    #[test]
    fn above_a_bowl_the_nearest_surface_is_its_rim() {
        let bowl = [(Shape::rect([-9.0, -9.0], [9.0, 0.0]), true), (Shape::circle([0.0, 0.0], 3.0), false)];
        assert!((distance(&bowl, [0.0, 4.0]) - 5.0).abs() < 1e-9);
    }

    #[test]
    fn a_shape_that_is_cut_away_again_leaves_nothing() {
        let disc = Shape::circle([1.0, 1.0], 1.0);
        assert_eq!(distance(&[(disc.clone(), true), (disc, false)], [1.0, 1.0]), 100.0);
    }

    proptest! {
        #![proptest_config(seeded(400))]

        /// Nothing nearer is on the other side, and something just beyond is.
        #[test]
        fn the_distance_is_to_the_nearest_change_of_side(
            operations in vec((shape(), prop::bool::weighted(0.7)), 1..6),
            x in 0.0..4.0,
            y in 0.0..4.0,
        ) {
            let forms: Vec<_> = operations.iter().map(|(shape, adds)| (shape.form(), *adds)).collect();
            let solid = |point| forms.iter().rfind(|(form, _)| form.contains(point)).is_some_and(|last| last.1);
            let (center, found) = (dvec2(x, y), distance(&operations, [x, y]));
            let changes_at = |radius: f64, steps: i32| {
                let around = (0..steps).map(|i| rotation(0.1 + f64::from(i) * std::f64::consts::TAU / f64::from(steps)));
                around.into_iter().any(|way| solid(center + way * radius) != solid(center))
            };
            prop_assert_eq!(found < 0.0, solid(center));
            prop_assert!((1..10).all(|ring| !changes_at(found.abs() * 0.111 * f64::from(ring), 360)));
            prop_assert!(found == 100.0 || [1e-3, 0.01, 0.05].iter().any(|past| changes_at(found.abs() + past, 20_000)));
        }
    }
}
