//! A world: terrain, bodies and liquid, and the calls that change them.

mod bodies;
mod hash;
mod matter;
mod plumbing;
mod queries;
mod scenes;
mod terrain;

use glam::DVec2;
pub use queries::{Contents, RayHit};

use crate::{
    Blast, Error, Push, Stir,
    bodies::Bodies,
    field::Terrain,
    limits,
    liquid::{Liquids, Pending},
    profile::{Phase, Stopwatch},
    scene::{Check, Path, magnitude, number_in},
    solids::Solids,
};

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
    /// The same, of `push_liquid`.
    pushes: Vec<Pending>,
}

impl World {
    /// Advances exactly `seconds`, in as many substeps as the speeds in the world need.
    ///
    /// # Errors
    /// `seconds` is not from 0 to 10, or there is no memory for the flow's grid.
    pub fn step(&mut self, seconds: f64) -> Result<(), Error> {
        number_in(seconds, 0.0, limits::STEP, Path::Root("seconds"))?;
        if seconds == 0.0 {
            self.bodies.events.list.clear();
            return Ok(());
        }
        self.liquids.prepare(&self.solids, &self.bodies, self.gravity, seconds)?;
        self.bodies.events.list.clear();
        // A frame timed at 16.7 or 17 ms is still one slice.
        let slices = (seconds / limits::SLICE - 0.05).ceil().max(1.0);
        self.stopwatch.start();
        for _ in 0..slices as usize {
            self.liquids.stir(&self.stirs, seconds / slices);
            for push in &self.pushes {
                self.liquids.push(push, self.solids.spacing, seconds / slices);
            }
            self.advance(seconds / slices);
            self.liquids.mix_dye(seconds / slices);
            self.stopwatch.lap(Phase::Other);
        }
        self.stirs.clear();
        self.pushes.clear();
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

    /// Width and height in metres.
    pub fn size(&self) -> DVec2 {
        self.solids.size
    }

    /// Metres between particles at rest. Each stands for an area of this squared.
    pub fn spacing(&self) -> f64 {
        self.solids.spacing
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
            return Err(Error::limit("stir", format_args!("at most {} calls may wait for a step", limits::STIRS)));
        }
        self.stirs.push(stir);
        Ok(())
    }

    /// Pushes the particles in a shape through the next step that takes time. Calls add up.
    ///
    /// ```
    /// # use meniscus::{Liquid, Push, Scene, Shape, World};
    /// let mut scene = Scene::new([4.0, 4.0]);
    /// scene.liquids.push(Liquid::new(Shape::circle([2.0, 3.0], 0.3)));
    /// let mut world = World::new(&scene)?;
    /// world.push_liquid(&Push::acceleration(Shape::rect([0.0, 0.0], [4.0, 4.0]), [20.0, 0.0]))?;
    /// world.step(0.1)?;
    /// assert!(world.particles().all(|particle| (particle.velocity.x - 2.0).abs() < 0.1));
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// A value is out of range, or 256 calls are already waiting.
    pub fn push_liquid(&mut self, push: &Push) -> Result<(), Error> {
        let root = Path::Root("push");
        push.check(root)?;
        self.check_material(push.material, root)?;
        if self.pushes.len() == limits::PUSHES {
            return Err(Error::limit(root, format_args!("at most {} calls may wait for a step", limits::PUSHES)));
        }
        self.pushes.push(Pending::new(push));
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
