//! A world: terrain, bodies and liquid, and the calls that change them.

mod bodies;
mod matter;
mod plumbing;
mod queries;
mod scenes;
mod terrain;

use glam::DVec2;
pub use queries::{Contents, RayHit};

use crate::{
    Blast, Error, Stir,
    bodies::Bodies,
    field::Terrain,
    limits,
    liquid::Liquids,
    profile::{Phase, Stopwatch},
    scene::{Check, Path, magnitude, number_in},
    solids::Solids,
};

/// A step is cut into slices of at most this many seconds, so a long step acts like many frames.
const SLICE: f64 = 1.0 / 60.0;

/// A running simulation. A call that returns an error leaves it as it was.
pub struct World {
    pub(crate) solids: Solids,
    pub(crate) bodies: Bodies,
    pub(crate) liquids: Liquids,
    pub(crate) stopwatch: Stopwatch,
    terrain: Terrain,
    title: Option<String>,
    gravity: DVec2,
    /// The calls of `stir` since the last step that took time.
    stirs: Vec<Stir>,
}

impl World {
    /// Advances exactly `seconds`, in as many substeps as the speeds in the world need.
    ///
    /// # Errors
    /// `seconds` is not from 0 to 10.
    pub fn step(&mut self, seconds: f64) -> Result<(), Error> {
        number_in(seconds, 0.0, limits::STEP, Path::Root("seconds"))?;
        if seconds == 0.0 {
            return Ok(());
        }
        // A frame timed at 16.7 or 17 ms is still one slice.
        let slices = (seconds / SLICE - 0.05).ceil().max(1.0);
        self.stopwatch.start();
        for _ in 0..slices as usize {
            self.liquids.stir(&self.stirs, seconds / slices);
            self.advance(seconds / slices);
            self.liquids.mix_dye(seconds / slices);
            self.stopwatch.lap(Phase::Other);
        }
        self.stirs.clear();
        self.bodies.clear_forces();
        Ok(())
    }

    fn advance(&mut self, slice: f64) {
        let Self { solids, bodies, liquids, stopwatch, gravity, .. } = self;
        // Beads need substeps only to keep up with moving bodies and taps.
        let is_busy = bodies.movers().next().is_some() || liquids.has_taps();
        // One pebble must not multiply the cost of a whole pool.
        let finest = if liquids.any_flows() { 16.0 * solids.spacing } else { 0.0 };
        let (mut left, mut allowed) = (slice, limits::SUBSTEPS_PER_SLICE);
        while left > 0.0 {
            let rate = liquids.substep_rate(solids, *gravity).max(bodies.substep_rate(solids, *gravity, finest));
            let seconds = left / (left * rate).ceil().max(1.0).min(allowed);
            (left, allowed) = (left - seconds, allowed - 1.0);
            stopwatch.lap(Phase::Other);

            bodies.begin_substep(solids, *gravity, seconds);
            stopwatch.lap(Phase::Bodies);
            liquids.press(solids, bodies, *gravity, seconds, stopwatch);
            bodies.end_substep(solids, seconds);
            stopwatch.lap(Phase::Bodies);
            liquids.carry(solids, bodies, stopwatch);
            if is_busy || left == 0.0 {
                liquids.move_beads(solids, bodies, *gravity, if is_busy { seconds } else { slice });
            }
            liquids.drain(solids.spacing, seconds);
            liquids.pour(solids, bodies, *gravity, seconds);
        }
    }

    /// Metres per second squared.
    pub fn gravity(&self) -> DVec2 {
        self.gravity
    }

    /// Changes gravity from the next step on.
    ///
    /// # Errors
    /// It is not finite, or past 1,000 m/s².
    pub fn set_gravity(&mut self, gravity: impl Into<DVec2>) -> Result<(), Error> {
        let gravity = gravity.into();
        magnitude(gravity, limits::GRAVITY, "m/s²", Path::Root("gravity"))?;
        self.gravity = gravity;
        Ok(())
    }

    /// Drags particles through the next step that takes time. Calls add up.
    ///
    /// # Errors
    /// A value is out of range, or 4,096 calls are already waiting.
    pub fn stir(&mut self, stir: Stir) -> Result<(), Error> {
        stir.check(Path::Root("stir"))?;
        if self.stirs.len() == limits::STIRS {
            return Err(Error::new("stir", format_args!("at most {} calls may wait for a step", limits::STIRS)));
        }
        self.stirs.push(stir);
        Ok(())
    }

    /// Throws the particles and dynamic bodies in a circle outward, at once. Walls give no shelter.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn blast(&mut self, blast: Blast) -> Result<(), Error> {
        blast.check(Path::Root("blast"))?;
        self.liquids.blast(&blast, &self.solids, &self.bodies);
        self.bodies.blast(&blast);
        Ok(())
    }
}
