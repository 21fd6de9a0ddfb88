//! One body: its mass, where it stands and how it moves.

use std::{fmt, sync::Arc};

use glam::DVec2;

use super::{
    hull::Hull,
    soft_hull,
    twist::{InverseMass, Twist},
};
use crate::{
    Body, BodyKind, Collides, Error, Pin,
    geometry::{BoundingCircle, Convex, Pose, rotation},
    limits,
    scene::Path,
    snapshot::WithText,
    soft::Deformation,
    solids::Solids,
};

/// Kilograms per cubic metre.
pub(crate) const WATER_DENSITY: f64 = 1000.0;

/// Kilograms per cubic metre. Anything lighter moves as if it had this density, so that no inverse mass overflows.
const MIN_DENSITY: f64 = 1e-3;

/// Pascals, of a soft body that is given none: about that of a gummy sweet.
const DEFAULT_STIFFNESS: f64 = 1e5;

/// A body that is this many times as thick as its radius, which is 2 but for rounding, is a disc about its origin.
const ROUND_THICKNESS: f64 = 1.999;

/// Names one body in one world. Ids are never reused, but for a restore, so a stale one is noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(crate) u64);

impl fmt::Display for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A motor that can be slowed.
#[derive(Clone, Copy)]
pub(super) struct Motor {
    pub speed: f64,
    pub max_torque: f64,
    /// What it gave in the last substep.
    pub torque: f64,
}

/// Where a kinematic body is to stand at the end of the next step.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Target {
    pub position: DVec2,
    pub angle: f64,
}

/// A pinned body has its origin at the pin and no linear inverse mass. So a pin needs no constraint of its own, and
/// cannot stretch under any load.
///
/// For a soft body, all this is its mean motion, and its hull is its shape at rest.
///
/// A snapshot holds its id, its definition, its [`DynamicState`](super::body_state::DynamicState), its deformation, its
/// target and whether it is asleep. The rest follows from those, or is scratch.
#[derive(Clone)]
pub(crate) struct RigidBody {
    pub id: BodyId,
    /// As it was given, with its present pin and colour.
    pub definition: Arc<WithText<Body>>,

    /// The point that it turns about: its pin, or else its centre of mass.
    pub origin: DVec2,
    /// The centre of mass from the origin, in its own frame.
    pub(super) offset: DVec2,
    pub(super) angle: f64,
    /// Of its hull's frame, now and before the last substep.
    pub pose: Pose,
    pub previous_pose: Pose,
    pub velocity: Twist,
    /// The force that lasts through the next step, and its moment about the centre of mass.
    pub(super) force: Twist,
    /// The acceleration that the liquid gave it in the last substep.
    pub liquid_acceleration: Twist,
    /// The liquid's force in that substep, and its moment about the origin, whether or not that moved it.
    pub liquid_force: Twist,
    /// Their mean over the last step. During a step, it is their mean so far.
    pub liquid_load: Twist,
    /// The share of its outline that is under water.
    pub wetted_fraction: f64,
    pub(super) motor: Option<Motor>,
    pub(super) target: Option<Target>,
    /// Seconds for which it has been at rest, up to the time to sleep.
    pub(super) sleep_time: f64,
    /// Only a dynamic body sleeps, and then it has no velocity.
    pub(super) is_asleep: bool,

    pub kind: BodyKind,
    pub density: f64,
    pub(super) friction: f64,
    pub(super) restitution: f64,
    pub collides: Collides,
    pub is_pinned: bool,
    /// These two are cached from the joints.
    pub is_jointed: bool,
    pub(super) has_joint_motor: bool,
    pub inverse_mass: InverseMass,
    pub hull: Arc<Hull>,
    /// Its convex pieces, in world coordinates.
    pub pieces: Vec<Convex>,
    /// What a soft body has instead of those.
    pub soft: Option<Box<Deformation>>,

    /// Scratch: whether it lies in liquid that sleeps through this slice. That goes on pushing as it last did.
    pub is_in_sleeping_liquid: bool,
    /// Scratch: its velocity before this substep's forces, and after them, before anything has got in its way.
    pub initial_velocity: Twist,
    pub free_velocity: Twist,
    /// Scratch: the pseudo-velocity that its split impulses start from. Only a GPU's liquid gives it one.
    pub catch_up: Twist,
}

