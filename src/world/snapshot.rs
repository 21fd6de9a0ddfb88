//! Snapshots, and the hash of all that one holds.
//!
//! After its header a snapshot has two parts. The *lasting* one is what a scene would hold, and the ids. Every later
//! release reads it, so its definitions are JSON text in the scene format. The *solvers'* part is all else that the
//! future depends on, such as warm starts. A release that does not know its version does without it.

use std::sync::Arc;

use super::state::World;
use crate::{
    Error, Scene,
    bodies::{StoredBodies, StoredJoints},
    field::{Terrain, read_operations},
    liquid::{LiquidState, ParticleSystem},
    snapshot::{self, Hasher, Length, PATH, Reader, Writer, damaged, require},
    solids::Solids,
};

/// The version of the lasting part from which it ends with the fish.
const FIRST_FORMAT_WITH_FISH: u32 = 2;

/// The version from which those are followed by what the drains have taken, and then the joints.
const FIRST_FORMAT_WITH_JOINTS: u32 = 3;

/// The lasting part, as it was read.
struct Lasting<'a> {
    /// A scene without terrain, bodies, joints, drains, particles or fish.
    settings: Scene,
    /// Its operations, as text.
    terrain: &'a str,
    bodies: StoredBodies<'a>,
    joints: StoredJoints<'a>,
    liquid: LiquidState,
}

impl<'a> Lasting<'a> {
    fn read(reader: &mut Reader<'a>, format_version: u32, present: &LiquidState) -> Result<Self, Error> {
        let settings = Scene::from_json(reader.text()?).map_err(damaged)?;
        let Scene { terrain, bodies, joints, drains, liquids, particles, fish, .. } = &settings;
        require(
            terrain.len() + bodies.len() + joints.len() + drains.len() + liquids.len() + particles.len() + fish.len()
                == 0,
            "a list in its settings",
        )?;
        let (terrain, bodies) = (reader.text()?, StoredBodies::read(reader)?);
        let mut liquid = LiquidState::from_settings(&settings, PATH)?;
        liquid.read_lasting(reader, settings.size, present)?;
        if format_version >= FIRST_FORMAT_WITH_FISH {
            liquid.read_fish(reader, settings.size)?;
        }
        let mut joints = StoredJoints::default();
        if format_version >= FIRST_FORMAT_WITH_JOINTS {
            liquid.read_drained(reader)?;
            joints = StoredJoints::read(reader)?;
        }
        Ok(Self { settings, terrain, bodies, joints, liquid })
    }
}

impl World {
    /// Everything that the world's future depends on, for [`World::restore`].
    ///
    /// ```
    /// # use meniscus::{Liquid, Scene, Shape, World};
    /// let mut scene = Scene::new([1.0, 1.0]);
    /// scene.liquids.push(Liquid::new(Shape::circle([0.5, 0.5], 0.1)));
    /// let mut world = World::new(&scene)?;
    /// let bytes = world.snapshot()?;
    /// world.step(0.5)?;
    /// let later = world.state_hash();
    ///
    /// world.restore(&bytes)?;
    /// world.step(0.5)?;
    /// assert_eq!(world.state_hash(), later);
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// There is no memory for it.
    pub fn snapshot(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.snapshot_into(&mut bytes).map(|()| bytes)
    }

    /// The same, in place of what `out` holds, whose memory it uses again.
    ///
    /// # Errors
    /// There is no memory for it.
    pub fn snapshot_into(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        let (settings, mut length) = (self.settings().to_json(), Length::default());
        self.write(&settings, &mut length);
        snapshot::seal(out, length.0, |out| self.write(&settings, out))
    }

    /// A hash of all that a [snapshot](World::snapshot) holds. Within one release, the same scene and the same calls give
    /// the same hash on every machine, natively and in JavaScript.
    ///
    /// ```
    /// # use meniscus::{Scene, World};
    /// let scene = Scene::new([1.0, 1.0]);
    /// let (mut one, mut other) = (World::new(&scene)?, World::new(&scene)?);
    /// one.set_gravity([0.0, -1.6])?;
    /// assert_ne!(one.state_hash(), other.state_hash());
    /// other.set_gravity([0.0, -1.6])?;
    /// assert_eq!(one.state_hash(), other.state_hash());
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    pub fn state_hash(&self) -> u64 {
        let mut hasher = Hasher::default();
        self.write(&self.settings().to_json(), &mut hasher);
        hasher.finish()
    }

