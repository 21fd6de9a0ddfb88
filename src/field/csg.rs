//! The exact signed distance to shapes that are added and cut in order.
//!
//! The `min` and `max` of the shapes' own distances is only a bound: it dips to zero along outlines
//! that lie buried in a union or hang in the open after a cut. So the real surface is found first, as an
//! [arrangement](super::arrangement). The distance is then the distance to its nearest part.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, dvec2};

use super::{
    arrangement::{Arrangement, Layers, Step},
    budget::{Budget, TooIntricate},
    edge::Edge,
};
use crate::geometry::{Aabb, Region, Shape, Tree};

/// In tolerances: how far from a part and from its ends a point must be to take its side from that.
const CLEAR: f64 = 4.0;

/// The most boxes for one part of the surface, and for all of them. Long slanting parts that lie side by side, as the rays
/// of a star do, would otherwise all be in the way of every search.
const MAX_BOXES_PER_PART: usize = 32;
const MAX_BOXES: usize = 1 << 16;

pub(crate) struct Csg {
    operations: Vec<Step>,
    operation_tree: Tree,
    surface: Vec<Edge>,
    /// For each part of that, once it is asked: whether the solid is in front.
    faces_solid: Vec<OnceLock<bool>>,
    surface_tree: Tree,
    /// For each box in that, its part.
    parts: Vec<usize>,
    tolerance: f64,
    budget: Budget,
}

impl Csg {
    /// `operations` gives each shape and whether it is added. Features below a millionth of `scale`,
    /// the size of the world, are not resolved.
    pub fn new<'a>(operations: impl Iterator<Item = (&'a Shape, bool)>, scale: f64) -> Result<Self, TooIntricate> {
        let csg = Self::with_known_surface(operations, scale, Vec::new());
        let surface = csg.arrangement().surface(&csg.operations)?;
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
        let found = csg.arrangement().surface_among(&near, &csg.layers())?;
        surface.extend(&found);
        Ok((found != before).then(|| csg.with_surface(surface)))
    }

    fn unmeasured(operations: Vec<Step>, tolerance: f64) -> Self {
        let operation_tree = Tree::new(operations.iter().map(|(region, _)| region.bounds()));
        let (surface, faces_solid, surface_tree, parts, budget) = Default::default();
        Self { operations, operation_tree, surface, faces_solid, surface_tree, parts, tolerance, budget }
    }

    fn with_surface(self, surface: Vec<Edge>) -> Self {
        // Cutting every box into n leaves an nth of their area.
        let area = |bounds: Aabb| (bounds.max - bounds.min).element_product();
        let whole = surface.iter().map(Edge::bounds).fold(Aabb::EMPTY, Aabb::union);
        let depth = surface.iter().map(|part| area(part.bounds())).sum::<f64>() / area(whole);
        let pieces = (depth as usize).min(MAX_BOXES_PER_PART).min(MAX_BOXES / surface.len().max(1)).max(1);
        let boxes = surface
            .iter()
            .enumerate()
            .flat_map(|(part, edge)| edge.bounds_in_pieces(pieces).map(move |each| (part, each)));
        let (parts, boxes): (_, Vec<Aabb>) = boxes.unzip();
        Self {
            surface_tree: Tree::new(boxes),
            parts,
            faces_solid: vec![OnceLock::new(); surface.len()],
            surface,
            ..self
        }
    }

    fn arrangement(&self) -> Arrangement<'_> {
        Arrangement { tolerance: self.tolerance, budget: &self.budget }
    }

    fn layers(&self) -> Layers<'_> {
        Layers { steps: &self.operations, tree: &self.operation_tree, budget: &self.budget }
    }

    /// How many operations, from the `first` on, may reach into `bounds`.
    pub fn count_in(&self, bounds: Aabb, first: usize) -> usize {
        self.operations[first..].iter().filter(|(region, _)| region.bounds().overlaps(bounds)).count()
    }

    /// Whether it has left most of the budget for the field.
    pub fn was_quick(&self) -> bool {
        self.budget.is_mostly_left()
    }

    pub fn renew_budget(&self) {
        self.budget.renew();
    }

    fn is_solid(&self, point: DVec2) -> bool {
        self.layers().verdict(point) == Some(true)
    }

    /// The same, from the `part` that is nearest to it, if that can tell.
    fn is_solid_beside(&self, part: usize, point: DVec2) -> Option<bool> {
        let is_in_front = self.surface[part].is_in_front(point, CLEAR * self.tolerance)?;
        let faces_solid = self.faces_solid[part].get_or_init(|| {
            let (on_edge, normal) = self.surface[part].probe();
            self.is_solid(on_edge + normal * self.tolerance)
        });
        Some(is_in_front == *faces_solid)
    }

    /// The signed distance at `point`, at most `cap` either way. `neighbour` is the signed distance at
    /// another point and how far off that is; it only saves work.
    pub fn distance(&self, point: DVec2, cap: f64, neighbour: Option<(f64, f64)>) -> Result<f64, TooIntricate> {
        let limit = neighbour.map_or(cap, |(distance, apart)| cap.min(distance.abs() + apart));
        let (distance, nearest) = self.surface_tree.nearest(point, limit, |each| {
            self.budget.spend(2);
            self.surface[self.parts[each]].distance(point)
        });
        let solid = match neighbour {
            Some((known, apart)) if known.abs() > 2.0 * apart => Some(known < 0.0),
            _ => nearest.and_then(|each| self.is_solid_beside(self.parts[each], point)),
        };
        // Anywhere within `distance` is on the same side. An odd offset avoids the seams where shapes abut.
        let solid = solid.unwrap_or_else(|| self.is_solid(point + dvec2(0.3719, 0.2843) * distance));
        self.budget.check()?;
        Ok(if solid { -distance } else { distance })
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
            operations in vec((shape(), prop::bool::weighted(0.7)), 1..12),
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
