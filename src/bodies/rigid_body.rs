//! One body: its mass, where it stands and how it moves.

use std::{fmt, sync::Arc};

use glam::DVec2;

use super::{
    hull::Hull,
    soft_hull,
    twist::{InverseMass, Twist},
};
use crate::{
    Body, BodyKind, Collides, Error, Pin, Shape,
    geometry::{Aabb, BoundingCircle, Convex, Hit, Nearest, Pose, rotation},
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

/// A body at the present moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// As it was defined.
    pub name: Option<String>,
    /// The centre of mass. All that follows is the mean for a soft body.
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
/// A snapshot holds its id, its definition, its [`DynamicState`], its deformation, its target and whether it is asleep. The rest follows
/// from those, or is scratch.
#[derive(Clone)]
pub(crate) struct RigidBody {
    pub id: BodyId,
    /// As it was given, with its present pin and colour.
    pub definition: Arc<WithText<Body>>,

    /// The point that it turns about: its pin, or else its centre of mass.
    pub origin: DVec2,
    /// The centre of mass from the origin, in its own frame.
    offset: DVec2,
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
}

/// The numbers of a body that a step can change. The fields are those of [`RigidBody`].
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct DynamicState {
    pub origin: DVec2,
    pub offset: DVec2,
    pub angle: f64,
    pub pose: Pose,
    pub previous_pose: Pose,
    pub velocity: Twist,
    pub force: Twist,
    pub liquid_acceleration: Twist,
    pub liquid_force: Twist,
    pub liquid_load: Twist,
    pub wetted_fraction: f64,
    pub motor_torque: f64,
    pub sleep_time: f64,
}

/// What a scene can say of that. Snapshots of every release hold it, so it keeps this layout.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Placement {
    /// Of the centre of mass.
    position: DVec2,
    angle: f64,
    velocity: Twist,
    pin: DVec2,
}

impl Placement {
    /// What would make a body of this `definition` stand and move so. One that has left the limits is held to them.
    pub fn apply_to(self, definition: &Body) -> Body {
        let is_plain = definition.more_shapes.is_empty() && !matches!(definition.shape, Shape::Mask(_));
        let is_moved = |&position: &DVec2| !is_plain || position != definition.shape.centroid();
        Body {
            position: Some(within_limits(self.position)).filter(is_moved),
            angle: self.angle,
            velocity: self.velocity.linear.clamp_length_max(limits::SPEED),
            angular_velocity: self.velocity.angular.clamp(-limits::SPIN, limits::SPIN),
            pin: definition.pin.map(|pin| Pin { point: pin.point.map(|_| within_limits(self.pin)), ..pin }),
            ..definition.clone()
        }
    }
}

