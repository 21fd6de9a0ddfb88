//! A tree of bounding boxes, split at the median of the longer axis.

use glam::DVec2;

use super::Aabb;

/// Finds items by place in about log n steps. Items are the indices of the boxes it was built from.
#[derive(Default)]
pub(crate) struct Tree {
    /// Depth first: a branch's first child follows it.
    nodes: Vec<Node>,
}

struct Node {
    bounds: Aabb,
    content: Content,
}

#[derive(Clone, Copy)]
enum Content {
    Item(usize),
    /// With the highest item under it.
    Branch {
        second_child: usize,
        last: usize,
    },
}

impl Tree {
    pub fn new(boxes: impl IntoIterator<Item = Aabb>) -> Self {
        let mut tree = Self::default();
        tree.rebuild(boxes, &mut Vec::new());
        tree
    }

    /// Builds it afresh in its own memory and that of `scratch`, in n log n steps.
    pub fn rebuild(&mut self, boxes: impl IntoIterator<Item = Aabb>, scratch: &mut Vec<(usize, Aabb)>) {
        scratch.clear();
        scratch.extend(boxes.into_iter().enumerate());
        self.nodes.clear();
        if !scratch.is_empty() {
            self.grow(scratch);
        }
    }

    fn grow(&mut self, items: &mut [(usize, Aabb)]) {
        let bounds = items.iter().fold(Aabb::EMPTY, |all, item| all.union(item.1));
        let node = self.nodes.len();
        self.nodes.push(Node { bounds, content: Content::Item(items[0].0) });
        if items.len() == 1 {
            return;
        }
        let centers = Aabb::around(items.iter().map(|item| item.1.center()));
        let axis = (centers.max - centers.min).max_position();
        let middle = items.len() / 2;
        // The index breaks ties, which the standard library may order differently on each platform.
        items.select_nth_unstable_by(middle, |(i, a), (j, b)| {
            a.center()[axis].total_cmp(&b.center()[axis]).then(i.cmp(j))
        });
        let (first, second) = items.split_at_mut(middle);
        self.grow(first);
        self.nodes[node].content = {
            let second_child = self.nodes.len();
            self.grow(second);
            Content::Branch { second_child, last: self.last(node + 1).max(self.last(second_child)) }
        };
    }

    fn last(&self, node: usize) -> usize {
        let (Content::Item(last) | Content::Branch { last, .. }) = self.nodes[node].content;
        last
    }

    /// The highest item whose box holds `point`, of those that are `wanted`.
    pub fn last_at(&self, point: DVec2, mut wanted: impl FnMut(usize) -> bool) -> Option<usize> {
        let mut found = None;
        if !self.nodes.is_empty() {
            self.seek_last(0, Aabb { min: point, max: point }, &mut found, &mut wanted);
        }
        found
    }

    fn seek_last(&self, node: usize, place: Aabb, found: &mut Option<usize>, wanted: &mut impl FnMut(usize) -> bool) {
        if Some(self.last(node)) <= *found || !self.nodes[node].bounds.overlaps(place) {
            return;
        }
        match self.nodes[node].content {
            Content::Item(item) => *found = wanted(item).then_some(item).or(*found),
            Content::Branch { second_child, last } => {
                let children =
                    if self.last(second_child) == last { [second_child, node + 1] } else { [node + 1, second_child] };
                children.into_iter().for_each(|child| self.seek_last(child, place, found, wanted));
            }
        }
    }

    /// Calls `visit` with every item whose box overlaps `region`.
    pub fn for_each_in(&self, region: Aabb, mut visit: impl FnMut(usize)) {
        if !self.nodes.is_empty() {
            self.descend(0, region, &mut visit);
        }
    }

    fn descend(&self, node: usize, region: Aabb, visit: &mut impl FnMut(usize)) {
        if !self.nodes[node].bounds.overlaps(region) {
            return;
        }
        match self.nodes[node].content {
            Content::Item(item) => visit(item),
            Content::Branch { second_child, .. } => {
                self.descend(node + 1, region, visit);
                self.descend(second_child, region, visit);
            }
        }
    }

    /// Calls `visit` once with every two items whose boxes overlap.
    pub fn for_each_pair(&self, mut visit: impl FnMut(usize, usize)) {
        for (node, Node { content, .. }) in self.nodes.iter().enumerate() {
            if let Content::Branch { second_child, .. } = *content {
                self.cross(node + 1, second_child, &mut visit);
            }
        }
    }

    /// The pairs with one item under `a` and one under `b`.
    fn cross(&self, a: usize, b: usize, visit: &mut impl FnMut(usize, usize)) {
        if !self.nodes[a].bounds.overlaps(self.nodes[b].bounds) {
            return;
        }
        match (self.nodes[a].content, self.nodes[b].content) {
            (Content::Item(first), Content::Item(second)) => visit(first, second),
            // The sides change places, so that each is split in turn.
            (Content::Branch { second_child, .. }, _) => {
                [a + 1, second_child].into_iter().for_each(|child| self.cross(b, child, visit))
            }
            (Content::Item(_), Content::Branch { .. }) => self.cross(b, a, visit),
        }
    }

    /// The least of `limit` and every item's `distance` from `point`, and the item that has it. Those whose boxes are
    /// farther than that are passed over.
    pub fn nearest(&self, point: DVec2, limit: f64, mut distance: impl FnMut(usize) -> f64) -> (f64, Option<usize>) {
        let mut least = (limit, None);
        if !self.nodes.is_empty() {
            self.approach(0, point, &mut least, &mut distance);
        }
        least
    }

    fn approach(
        &self,
        node: usize,
        point: DVec2,
        least: &mut (f64, Option<usize>),
        distance: &mut impl FnMut(usize) -> f64,
    ) {
        match self.nodes[node].content {
            Content::Item(item) => {
                let distance = distance(item);
                if distance < least.0 {
                    *least = (distance, Some(item));
                }
            }
            Content::Branch { second_child, .. } => {
                let [a, b] = [node + 1, second_child].map(|i| (i, self.nodes[i].bounds.distance_squared(point)));
                for (child, gap_squared) in if a.1 <= b.1 { [a, b] } else { [b, a] } {
                    if gap_squared < least.0 * least.0 {
                        self.approach(child, point, least, distance);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;
    use crate::geometry::arbitrary::{point, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn agrees_with_a_linear_search(centers in vec(point(), 0..60), probe in point()) {
            let boxes: Vec<Aabb> = centers.iter().map(|&center| Aabb::around([center]).grown(0.2)).collect();
            let tree = Tree::new(boxes.iter().copied());

            let region = Aabb::around([probe]).grown(0.7);
            let mut found = Vec::new();
            tree.for_each_in(region, |item| found.push(item));
            found.sort_unstable();
            prop_assert_eq!(found, (0..boxes.len()).filter(|&i| boxes[i].overlaps(region)).collect::<Vec<_>>());

            let least = centers.iter().map(|center| center.distance(probe)).fold(3.0, f64::min);
            prop_assert_eq!(tree.nearest(probe, 3.0, |item| centers[item].distance(probe)).0, least);

            let last = (0..boxes.len()).rfind(|&i| i % 3 > 0 && boxes[i].distance_squared(probe) == 0.0);
            prop_assert_eq!(tree.last_at(probe, |item| item % 3 > 0), last);
        }
    }
}
