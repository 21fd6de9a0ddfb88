//! Finds the surface of shapes that are added and cut in order.
//!
//! Outlines are split where they meet, and a part is kept if its two sides differ. That is done for each half of the
//! operations first, and so on down. What one half buries never meets the other, so a heap of shapes costs about as much
//! as its surface, and not the square of its count.

use std::sync::Arc;

use glam::DVec2;

use super::{
    budget::{Budget, INTERSECTION_COST, PART_COST, TooIntricate},
    edge::Edge,
};
use crate::geometry::{Region, Tree};

/// A shape, and whether it is added.
pub(super) type Step = (Arc<Region>, bool);

/// What some operations make of a point: solid, open, or nothing if none covers it.
type Verdict = Option<bool>;

/// A run of operations.
pub(super) struct Layers<'a> {
    pub steps: &'a [Step],
    /// Of their bounds.
    pub tree: &'a Tree,
    pub budget: &'a Budget,
}

impl Layers<'_> {
    /// The last operation that covers a point decides.
    pub fn verdict(&self, point: DVec2) -> Verdict {
        let last = self.tree.last_at(point, |index| {
            self.budget.spend(1 + self.steps[index].0.cost());
            self.steps[index].0.contains(point)
        });
        last.map(|index| self.steps[index].1)
    }
}

#[derive(Clone, Copy)]
struct Part {
    edge: Edge,
    /// In front of it, and behind.
    sides: [Verdict; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Arrangement<'a> {
    /// Metres. Smaller features are not resolved.
    pub tolerance: f64,
    pub budget: &'a Budget,
}

impl Arrangement<'_> {
    /// Where solid meets open space.
    pub fn surface(self, steps: &[Step]) -> Result<Vec<Edge>, TooIntricate> {
        self.solid_edges(self.parts(steps)?)
    }

    /// The same, with whether the solid is in front of each edge.
    pub fn sided_surface(self, steps: &[Step]) -> Result<Vec<(Edge, bool)>, TooIntricate> {
        Ok(self.parts(steps)?.iter().map(|part| (part.edge, part.sides[0] == Some(true))).collect())
    }

    /// The same, if that is known to lie along these `edges`.
    pub fn surface_among(self, edges: &[Edge], layers: &Layers) -> Result<Vec<Edge>, TooIntricate> {
        let mut parts = Vec::new();
        let unknown: Vec<Part> = edges.iter().map(|&edge| Part { edge, sides: [None; 2] }).collect();
        self.split(&unknown, &unknown, |_, point| layers.verdict(point), &mut parts)?;
        self.solid_edges(parts)
    }

    fn solid_edges(self, parts: Vec<Part>) -> Result<Vec<Edge>, TooIntricate> {
        let solid = parts.into_iter().filter(|part| part.sides.contains(&Some(true)));
        let surface: Vec<Edge> = solid.map(|part| part.edge).collect();
        self.budget.spend(PART_COST * surface.len() as u64);
        self.budget.check().map(|()| surface)
    }

    /// The borders between the verdicts of these `steps`.
    fn parts(self, steps: &[Step]) -> Result<Vec<Part>, TooIntricate> {
        let mut parts = Vec::new();
        let tree_of = |steps: &[Step]| Tree::new(steps.iter().map(|(region, _)| region.bounds()));
        if steps.len() <= 1 {
            let mut edges = Vec::new();
            steps.iter().for_each(|(region, _)| Edge::outline(region, &mut edges));
            let own: Vec<Part> = edges.into_iter().map(|edge| Part { edge, sides: [None; 2] }).collect();
            let layers = Layers { steps, tree: &tree_of(steps), budget: self.budget };
            self.split(&own, &own, |_, point| layers.verdict(point), &mut parts)?;
            return Ok(parts);
        }
        let (earlier, later) = steps.split_at(steps.len() / 2);
        let (below, above) = (self.parts(earlier)?, self.parts(later)?);
        let over = Layers { steps: later, tree: &tree_of(later), budget: self.budget };
        self.split(&below, &above, |own, point| over.verdict(point).or(own), &mut parts)?;
        let under = Layers { steps: earlier, tree: &tree_of(earlier), budget: self.budget };
        self.split(&above, &below, |own, point| own.or_else(|| under.verdict(point)), &mut parts)?;
        Ok(parts)
    }

    /// Splits the `parts` where the `others` meet them. `judge` gives the verdict at a point beside one, from the one
    /// that it had there. Those whose sides then differ go to `kept`.
    fn split(
        self,
        parts: &[Part],
        others: &[Part],
        judge: impl Fn(Verdict, DVec2) -> Verdict,
        kept: &mut Vec<Part>,
    ) -> Result<(), TooIntricate> {
        let Self { tolerance, budget } = self;
        let (tree, mut cuts) = (Tree::new(others.iter().map(|other| other.edge.bounds())), Vec::new());
        for Part { edge, sides } in parts {
            cuts.clear();
            tree.for_each_in(edge.bounds().grown(tolerance), |other| {
                budget.spend(INTERSECTION_COST);
                cuts.extend(edge.intersections(&others[other].edge, tolerance));
            });
            for edge in edge.split(&mut cuts, tolerance) {
                let (point, normal) = edge.probe();
                let sides = [judge(sides[0], point + normal * tolerance), judge(sides[1], point - normal * tolerance)];
                if sides[0] != sides[1] {
                    kept.push(Part { edge, sides });
                }
                budget.check_room_for(kept.len())?;
            }
        }
        Ok(())
    }
}
