//! One body: its mass, where it stands and how it moves.

use std::fmt;

use glam::DVec2;

use super::{
    hull::Hull,
    twist::{InverseMass, Twist},
};
use crate::{
    Body, BodyKind, Pin,
    geometry::{Aabb, BoundingCircle, Convex, Hit, Nearest, Pose, rotation},
    limits,
    solids::Solids,
};

/// Kilograms per cubic metre.
pub(crate) const WATER_DENSITY: f64 = 1000.0;

/// Kilograms per cubic metre. Anything lighter moves as if it had this density, so that no inverse mass overflows.
const MIN_DENSITY: f64 = 1e-3;

/// Names one body in one world. Ids are never reused, so a stale one is always noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(crate) u64);

impl fmt::Display for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A body at the present moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// As it was defined.
    pub name: Option<String>,
    /// The centre of mass.
    pub position: DVec2,
    /// Radians anticlockwise from the shape as written. It counts whole turns.
    pub angle: f64,
    /// Metres per second, of the centre of mass.
    pub velocity: DVec2,
    /// Radians per second.
    pub angular_velocity: f64,
}

/// A motor that can be slowed.
#[derive(Clone, Copy)]
pub(super) struct Motor {
    pub speed: f64,
    pub max_torque: f64,
    /// What it gave in the last substep.
    pub torque: f64,
}

/// A pinned body has its origin at the pin and no linear inverse_mass. So a pin needs no constraint of its
/// own, and cannot stretch under any load.
pub(crate) struct RigidBody {
    pub id: BodyId,
    pub kind: BodyKind,
    pub hull: Hull,
    pub density: f64,
    /// The point that it turns about: its pin, or else its centre of mass.
    pub origin: DVec2,
    pub velocity: Twist,
    pub inverse_mass: InverseMass,
    /// Of its hull's frame, now and before the last substep.
    pub pose: Pose,
    pub previous_pose: Pose,
    /// Its convex pieces, in world coordinates.
    pub pieces: Vec<Convex>,
    pub is_pinned: bool,
    /// Its velocity before this substep's forces.
    pub initial_velocity: Twist,
    /// The same after them, before anything has got in its way.
    pub free_velocity: Twist,
    /// The acceleration that the liquid gave it in the last substep.
    pub liquid_acceleration: Twist,
    /// The share of its outline that is under water.
    pub wetted_fraction: f64,
    /// As it was defined, with its present pin.
    definition: Body,
    pub(super) friction: f64,
    pub(super) restitution: f64,
    pub(super) motor: Option<Motor>,
    /// The force that lasts through the next step, and its moment about the centre of mass.
    pub(super) force: Twist,
    angle: f64,
    /// The centre of mass from the origin, in its own frame.
    offset: DVec2,
}

impl RigidBody {
    pub fn new(id: BodyId, body: &Body, solids: &Solids) -> Self {
        let hull = Hull::new(&body.shape, solids);
        let pose =
            Pose { position: body.position.unwrap_or_else(|| body.shape.centroid()), rotation: rotation(body.angle) };
        let velocity = Twist { linear: body.velocity, angular: body.angular_velocity };
        let mut rigid = Self {
            id,
            kind: body.kind,
            density: body.density.max(MIN_DENSITY),
            origin: pose.position,
            velocity: if body.kind == BodyKind::Static { Twist::default() } else { velocity },
            inverse_mass: InverseMass::default(),
            pose,
            previous_pose: pose,
            pieces: hull.pieces.pieces().map(|(piece, _)| piece.clone()).collect(),
            is_pinned: false,
            initial_velocity: Twist::default(),
            free_velocity: Twist::default(),
            liquid_acceleration: Twist::default(),
            wetted_fraction: 0.0,
            definition: body.clone(),
            friction: body.friction,
            restitution: body.restitution,
            motor: None,
            force: Twist::default(),
            angle: body.angle,
            offset: DVec2::ZERO,
            hull,
        };
        rigid.place_pieces();
        if body.kind == BodyKind::Dynamic {
            rigid.set_pin(body.pin);
        }
        rigid
    }

    pub fn moves(&self) -> bool {
        self.kind != BodyKind::Static
    }

    /// Whether anything can push it.
    pub fn has_finite_mass(&self) -> bool {
        self.inverse_mass != InverseMass::default()
    }

    pub fn mass(&self) -> f64 {
        self.density * self.hull.area
    }

