//! The bodies in a snapshot.

use glam::DVec2;

use super::{
    body_state::{DynamicState, Placement},
    contacts::{ContactForce, ContactKey},
    events::{ContactEvent, ContactEvents},
    rigid_body::{BodyId, RigidBody},
    sleep::TIME_TO_SLEEP,
    store::Bodies,
    twist::Twist,
};
use crate::{
    BodyKind, Error,
    geometry::Pose,
    limits,
    snapshot::{PATH, Reader, Writer, read_checked, require},
    solids::Solids,
};

/// Metres. A body at the speed limit takes 30,000 years to get so far.
pub(super) const MAX_COORDINATE: f64 = 1e15;

/// For a velocity or an acceleration between steps. A change of pin can take one past the limits until the next.
const MAX_RATE: f64 = 1e30;

/// For a force, or a number of a contact event. Its cube is still finite.
pub(super) const MAX_NUMBER: f64 = 1e100;

/// What the lasting part holds of one body.
struct StoredBody<'a> {
    id: BodyId,
    /// As JSON text.
    definition: &'a str,
    placement: Placement,
}

/// What it holds of all.
pub(crate) struct StoredBodies<'a> {
    all: Vec<StoredBody<'a>>,
    last_id: u64,
}

impl Bodies {
    pub fn write_lasting(&self, out: &mut impl Writer) {
        out.list(&self.all, |out, body| {
            out.u64(body.id.0);
            out.text(body.definition.text(&[]));
            out.record(&body.placement());
        });
        out.u64(self.last_id);
    }

    pub fn write_solver_state(&self, out: &mut impl Writer) {
        let Self {
            all,
            events: ContactEvents { list, touching },
            skipped_pairs,
            seconds_stepped: _,
            warm_start,
            joints: _,
            last_id: _,
            costs: _,
            scratch: _,
        } = self;
        for body in all {
            body.soft.iter().for_each(|soft| soft.write(out));
            out.record(&body.dynamic_state());
            out.bool(body.is_asleep);
            out.list(body.target.as_slice(), |out, target| out.record(target));
        }
        out.list(warm_start, |out, contact| {
            write_key(out, contact.key);
            out.record(&contact.force);
        });
        out.list(touching, |out, (pair, event)| {
            write_key(out, *pair);
            write_event(out, event);
        });
        out.list(list, write_event);
        out.u32(*skipped_pairs);
    }
}

impl<'a> StoredBodies<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, Error> {
        let all = reader.list(limits::SHAPES, |reader| {
            let (id, definition) = (BodyId(reader.u64()?), reader.text()?);
            Ok(StoredBody { id, definition, placement: reader.record(f64::MAX, "a body's place")? })
        })?;
        let last_id = reader.last_id(all.iter().map(|body| body.id.0))?;
        Ok(Self { all, last_id })
    }

    /// Without the solvers' part: as a scene would make them, but with their ids.
    pub fn into_bodies(self, solids: &Solids) -> Result<Bodies, Error> {
        let bodies = self.all.iter().map(|stored| {
            let definition = stored.placement.apply_to(&read_checked(stored.definition, "body", &[])?);
            RigidBody::new(stored.id, &definition, solids, PATH)
        });
        Bodies::from_list(bodies.collect::<Result<_, Error>>()?, self.last_id, solids, PATH)
    }

    /// With it. A body that is among the `present` ones, which must be of the same spacing, lends its hull.
    pub fn with_solver_state(
        self,
        reader: &mut Reader,
        solids: &Solids,
        present: Option<&Bodies>,
    ) -> Result<Bodies, Error> {
        let bodies = self.all.iter().map(|stored| {
            let twin = present.and_then(|bodies| bodies.find(stored.id));
            let mut body = match twin.filter(|twin| twin.definition.has_text(stored.definition, &[])) {
                Some(twin) => twin.clone(),
                None => RigidBody::new(stored.id, &read_checked(stored.definition, "body", &[])?, solids, PATH)?,
            };
            body.soft.iter_mut().try_for_each(|soft| soft.read(reader))?;
            let state = reader.record(f64::MAX, "a body's motion")?;
            require(is_in_range(&state, &body), "a body's motion")?;
            body.set_dynamic_state(state);
            body.is_asleep = reader.bool()?;
            require(!body.is_asleep || body.is_dynamic() && state.sleep_time == TIME_TO_SLEEP, "a body's sleep")?;
            body.target = reader.list(1, |reader| reader.record(f64::MAX, "a body's target"))?.pop();
            require(body.target.is_none() || body.kind == BodyKind::Kinematic, "a body's target")?;
            Ok(body)
        });
        let mut bodies = Bodies::from_list(bodies.collect::<Result<_, Error>>()?, self.last_id, solids, PATH)?;
        // Contacts that sleep do not count toward the limit.
        bodies.warm_start = reader.list(usize::MAX, |reader| {
            Ok(ContactForce { key: read_key(reader)?, force: reader.record(f64::MAX, "a contact's force")? })
        })?;
        bodies.events.touching = reader.list(usize::MAX, |reader| Ok((read_key(reader)?, read_event(reader)?)))?;
        bodies.events.list = reader.list(limits::CONTACT_EVENTS, read_event)?;
        bodies.skipped_pairs = reader.u32()?;
        Ok(bodies)
    }
}