/// The nearest point that a scene can hold.
pub(super) fn within_limits(point: DVec2) -> DVec2 {
    point.clamp(DVec2::splat(-limits::COORDINATE), DVec2::splat(limits::COORDINATE))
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
        };
        rigid.place_pieces();
        if rigid.is_dynamic() {
            rigid.attach_pin();
        }
        Ok(rigid)
    }

    #[rustfmt::skip]
    pub(super) fn dynamic_state(&self) -> DynamicState {
        let Self {
            origin, offset, angle, pose, previous_pose, velocity, force, liquid_acceleration, wetted_fraction, motor,
            sleep_time, is_asleep: _, target: _, id: _, definition: _, kind: _, density: _, friction: _,
            restitution: _, is_pinned: _, inverse_mass: _, hull: _, pieces: _, initial_velocity: _, free_velocity: _,
            is_in_sleeping_liquid: _, collides: _, is_jointed: _, has_joint_motor: _, liquid_force, liquid_load,
            soft: _,
        } = *self;
        let motor_torque = motor.map_or(0.0, |motor| motor.torque);
        DynamicState {
            origin, offset, angle, pose, previous_pose, velocity, force, liquid_acceleration, wetted_fraction,
            motor_torque, sleep_time, liquid_force, liquid_load,
        }
    }

    pub(super) fn set_dynamic_state(&mut self, state: DynamicState) {
        (self.origin, self.offset, self.angle) = (state.origin, state.offset, state.angle);
        (self.pose, self.previous_pose, self.velocity) = (state.pose, state.previous_pose, state.velocity);
        (self.force, self.liquid_acceleration) = (state.force, state.liquid_acceleration);
        (self.liquid_force, self.liquid_load) = (state.liquid_force, state.liquid_load);
        (self.wetted_fraction, self.sleep_time) = (state.wetted_fraction, state.sleep_time);
        if let Some(motor) = &mut self.motor {
            motor.torque = state.motor_torque.clamp(-motor.max_torque, motor.max_torque);
        }
        if self.inverse_mass.angular > 0.0 {
            self.inverse_mass.angular = self.inertia().recip();
        }
        self.place_pieces();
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

    /// Holds all the places where `piece`, one of its own, was during the last substep.
    pub fn swept_bounds(&self, piece: &Convex) -> Aabb {
        let (now, back) = (piece.bounds(), self.previous_pose.position - self.pose.position);
        let turn = self.pose.rotation.distance(self.previous_pose.rotation)
            * (self.hull.circle.center.length() + self.hull.circle.radius);
        now.union(Aabb { min: now.min + back, max: now.max + back }).grown(turn)
    }

    /// The same for the whole of a soft body.
    pub fn swept_outline(&self) -> Option<Aabb> {
        let outline = &self.soft.as_ref()?.outline;
        let before = outline.previous_edges.iter().map(|edge| self.previous_pose.to_world(edge[0]));
        let bow = outline.radius * self.pose.rotation.distance_squared(self.previous_pose.rotation) / 4.0;
        Some(Aabb::around(before).union(self.bounds()).grown(bow))
    }

    pub fn bounds(&self) -> Aabb {
        if let Some(soft) = &self.soft {
            return Aabb::around(soft.outline.edges.iter().map(|edge| self.pose.to_world(edge[0])));
        }
        self.pieces.iter().fold(Aabb::EMPTY, |all, piece| all.union(piece.bounds()))
    }

    /// Holds all the places that it will be in for so many `seconds`, if nothing changes its velocity.
    pub fn bounds_during(&self, seconds: f64) -> Aabb {
        let (extent, travel) = (self.max_extent(), self.velocity.linear * seconds);
        let turned = self.bounds().grown(self.velocity.angular.abs() * seconds * extent);
        let around = Aabb::around([self.origin]).grown(extent);
        let (min, max) = (turned.min.max(around.min), turned.max.min(around.max));
        Aabb { min: min.min(min + travel), max: max.max(max + travel) }
    }

    /// Its nearest surface within `reach` of `point`.
    pub fn nearest(&self, point: DVec2, reach: f64) -> Option<Nearest> {
        let nearest = self.nearest_in_frame(self.pose.to_local(point), reach)?;
        Some(Nearest { normal: self.pose.rotation.rotate(nearest.normal), ..nearest })
    }

    /// The same in its own frame.
    pub fn nearest_in_frame(&self, point: DVec2, reach: f64) -> Option<Nearest> {
        let Some(soft) = &self.soft else { return self.hull.pieces.nearest(point, reach) };
        soft.outline.nearest(point, reach).map(|found| Nearest { distance: found.distance, normal: found.normal })
    }

    /// Where the path `from`–`to` first comes within `margin` of it, as it stands now.
    pub fn sweep(&self, from: DVec2, to: DVec2, margin: f64) -> Option<Hit> {
        let (from, to) = (self.pose.to_local(from), self.pose.to_local(to));
        let hit = match &self.soft {
            Some(soft) => soft.outline.sweep(from, to, margin),
            None => self.hull.pieces.sweep(from, to, margin),
        }?;
        Some(Hit { normal: self.pose.rotation.rotate(hit.normal), ..hit })
    }

    /// Closed loops in world coordinates, with the body on their left.
    pub fn outlines(&self) -> Vec<Vec<DVec2>> {
        let mut loops = self.soft.as_ref().map_or_else(
            || self.hull.loops(),
            |soft| {
                soft.loops()
                    .iter()
                    .map(|run| soft.outline.edges[run.clone()].iter().map(|edge| edge[0]).collect())
                    .collect()
            },
        );
        loops.iter_mut().flatten().for_each(|point| *point = self.pose.to_world(*point));
        loops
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

    pub(super) fn placement(&self) -> Placement {
        let velocity = Twist { linear: self.velocity_at(self.pose.position), ..self.velocity };
        Placement { position: self.pose.position, angle: self.angle, velocity, pin: self.origin }
    }

    /// What would make it again as it now is.
    pub fn to_definition(&self) -> Body {
        self.placement().apply_to(&self.definition)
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

    fn place_pieces(&mut self) {
        for (placed, (piece, _)) in self.pieces.iter_mut().zip(self.hull.pieces.pieces()) {
            for (corner, &local) in placed.core.iter_mut().zip(&piece.core) {
                *corner = self.pose.to_world(local);
            }
        }
    }
}