    fn write(&self, settings: &str, out: &mut impl Writer) {
        let Self {
            solids,
            bodies,
            liquid,
            terrain,
            title: _,
            look: _,
            gravity: _,
            plumbing_revision: _,
            stopwatch: _,
            threads: _,
        } = self;
        out.text(settings);
        out.text(terrain.operations.text(&[]));
        bodies.write_lasting(out);
        liquid.state.write_lasting(out);
        liquid.state.write_fish(out);
        liquid.state.write_drained(out);
        bodies.joints.write_lasting(out);

        terrain.write_solver_state(&solids.field, out);
        bodies.write_solver_state(out);
        bodies.joints.write_solver_state(out);
        liquid.state.write_solver_state(out);
    }

    /// Becomes the world that a [snapshot](World::snapshot) was taken of, whatever it was before, with the same ids. The
    /// next ids are rewound too.
    ///
    /// Within one release it goes on bit for bit as that world would have. From another release's bytes it goes on as it
    /// would from [`World::to_scene`].
    ///
    /// # Errors
    /// The bytes are cut short, damaged, no snapshot at all or of a newer format; or there is no memory for the world.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (mut reader, format_version, has_solver_state) = snapshot::open(bytes)?;
        let lasting = Lasting::read(&mut reader, format_version, &self.liquid.state)?;
        if has_solver_state { self.restore_exactly(lasting, reader) } else { self.restore_as_scene(lasting) }
    }

    /// It keeps whatever is the same already, so that a rollback need not measure the terrain or the hulls again.
    fn restore_exactly(&mut self, lasting: Lasting, mut reader: Reader) -> Result<(), Error> {
        let Lasting { settings, terrain, bodies, joints, mut liquid } = lasting;
        let keeps_grid = (settings.size, settings.spacing) == (self.size(), self.spacing());
        let present = keeps_grid.then_some((&self.terrain, &self.solids.field));
        let ground = Terrain::read_solver_state(&mut reader, terrain, settings.size, settings.field, present)?
            .map(|(terrain, field)| (terrain, Solids::new(settings.size, settings.spacing, field)));
        let solids = ground.as_ref().map_or(&self.solids, |(_, solids)| solids);
        let mut bodies = bodies.with_solver_state(&mut reader, solids, keeps_grid.then_some(&self.bodies))?;
        joints.attach(&mut bodies, &self.bodies.joints)?;
        bodies.joints.read_solver_state(&mut reader)?;
        liquid.read_solver_state(&mut reader, solids)?;
        reader.finish()?;

        // Nothing fails from here on.
        let keeps_obstacles = ground.is_none() && bodies.has_same_static_bodies(&self.bodies);
        let keeps_look = settings.look == self.look && bodies.has_same_colors(&self.bodies);
        if let Some((terrain, solids)) = ground {
            self.terrain = terrain;
            self.solids.replace(solids);
        }
        self.bodies.replace(bodies);
        if !keeps_obstacles {
            self.solids.set_obstacles(self.bodies.static_pieces());
        }
        self.plumbing_revision += u64::from(!keeps_look || !have_same_plumbing(&liquid, &self.liquid.state));
        self.liquid.restore(liquid, &self.solids, &self.bodies, keeps_grid);
        (self.title, self.look, self.gravity) = (settings.title, settings.look, settings.gravity);
        Ok(())
    }

    fn restore_as_scene(
        &mut self,
        Lasting { settings, terrain, bodies, joints, liquid }: Lasting,
    ) -> Result<(), Error> {
        let (terrain, field) = Terrain::new(read_operations(terrain)?, settings.size, settings.field)?;
        let solids = Solids::new(settings.size, settings.spacing, field);
        let mut bodies = bodies.into_bodies(&solids)?;
        joints.attach(&mut bodies, &self.bodies.joints)?;

        // Nothing fails from here on.
        self.solids.replace(solids);
        self.solids.set_obstacles(bodies.static_pieces());
        self.liquid = ParticleSystem::new(liquid, &self.solids, &bodies);
        (self.terrain, self.bodies) = (terrain, bodies);
        (self.title, self.look, self.gravity) = (settings.title, settings.look, settings.gravity);
        self.plumbing_revision += 1;
        Ok(())
    }
}

fn have_same_plumbing(one: &LiquidState, other: &LiquidState) -> bool {
    one.taps.values().map(|each| &each.tap).eq(other.taps.values().map(|each| &each.tap))
        && one
            .drains
            .values()
            .map(|each| Arc::as_ptr(&each.drain))
            .eq(other.drains.values().map(|each| Arc::as_ptr(&each.drain)))
}
