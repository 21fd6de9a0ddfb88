//! A world: terrain, bodies and liquid, and the calls that change them.

mod bodies;
mod matter;
mod plumbing;
mod queries;

use glam::DVec2;
pub use queries::{Contents, RayHit};

use crate::{
    Blast, Error, Operation, Scene, Stir,
    bodies::Bodies,
    field::{Csg, Field, TooIntricate},
    limits,
    liquid::{Liquids, Outlet},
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
    #[cfg(target_arch = "wasm32")]
    terrain: Vec<Operation>,
    gravity: DVec2,
    /// The calls of `stir` since the last step that took time.
    stirs: Vec<Stir>,
}

impl World {
    /// Builds the terrain, places the bodies and fills the liquids.
    ///
    /// # Errors
    /// A value is out of range, or the scene is past a limit.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let root = Path::Root("scene");
        scene.check(root)?;
        let mut solids = Solids::new(scene.size, scene.spacing, measure(&scene.terrain, scene.size, scene.field)?);
        let mut bodies = Bodies::default();
        for (index, body) in scene.bodies.iter().enumerate() {
            bodies.add(body, &solids, root.key("bodies").index(index))?;
        }
        solids.set_obstacles(bodies.static_pieces());
        let mut liquids = Liquids::new(scene.spacing, scene.max_particles);
        for (index, recipe) in scene.materials.iter().enumerate() {
            liquids.set_material(recipe, scene.spacing, root.key("materials").index(index))?;
        }
        for tap in &scene.taps {
            liquids.taps.add(*tap, root.key("taps"))?;
        }
        for drain in &scene.drains {
            liquids.drains.add(Outlet::new(drain), root.key("drains"))?;
        }
        liquids.fill(&scene.liquids, &solids, &bodies, root.key("liquids"))?;
        Ok(Self {
            solids,
            bodies,
            liquids,
            stopwatch: Stopwatch::default(),
            #[cfg(target_arch = "wasm32")]
            terrain: scene.terrain.clone(),
            gravity: scene.gravity,
            stirs: Vec::new(),
        })
    }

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

    /// Measures the terrain again with `samples` along the longer side.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn set_field_resolution(&mut self, samples: usize) -> Result<(), Error> {
        number_in(samples as f64, 2.0, limits::FIELD as f64, Path::Root("field"))?;
        self.solids.set_field(measure(&self.terrain, self.solids.size, samples)?);
        self.liquids.make_room(&self.solids, &self.bodies);
        Ok(())
    }
}

fn measure(terrain: &[Operation], size: DVec2, samples: usize) -> Result<Field, Error> {
    let field =
        Csg::new(terrain.iter().map(Operation::parts), size.length()).and_then(|csg| Field::new(&csg, size, samples));
    field.map_err(|TooIntricate| {
        Error::new("terrain", "is too intricate to measure; use fewer overlapping shapes or a lower field")
    })
}
