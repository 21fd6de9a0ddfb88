//! The calls that add, remove, count or fetch particles. Each is queued at once, and gives a future of its answer.

use super::{
    kernels::{COPY_PARTICLES, SCREEN_FILL, SELECT_PARTICLES},
    liquid::GpuLiquid,
    particles::{ParticleCopy, Particles, Population},
    selections::{Selections, Tally},
};
use crate::{
    Error, limits,
    liquid::{particles::selection::Selection, sources::fill::too_many, system::ParticleSystem},
    scene::Path,
};

impl GpuLiquid {
    /// Takes the particles that a fill has put into the host's `system`, and keeps those that have room. If they would
    /// pass the limit, it keeps none. The answer is how many it kept.
    pub fn fill(
        &mut self,
        system: &mut ParticleSystem,
        path: Path<'static>,
    ) -> Result<impl Future<Output = Result<usize, Error>> + use<>, Error> {
        let count = self.particles.offer(&mut self.context, &mut system.state.particles.sets, true)?;
        self.context.run(&COPY_PARTICLES, self.particles.workgroups());
        Particles::admit(&mut self.context, &SCREEN_FILL, count);
        let words = self.context.read(&[("population", 0..size_of::<Population>())]);
        self.particles.sort(&mut self.context, &self.world);
        self.context.allocate("candidates", 0)?;
        self.is_cold = true;
        let reported = self.finish();
        Ok(async move {
            let Population { count, with_room, most, .. } = bytemuck::cast_slice(&words.await?)[0];
            reported.wait().await?;
            if count + with_room > most { Err(too_many(most as usize, path)) } else { Ok(with_room as usize) }
        })
    }

    /// Counts the particles of each material in a `selection`, and if it `takes` them, removes them.
    pub fn select(
        &mut self,
        selection: &Selection,
        takes: bool,
    ) -> Result<impl Future<Output = Result<[u32; limits::MATERIALS], Error>> + use<>, Error> {
        Selections::one(selection, takes).send(&mut self.context)?;
        self.context.run(&COPY_PARTICLES, self.particles.workgroups());
        self.context.run(&SELECT_PARTICLES, self.particles.workgroups());
        if takes {
            self.particles.sort(&mut self.context, &self.world);
            self.finish();
        }
        let words = self.context.read(&[("tallies", 0..size_of::<Tally>())]);
        Ok(async { Ok(bytemuck::cast_slice::<_, Tally>(&words.await?)[0].by_material) })
    }

    pub fn read(&mut self) -> Result<impl Future<Output = Result<ParticleCopy, Error>> + use<>, Error> {
        self.finish();
        self.particles.read(&mut self.context)
    }
}