    /// Twice its kinetic energy, if it had this velocity.
    pub fn energy(&self, velocity: Twist) -> f64 {
        let unit_inertia = self.hull.unit_inertia + self.offset.length_squared();
        self.mass() * (velocity.linear.length_squared() + unit_inertia * velocity.angular * velocity.angular)
    }

    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        self.velocity.at(point - self.origin)
    }

    pub fn circle(&self) -> BoundingCircle {
        BoundingCircle { center: self.pose.to_world(self.hull.circle.center), radius: self.hull.circle.radius }
    }

    /// How far from its origin it reaches.
    pub fn max_extent(&self) -> f64 {
        (self.hull.circle.center + self.offset).length() + self.hull.circle.radius
    }

    /// No point of it is faster.
    pub fn max_speed(&self) -> f64 {
        self.velocity.linear.length() + self.velocity.angular.abs() * self.max_extent()
    }

    /// Holds all the places where `piece`, one of its own, was during the last substep.
    pub fn swept_bounds(&self, piece: &Convex) -> Aabb {
        let (now, back) = (piece.bounds(), self.previous_pose.position - self.pose.position);
        let turn = self.pose.rotation.distance(self.previous_pose.rotation)
            * (self.hull.circle.center.length() + self.hull.circle.radius);
        now.union(Aabb { min: now.min + back, max: now.max + back }).grown(turn)
    }

    pub fn bounds(&self) -> Aabb {
        self.pieces.iter().fold(Aabb::EMPTY, |all, piece| all.union(piece.bounds()))
    }

    /// Its nearest surface within `reach` of `point`.
    pub fn nearest(&self, point: DVec2, reach: f64) -> Option<Nearest> {
        let nearest = self.hull.pieces.nearest(self.pose.to_local(point), reach)?;
        Some(Nearest { normal: self.pose.rotation.rotate(nearest.normal), ..nearest })
    }

    /// Where the path `from`–`to` first comes within `margin` of it, as it stands now.
    pub fn sweep(&self, from: DVec2, to: DVec2, margin: f64) -> Option<Hit> {
        let hit = self.hull.pieces.sweep(self.pose.to_local(from), self.pose.to_local(to), margin)?;
        Some(Hit { normal: self.pose.rotation.rotate(hit.normal), ..hit })
    }

    pub fn state(&self) -> BodyState {
        BodyState {
            name: self.definition.name.clone(),
            position: self.pose.position,
            angle: self.angle,
            velocity: self.velocity_at(self.pose.position),
            angular_velocity: self.velocity.angular,
        }
    }

    /// What would make it again as it now is. One that has left the limits is held to them.
    pub fn to_definition(&self) -> Body {
        let within = |point: DVec2| point.clamp(DVec2::splat(-limits::COORDINATE), DVec2::splat(limits::COORDINATE));
        Body {
            position: Some(within(self.pose.position)).filter(|&position| position != self.definition.shape.centroid()),
            angle: self.angle,
            velocity: self.velocity_at(self.pose.position).clamp_length_max(limits::SPEED),
            angular_velocity: self.velocity.angular.clamp(-limits::SPIN, limits::SPIN),
            pin: self.definition.pin.map(|pin| Pin { point: pin.point.map(|_| within(self.origin)), ..pin }),
            ..self.definition.clone()
        }
    }

    /// Puts it somewhere else, as if it had always been there.
    pub(super) fn place(&mut self, position: DVec2, angle: f64) {
        (self.origin, self.angle) = (position - rotation(angle).rotate(self.offset), angle);
        self.displace(Twist::default());
        self.previous_pose = self.pose;
    }

    /// Pins a dynamic body or frees it. It keeps its angular momentum about the new origin.
    pub(super) fn set_pin(&mut self, pin: Option<Pin>) {
        let (center, spin) = (self.pose.position, self.velocity.angular);
        let linear = self.velocity_at(center);
        self.origin = pin.and_then(|pin| pin.point).unwrap_or(center);
        self.offset = -self.pose.to_local(self.origin);
        self.is_pinned = pin.is_some();
        self.definition.pin = pin;
        self.liquid_acceleration = Twist::default();

        let unit_inertia = self.hull.unit_inertia + self.offset.length_squared();
        let angular = (self.hull.unit_inertia * spin + (center - self.origin).perp_dot(linear)) / unit_inertia;
        self.velocity = Twist { linear: if self.is_pinned { DVec2::ZERO } else { linear }, angular };
        let linear = if self.is_pinned { 0.0 } else { self.mass().recip() };
        self.inverse_mass = InverseMass { linear, angular: (self.mass() * unit_inertia).recip() };
        self.motor = None;
        match pin.map(|pin| (pin.speed, pin.torque)) {
            Some((Some(speed), Some(max_torque))) => self.motor = Some(Motor { speed, max_torque, torque: 0.0 }),
            Some((Some(speed), None)) => (self.velocity.angular, self.inverse_mass) = (speed, InverseMass::default()),
            _ => {}
        }
    }

    pub fn apply_impulse(&mut self, impulse: DVec2, point: DVec2) {
        self.set_velocity(self.velocity + self.inverse_mass.response(Twist::of_impulse(impulse, point - self.origin)));
    }

    /// Holds it to the speed limits.
    pub fn set_velocity(&mut self, velocity: Twist) {
        let angular = velocity.angular.clamp(-limits::SPIN, limits::SPIN);
        let capped = Twist { linear: velocity.linear.clamp_length_max(limits::SPEED), angular };
        self.velocity = if capped.linear.is_finite() && angular.is_finite() { capped } else { Twist::default() };
    }

    /// Moves and turns it by `travel`.
    pub(super) fn displace(&mut self, travel: Twist) {
        self.origin += travel.linear;
        self.angle += travel.angular;
        self.pose = self.pose_after(Twist::default());
        self.place_pieces();
    }

    /// Where it would stand if it were moved and turned by `travel`.
    pub fn pose_after(&self, travel: Twist) -> Pose {
        let rotation = rotation(self.angle + travel.angular);
        Pose { position: self.origin + travel.linear + rotation.rotate(self.offset), rotation }
    }

    fn place_pieces(&mut self) {
        for (placed, (piece, _)) in self.pieces.iter_mut().zip(self.hull.pieces.pieces()) {
            for (corner, &local) in placed.core.iter_mut().zip(&piece.core) {
                *corner = self.pose.to_world(local);
            }
        }
    }
}
