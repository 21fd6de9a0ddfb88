//! The public face of the GPU engine.

use glam::{DVec2, Vec2};

use super::{
    driver::Driver,
    refusals::{check_body, check_use},
};
use crate::{
    Blast, Body, BodyId, Contents, DrainId, Error, Liquid, LiquidLoad, Material, Particle, RayFilter, RayHit, Recipe,
    Scene, Shape, Tap, TapId, World,
    device::{Cost, Gpu},
    liquid::{
        External,
        gpu::{GpuLiquid, Traffic},
    },
    scene::Path,
};

/// A running simulation whose liquid is on a GPU. It has the physics of a [`World`], but not its bits, and no two runs are
/// quite alike. Its calls are those of a `World`, and the ones that read the liquid are `async`.
///
/// ```
/// use meniscus::{GpuWorld, Liquid, Scene, Shape};
///
/// # pollster::block_on(async {
/// let mut scene = Scene::new([4.0, 4.0]);
/// scene.liquids.push(Liquid::new(Shape::circle([2.0, 3.0], 0.5)));
/// let mut world = GpuWorld::new(&scene).await?;
/// world.step(0.25).await?;
/// assert!(world.read().await?.iter().all(|particle| particle.velocity.y < -2.4));
/// # Ok::<(), meniscus::Error>(())
/// # }).unwrap();
/// ```
///
/// Outside a browser, a future blocks its thread while it waits for the device, so any executor serves.
///
/// # Errors
/// Besides what a `World` refuses, a call fails with [`Unsupported`](crate::ErrorKind::Unsupported) for what this engine
/// lacks: beads, grains, thick liquids and soft bodies. Once the device is [lost](crate::ErrorKind::DeviceLost) or
/// [out of memory](crate::ErrorKind::OutOfMemory), every call that needs it fails, and the others go on working.
pub struct GpuWorld {
    pub(super) host: World,
    driver: Driver,
}

impl GpuWorld {
    /// As [`World::new`]. All worlds share one device, with WebGPU's default limits and no optional feature.
    ///
    /// # Errors
    /// The scene is not valid, is past a limit or has what this engine lacks, which also takes in air, reactions and
    /// fish; or there is no device.
    pub async fn new(scene: &Scene) -> Result<Self, Error> {
        Driver::new(scene, Gpu::shared()).await.map(|(driver, host)| Self { host, driver })
    }

    /// For the benchmark: the same on a device of its own, which times the phases.
    #[doc(hidden)]
    pub async fn with_timestamps(scene: &Scene) -> Result<Self, Error> {
        Driver::new(scene, Gpu::with_timestamps()).await.map(|(driver, host)| Self { host, driver })
    }

    /// For the benchmark: the adapter's name, and what the world has cost it.
    #[doc(hidden)]
    pub fn cost(&self) -> (String, Cost, Traffic) {
        let GpuLiquid { context, traffic, .. } = &self.driver.liquid;
        (context.gpu.adapter.get_info().name, context.cost(), *traffic)
    }

    /// Advances exactly `seconds`. It is ready once its last sixtieth of a second is queued, and the one before is done.
    ///
    /// # Errors
    /// `seconds` is not from 0 to 10.
    pub async fn step(&mut self, seconds: f64) -> Result<(), Error> {
        let slices = World::slices_of(seconds)?;
        self.host.bodies.begin_step(seconds);
        for _ in 0..slices {
            self.driver.advance(&mut self.host, seconds / slices as f64, External::none())?.await?;
        }
        if slices > 0 {
            self.host.end_step();
        }
        self.driver.take_reports(&mut self.host)
    }

    /// Waits for an `answer`, and takes the reports that came before it.
    async fn receive<T>(&mut self, answer: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
        let answer = answer.await;
        self.driver.take_reports(&mut self.host).and(answer)
    }

    /// Fetches the particles, and asks a `question` of a world that has them.
    async fn ask<T>(&mut self, question: impl FnOnce(&World) -> Result<T, Error>) -> Result<T, Error> {
        let copy = self.driver.read(&self.host)?;
        let copy = self.receive(copy).await?;
        self.host.with_particles(copy, question)
    }

    /// Every particle, once all that has been queued is done.
    pub async fn read(&mut self) -> Result<Vec<Particle>, Error> {
        self.ask(|world| Ok(world.particles().collect())).await
    }

