//! The narrow phase: the points of contact in a substep.
//!
//! Contacts are speculative. A pair that could meet within the substep gets one already, which lets
//! the gap close but not be passed. That is what keeps a fast body from tunnelling.

use std::ops::Range;

use glam::DVec2;

use super::{
    broad_phase::{BroadPhase, SPECULATIVE_DISTANCE},
    ground_contacts,
    rigid_body::RigidBody,
    soft_contacts::{self, Touch},
};
use crate::{
    geometry::{Convex, ManifoldPoint, manifold, separation},
    limits,
    soft::OutlinePoint,
    solids::Solids,
};

/// How deep a body may rest in another, as a share of the thinner one's thickness. It keeps contacts from flickering.
const LINEAR_SLOP: f64 = 0.004;

/// As a share of the thinner one's thickness. Two bodies that overlap by more are inside one another, not just
/// touching.
const DEEP_OVERLAP: f64 = 0.25;

/// In slops. A contact whose gap is less counts as touching, so that a body which rocks does not chatter.
const TOUCHING_GAP: f64 = 4.0;

/// As a share of the speculative distance: the room by which a body must miss a corner to get no contact. It is about
/// two slops.
const PASSING_CLEARANCE: f64 = 0.25;

/// The most rounds of conservative advancement past a corner. A pair that needs more keeps its contact.
const MAX_ADVANCES: usize = 6;

/// Two ids, and if the second is 0, which part of the ground that is.
pub(super) type Pair = (u64, u64, u64);

/// The ids of its owner and of the other body or 0 for the ground, and the feature that touches. It names a contact
/// from one substep to the next.
pub(super) type ContactKey = (u64, u64, u64);

/// What a contact bore, in newtons along its normal and along the surface.
#[derive(Clone, Copy)]
pub(super) struct ContactForce {
    pub key: ContactKey,
    pub force: DVec2,
}

pub(crate) struct Contact {
    pub(super) key: ContactKey,
    /// Indices of bodies, the owner first. The ground is one past the last. A soft body may touch itself.
    pub bodies: [usize; 2],
    pub manifold_point: ManifoldPoint,
    /// For each of the two that is soft, which point of it touches.
    pub(super) on_outlines: [Option<OutlinePoint>; 2],
    pub(super) friction: f64,
    pub(super) restitution: f64,
    pub(super) slop: f64,
    /// Newtons along the normal and along the surface: the warm start, and then the solution.
    pub(super) force: DVec2,
    /// Newton seconds along the normal, impacts included, once it has been solved.
    pub(super) impulse: f64,
}

impl Contact {
    /// The two things that touch. The terrain and each edge of the world are things of their own.
    pub(super) fn pair(&self) -> Pair {
        (self.key.0, self.key.1, if self.key.1 == 0 { self.key.2 >> 32 } else { 0 })
    }

    /// Whether the gap has closed, and the contact is no longer only speculative.
    pub fn is_touching(&self) -> bool {
        self.manifold_point.separation < TOUCHING_GAP * self.slop
    }
}

#[derive(Default)]
pub(crate) struct Contacts {
    /// Island by island, and in each in order of key.
    pub points: Vec<Contact>,
    pub broad: BroadPhase,
    /// For each body, the run of those that it owns.
    owned: Vec<Range<usize>>,
    /// Room for [`farthest_gap`] and [`slips_past`] to work in.
    gaps: Vec<f64>,
    moved: Convex,
    /// Those of one pair with a soft body.
    touches: Vec<Touch>,
}

impl Contacts {
    /// Those that a substep of `seconds` would find if every body were awake.
    #[cfg(meniscus_js)]
    pub fn of_all(bodies: &[RigidBody], joints: &super::joints::Joints, solids: &Solids, seconds: f64) -> Self {
        let mut contacts = Self::default();
        contacts.reset(bodies, seconds);
        contacts.broad.find_candidates(bodies, joints);
        (0..bodies.len()).for_each(|body| _ = contacts.collide(bodies, body, solids, seconds));
        contacts
    }

    /// Begins a substep, with no contacts yet.
    pub(super) fn reset(&mut self, bodies: &[RigidBody], seconds: f64) {
        self.points.clear();
        self.owned.clear();
        self.owned.resize(bodies.len(), 0..0);
        self.broad.set_margins(bodies, seconds);
    }

