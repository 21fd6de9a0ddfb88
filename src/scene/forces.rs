//! The ways to set liquid in motion. They are arguments of calls, and no part of a stored scene.

use glam::DVec2;

use crate::{Material, Shape};

/// A push outward from a point, on everything in a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blast {
    /// The middle of the circle.
    pub position: DVec2,
    /// Metres.
    pub radius: f64,
    /// Metres per second that it adds at the middle. That falls evenly to nothing at the rim.
    pub speed: f64,
}

impl Blast {
    /// A blast of this reach and strength.
    pub fn new(position: impl Into<DVec2>, radius: f64, speed: f64) -> Self {
        Self { position: position.into(), radius, speed }
    }

    /// What it adds to the speed of something `distance` from its middle.
    pub(crate) fn speed_at(&self, distance: f64) -> f64 {
        self.speed * (1.0 - distance / self.radius).clamp(0.0, 1.0)
    }
}

/// A drag on the particles near a segment, such as the path of a pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stir {
    /// Where the segment ends.
    pub position: DVec2,
    /// Where it starts. Without one, the segment is the point `position`.
    pub from: Option<DVec2>,
    /// The velocity that particles are dragged toward, in metres per second.
    pub velocity: DVec2,
    /// How far from the segment it reaches, in metres.
    pub radius: f64,
    /// Per second. On the segment, a particle takes up 1 − exp(−`rate` × time) of the difference.
    pub rate: f64,
}

impl Stir {
    /// A drag around one point, at a rate of 30 per second.
    pub fn new(position: impl Into<DVec2>, velocity: impl Into<DVec2>, radius: f64) -> Self {
        Self { position: position.into(), from: None, velocity: velocity.into(), radius, rate: 30.0 }
    }
}

/// A force on the particles in a shape, such as a pump or a fan.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Push {
    /// Where it acts.
    pub shape: Shape,
    /// Newtons in all, shared among the particles by mass.
    pub force: DVec2,
    /// Metres per second squared for each particle, however many there are. It adds to the force.
    pub acceleration: DVec2,
    /// The only material that it acts on.
    pub material: Option<Material>,
}

impl Push {
    /// So many newtons in all.
    pub fn force(shape: Shape, force: impl Into<DVec2>) -> Self {
        Self { shape, force: force.into(), acceleration: DVec2::ZERO, material: None }
    }

    /// The same acceleration for every particle.
    pub fn acceleration(shape: Shape, acceleration: impl Into<DVec2>) -> Self {
        Self { acceleration: acceleration.into(), ..Self::force(shape, DVec2::ZERO) }
    }
}
