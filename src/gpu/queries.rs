//! The questions that only the device can answer. Each is about the moment at which it is asked.

use glam::DVec2;

use super::driver::Driver;
use crate::{
    BodyId, Error, LiquidLoad, Shape, World,
    geometry::Aabb,
    liquid::{Probe, Selection, gpu::ParticleCopy},
    scene::{Check, Path, within_reach},
    world::LoadGauge,
};

impl Driver {
    /// Every particle. [`World::with_particles`] answers any question about them.
    pub fn read(&mut self, world: &World) -> Result<impl Future<Output = Result<ParticleCopy, Error>> + use<>, Error> {
        self.liquid_of(world)?.read()
    }

    /// See [`World::measure`].
    pub fn measure(
        &mut self,
        world: &World,
        shape: &Shape,
    ) -> Result<impl Future<Output = Result<Vec<f64>, Error>> + use<>, Error> {
        shape.check(Path::Root("shape"))?;
        let (materials, spacing) = (world.material_names().len(), world.spacing());
        let counts = self.liquid_of(world)?.select(&Selection::new(shape, None), false)?;
        Ok(
            async move {
                Ok(counts.await?[..materials].iter().map(|&count| f64::from(count) * spacing * spacing).collect())
            },
        )
    }

    /// See [`World::pressure`].
    pub fn pressure(
        &mut self,
        world: &World,
        point: DVec2,
    ) -> Result<impl Future<Output = Result<f64, Error>> + use<>, Error> {
        within_reach(point, Path::Root("point"))?;
        let readings = self.liquid_of(world)?.probe(Aabb::around([point]), &world.solids)?;
        Ok(async move { Ok(readings.await?.pressure_at(point).into()) })
    }

    /// See [`World::liquid_load`].
    pub fn liquid_load(
        &mut self,
        world: &World,
        id: BodyId,
    ) -> Result<impl Future<Output = Result<LiquidLoad, Error>> + use<>, Error> {
        let gauge = LoadGauge::new(world, id)?;
        let readings = self.liquid_of(world)?.probe(gauge.bounds(), &world.solids)?;
        Ok(async move { Ok(gauge.read(&readings.await?)) })
    }
}

impl World {
    /// Lends a host's world a `copy` of its particles for one `question`.
    pub(crate) fn with_particles<T>(&mut self, mut copy: ParticleCopy, question: impl FnOnce(&Self) -> T) -> T {
        copy.swap_with(&mut self.liquid);
        let answer = question(self);
        copy.swap_with(&mut self.liquid);
        answer
    }

    /// [`World::to_scene`], for one that has been lent more particles than a scene may hold.
    pub(crate) fn to_scene_if_it_fits(&self) -> Result<crate::Scene, Error> {
        self.check_fits_scene().map(|()| self.to_scene())
    }

    pub(crate) fn check_fits_scene(&self) -> Result<(), Error> {
        crate::scene::at_most(self.particle_count(), crate::limits::PARTICLES, "particles", Path::Root("scene"))
    }
}
