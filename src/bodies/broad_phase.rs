//! The broad phase: which bodies are near enough to be worth GJK.
//!
//! Two may collide when the centres of their bounding circles are closer than the sum of the radii. A
//! tree finds those pairs, so the cost follows their number and not the square of the bodies.

use super::rigid_body::RigidBody;
use crate::{
    geometry::{Aabb, BoundingCircle, Tree},
    limits,
};

#[derive(Default)]
pub(crate) struct BroadPhase {
    /// Each body's circle, grown by its margin.
    pub circles: Vec<BoundingCircle>,
    /// Indices of bodies, in order, the smaller body first. At least one of each pair can be pushed.
    pub pairs: Vec<[usize; 2]>,
    /// How many pairs each body is the first of.
    neighbours: Vec<usize>,
    /// The pairs, each in one number that sorts as they do.
    packed: Vec<u32>,
    tree: Tree,
    scratch: Vec<(usize, Aabb)>,
}

impl BroadPhase {
    /// `margins` says how far each body may get in the coming substep.
    pub fn update(&mut self, bodies: &[RigidBody], margins: &[f64]) {
        let grown =
            |(circle, margin): (BoundingCircle, &f64)| BoundingCircle { radius: circle.radius + margin, ..circle };
        self.circles.clear();
        self.circles.extend(bodies.iter().map(RigidBody::circle).zip(margins).map(grown));
        self.tree.rebuild(self.circles.iter().map(|circle| circle.bounds()), &mut self.scratch);

        self.packed.clear();
        self.neighbours.clear();
        self.neighbours.resize(bodies.len(), 0);
        let rank = |index: usize| (bodies[index].hull.circle.radius, index);
        self.tree.for_each_pair(|a, b| {
            if self.circles[a].overlaps(self.circles[b]) && (bodies[a].has_finite_mass() || bodies[b].has_finite_mass())
            {
                let pair = if rank(a) < rank(b) { [a, b] } else { [b, a] };
                if self.neighbours[pair[0]] < limits::NEIGHBOURS {
                    self.neighbours[pair[0]] += 1;
                    self.packed.push((pair[0] * limits::SHAPES + pair[1]) as u32);
                }
            }
        });
        self.packed.sort_unstable();
        self.pairs.clear();
        self.pairs
            .extend(self.packed.iter().map(|&pair| [pair as usize / limits::SHAPES, pair as usize % limits::SHAPES]));
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use crate::{
        Body, BodyKind, Scene, World,
        geometry::arbitrary::{seeded, shape},
    };

    proptest! {
        #![proptest_config(seeded(50))]

        #[test]
        fn the_pairs_are_those_of_testing_all_against_all(shapes in vec(shape(), 0..40)) {
            let mut scene = Scene::new([4.0, 4.0]);
            scene.bodies.extend(shapes.into_iter().map(|shape| Body::new(BodyKind::Dynamic, shape)));
            let bodies = World::new(&scene).unwrap().bodies.all;
            let mut broad = super::BroadPhase::default();
            broad.update(&bodies, &vec![0.01; bodies.len()]);

            let near = |a: usize, b: usize| {
                let (a, b) = (bodies[a].circle(), bodies[b].circle());
                a.center.distance(b.center) < a.radius + b.radius + 0.02
            };
            let mut found: Vec<_> = broad.pairs.iter().map(|&[a, b]| (a.max(b), a.min(b))).collect();
            found.sort_unstable();
            let all = (0..bodies.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            prop_assert_eq!(found, all.filter(|&(a, b)| near(a, b)).collect::<Vec<_>>());
        }
    }
}
