//! Notices when two things begin to touch, and when they part.

use glam::DVec2;

use super::{
    contacts::{Contact, Contacts, Pair},
    rigid_body::{BodyId, RigidBody},
};
use crate::limits;

/// A change between a pair that includes a dynamic body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactEvent {
    /// Whether they began to touch. If not, they parted, or one was removed.
    pub began: bool,
    /// The older of two bodies.
    pub a: BodyId,
    /// The other. None for the terrain or one of the world's edges. Each of those begins and ends by itself.
    pub b: Option<BodyId>,
    /// Where they met, or last touched.
    pub point: DVec2,
    /// A unit vector from `a` toward `b`.
    pub normal: DVec2,
    /// Metres per second at which they came together along the normal. It is 0 when they part.
    pub speed: f64,
}

impl ContactEvent {
    fn of(contact: &Contact, bodies: &[RigidBody]) -> Self {
        let (first, second) = (&bodies[contact.bodies[0]], bodies.get(contact.bodies[1]));
        let (point, normal) = (contact.manifold_point.point, contact.manifold_point.normal);
        let velocity = |body: &RigidBody| {
            body.free_velocity.at(point - body.origin + body.pose.position - body.previous_pose.position)
        };
        let speed = (velocity(first) - second.map_or(DVec2::ZERO, velocity)).dot(normal).max(0.0);
        // A contact is found before its gap closes, so the point goes with the body.
        let point = first.pose.to_world(first.previous_pose.to_local(point));
        match second.map(|body| body.id) {
            Some(older) if older < first.id => {
                Self { began: true, a: older, b: Some(first.id), point, normal: -normal, speed }
            }
            b => Self { began: true, a: first.id, b, point, normal, speed },
        }
    }
}

/// A pair that touches, as it last did.
pub(super) type Touching = (Pair, ContactEvent);

#[derive(Default)]
pub(crate) struct ContactEvents {
    /// Those of the present step, in the order in which they happened.
    pub list: Vec<ContactEvent>,
    /// In the order of the contacts' keys.
    pub(super) touching: Vec<Touching>,
}

impl ContactEvents {
    /// A pair begins to touch when it first pushes, and goes on while it does so or its gap stays shut. So a
    /// body at rest does not chatter. A pair that sleeps stays as it was. The `contacts` must be solved, and `earlier`
    /// is scratch.
    pub(super) fn update(&mut self, contacts: &Contacts, bodies: &[RigidBody], earlier: &mut Vec<Touching>) {
        let Self { list, touching } = self;
        std::mem::swap(touching, earlier);
        touching.clear();
        let mut report = |event: ContactEvent| list.extend((list.len() < limits::CONTACT_EVENTS).then_some(event));
        let parted = |last: &ContactEvent| ContactEvent { began: false, speed: 0.0, ..*last };
        let mut earlier = earlier.iter().peekable();
        for (index, body) in bodies.iter().enumerate() {
            let pairs = contacts.owned_by(index).chunk_by(|a, b| a.pair() == b.pair());
            for points in pairs.filter(|points| points[0].bodies[1] != index) {
                let pair = points[0].pair();
                while let Some((_, last)) = earlier.next_if(|(old, _)| *old < pair) {
                    report(parted(last));
                }
                let last = earlier.next_if(|(old, _)| *old == pair);
                let hardest =
                    points.iter().fold(&points[0], |best, next| if next.impulse > best.impulse { next } else { best });
                let pushing = (hardest.impulse > 0.0).then_some(hardest);
                match (pushing.or_else(|| points.iter().find(|point| last.is_some() && point.is_touching())), last) {
                    (Some(contact), _) => {
                        let event = ContactEvent::of(contact, bodies);
                        touching.push((pair, event));
                        if last.is_none() {
                            report(event);
                        }
                    }
                    (None, Some((_, last))) => report(parted(last)),
                    (None, None) => {}
                }
            }
            while let Some(&(pair, last)) = earlier.next_if(|(old, _)| old.0 <= body.id.0) {
                if body.is_asleep && pair.0 == body.id.0 {
                    touching.push((pair, last));
                } else {
                    report(parted(&last));
                }
            }
        }
        earlier.for_each(|(_, last)| report(parted(last)));
    }
}