impl RigidBody {
    pub fn new(id: BodyId, body: &Body, solids: &Solids, path: Path) -> Result<Self, Error> {
        let density = body.density.max(MIN_DENSITY);
        let (hull, soft, centroid) = if body.kind == BodyKind::Soft {
            let (hull, lattice, centroid) = soft_hull::build(body, solids, path)?;
            let soft = Deformation::new(lattice, body.stiffness.unwrap_or(DEFAULT_STIFFNESS), density * hull.area);
            (hull, Some(Box::new(soft)), centroid)
        } else {
            let (hull, centroid) = Hull::new(body, solids).map_err(|_| {
                let most = limits::BODY_OUTLINE_SIDES;
                Error::limit(path.key("shapes"), format_args!("must have an outline of at most {most} sides"))
            })?;
            (hull, None, centroid)
        };
        let pose = Pose { position: body.position.unwrap_or(centroid), rotation: rotation(body.angle) };
        let velocity = Twist { linear: body.velocity, angular: body.angular_velocity };
        let mut rigid = Self {
            id,
            definition: Arc::new(WithText::new(body.clone())),
            origin: pose.position,
            offset: DVec2::ZERO,
            angle: body.angle,
            pose,
            previous_pose: pose,
            velocity: if body.kind == BodyKind::Static { Twist::default() } else { velocity },
            force: Twist::default(),
            liquid_acceleration: Twist::default(),
            liquid_force: Twist::default(),
            liquid_load: Twist::default(),
            wetted_fraction: 0.0,
            motor: None,
            target: None,
            sleep_time: 0.0,
            is_asleep: false,
            is_in_sleeping_liquid: false,
            kind: body.kind,
            density,
            friction: body.friction,
            restitution: body.restitution,
            collides: body.collides,
            is_pinned: false,
            is_jointed: false,
            has_joint_motor: false,
            inverse_mass: InverseMass::default(),
            pieces: hull.pieces.pieces().map(|(piece, _)| piece.clone()).collect(),
            hull: Arc::new(hull),
            soft,
            initial_velocity: Twist::default(),
            free_velocity: Twist::default(),
            catch_up: Twist::default(),
        };
        rigid.place_pieces();
        if rigid.is_dynamic() {
            rigid.attach_pin();
        }
        Ok(rigid)
    }

    #[cfg(meniscus_js)]
    pub fn set_color(&mut self, color: Option<crate::Color>) {
        self.definition = Arc::new(WithText::new(Body { color, ..Body::clone(&self.definition) }));
    }

    pub fn moves(&self) -> bool {
        self.kind != BodyKind::Static
    }

    /// Soft bodies are too.
    pub fn is_dynamic(&self) -> bool {
        matches!(self.kind, BodyKind::Dynamic | BodyKind::Soft)
    }

    /// Whether a motor drives it, or it moves with nothing able to stop it.
    pub fn is_driven(&self) -> bool {
        self.motor.is_some_and(|motor| motor.speed != 0.0)
            || self.has_joint_motor
            || (!self.has_finite_mass() && self.velocity != Twist::default())
    }

    /// Whether anything can push it.
    pub fn has_finite_mass(&self) -> bool {
        self.inverse_mass != InverseMass::default()
    }

    pub fn mass(&self) -> f64 {
        self.density * self.hull.area
    }

    /// Its moment of inertia about its origin.
    pub fn inertia(&self) -> f64 {
        self.mass() * self.unit_inertia()
    }

    /// The same per kilogram.
    fn unit_inertia(&self) -> f64 {
        match &self.soft {
            Some(soft) => self.hull.unit_inertia * soft.inertia_ratio(),
            None => self.hull.unit_inertia + self.offset.length_squared(),
        }
    }