    /// Adds the contacts that the body `a` owns. Returns how many of its pairs a limit left untested.
    ///
    /// Three limits keep a crowd from costing the square of its size, and apply only between bodies that can be pushed.
    /// A body that is fast for its size looks ahead to no more than its nearest few, which stand in the way of the
    /// rest. One that is inside many others takes no more until it has left those, and the same goes for the pieces of one
    /// other.
    pub(super) fn collide(&mut self, bodies: &[RigidBody], a: usize, solids: &Solids, seconds: f64) -> u32 {
        let Self { points, broad, owned, gaps, moved, touches } = self;
        let (body, first) = (&bodies[a], points.len());
        let mut is_complete = true;
        if let Some(soft) = body.soft.as_deref() {
            if body.collides.terrain {
                soft_contacts::with_ground((body, soft), solids, broad.margins[a], seconds, &mut |touch| {
                    is_complete &= add_soft(points, bodies, [a, bodies.len()], touch);
                });
            }
            if !soft.lattice.is_stout {
                soft_contacts::with_itself((body, soft), seconds, &mut |touch| {
                    is_complete &= add_soft(points, bodies, [a, a], touch)
                });
            }
        } else if body.has_finite_mass() && body.collides.terrain {
            ground_contacts::find(body, solids, broad.margins[a], seconds, |feature, manifold_point| {
                is_complete &= add(points, bodies, [a, bodies.len()], feature, manifold_point);
            });
        }
        let (mut skipped, mut overlaps) = (u32::from(!is_complete), 0);
        let farthest = farthest_gap(broad, a, gaps).max(SPECULATIVE_DISTANCE * body.hull.thickness);
        for b in broad.owned_by(a).iter().map(|pair| pair.other()) {
            let (other, margin) = (&bodies[b], broad.margins[a] + broad.margins[b]);
            let is_in_crowd = overlaps >= limits::OVERLAPS || broad.gap(a, b) > farthest;
            let can_be_pushed = body.has_finite_mass() && other.has_finite_mass();
            let mut is_complete = !(is_in_crowd && can_be_pushed) && points.len() < limits::CONTACTS;
            let (deep, mut deep_pieces) = (DEEP_OVERLAP * body.hull.thickness.min(other.hull.thickness), 0);
            if is_complete && (body.soft.is_some() || other.soft.is_some()) {
                deep_pieces = soft_contacts::between([body, other], margin, seconds, touches).into();
                is_complete = touches.iter().all(|&touch| add_soft(points, bodies, [a, b], touch));
            } else if is_complete {
                between([body, other], margin, seconds, solids, moved, |pieces, touches| {
                    for (manifold_point, end) in touches.into_iter().zip(0..) {
                        is_complete &=
                            manifold_point.is_none_or(|point| add(points, bodies, [a, b], pieces | end, point));
                    }
                    deep_pieces += usize::from(touches.iter().flatten().any(|point| -point.separation > deep));
                    let goes_on = deep_pieces <= limits::PIECE_OVERLAPS || !can_be_pushed;
                    is_complete &= goes_on;
                    goes_on
                });
            }
            overlaps += usize::from(deep_pieces > 0);
            skipped += u32::from(!is_complete);
        }
        // No two keys are equal, so the order is the same on every platform.
        points[first..].sort_unstable_by_key(|contact| contact.key);
        owned[a] = first..points.len();
        skipped
    }

    /// In order of key.
    pub(super) fn owned_by(&self, body: usize) -> &[Contact] {
        &self.points[self.owned[body].clone()]
    }

    /// Warm starting: a stack begins each substep with the forces that held it in the last. The contacts that the
    /// `body` owns take theirs from all the `earlier` ones, which are in order of key.
    pub(super) fn warm_start(&mut self, body: usize, earlier: &[ContactForce]) {
        let contacts = &mut self.points[self.owned[body].clone()];
        let first = contacts.first().map_or(0, |first| earlier.partition_point(|old| old.key < first.key));
        let mut earlier = earlier[first..].iter().peekable();
        for contact in contacts {
            while earlier.next_if(|old| old.key < contact.key).is_some() {}
            if let Some(old) = earlier.next_if(|old| old.key == contact.key) {
                contact.force = old.force;
            }
        }
    }

    /// Writes what each contact bore into `forces`, in order of key. A body that sleeps keeps its `earlier` ones.
    pub(super) fn store_forces(&self, bodies: &[RigidBody], earlier: &[ContactForce], forces: &mut Vec<ContactForce>) {
        let mut earlier = earlier.iter().peekable();
        forces.clear();
        for (index, body) in bodies.iter().enumerate() {
            while let Some(old) = earlier.next_if(|old| old.key.0 <= body.id.0) {
                forces.extend((body.is_asleep && old.key.0 == body.id.0).then_some(old));
            }
            forces.extend(self.owned_by(index).iter().map(|point| ContactForce { key: point.key, force: point.force }));
        }
    }
}

