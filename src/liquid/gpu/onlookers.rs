//! What the npm package needs to see of the liquid, to pace its steps, to draw it and to hand it over to the CPU.

use super::{
    kernels::{PARTICLE, POPULATION},
    liquid::GpuLiquid,
    particles::{Particle, ParticleCopy, Population, WORKGROUP},
};
use crate::{
    Error,
    device::{Kernel, kernel},
    headroom,
    liquid::probe::pascals_per_unit,
    scene::Path,
    solids::Solids,
};

static THIN_PARTICLES: Kernel = kernel!(particles / thin_particles, [PARTICLE, POPULATION], []);

impl GpuLiquid {
    /// How many have been queued whose reports have yet to be taken.
    pub fn slices_ahead(&self) -> usize {
        self.awaited.iter().filter(|awaited| awaited.slice.is_some()).count()
    }

    /// There are no more particles than this, whatever has yet to be reported.
    pub fn particle_bound(&self) -> usize {
        self.particles.bound()
    }

    /// For a kernel that has a thread for each particle.
    pub fn particle_workgroups(&self) -> [usize; 2] {
        self.particles.workgroups()
    }

    pub fn may_hold_dye(&self) -> bool {
        self.particles.has_dye
    }

    /// Of the pressure in `solutions`.
    pub fn pascals_per_unit(&self, solids: &Solids) -> f32 {
        pascals_per_unit(solids.cell(), self.substep.seconds)
    }

    /// Sends for one particle in every `stride`. They are in the order of their cells, so those are evenly spread.
    pub fn read_thinned(
        &mut self,
        stride: usize,
    ) -> Result<impl Future<Output = Result<ParticleCopy, Error>> + use<>, Error> {
        let most = self.particles.bound().div_ceil(stride);
        let bytes = most * size_of::<Particle>();
        headroom::ensure(3 * bytes as u64, Path::Root("read"))?;
        self.context.reserve("thinned", bytes)?;
        self.context.upload("call", &[stride as u32])?;
        self.context.run(&THIN_PARTICLES, [most.div_ceil(WORKGROUP), 1]);
        let words = self.context.read(&[("population", 0..size_of::<Population>()), ("thinned", 0..bytes)]);
        Ok(async move {
            let mut words = words.await?;
            let count = &mut words[std::mem::offset_of!(Population, count) / size_of::<u32>()];
            *count = count.div_ceil(stride as u32);
            Ok(ParticleCopy::new(&words))
        })
    }
}
