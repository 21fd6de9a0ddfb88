//! What the player's pointers hold: bodies, each by a mouse joint, and taps. They act on a world from outside it, so
//! they are no part of its scene or its snapshot.

use glam::{DMat2, DVec2};

use crate::{
    BodyId, Error, Tap, World,
    bodies::{RigidBody, WATER_DENSITY},
    limits,
    liquid::{Emitter, Entry, External},
    solids::Solids,
};

/// Per second: how fast the held point closes on the pointer. It lags by about four frames.
const CLOSING_RATE: f64 = 14.0;

/// Per second: how fast its velocity follows that. At three times the closing rate, it barely overshoots.
const VELOCITY_RATE: f64 = 45.0;

/// The largest share of the difference in velocity that one substep takes up, however long it is.
const MAX_VELOCITY_SHARE: f64 = 0.75;

/// Per second: how fast a held body stops swinging about its pin, which takes about one swing.
const ANGULAR_DAMPING: f64 = 4.0;

/// In world lengths per second squared. It keeps a held body from being forced through others.
const MAX_ACCELERATION: f64 = 25.0;

/// A pinned body cannot answer a pull along its arm. It counts as having this share of its inverse mass there, so that
/// the matrix can be inverted.
const PINNED_INVERSE_MASS: f64 = 0.1;

/// Under water, this share of the displaced mass has to be moved along with a body.
const ADDED_MASS: f64 = 0.5;

struct MouseJoint {
    body: BodyId,
    /// The held point, in the body's frame.
    local_anchor: DVec2,
    target: DVec2,
    /// The body's when it was taken hold of, as a cosine and a sine.
    rotation: DVec2,
}

impl MouseJoint {
    /// A hold on the body nearest to `point`, among those within `reach` that can be moved.
    fn new(bodies: &[RigidBody], point: DVec2, reach: f64) -> Option<Self> {
        let movable = bodies.iter().filter(|body| body.has_finite_mass());
        let near = movable.filter_map(|body| Some((body, body.nearest(point, reach)?)));
        let (body, nearest) = near.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
        let local_anchor = body.pose.to_local(point - nearest.normal * nearest.distance.max(0.0));
        Some(Self { body: body.id, local_anchor, target: point, rotation: body.pose.rotation })
    }

    fn pull(&self, bodies: &mut [RigidBody], solids: &Solids, seconds: f64) {
        let Some(body) = bodies.iter_mut().find(|body| body.id == self.body && body.has_finite_mass()) else { return };
        let point = body.pose.to_world(self.local_anchor);
        let wanted = (self.target - point) * CLOSING_RATE - body.velocity_at(point);
        let most = MAX_ACCELERATION * solids.size.max_element() * seconds;
        let share = (VELOCITY_RATE * seconds).min(MAX_VELOCITY_SHARE);
        let with_added_mass = 1.0 + ADDED_MASS * body.wetted_fraction * WATER_DENSITY / body.density;
        let change = (wanted * share).clamp_length_max(most) * with_added_mass;

        if body.is_pinned {
            let across = (point - body.origin).perp();
            let turning = DMat2::from_cols(across * across.x, across * across.y) * body.inverse_mass.angular;
            let inverse_mass = turning + DMat2::IDENTITY * PINNED_INVERSE_MASS / body.mass();
            body.velocity.angular /= 1.0 + ANGULAR_DAMPING * seconds;
            body.apply_impulse(inverse_mass.inverse() * change, point);
        } else {
            // A hand keeps what it carries level. Hung from the held point, a boat would roll over.
            let wanted_spin = body.pose.rotation.perp_dot(self.rotation) * CLOSING_RATE - body.velocity.angular;
            let most_spin = most / body.max_extent();
            body.velocity.angular += (wanted_spin * share).clamp(-most_spin, most_spin);
            body.apply_impulse(change * body.mass(), body.origin);
            body.dent(change * body.mass(), point);
        }
    }
}

/// Each entry's id is that of its pointer.
#[derive(Default)]
pub(crate) struct Pointers {
    joints: Vec<Entry<MouseJoint>>,
    taps: Vec<Entry<Emitter>>,
}

impl Pointers {
    /// Steps the `world` with all that is held.
    pub fn step(&mut self, world: &mut World, seconds: f64) -> Result<(), Error> {
        self.wake(world, seconds);
        self.act(|external| world.step_with(seconds, external))
    }

    /// A held body must wake before a step of `seconds` begins, or its pool would sleep on while it moved.
    pub fn wake(&self, world: &mut World, seconds: f64) {
        for joint in self.joints.iter().filter(|_| seconds > 0.0 && seconds <= limits::STEP) {
            if let Ok(bounds) = world.bodies.get(joint.value.body).map(RigidBody::bounds) {
                world.bodies.wake_in(bounds);
            }
        }
    }

    /// Has all that is held act through whatever `advance` does.
    pub fn act<T>(&mut self, advance: impl FnOnce(External) -> T) -> T {
        let apply_forces = |bodies: &mut [RigidBody], solids: &Solids, seconds: f64| {
            self.joints.iter().for_each(|joint| joint.value.pull(bodies, solids, seconds));
        };
        advance(External { taps: &mut self.taps, apply_forces: &apply_forces })
    }

    /// Takes hold of the nearest body within `reach` of the `target`, or moves the hold that the `pointer` has. Returns
    /// whether it holds one.
    pub fn grab(&mut self, world: &World, pointer: u64, target: DVec2, reach: f64) -> bool {
        self.joints.retain(|joint| world.bodies.get(joint.value.body).is_ok());
        if let Some(joint) = self.joints.iter_mut().find(|joint| joint.id == pointer) {
            joint.value.target = target;
            return true;
        }
        let joint = MouseJoint::new(&world.bodies.all, target, reach);
        joint.map(|value| self.joints.push(Entry { id: pointer, value })).is_some()
    }

    /// Gives the `pointer` a checked tap, or moves the one that it has.
    pub fn pour(&mut self, pointer: u64, tap: Tap) {
        match self.taps.iter_mut().find(|entry| entry.id == pointer) {
            Some(entry) => entry.value.tap = tap,
            None => self.taps.push(Entry { id: pointer, value: Emitter::new(tap) }),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.joints.is_empty() && self.taps.is_empty()
    }

    pub fn release(&mut self, pointer: u64) {
        self.joints.retain(|joint| joint.id != pointer);
        self.taps.retain(|tap| tap.id != pointer);
    }

    /// For each hold, the held point and the pointer.
    pub fn tethers(&self, world: &World) -> impl Iterator<Item = [DVec2; 2]> {
        self.joints.iter().filter_map(|Entry { value: joint, .. }| {
            Some([world.bodies.get(joint.body).ok()?.pose.to_world(joint.local_anchor), joint.target])
        })
    }
}