/// The gap within which a body has its [`limits::NEIGHBOURS`] nearest candidates.
fn farthest_gap(broad: &BroadPhase, body: usize, gaps: &mut Vec<f64>) -> f64 {
    let candidates = broad.owned_by(body);
    if candidates.len() <= limits::NEIGHBOURS {
        return f64::INFINITY;
    }
    gaps.clear();
    gaps.extend(candidates.iter().map(|pair| broad.gap(body, pair.other())));
    *gaps.select_nth_unstable_by(limits::NEIGHBOURS - 1, f64::total_cmp).1
}

/// Gives `found` the feature and the manifold of each two pieces that may meet, for as long as that returns true.
fn between(
    [a, b]: [&RigidBody; 2],
    margin: f64,
    seconds: f64,
    solids: &Solids,
    moved: &mut Convex,
    mut found: impl FnMut(u64, [Option<ManifoldPoint>; 2]) -> bool,
) {
    let travel = (a.velocity.linear - b.velocity.linear) * seconds;
    let turning = (a.velocity.angular.abs() * a.max_extent() + b.velocity.angular.abs() * b.max_extent()) * seconds;
    let speculative = SPECULATIVE_DISTANCE * a.hull.thickness.min(b.hull.thickness);
    // A ball that spins is no nearer for it.
    let is_round = |body: &RigidBody| body.velocity.angular == 0.0 || body.is_round();
    let leeway = speculative * PASSING_CLEARANCE + if is_round(a) && is_round(b) { 0.0 } else { turning };
    let mut goes_on = true;
    for (i, (_, circle)) in a.hull.pieces.pieces().enumerate() {
        let center = b.pose.to_local(a.pose.to_world(circle.center));
        b.hull.pieces.for_each_near(center, circle.radius + margin, |j| {
            if !goes_on {
                return;
            }
            let touches = manifold(&a.pieces[i], &b.pieces[j], margin, solids.tolerance());
            if let [Some(only), None] = touches
                && slips_past([&a.pieces[i], &b.pieces[j]], only, travel, leeway, solids.tolerance(), moved)
            {
                return;
            }
            goes_on = found((i as u64) << 32 | (j as u64) << 1, touches);
        });
        if !goes_on {
            break;
        }
    }
}

/// A contact is a straight line, which goes on past a corner. This tells whether a piece whose `travel` would cross
/// that line keeps `leeway` from the other piece all the same. It is conservative
/// advancement: it goes as far as each new line allows.
fn slips_past(
    [a, b]: [&Convex; 2],
    mut manifold_point: ManifoldPoint,
    travel: DVec2,
    leeway: f64,
    tolerance: f64,
    moved: &mut Convex,
) -> bool {
    let mut share = 0.0;
    for round in 0..MAX_ADVANCES {
        let (approach, room) = (travel.dot(manifold_point.normal), manifold_point.separation - leeway);
        if room <= 0.0 || approach * (1.0 - share) < room {
            return room > 0.0 && round > 0;
        }
        share += room / approach;
        moved.core.clear();
        moved.core.extend(a.core.iter().map(|&corner| corner + travel * share));
        moved.radius = a.radius;
        let gap = separation(&*moved, b, tolerance, &mut |_| {});
        (manifold_point.normal, manifold_point.separation) = (gap.normal, gap.distance);
    }
    false
}

/// As [`add`], with a soft body.
fn add_soft(points: &mut Vec<Contact>, all: &[RigidBody], bodies: [usize; 2], touch: Touch) -> bool {
    let has_room = add(points, all, bodies, touch.feature, touch.manifold_point);
    if let Some(contact) = points.last_mut().filter(|_| has_room) {
        contact.on_outlines = touch.on_outlines;
    }
    has_room
}

/// The ground takes on the friction and restitution of whatever touches it. Returns whether there was room.
fn add(
    points: &mut Vec<Contact>,
    all: &[RigidBody],
    bodies: [usize; 2],
    feature: u64,
    manifold_point: ManifoldPoint,
) -> bool {
    let (a, other) = (&all[bodies[0]], all.get(bodies[1]));
    let b = other.unwrap_or(a);
    let has_room = points.len() < limits::CONTACTS;
    if has_room {
        points.push(Contact {
            key: (a.id.0, other.map_or(0, |b| b.id.0), feature),
            bodies,
            manifold_point,
            on_outlines: [None; 2],
            friction: a.friction.sqrt() * b.friction.sqrt(),
            restitution: a.restitution.max(b.restitution),
            slop: LINEAR_SLOP * a.hull.thickness.min(b.hull.thickness),
            force: DVec2::ZERO,
            impulse: 0.0,
        });
    }
    has_room
}