fn is_in_range(state: &DynamicState, body: &RigidBody) -> bool {
    let is_near = |point: DVec2| point.abs().max_element() <= MAX_COORDINATE;
    let is_pose = |pose: Pose| is_near(pose.position) && (pose.rotation.length_squared() - 1.0).abs() < 1e-9;
    let is_below = |twist: Twist, speed: f64, spin: f64| twist.linear.length() <= speed && twist.angular.abs() <= spin;
    // Nothing will bring a body of infinite mass back within the limits, so it must be within them, but for rounding.
    let (speed, spin) =
        if body.has_finite_mass() { (MAX_RATE, MAX_RATE) } else { (1.001 * limits::SPEED, limits::SPIN) };
    [state.origin, state.offset].into_iter().all(is_near)
        && [state.pose, state.previous_pose].into_iter().all(is_pose)
        && is_below(state.velocity, speed, spin)
        && is_below(state.liquid_acceleration, MAX_RATE, MAX_RATE)
        && (body.has_finite_mass() || state.liquid_acceleration == Twist::default())
        && [state.force, state.liquid_force, state.liquid_load]
            .iter()
            .all(|&force| is_below(force, MAX_NUMBER, MAX_NUMBER))
        && (0.0..=1.001).contains(&state.wetted_fraction)
        && (0.0..=TIME_TO_SLEEP).contains(&state.sleep_time)
}

fn write_key(out: &mut impl Writer, (a, b, feature): ContactKey) {
    [a, b, feature].into_iter().for_each(|number| out.u64(number));
}

fn read_key(reader: &mut Reader) -> Result<ContactKey, Error> {
    Ok((reader.u64()?, reader.u64()?, reader.u64()?))
}

fn write_event(out: &mut impl Writer, &ContactEvent { began, a, b, point, normal, speed }: &ContactEvent) {
    out.bool(began);
    out.u64(a.0);
    out.u64(b.map_or(0, |b| b.0));
    out.f64s(&[point.x, point.y, normal.x, normal.y, speed]);
}

fn read_event(reader: &mut Reader) -> Result<ContactEvent, Error> {
    let (began, a, b) = (reader.bool()?, BodyId(reader.u64()?), Some(BodyId(reader.u64()?)).filter(|b| b.0 != 0));
    let [x, y, normal_x, normal_y, speed] = reader.record(MAX_NUMBER, "a contact event")?;
    Ok(ContactEvent { began, a, b, point: DVec2::new(x, y), normal: DVec2::new(normal_x, normal_y), speed })
}
