//! What a world is made from, as plain data: the stored format and the arguments of calls.
//!
//! Text or a JavaScript value becomes a [`Json`] tree, `read` gives that its types, and `check` holds
//! the values to their ranges. A scene built in Rust meets the same checks. `write` goes the other way.

mod check;
mod figure;
mod forces;
mod json;
mod material;
mod node;
mod pixels;
mod plumbing;
mod read;
mod swarm;
mod write;

pub(crate) use check::{Check, finite, known, magnitude, number_in, outline_only, within_reach};
pub(crate) use figure::Figure;
pub use forces::{Blast, Push, Stir};
pub(crate) use json::Json;
pub use material::{Color, Material, Properties, Recipe};
pub(crate) use node::{Node, Path};
pub use plumbing::{Drain, Tap};
pub(crate) use read::Read;
pub use swarm::Swarm;
pub(crate) use write::Write;

use glam::DVec2;

use crate::{Error, Shape, limits};

/// Everything a world starts from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// Width and height in metres. The four edges are walls.
    pub size: DVec2,
    /// Metres per second squared.
    pub gravity: DVec2,
    /// Metres between particles at rest.
    pub spacing: f64,
    /// Distance samples along the longer side.
    pub field: usize,
    /// Applied in order, to terrain that starts empty.
    pub terrain: Vec<Operation>,
    /// Filled in order, after the bodies are placed.
    pub liquids: Vec<Liquid>,
    /// Obstacles whose outlines are exact, whatever the field's resolution.
    pub bodies: Vec<Body>,
    /// Materials of one's own, and changes to the built-in ones.
    pub materials: Vec<Recipe>,
    /// Sources of particles.
    pub taps: Vec<Tap>,
    /// Places where particles vanish.
    pub drains: Vec<Drain>,
    /// Taps stop at this many particles, and a fill that would pass it is refused.
    pub max_particles: usize,
    /// Placed before the liquids are filled.
    pub particles: Vec<Swarm>,
    /// Any text.
    pub title: Option<String>,
}

impl Scene {
    /// An empty world under Earth's gravity, 200 spacings along its longer side, with a field of 32.
    pub fn new(size: impl Into<DVec2>) -> Self {
        let size = size.into();
        Self {
            size,
            gravity: DVec2::new(0.0, -9.81),
            spacing: size.max_element() / 200.0,
            field: 32,
            terrain: Vec::new(),
            liquids: Vec::new(),
            bodies: Vec::new(),
            materials: Vec::new(),
            taps: Vec::new(),
            drains: Vec::new(),
            max_particles: limits::PARTICLES,
            particles: Vec::new(),
            title: None,
        }
    }

    /// Reads the stored format.
    ///
    /// # Errors
    /// A syntax error gives its line and column. An unknown key, a wrong type or a value out of
    /// range gives its path and what is allowed.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let scene = Self::read(Node::root(&Json::parse(text)?, "scene"))?;
        scene.check(Path::Root("scene"))?;
        Ok(scene)
    }

    /// Writes the stored format.
    pub fn to_json(&self) -> String {
        self.write(&[]).and_then(|json| serde_json::to_string(&json).ok()).unwrap_or_default()
    }
}

/// One step in building the terrain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Operation {
    /// Makes the shape solid.
    Add(Shape),
    /// Makes the shape open.
    Cut(Shape),
}

impl Operation {
    /// The shape, and whether it is added.
    pub(crate) fn parts(&self) -> (&Shape, bool) {
        match self {
            Self::Add(shape) => (shape, true),
            Self::Cut(shape) => (shape, false),
        }
    }
}

/// A shape to fill with one particle per `spacing`² of its free area.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Liquid {
    /// What the particles are made of.
    pub material: Material,
    /// Where they go.
    pub shape: Shape,
    /// Metres per second.
    pub velocity: DVec2,
    /// A dye. Without one, the particles have their material's colour.
    pub color: Option<Color>,
}

impl Liquid {
    /// Water at rest.
    pub fn new(shape: Shape) -> Self {
        Self { material: Material::Water, shape, velocity: DVec2::ZERO, color: None }
    }
}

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
}

/// The definition of a body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// How it moves.
    pub kind: BodyKind,
    /// Its outline as written, before `angle` and `position`.
    pub shape: Shape,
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
    /// The share of speed kept in a bounce.
    pub restitution: f64,
    /// An axle, for a dynamic body.
    pub pin: Option<Pin>,
}

impl Body {
    /// A body that stands as `shape` is written.
    pub fn new(kind: BodyKind, shape: Shape) -> Self {
        Self {
            kind,
            shape,
            name: None,
            position: None,
            angle: 0.0,
            velocity: DVec2::ZERO,
            angular_velocity: 0.0,
            density: 500.0,
            friction: 0.5,
            restitution: 0.1,
            pin: None,
        }
    }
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
