//! The definition of a tap.

use glam::DVec2;

use super::{Color, Material};

/// A source of particles. It stops while it is blocked, or the world is at its limit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tap {
    /// The middle of its mouth.
    pub position: DVec2,
    /// Square metres per second. Its stream leaves at `rate` / `width` metres per second.
    pub rate: f64,
    /// The way that it points. Only the direction counts.
    pub direction: DVec2,
    /// Of its mouth, in metres. Without one, six spacings.
    pub width: Option<f64>,
    /// What it pours.
    pub material: Material,
    /// A dye for what it pours.
    pub color: Option<Color>,
}

impl Tap {
    /// One that pours water downward.
    pub fn new(position: impl Into<DVec2>, rate: f64) -> Self {
        let (position, direction) = (position.into(), DVec2::NEG_Y);
        Self { position, rate, direction, width: None, material: Material::Water, color: None }
    }
}
