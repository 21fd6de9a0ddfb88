//! A scene, its terrain and its fills.

use glam::DVec2;

use super::{
    AirPocket, Body, Color, Drain, Joint, Look, Material, Reaction, Recipe, School, Swarm, Tap, material::EARTH_GRAVITY,
};
use crate::{Shape, limits};

/// Particle spacings along the longer side, unless `spacing` is given. The stored format fixes it.
const DEFAULT_SPACINGS_ACROSS: f64 = 200.0;

/// Distance samples along the longer side, unless `field` is given. The stored format fixes it.
const DEFAULT_FIELD: usize = 32;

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
    /// Each names its bodies by their index in `bodies`.
    pub joints: Vec<Joint<usize>>,
    /// Materials of one's own, and changes to the built-in ones.
    pub materials: Vec<Recipe>,
    /// What those turn into where they touch.
    pub reactions: Vec<Reaction>,
    /// Pascals, of the air that reaches the world's top edge. With 0, air is empty space. Otherwise each pocket that is
    /// cut off from that edge follows Boyle's law. Sea level has 101,325.
    pub atmosphere: f64,
    /// The pockets that start at another pressure.
    pub air: Vec<AirPocket>,
    /// Sources of particles.
    pub taps: Vec<Tap>,
    /// Places where particles vanish.
    pub drains: Vec<Drain>,
    /// Taps stop at this many particles, and a fill that would pass it is refused.
    pub max_particles: usize,
    /// Placed before the liquids are filled.
    pub particles: Vec<Swarm>,
    /// Placed last.
    pub fish: Vec<School>,
    /// Any text.
    pub title: Option<String>,
    /// How it is drawn.
    pub look: Look,
}

impl Scene {
    /// An empty world under Earth's gravity, 200 spacings along its longer side, with a field of 32.
    pub fn new(size: impl Into<DVec2>) -> Self {
        let size = size.into();
        Self {
            size,
            gravity: DVec2::new(0.0, -EARTH_GRAVITY),
            spacing: size.max_element() / DEFAULT_SPACINGS_ACROSS,
            field: DEFAULT_FIELD,
            terrain: Vec::new(),
            liquids: Vec::new(),
            bodies: Vec::new(),
            joints: Vec::new(),
            materials: Vec::new(),
            reactions: Vec::new(),
            atmosphere: 0.0,
            air: Vec::new(),
            taps: Vec::new(),
            drains: Vec::new(),
            max_particles: limits::PARTICLES,
            particles: Vec::new(),
            fish: Vec::new(),
            title: None,
            look: Look::default(),
        }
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
