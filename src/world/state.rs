//! What a world is made of.

use glam::DVec2;

use super::threads::Threads;
use crate::{Look, bodies::Bodies, field::Terrain, liquid::ParticleSystem, profile::Stopwatch, solids::Solids};

/// A running simulation. A call that returns an error leaves it as it was.
pub struct World {
    pub(crate) solids: Solids,
    pub(crate) bodies: Bodies,
    pub(crate) liquid: ParticleSystem,
    pub(super) terrain: Terrain,
    pub(super) title: Option<String>,
    pub(super) look: Look,
    pub(super) gravity: DVec2,
    /// Changes whenever the taps, the drains, the look or a body's colour do. Like the stopwatch, it is for onlookers,
    /// and no part of the state.
    pub(crate) plumbing_revision: u64,
    pub(crate) stopwatch: Stopwatch,
    pub(crate) threads: Threads,
}

impl World {
    /// Width and height in metres.
    pub fn size(&self) -> DVec2 {
        self.solids.size
    }

    /// Metres between particles at rest. Each stands for an area of this squared.
    pub fn spacing(&self) -> f64 {
        self.solids.spacing
    }
}
