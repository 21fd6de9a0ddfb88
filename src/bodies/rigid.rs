//! One body: its mass, where it stands and how it moves.

use std::ops::{Add, Mul, Sub};

use glam::DVec2;

use super::{BodyId, BodyState, hull::Hull};
use crate::{
    Body, BodyKind, Pin,
    geometry::{Aabb, BoundingCircle, Convex, Hit, Nearest, Pose, rotation},
    limits,
    solids::Solids,
};

/// Kilograms per cubic metre. Anything lighter moves as if it had this density.
const LIGHTEST: f64 = 1e-3;

/// A velocity and a spin, or an impulse and its moment, about a body's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Twist {
    pub linear: DVec2,
    pub angular: f64,
}

impl Twist {
    /// An impulse that acts `arm` from the origin.
    pub fn of_impulse(impulse: DVec2, arm: DVec2) -> Self {
        Self { linear: impulse, angular: arm.perp_dot(impulse) }
    }

    /// The velocity `arm` from the origin.
    pub fn at(self, arm: DVec2) -> DVec2 {
        self.linear + arm.perp() * self.angular
    }
}

impl Add for Twist {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl Sub for Twist {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl Mul<f64> for Twist {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

/// One over the mass and over the moment of inertia: zero for each way in which a body cannot be pushed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mobility {
    pub linear: f64,
    pub angular: f64,
}

impl Mobility {
    pub fn response(self, impulse: Twist) -> Twist {
        Twist { linear: impulse.linear * self.linear, angular: impulse.angular * self.angular }
    }
}

/// A motor that can be slowed.
#[derive(Clone, Copy)]
pub(super) struct Motor {
    pub speed: f64,
    pub torque: f64,
    /// The torque that it gave in the last substep.
    pub load: f64,
}

/// A pinned body has its origin at the pin and no linear mobility. So a pin needs no constraint of its
/// own, and cannot stretch under any load.
pub(crate) struct Rigid {
    pub id: BodyId,
    pub kind: BodyKind,
    pub hull: Hull,
    pub density: f64,
    /// The point that it turns about: its pin, or else its centre of mass.
    pub origin: DVec2,
    pub velocity: Twist,
    pub mobility: Mobility,
    /// Of its hull's frame, now and before the last substep.
    pub pose: Pose,
    pub previous: Pose,
    /// Its convex pieces, in world coordinates.
    pub pieces: Vec<Convex>,
    pub is_pinned: bool,
    /// Its velocity before this substep's forces.
    pub initial: Twist,
    /// The same after them, before anything has got in its way.
    pub unhindered: Twist,
    /// The acceleration that the liquid gave it in the last substep.
    pub buoyed: Twist,
    /// The share of its outline that is under water.
    pub wetness: f64,
    /// As it was defined, with its present pin.
    written: Body,
    pub(super) friction: f64,
    pub(super) restitution: f64,
    pub(super) motor: Option<Motor>,
    /// The force that lasts through the next step, and its moment about the centre of mass.
    pub(super) force: Twist,
    angle: f64,
    /// The centre of mass from the origin, in its own frame.
    offset: DVec2,
}

impl Rigid {
    pub fn new(id: BodyId, body: &Body, solids: &Solids) -> Self {
        let hull = Hull::new(&body.shape, solids);
        let pose =
            Pose { position: body.position.unwrap_or_else(|| body.shape.centroid()), rotation: rotation(body.angle) };
        let velocity = Twist { linear: body.velocity, angular: body.angular_velocity };
        let mut rigid = Self {
            id,
            kind: body.kind,
            density: body.density.max(LIGHTEST),
            origin: pose.position,
            velocity: if body.kind == BodyKind::Static { Twist::default() } else { velocity },
            mobility: Mobility::default(),
            pose,
            previous: pose,
            pieces: hull.pieces.pieces().map(|(piece, _)| piece.clone()).collect(),
            is_pinned: false,
            initial: Twist::default(),
            unhindered: Twist::default(),
            buoyed: Twist::default(),
            wetness: 0.0,
            written: body.clone(),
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
    pub fn yields(&self) -> bool {
        self.mobility != Mobility::default()
    }

    pub fn mass(&self) -> f64 {
        self.density * self.hull.area
    }

    /// Twice its kinetic energy, if it had this velocity.
    pub fn energy(&self, velocity: Twist) -> f64 {
        let gyration = self.hull.gyration + self.offset.length_squared();
        self.mass() * (velocity.linear.length_squared() + gyration * velocity.angular * velocity.angular)
    }

    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        self.velocity.at(point - self.origin)
    }

    pub fn circle(&self) -> BoundingCircle {
        BoundingCircle { center: self.pose.to_world(self.hull.circle.center), radius: self.hull.circle.radius }
    }

    /// How far from its origin it reaches.
    pub fn reach(&self) -> f64 {
        (self.hull.circle.center + self.offset).length() + self.hull.circle.radius
    }

    /// No point of it is faster.
    pub fn top_speed(&self) -> f64 {
        self.velocity.linear.length() + self.velocity.angular.abs() * self.reach()
    }

    /// Holds all the places where `piece`, one of its own, was during the last substep.
    pub fn swept_bounds(&self, piece: &Convex) -> Aabb {
        let (now, back) = (piece.bounds(), self.previous.position - self.pose.position);
        let turn = self.pose.rotation.distance(self.previous.rotation)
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
            name: self.written.name.clone(),
            position: self.pose.position,
            angle: self.angle,
            velocity: self.velocity_at(self.pose.position),
            angular_velocity: self.velocity.angular,
        }
    }

