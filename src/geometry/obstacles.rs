//! A set of convex pieces, as one solid that points are tested against.

use glam::DVec2;

use super::{
    Aabb, Convex, Hit, Nearest, Tree,
    bounds::BoundingCircle,
    facets::Facets,
    query::{cast_point, nearest_to_point},
};

/// A tree finds the pieces in the neighbourhood, bounding circles cull those, and GJK settles the rest.
#[derive(Default)]
pub(crate) struct Obstacles {
    pieces: Vec<(Convex, BoundingCircle)>,
    /// For each of those that has many corners.
    facets: Vec<Option<Facets>>,
    tree: Tree,
    /// How exact the answers are, in metres.
    tolerance: f64,
}

impl Obstacles {
    pub fn new(pieces: impl Iterator<Item = Convex>, tolerance: f64) -> Self {
        let with_circle = |piece: Convex| {
            let circle = BoundingCircle::around(&piece.core, piece.radius);
            (piece, circle)
        };
        let pieces: Vec<_> = pieces.map(with_circle).collect();
        let facets = pieces.iter().map(|(piece, _)| Facets::of(piece)).collect();
        Self { tree: Tree::new(pieces.iter().map(|(piece, _)| piece.bounds())), pieces, facets, tolerance }
    }

    fn nearest_on(&self, index: usize, point: DVec2) -> Nearest {
        match &self.facets[index] {
            Some(facets) => facets.nearest(point),
            None => nearest_to_point(&self.pieces[index].0, point, self.tolerance),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// Calls `visit` with the index of every piece whose bounds come within `reach` of `point`.
    pub fn for_each_near(&self, point: DVec2, reach: f64, mut visit: impl FnMut(usize)) {
        self.tree.for_each_in(Aabb::around([point]).grown(reach), |index| {
            if self.pieces[index].1.is_near_path(point, point, reach) {
                visit(index);
            }
        });
    }

    pub fn pieces(&self) -> impl Iterator<Item = &(Convex, BoundingCircle)> {
        self.pieces.iter()
    }

    /// The nearest piece within `reach` of `point`. Inside several, it is the one with the longest way out. Of
    /// equals it is the first, so that it does not depend on how far pieces have shaped the tree.
    pub fn nearest(&self, point: DVec2, mut reach: f64) -> Option<Nearest> {
        let mut nearest = None;
        self.tree.for_each_in(Aabb::around([point]).grown(reach.max(0.0)), |index| {
            if self.pieces[index].1.is_near_path(point, point, reach.max(0.0) + self.tolerance) {
                let candidate = self.nearest_on(index, point);
                if (candidate.distance, index) < (reach, nearest.map_or(0, |(_, index)| index)) {
                    reach = candidate.distance;
                    nearest = Some((candidate, index));
                }
            }
        });
        nearest.map(|(nearest, _)| nearest)
    }

    /// Whether the path `from`–`to` plainly stays `margin` from every piece. If not, it still may.
    pub fn is_passed_by(&self, from: DVec2, to: DVec2, margin: f64) -> bool {
        let mut is_clear = true;
        self.tree.for_each_in(Aabb { min: from.min(to) - margin, max: from.max(to) + margin }, |index| {
            is_clear = is_clear
                && match &self.facets[index] {
                    Some(facets) => facets.is_passed_by(from, to, margin),
                    None => self.pieces[index].0.is_passed_by(from, to, margin),
                };
        });
        is_clear
    }

    /// Where the path `from`–`to` first comes within `margin` of a piece.
    pub fn sweep(&self, from: DVec2, to: DVec2, margin: f64) -> Option<Hit> {
        let mut first = None;
        self.tree.for_each_in(Aabb::around([from, to]).grown(margin), |index| {
            if self.pieces[index].1.is_near_path(from, to, margin) {
                first = Hit::earlier(first, cast_point(|at| self.nearest_on(index, at), from, to, margin));
            }
        });
        first
    }
}
