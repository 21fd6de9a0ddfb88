//! A world: terrain, bodies and liquid, and the calls that change them.

use glam::DVec2;

use crate::{
    Body, BodyId, BodyState, Error, Liquid, Operation, Particle, Scene, Stir,
    bodies::Bodies,
    field::{Csg, Field, TooIntricate},
    limits,
    liquid::{Liquids, SPACINGS_PER_CELL, Solids},
    profile::Stopwatch,
    scene::{Check, Path, number_in},
};

/// A step is cut into slices of at most this many seconds, so a long step acts like many frames.
const SLICE: f64 = 1.0 / 60.0;

/// A running simulation. A call that returns an error leaves it as it was.
pub struct World {
    pub(crate) solids: Solids,
    pub(crate) bodies: Bodies,
    pub(crate) liquids: Liquids,
    pub(crate) stopwatch: Stopwatch,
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
        let field = Csg::new(scene.terrain.iter().map(Operation::parts), scene.size.length())
            .and_then(|terrain| Field::new(&terrain, scene.size, scene.field))
            .map_err(|TooIntricate| {
                Error::new("terrain", "is too intricate to measure; use fewer overlapping shapes or a lower field")
            })?;
        let mut bodies = Bodies::new(scene.size, SPACINGS_PER_CELL * scene.spacing);
        for (index, body) in scene.bodies.iter().enumerate() {
            bodies.add(body, root.key("bodies").index(index))?;
        }
        let mut solids = Solids::new(scene.size, scene.spacing, field);
        solids.set_obstacles(bodies.pieces());
        let mut liquids = Liquids::default();
        liquids.fill(&scene.liquids, &solids, root.key("liquids"))?;
        Ok(Self { solids, bodies, liquids, stopwatch: Stopwatch::default(), gravity: scene.gravity, stirs: Vec::new() })
    }

    /// Advances exactly `seconds`, in as many substeps as the speed of the liquid needs.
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
            self.liquids.advance(&self.solids, self.gravity, seconds / slices, &mut self.stopwatch);
        }
        self.stirs.clear();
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

    /// Fills the part of a shape that holds no terrain, body or particle.
    ///
    /// # Errors
    /// A value is out of range, or the world would hold too many particles.
    pub fn add_liquid(&mut self, liquid: &Liquid) -> Result<(), Error> {
        let root = Path::Root("liquid");
        liquid.check(root)?;
        self.liquids.fill(std::slice::from_ref(liquid), &self.solids, root)
    }

    /// How many particles there are, of all materials.
    pub fn particle_count(&self) -> usize {
        self.liquids.count()
    }

    /// Every particle. A step may change their order, but each keeps its id.
    pub fn particles(&self) -> impl Iterator<Item = Particle> + '_ {
        self.liquids.particles()
    }

    /// How many particles have vanished because a new body left no room for them nearby.
    pub fn crushed_count(&self) -> usize {
        self.liquids.crushed()
    }

    /// The terrain's bilinear distance field, negative inside a solid. Outside the world, it is the
    /// value at the nearest point of the field.
    pub fn distance(&self, point: impl Into<DVec2>) -> f64 {
        self.solids.field.distance(point.into())
    }

    /// The field's normalised gradient: the way out of the terrain.
    pub fn normal(&self, point: impl Into<DVec2>) -> DVec2 {
        self.solids.field.normal(point.into())
    }

    /// Adds a body, and moves the particles that it covers out of its way.
    ///
    /// # Errors
    /// A value is out of range, or the world would hold too many bodies.
    pub fn add_body(&mut self, body: &Body) -> Result<BodyId, Error> {
        let root = Path::Root("body");
        body.check(root)?;
        let id = self.bodies.add(body, root)?;
        self.solids.set_obstacles(self.bodies.pieces());
        self.liquids.make_room(&self.solids);
        Ok(id)
    }

    /// The ids of the bodies, oldest first.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> + '_ {
        self.bodies.ids()
    }

    /// Where a body is, and how it moves.
    ///
    /// # Errors
    /// The id is stale.
    pub fn body(&self, id: BodyId) -> Result<BodyState, Error> {
        self.bodies.state(id)
    }

    /// Removes a body.
    ///
    /// # Errors
    /// The id is stale.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        self.bodies.remove(id)?;
        self.solids.set_obstacles(self.bodies.pieces());
        Ok(())
    }
}
