//! One fish, and the measures of all.

use glam::Vec2;

use crate::{liquid::particles::motion::Motion, solids::Solids};

/// How many fish, nose to tail, span the world's longer side, or three times its shorter side if that is less.
const LENGTHS_ACROSS: f64 = 45.0;

/// Spacings. A shorter fish would be lost between the particles.
const MIN_LENGTH: f64 = 4.0;

/// Lengths per second, at ease.
pub(super) const CRUISING_SPEED: f32 = 3.0;

/// Lengths per second, in flight.
pub(super) const DARTING_SPEED: f32 = 14.0;

/// One fish at the present moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fish {
    /// Metres, of its middle.
    pub position: Vec2,
    /// Metres per second, with that of the liquid which carries it.
    pub velocity: Vec2,
}

/// Snapshots of every release hold it, so it keeps this layout.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Boid {
    pub motion: Motion,
    /// Its velocity through the liquid, in lengths per second.
    pub swim: Vec2,
    /// What it has chosen for that to become.
    pub course: Vec2,
}

impl Boid {
    pub fn position(&self) -> Vec2 {
        self.motion.position.into()
    }

    /// A unit vector.
    pub fn heading(&self) -> Vec2 {
        unit(self.swim)
    }

    pub fn to_fish(self) -> Fish {
        Fish { position: self.position(), velocity: self.motion.velocity.into() }
    }
}

/// Of every fish in a world, in metres.
pub(crate) fn fish_length(solids: &Solids) -> f64 {
    let span = solids.size.max_element().min(3.0 * solids.size.min_element());
    (span / LENGTHS_ACROSS).max(MIN_LENGTH * solids.spacing)
}

/// The direction of a vector, or to the right if it has none.
#[inline(never)] // There are many callers.
pub(super) fn unit(vector: Vec2) -> Vec2 {
    vector.normalize_or(Vec2::X)
}

/// The same vector, shortened if it is longer than `most`.
#[inline(never)] // There are many callers.
pub(super) fn capped(vector: Vec2, most: f32) -> Vec2 {
    vector.clamp_length_max(most)
}