    /// If it had this velocity.
    pub fn twice_kinetic_energy(&self, velocity: Twist) -> f64 {
        self.mass() * (velocity.linear.length_squared() + self.unit_inertia() * velocity.angular * velocity.angular)
    }

    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        self.velocity.at(point - self.origin)
    }

    pub fn circle(&self) -> BoundingCircle {
        BoundingCircle { center: self.pose.to_world(self.hull.circle.center), radius: self.radius() }
    }

    /// Of that circle.
    fn radius(&self) -> f64 {
        self.soft.as_ref().map_or(self.hull.circle.radius, |soft| soft.outline.radius)
    }

    /// How far from its origin it reaches.
    pub fn max_extent(&self) -> f64 {
        (self.hull.circle.center + self.offset).length() + self.radius()
    }

    /// Whether it is a disc about its origin, whose outline stays where it is as it turns.
    pub(super) fn is_round(&self) -> bool {
        self.soft.is_none() && self.hull.thickness >= ROUND_THICKNESS * self.max_extent()
    }

    /// No point of it is faster.
    pub fn max_speed(&self) -> f64 {
        self.max_speed_at(self.velocity) + self.wobble_speed()
    }

    /// What deformation adds to that.
    pub(super) fn wobble_speed(&self) -> f64 {
        self.soft.as_ref().map_or(0.0, |soft| soft.max_speed())
    }

    /// The same without that, if it had this velocity.
    pub(super) fn max_speed_at(&self, velocity: Twist) -> f64 {
        velocity.linear.length() + velocity.angular.abs() * self.max_extent()
    }

    /// Puts it somewhere else, as if it had always been there, and had no target.
    pub(super) fn place(&mut self, position: DVec2, angle: f64) {
        (self.origin, self.angle) = (position - rotation(angle).rotate(self.offset), angle);
        self.displace(Twist::default());
        (self.previous_pose, self.target) = (self.pose, None);
        self.soft.iter_mut().for_each(|soft| soft.begin_substep());
    }

    /// Pins a dynamic body or frees it.
    pub(super) fn set_pin(&mut self, pin: Option<Pin>) {
        self.definition = Arc::new(WithText::new(Body { pin, ..Body::clone(&self.definition) }));
        self.attach_pin();
    }

    /// Moves its origin to the pin of its definition. It keeps its angular momentum about that.
    fn attach_pin(&mut self) {
        let (pin, center, spin) = (self.definition.pin, self.pose.position, self.velocity.angular);
        let linear = self.velocity_at(center);
        self.origin = pin.and_then(|pin| pin.point).unwrap_or(center);
        self.offset = -self.pose.to_local(self.origin);
        self.is_pinned = pin.is_some();
        self.liquid_acceleration = Twist::default();

        let unit_inertia = self.unit_inertia();
        let angular = (self.hull.unit_inertia * spin + (center - self.origin).perp_dot(linear)) / unit_inertia;
        self.velocity = Twist { linear: if self.is_pinned { DVec2::ZERO } else { linear }, angular };
        let linear = if self.is_pinned { 0.0 } else { self.mass().recip() };
        self.inverse_mass = InverseMass { linear, angular: (self.mass() * unit_inertia).recip() };
        if self.definition.fixed_rotation {
            (self.velocity.angular, self.inverse_mass.angular) = (0.0, 0.0);
        }
        self.motor = None;
        match pin.map(|pin| (pin.speed, pin.torque)) {
            Some((Some(speed), Some(max_torque))) => self.motor = Some(Motor { speed, max_torque, torque: 0.0 }),
            Some((Some(speed), None)) => (self.velocity.angular, self.inverse_mass) = (speed, InverseMass::default()),
            _ => {}
        }
    }

    /// The liquid's force, from the `acceleration` that it gave. Where the body cannot give way, it is the `pressed` one.
    /// Elsewhere some of that has gone into moving its ballast.
    pub fn force_behind(&self, acceleration: Twist, pressed: Twist) -> Twist {
        Twist {
            linear: if self.inverse_mass.linear > 0.0 { acceleration.linear * self.mass() } else { pressed.linear },
            angular: if self.inverse_mass.angular > 0.0 {
                acceleration.angular * self.inertia()
            } else {
                pressed.angular
            },
        }
    }

    /// It wakes, unless the change is zero.
    #[cfg(feature = "gpu")]
    pub fn add_velocity(&mut self, change: Twist) {
        if change != Twist::default() {
            self.wake();
            self.set_velocity(self.velocity + change);
        }
    }

    /// It wakes, unless the impulse is zero.
    pub fn apply_impulse(&mut self, impulse: DVec2, point: DVec2) {
        if impulse != DVec2::ZERO {
            self.wake();
        }
        self.add_impulse(impulse, point);
    }

    /// What that leaves out for a soft body: the dent.
    pub fn dent(&mut self, impulse: DVec2, point: DVec2) {
        if let Some(soft) = &mut self.soft {
            soft.apply_impulse(self.pose.turn_to_local(impulse), self.pose.to_local(point));
        }
    }

    pub(super) fn add_impulse(&mut self, impulse: DVec2, point: DVec2) {
        self.set_velocity(self.velocity + self.inverse_mass.response(Twist::of_impulse(impulse, point - self.origin)));
    }

    /// Holds it to the speed limits, and to no spin if its rotation is fixed.
    pub fn set_velocity(&mut self, velocity: Twist) {
        let is_fixed = self.inverse_mass.linear > 0.0 && self.inverse_mass.angular == 0.0;
        let angular = if is_fixed { 0.0 } else { velocity.angular.clamp(-limits::SPIN, limits::SPIN) };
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

    pub(super) fn place_pieces(&mut self) {
        for (placed, (piece, _)) in self.pieces.iter_mut().zip(self.hull.pieces.pieces()) {
            for (corner, &local) in placed.core.iter_mut().zip(&piece.core) {
                *corner = self.pose.to_world(local);
            }
        }
    }
}
