//! Drives the liquid of a host's world on a device. [`GpuWorld`](super::GpuWorld) and the package's class of that name
//! are both made of one of these and its world.
//!
//! A call is queued before it returns. The future that it gives only waits, so other calls may be made meanwhile.

use std::sync::Arc;

use super::refusals::{check_recipe, check_scene, check_use};
use crate::{
    Blast, Drain, Error, Liquid, Material, Recipe, Scene, Shape, World,
    device::{Arrival, Gpu},
    limits,
    liquid::{Environment, External, Selection, gpu::GpuLiquid},
    scene::{Check, Path},
};

pub(crate) struct Driver {
    pub liquid: GpuLiquid,
    /// That of the last slice.
    last_report: Option<Arrival>,
}

impl Driver {
    /// With the world of a `scene`, which has given up its particles. The device is asked for only if the scene is fit.
    pub async fn new(
        scene: &Scene,
        gpu: impl Future<Output = Result<Arc<Gpu>, Error>>,
    ) -> Result<(Self, World), Error> {
        check_scene(scene)?;
        let gpu = gpu.await?;
        // The CPU's limit is also the default, which stands for as many as the engine can hold.
        let most = if scene.max_particles == limits::PARTICLES { limits::GPU_PARTICLES } else { scene.max_particles };
        let mut world = World::with_room(scene, most)?;
        let World { liquid: system, solids, bodies, .. } = &mut world;
        let mut liquid = gpu.with_memory(|| GpuLiquid::new(gpu.clone(), system, most, solids, bodies)).await?;
        liquid.finish().wait().await?;
        Ok((Self { liquid, last_report: None }, world))
    }

    /// The liquid, once it has caught up with all calls on its `world`.
    pub fn liquid_of(&mut self, world: &World) -> Result<&mut GpuLiquid, Error> {
        self.liquid.follow(&world.solids, &world.bodies).map(|()| &mut self.liquid)
    }

    /// Queues one slice of a step that the world's bodies have begun. The future is ready when the slice
    /// before is done, so that a caller who waits for it is never more than one ahead of the device.
    pub fn advance(
        &mut self,
        world: &mut World,
        slice: f64,
        external: External,
    ) -> Result<impl Future<Output = Result<(), Error>> + use<>, Error> {
        let (gravity, World { liquid: system, solids, bodies, stopwatch, .. }) = (world.gravity(), world);
        bodies.update_joint_graph();
        let External { taps, apply_forces } = external;
        let mut environment =
            Environment { solids, bodies, gravity, external: External { taps, apply_forces }, stopwatch };
        let before = self.last_report.replace(self.liquid.advance(system, &mut environment, slice)?);
        Ok(async { if let Some(before) = before { before.wait().await } else { Ok(()) } })
    }

    /// Takes the reports that have come. They have the count of particles, and what the drains have taken.
    pub fn take_reports(&mut self, world: &mut World) -> Result<(), Error> {
        self.liquid.take_reports(&mut world.liquid, &world.solids, &world.bodies)
    }

    /// Ready when all that has been queued is done, and reported.
    pub fn finish(&mut self, world: &World) -> Result<impl Future<Output = Result<(), Error>> + use<>, Error> {
        Ok(self.liquid_of(world)?.finish().wait())
    }

    pub fn particle_count(&self) -> usize {
        self.liquid.particle_count()
    }

    /// With those that were crushed as the world was made.
    pub fn crushed_count(&self, world: &World) -> usize {
        world.crushed_count() + self.liquid.crushed_count()
    }

    /// See [`World::fill`].
    pub fn fill(
        &mut self,
        world: &mut World,
        liquid: &Liquid,
    ) -> Result<impl Future<Output = Result<usize, Error>> + use<>, Error> {
        let root = Path::Root("liquid");
        check_use(world, liquid.material, root)?;
        let on_device = self.liquid_of(world)?;
        // Only the device knows how many of the sites are free.
        world.fill_up_to(limits::GPU_PARTICLES, liquid)?;
        on_device.fill(&mut world.liquid, root)
    }

    /// See [`World::remove_liquid`].
    pub fn remove_liquid(
        &mut self,
        world: &World,
        shape: &Shape,
        material: Option<Material>,
    ) -> Result<impl Future<Output = Result<usize, Error>> + use<>, Error> {
        let root = Path::Root("liquid");
        Drain { material, ..Drain::new(shape.clone()) }.check(root)?;
        world.check_material(material, root)?;
        let counts = self.liquid_of(world)?.select(&Selection::new(shape, material), true)?;
        Ok(async { Ok(counts.await?.iter().sum::<u32>() as usize) })
    }

    /// See [`World::blast`].
    pub fn blast(&mut self, world: &mut World, blast: Blast) -> Result<(), Error> {
        let on_device = self.liquid_of(world)?;
        world.blast(blast).and_then(|()| on_device.blast(&blast, world.spacing()))
    }

    /// See [`World::set_material`].
    pub fn set_material(&self, world: &mut World, recipe: &Recipe) -> Result<Material, Error> {
        check_recipe(world, &self.liquid, recipe).and_then(|()| world.set_material(recipe))
    }
}
