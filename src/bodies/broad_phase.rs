//! The broad phase: which bodies are near enough to be worth GJK.
//!
//! Two may collide when the centres of their bounding circles are closer than the sum of the radii. A tree finds those
//! pairs, so the cost follows their number and not the square of the bodies. A circle fits a long body badly, so their
//! bounding boxes must overlap too. Every pair that passes both tests is kept.

use super::{joints::Joints, rigid_body::RigidBody};
use crate::{
    geometry::{Aabb, BoundingCircle, Tree},
    limits,
};

/// How far beyond its travel a body looks for contacts, as a share of its thickness. A body at rest keeps them so.
pub(super) const SPECULATIVE_DISTANCE: f64 = 0.03;

/// A body looks this many times as far as it would go, since liquid or a neighbour may yet speed it up.
const TRAVEL_MARGIN: f64 = 1.2;

/// Two indices of bodies in one number that sorts as they do.
///
/// The first is the pair's *owner*: the dynamic one, or the smaller of two. A pair's contacts sleep with their owner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate(u32);

impl Candidate {
    fn new(bodies: &[RigidBody], a: usize, b: usize) -> Self {
        let rank = |index: usize| (!bodies[index].is_dynamic(), bodies[index].hull.circle.radius, index);
        let (owner, other) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
        Self((owner * limits::SHAPES + other) as u32)
    }

    pub fn owner(self) -> usize {
        self.0 as usize / limits::SHAPES
    }

    pub fn other(self) -> usize {
        self.0 as usize % limits::SHAPES
    }
}

#[derive(Default)]
pub(crate) struct BroadPhase {
    /// How far each body may get in the coming substep.
    pub(super) margins: Vec<f64>,
    /// Each body's circle, grown by its margin.
    pub circles: Vec<BoundingCircle>,
    /// Each body's box, as it stands.
    boxes: Vec<Aabb>,
    /// In order. At least one of each pair can be pushed.
    pub(super) candidates: Vec<Candidate>,
    tree: Tree,
    scratch: Vec<(usize, Aabb)>,
}

impl BroadPhase {
    /// Takes the margins for a substep from the bodies' velocities.
    pub(super) fn set_margins(&mut self, bodies: &[RigidBody], seconds: f64) {
        let margin =
            |body: &RigidBody| TRAVEL_MARGIN * body.max_speed() * seconds + SPECULATIVE_DISTANCE * body.hull.thickness;
        self.margins.clear();
        self.margins.extend(bodies.iter().map(margin));
    }

    /// Finds the candidates that are within those margins of each other, and do not pass through each other.
    pub(super) fn find_candidates(&mut self, bodies: &[RigidBody], joints: &Joints) {
        let grown =
            |(circle, margin): (BoundingCircle, &f64)| BoundingCircle { radius: circle.radius + margin, ..circle };
        self.circles.clear();
        self.circles.extend(bodies.iter().map(RigidBody::circle).zip(&self.margins).map(grown));
        self.boxes.clear();
        self.boxes.extend(bodies.iter().map(RigidBody::bounds));
        self.tree.rebuild(self.circles.iter().map(|circle| circle.bounds()), &mut self.scratch);

        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        self.for_each_pair_of_circles(bodies, |a, b| {
            if self.gap(a, b) <= self.margins[a] + self.margins[b] && should_collide(bodies, joints, a, b) {
                candidates.push(Candidate::new(bodies, a, b));
            }
        });
        candidates.sort_unstable();
        self.candidates = candidates;
    }

    /// The first test: calls `visit` with every two bodies whose circles overlap, and of which one can be pushed.
    pub fn for_each_pair_of_circles(&self, bodies: &[RigidBody], mut visit: impl FnMut(usize, usize)) {
        self.tree.for_each_pair(|a, b| {
            if self.circles[a].overlaps(self.circles[b]) && (bodies[a].has_finite_mass() || bodies[b].has_finite_mass())
            {
                visit(a, b);
            }
        });
    }

    /// Between the boxes of two bodies, so the bodies are no nearer. It is negative where the boxes overlap.
    pub(super) fn gap(&self, a: usize, b: usize) -> f64 {
        let (a, b) = (self.boxes[a], self.boxes[b]);
        (a.min - b.max).max(b.min - a.max).max_element()
    }

    pub(super) fn owned_by(&self, body: usize) -> &[Candidate] {
        let rest = &self.candidates[self.candidates.partition_point(|pair| pair.owner() < body)..];
        &rest[..rest.iter().take_while(|pair| pair.owner() == body).count()]
    }
}

/// The collision filter between two of the `bodies`.
pub(super) fn should_collide(bodies: &[RigidBody], joints: &Joints, a: usize, b: usize) -> bool {
    let (one, other) = (&bodies[a], &bodies[b]);
    let share_group = one.definition.group.is_some() && one.definition.group == other.definition.group;
    let are_jointed = one.is_jointed && other.is_jointed && joints.are_jointed(a, b);
    one.collides.bodies && other.collides.bodies && !share_group && !are_jointed
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use crate::{
        Body, BodyKind, Scene, World,
        geometry::{
            arbitrary::{seeded, shape},
            separation,
        },
    };

    proptest! {
        #![proptest_config(seeded(50))]

        #[test]
        fn no_pair_is_missed_that_testing_all_against_all_finds(shapes in vec(shape(), 0..100)) {
            let mut scene = Scene::new([4.0, 4.0]);
            scene.bodies.extend(shapes.into_iter().map(|shape| Body::new(BodyKind::Dynamic, shape)));
            let bodies = World::new(&scene).unwrap().bodies.all;
            let mut broad = super::BroadPhase { margins: vec![0.01; bodies.len()], ..Default::default() };
            broad.find_candidates(&bodies, &Default::default());

            for (a, b) in (0..bodies.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let owns = |a: usize, b: usize| broad.owned_by(a).iter().filter(|pair| pair.other() == b).count();
                let (one, other) = (bodies[a].circle(), bodies[b].circle());
                let circles_overlap = one.center.distance(other.center) < one.radius + other.radius + 0.02;
                let are_near = bodies[a].pieces.iter().any(|one| {
                    bodies[b].pieces.iter().any(|other| separation(one, other, 1e-9, &mut |_| {}).distance < 0.02)
                });
                prop_assert!((usize::from(are_near)..=usize::from(circles_overlap)).contains(&(owns(a, b) + owns(b, a))));
            }
        }
    }
}