    /// What would make it again as it now is. One that has left the limits is held to them.
    pub fn definition(&self) -> Body {
        let within = |point: DVec2| point.clamp(DVec2::splat(-limits::COORDINATE), DVec2::splat(limits::COORDINATE));
        Body {
            position: Some(within(self.pose.position)).filter(|&position| position != self.written.shape.centroid()),
            angle: self.angle,
            velocity: self.velocity_at(self.pose.position).clamp_length_max(limits::SPEED),
            angular_velocity: self.velocity.angular.clamp(-limits::SPIN, limits::SPIN),
            pin: self.written.pin.map(|pin| Pin { point: pin.point.map(|_| within(self.origin)), ..pin }),
            ..self.written.clone()
        }
    }

    /// Puts it somewhere else, as if it had always been there.
    pub(super) fn place(&mut self, position: DVec2, angle: f64) {
        (self.origin, self.angle) = (position - rotation(angle).rotate(self.offset), angle);
        self.displace(Twist::default());
        self.previous = self.pose;
    }

    /// Pins a dynamic body or frees it. It keeps its angular momentum about the new origin.
    pub(super) fn set_pin(&mut self, pin: Option<Pin>) {
        let (center, spin) = (self.pose.position, self.velocity.angular);
        let linear = self.velocity_at(center);
        self.origin = pin.and_then(|pin| pin.point).unwrap_or(center);
        self.offset = -self.pose.to_local(self.origin);
        self.is_pinned = pin.is_some();
        self.written.pin = pin;
        self.buoyed = Twist::default();

        let gyration = self.hull.gyration + self.offset.length_squared();
        let angular = (self.hull.gyration * spin + (center - self.origin).perp_dot(linear)) / gyration;
        self.velocity = Twist { linear: if self.is_pinned { DVec2::ZERO } else { linear }, angular };
        let linear = if self.is_pinned { 0.0 } else { self.mass().recip() };
        self.mobility = Mobility { linear, angular: (self.mass() * gyration).recip() };
        self.motor = None;
        match pin.map(|pin| (pin.speed, pin.torque)) {
            Some((Some(speed), Some(torque))) => self.motor = Some(Motor { speed, torque, load: 0.0 }),
            Some((Some(speed), None)) => (self.velocity.angular, self.mobility) = (speed, Mobility::default()),
            _ => {}
        }
    }

    pub fn push(&mut self, impulse: DVec2, point: DVec2) {
        self.set_velocity(self.velocity + self.mobility.response(Twist::of_impulse(impulse, point - self.origin)));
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
