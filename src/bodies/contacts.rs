//! The narrow phase: the points of contact in a substep, each with what it bore in the last one.
//!
//! Contacts are speculative. A pair that could meet within the substep gets one already, which lets
//! the gap close but not be passed. That is what keeps a fast body from tunnelling.

use glam::DVec2;

use super::{Rigid, broad::BroadPhase, ground};
use crate::{
    geometry::{Convex, Touch, manifold, separation},
    limits,
    solids::Solids,
};

/// How deep a body may rest in another, as a share of the thinner one. It keeps contacts from flickering.
const SLOP: f64 = 0.004;

/// How far beyond its travel a body looks for contacts, as a share of its thickness.
const LOOKOUT: f64 = 0.03;

/// Two ids, and if the second is 0, which part of the ground that is.
pub(super) type Pair = (u64, u64, u64);

pub(crate) struct Contact {
    /// The two ids, 0 for the ground, and the feature that touches.
    key: (u64, u64, u64),
    /// Indices of bodies. The ground is one past the last.
    pub bodies: [usize; 2],
    pub touch: Touch,
    pub(super) friction: f64,
    pub(super) restitution: f64,
    pub(super) slop: f64,
    /// Newtons along the normal and along the surface.
    pub load: DVec2,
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
        self.touch.gap < 4.0 * self.slop
    }
}

#[derive(Default)]
pub(crate) struct Contacts {
    /// In order of key.
    pub points: Vec<Contact>,
    pub broad: BroadPhase,
    earlier: Vec<Contact>,
    margins: Vec<f64>,
    /// Room for [`slips_past`] to work in.
    moved: Convex,
}

impl Contacts {
    pub fn update(&mut self, bodies: &[Rigid], solids: &Solids, seconds: f64) {
        std::mem::swap(&mut self.points, &mut self.earlier);
        self.points.clear();
        self.margins.clear();
        // Liquid or a neighbour may yet stop it or speed it up, so it looks a little farther than it will go.
        self.margins.extend(bodies.iter().map(|body| 1.2 * body.top_speed() * seconds + LOOKOUT * body.hull.thickness));
        self.broad.update(bodies, &self.margins);

        let mut pairs = self.broad.pairs.iter().peekable();
        for (a, body) in bodies.iter().enumerate() {
            let first = self.points.len();
            if body.yields() {
                ground::touches(body, solids, self.margins[a], seconds, |feature, touch| {
                    add(&mut self.points, bodies, [a, bodies.len()], feature, touch);
                });
            }
            while let Some(&[_, b]) = pairs.next_if(|pair| pair[0] == a) {
                if self.points.len() < limits::CONTACTS {
                    let margin = self.margins[a] + self.margins[b];
                    between([body, &bodies[b]], margin, seconds, solids, &mut self.moved, |feature, touch| {
                        add(&mut self.points, bodies, [a, b], feature, touch)
                    });
                }
            }
            // No two keys are equal, so the order is the same on every platform.
            self.points[first..].sort_unstable_by_key(|contact| contact.key);
        }
        self.recall_loads();
    }

    /// Warm starting: a stack begins each substep with the forces that held it in the last.
    fn recall_loads(&mut self) {
        let mut earlier = self.earlier.iter().peekable();
        for contact in &mut self.points {
            while earlier.next_if(|old| old.key < contact.key).is_some() {}
            if let Some(old) = earlier.next_if(|old| old.key == contact.key) {
                contact.load = old.load;
            }
        }
    }
}

fn between(
    [a, b]: [&Rigid; 2],
    margin: f64,
    seconds: f64,
    solids: &Solids,
    moved: &mut Convex,
    mut found: impl FnMut(u64, Touch),
) {
    let travel = (a.velocity.linear - b.velocity.linear) * seconds;
    let turning = (a.velocity.angular.abs() * a.reach() + b.velocity.angular.abs() * b.reach()) * seconds;
    let lookout = LOOKOUT * a.hull.thickness.min(b.hull.thickness);
    // A ball that spins is no nearer for it.
    let is_round = |body: &Rigid| body.velocity.angular == 0.0 || body.hull.thickness >= 1.999 * body.reach();
    let leeway = lookout / 4.0 + if is_round(a) && is_round(b) { 0.0 } else { turning };
    for (i, (_, circle)) in a.hull.pieces.pieces().enumerate() {
        let center = b.pose.to_local(a.pose.to_world(circle.center));
        b.hull.pieces.for_each_near(center, circle.radius + margin, |j| {
            let touches = manifold(&a.pieces[i], &b.pieces[j], margin, solids.tolerance());
            if let [Some(only), None] = touches
                && slips_past([&a.pieces[i], &b.pieces[j]], only, travel, leeway, solids.tolerance(), moved)
            {
                return;
            }
            for (end, touch) in touches.into_iter().enumerate() {
                if let Some(touch) = touch {
                    found((i as u64) << 32 | (j as u64) << 1 | end as u64, touch);
                }
            }
        });
    }
}

/// A contact is a straight line, which goes on past a corner. This tells whether a piece whose `travel` would cross
/// that line keeps `leeway` from the other piece all the same. It advances as far as each new line allows.
fn slips_past(
    [a, b]: [&Convex; 2],
    mut touch: Touch,
    travel: DVec2,
    leeway: f64,
    tolerance: f64,
    moved: &mut Convex,
) -> bool {
    let mut share = 0.0;
    for round in 0..6 {
        let (approach, room) = (travel.dot(touch.normal), touch.gap - leeway);
        if room <= 0.0 || approach * (1.0 - share) < room {
            return room > 0.0 && round > 0;
        }
        share += room / approach;
        moved.core.clear();
        moved.core.extend(a.core.iter().map(|&corner| corner + travel * share));
        moved.radius = a.radius;
        let gap = separation(&*moved, b, tolerance, &mut |_| {});
        (touch.normal, touch.gap) = (gap.normal, gap.distance);
    }
    false
}

/// The ground takes on the friction and restitution of whatever touches it.
fn add(points: &mut Vec<Contact>, all: &[Rigid], bodies: [usize; 2], feature: u64, touch: Touch) {
    let (a, other) = (&all[bodies[0]], all.get(bodies[1]));
    let b = other.unwrap_or(a);
    if points.len() < limits::CONTACTS {
        points.push(Contact {
            key: (a.id.0, other.map_or(0, |b| b.id.0), feature),
            bodies,
            touch,
            friction: a.friction.sqrt() * b.friction.sqrt(),
            restitution: a.restitution.max(b.restitution),
            slop: SLOP * a.hull.thickness.min(b.hull.thickness),
            load: DVec2::ZERO,
            impulse: 0.0,
        });
    }
}
