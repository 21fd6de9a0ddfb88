//! The definition of a body.

use glam::DVec2;

use super::Color;
use crate::Shape;

/// How a body moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BodyKind {
    /// It never does.
    Static,
    /// At the velocity that it is given, whatever is in its way.
    Kinematic,
    /// Under gravity, contacts and the pressure of the liquid.
    Dynamic,
    /// The same, but it is jelly: it squashes, keeps its area and springs back.
    Soft,
}

/// The definition of a body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// How it moves.
    pub kind: BodyKind,
    /// Its outline as written, before `angle` and `position`.
    pub shape: Shape,
    /// The other parts of a compound body. They may overlap, or lie apart.
    pub more_shapes: Vec<Shape>,
    /// Any text.
    pub name: Option<String>,
    /// Where its centre of mass goes. Without one, it stays where the shape puts it.
    pub position: Option<DVec2>,
    /// Radians, anticlockwise about the centre of mass.
    pub angle: f64,
    /// Metres per second. A static body ignores it.
    pub velocity: DVec2,
    /// Radians per second. A static body ignores it.
    pub angular_velocity: f64,
    /// Kilograms per cubic metre, in a world one metre deep. Water has 1000.
    pub density: f64,
    /// The coefficient of friction against terrain, edges and other bodies.
    pub friction: f64,
    /// The share of speed kept in a bounce. A soft body bounces by its elasticity besides.
    pub restitution: f64,
    /// The Young's modulus of a soft body, in pascals. Without one, it is 100,000.
    pub stiffness: Option<f64>,
    /// Whether a dynamic body never turns.
    pub fixed_rotation: bool,
    /// The multiple of gravity that it feels.
    pub gravity_scale: f64,
    /// Per second: the rate at which it loses speed.
    pub linear_damping: f64,
    /// Per second: the rate at which it loses spin.
    pub angular_damping: f64,
    /// What it meets. It passes through the rest.
    pub collides: Collides,
    /// Bodies of one group pass through each other.
    pub group: Option<String>,
    /// An axle, for a dynamic body.
    pub pin: Option<Pin>,
    /// Without one, it is drawn as its density and the theme suggest.
    pub color: Option<Color>,
}

impl Body {
    /// A body that stands as `shape` is written.
    pub fn new(kind: BodyKind, shape: Shape) -> Self {
        Self {
            kind,
            shape,
            more_shapes: Vec::new(),
            name: None,
            position: None,
            angle: 0.0,
            velocity: DVec2::ZERO,
            angular_velocity: 0.0,
            density: 500.0,
            friction: 0.5,
            restitution: 0.1,
            stiffness: None,
            fixed_rotation: false,
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            collides: Collides::ALL,
            group: None,
            pin: None,
            color: None,
        }
    }

    pub(crate) fn shapes(&self) -> impl Iterator<Item = &Shape> + Clone {
        std::iter::once(&self.shape).chain(&self.more_shapes)
    }

    /// The unit in which the cost of shapes is counted.
    pub(crate) fn point_count(&self) -> usize {
        self.shapes().map(Shape::point_count).sum()
    }
}

/// What a body meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collides {
    /// Particles and fish.
    pub liquid: bool,
    /// Other bodies that meet bodies.
    pub bodies: bool,
    /// The terrain and the world's edges.
    pub terrain: bool,
}

impl Collides {
    /// Everything.
    pub const ALL: Self = Self { liquid: true, bodies: true, terrain: true };
    /// For the mirror of a body that another engine moves.
    pub const LIQUID: Self = Self { liquid: true, bodies: false, terrain: false };
}

/// An axle that holds one point of a body to the world. The default is a free one through the centre of mass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pin {
    /// Where it is in the world, if not at the centre of mass. It need not be inside the body.
    pub point: Option<DVec2>,
    /// Radians per second, anticlockwise, if a motor drives it.
    pub speed: Option<f64>,
    /// The most that the motor can give, in newton metres. Without one, nothing can slow it.
    pub torque: Option<f64>,
}