    /// How many particles there were when the device last reported. That may be a frame or two ago, unless the last call
    /// waited for the liquid.
    pub fn particle_count(&self) -> usize {
        self.driver.particle_count()
    }

    /// [`World::crushed_count`], as of then too.
    pub fn crushed_count(&self) -> usize {
        self.driver.crushed_count(&self.host)
    }

    /// See [`World::fill`].
    pub async fn fill(&mut self, liquid: &Liquid) -> Result<usize, Error> {
        let count = self.driver.fill(&mut self.host, liquid)?;
        self.receive(count).await
    }

    /// See [`World::add_liquid`].
    pub async fn add_liquid(&mut self, liquid: &Liquid) -> Result<(), Error> {
        self.fill(liquid).await.map(drop)
    }

    /// See [`World::remove_liquid`].
    pub async fn remove_liquid(&mut self, shape: &Shape, material: Option<Material>) -> Result<usize, Error> {
        let count = self.driver.remove_liquid(&self.host, shape, material)?;
        self.receive(count).await
    }

    /// See [`World::measure`].
    pub async fn measure(&mut self, shape: &Shape) -> Result<Vec<f64>, Error> {
        self.driver.measure(&self.host, shape)?.await
    }

    /// See [`World::pressure`].
    pub async fn pressure(&mut self, point: impl Into<DVec2>) -> Result<f64, Error> {
        self.driver.pressure(&self.host, point.into())?.await
    }

    /// See [`World::liquid_load`]. The force on a body that moves is a frame or two old.
    pub async fn liquid_load(&mut self, id: BodyId) -> Result<LiquidLoad, Error> {
        self.driver.liquid_load(&self.host, id)?.await
    }

    /// See [`World::drained`].
    pub async fn drained(&mut self, id: DrainId) -> Result<Vec<f64>, Error> {
        let done = self.driver.finish(&self.host)?;
        self.receive(done).await.and_then(|()| self.host.drained(id))
    }

    /// See [`World::outlines`]. Like the next three, it fetches every particle.
    pub async fn outlines(&mut self, material: Option<Material>) -> Result<Vec<Vec<Vec2>>, Error> {
        self.ask(|world| world.outlines(material)).await
    }

    /// See [`World::inside`].
    pub async fn inside(&mut self, shape: &Shape) -> Result<Contents, Error> {
        self.ask(|world| world.inside(shape)).await
    }

    /// See [`World::raycast_with`]. It fetches none unless the ray stops at liquid.
    pub async fn raycast_with(
        &mut self,
        from: impl Into<DVec2>,
        to: impl Into<DVec2>,
        filter: &RayFilter,
    ) -> Result<Option<RayHit>, Error> {
        let cast = |world: &World| world.raycast_with(from, to, filter);
        if filter.liquid { self.ask(cast).await } else { cast(&self.host) }
    }

    /// See [`World::to_scene`].
    ///
    /// # Errors
    /// There are more than the 2,000,000 particles that a scene may hold.
    pub async fn to_scene(&mut self) -> Result<Scene, Error> {
        self.ask(World::to_scene_if_it_fits).await
    }

    /// See [`World::blast`].
    pub fn blast(&mut self, blast: Blast) -> Result<(), Error> {
        self.driver.blast(&mut self.host, blast)
    }

    /// See [`World::set_material`].
    pub fn set_material(&mut self, recipe: &Recipe) -> Result<Material, Error> {
        self.driver.set_material(&mut self.host, recipe)
    }

    /// See [`World::add_body`].
    pub fn add_body(&mut self, body: &Body) -> Result<BodyId, Error> {
        check_body(body, Path::Root("body")).and_then(|()| self.host.add_body(body))
    }

    /// See [`World::add_tap`].
    pub fn add_tap(&mut self, tap: &Tap) -> Result<TapId, Error> {
        check_use(&self.host, tap.material, Path::Root("tap")).and_then(|()| self.host.add_tap(tap))
    }

    /// See [`World::set_tap`].
    pub fn set_tap(&mut self, id: TapId, tap: &Tap) -> Result<(), Error> {
        check_use(&self.host, tap.material, Path::Root("tap")).and_then(|()| self.host.set_tap(id, tap))
    }
}
