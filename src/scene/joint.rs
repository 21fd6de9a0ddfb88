//! The definition of a joint.

use glam::DVec2;

/// Ties one body to another, or to the world. Jointed bodies do not collide with each other.
///
/// `B` names a body: a [`BodyId`](crate::BodyId) in a call, and its index in `bodies` in a scene. Points are in world
/// coordinates, with the bodies as they stand. Angles, translations and speeds are of `a` relative to `b`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint<B> {
    /// One body.
    pub a: B,
    /// The other, or none for the world. At least one of the two must be dynamic.
    pub b: Option<B>,
    /// What it leaves free.
    pub kind: JointKind,
    /// Newtons. It breaks if it has to bear more.
    pub break_force: Option<f64>,
}

impl<B> Joint<B> {
    /// One that never breaks.
    pub fn new(a: B, b: Option<B>, kind: JointKind) -> Self {
        Self { a, b, kind, break_force: None }
    }

    /// The same joint, with its bodies named in another way.
    pub(crate) fn map<C>(self, name: impl Fn(B) -> C) -> Joint<C> {
        Joint { a: name(self.a), b: self.b.map(name), kind: self.kind, break_force: self.break_force }
    }
}

/// What a joint leaves free.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// Turning about a point.
    Revolute(Revolute),
    /// Sliding along a line.
    Prismatic(Prismatic),
    /// All but the distance between two points.
    Distance(Distance),
    /// Nothing.
    Weld(Weld),
}

/// A hinge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Revolute {
    /// The point that both turn about.
    pub anchor: DVec2,
    /// Radians: where it stands now, as its limits count.
    pub angle: f64,
    /// The least angle and the greatest.
    pub limits: Option<[f64; 2]>,
    /// It stops at the limits.
    pub motor: Option<AngularMotor>,
}

impl Revolute {
    /// One that turns freely.
    pub fn new(anchor: impl Into<DVec2>) -> Self {
        Self { anchor: anchor.into(), angle: 0.0, limits: None, motor: None }
    }
}

/// A slider. The bodies keep their angle to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prismatic {
    /// A point on the line.
    pub anchor: DVec2,
    /// The line's direction, of any length. It turns with `b`.
    pub axis: DVec2,
    /// Metres: where it stands now, as its limits count.
    pub translation: f64,
    /// The least translation and the greatest.
    pub limits: Option<[f64; 2]>,
    /// It stops at the limits.
    pub motor: Option<LinearMotor>,
}

impl Prismatic {
    /// One that slides freely.
    pub fn new(anchor: impl Into<DVec2>, axis: impl Into<DVec2>) -> Self {
        Self { anchor: anchor.into(), axis: axis.into(), translation: 0.0, limits: None, motor: None }
    }
}

/// A rod, a rope or a spring. It has no mass, and nothing collides with it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distance {
    /// Its end on `a`.
    pub anchor_a: DVec2,
    /// Its end on `b`.
    pub anchor_b: DVec2,
    /// Metres. Without one, it is as long as its ends are apart.
    pub length: Option<f64>,
    /// Whether it may go slack.
    pub rope: bool,
    /// Without one, it does not stretch.
    pub spring: Option<Spring>,
}

impl Distance {
    /// A rod.
    pub fn new(anchor_a: impl Into<DVec2>, anchor_b: impl Into<DVec2>) -> Self {
        Self { anchor_a: anchor_a.into(), anchor_b: anchor_b.into(), length: None, rope: false, spring: None }
    }
}

/// Makes two bodies move as one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weld {
    /// Where they are joined.
    pub anchor: DVec2,
}

impl Weld {
    /// One at this point.
    pub fn new(anchor: impl Into<DVec2>) -> Self {
        Self { anchor: anchor.into() }
    }
}

/// Turns a hinge. At a speed of 0 it is a brake.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AngularMotor {
    /// Radians per second, anticlockwise.
    pub speed: f64,
    /// The most that it can give, in newton metres.
    pub torque: f64,
}

/// Drives a slider. At a speed of 0 it is a brake.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LinearMotor {
    /// Metres per second, along the axis.
    pub speed: f64,
    /// The most that it can give, in newtons.
    pub force: f64,
}

/// A stiffness, in terms that hold whatever the bodies weigh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spring {
    /// Hertz: how the two bodies would bounce on it alone, tied by their centres of mass.
    pub frequency: f64,
    /// The damping ratio. At 1 they come to rest without a bounce.
    pub damping: f64,
}
