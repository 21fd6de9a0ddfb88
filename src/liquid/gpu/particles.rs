//! The particles on the device: their buffers, their sort, and their ways there and back.

use bytemuck::{Pod, Zeroable};
use wide::f32x4;

use super::{
    kernels::{ADMIT, ALLOT_RUNS, COUNT_PARTICLES, PLACE_PARTICLES},
    uniforms::WorldUniform,
};
use crate::{
    Error,
    device::{Context, Kernel, MAX_BUFFER_BYTES},
    headroom, limits,
    liquid::{
        particles::{list::ParticleList, motion::Motion, set::ParticleSet},
        system::ParticleSystem,
    },
    profile::Phase,
    scene::Path,
    tint::MAX_ABSORPTION,
};

/// Threads in a workgroup that takes a list.
pub(super) const WORKGROUP: usize = 256;

/// When the buffers must grow, they get this share more than they need, or this many particles.
const SPARE_SHARE: usize = 4;
const MIN_SPARE: usize = 4096;

const _: () = assert!(limits::GPU_PARTICLES * size_of::<Particle>() <= MAX_BUFFER_BYTES);

/// As in `kernels/shared/particle.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Particle {
    pub motion: [[f32; 2]; 2],
    pub id: u32,
    kind: u32,
    dye: [u16; 4],
}

impl Particle {
    fn material(&self) -> usize {
        (self.kind & 0xff) as usize
    }
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Population {
    /// Of `particles`.
    pub count: u32,
    /// How many have been added to `unsorted` after those, or have tried to be.
    admitted: u32,
    /// During a sort: the length of `unsorted`, and how many have been given a place.
    unsorted: u32,
    sorted: u32,
    /// How many of the last candidates had room.
    pub with_room: u32,
    /// The limit on `count`.
    pub most: u32,
    /// So far.
    pub crushed: u32,
    padding: u32,
}

/// What the host knows of the particles.
pub(super) struct Particles {
    /// As it was last reported, and what `offered` had come to by then.
    pub reported: (Population, u64),
    /// How many the host has ever offered to the device.
    pub offered: u64,
    /// A bit for each material that any of those was made of, and whether any had dye.
    pub materials: u32,
    pub has_dye: bool,
    /// The speed of the fastest since the last report was asked for.
    pub offered_speed: f32,
    capacity: usize,
}

impl Particles {
    /// Moves those of the host's `sets` to the device.
    pub fn new(
        context: &mut Context,
        sets: &mut [ParticleSet],
        most: usize,
        world: &WorldUniform,
    ) -> Result<Self, Error> {
        let population = Population { most: most as u32, ..Population::default() };
        let mut particles = Self {
            reported: (population, 0),
            offered: 0,
            materials: 0,
            has_dye: false,
            offered_speed: 0.0,
            capacity: 0,
        };
        let first = particles.take(sets)?;
        context.allocate("particles", size_of_val(&first[..]))?;
        context.upload("unsorted", &first)?;
        context.upload("population", &[Population { admitted: first.len() as u32, ..population }])?;
        particles.reported = (Population { count: first.len() as u32, ..population }, particles.offered);
        particles.capacity = first.len();
        particles.sort(context, world);
        Ok(particles)
    }

    /// There are no more than so many, whatever the device has done that has yet to be reported.
    pub fn bound(&self) -> usize {
        let (Population { count, most, .. }, offered_then) = self.reported;
        (u64::from(count) + self.offered - offered_then).min(most.into()) as usize
    }

    /// For a kernel that has a thread for each.
    pub fn workgroups(&self) -> [usize; 2] {
        [self.bound().div_ceil(WORKGROUP).max(1), 1]
    }

    /// Takes note that some have been set going at this `speed`.
    pub fn note_speed(&mut self, speed: f32) {
        self.offered_speed = self.offered_speed.max(speed);
    }

    /// Empties the host's `sets`, whose particles are now on offer.
    fn take(&mut self, sets: &mut [ParticleSet]) -> Result<Vec<Particle>, Error> {
        let (mut taken, count) = (Vec::new(), sets.iter().map(|set| set.list.len()).sum());
        let lists: Vec<_> = sets.iter_mut().map(|set| std::mem::take(&mut set.list)).collect();
        taken
            .try_reserve(count)
            .map_err(|_| headroom::shortage((count * size_of::<Particle>()) as u64, Path::Root("gpu")))?;
        for (list, kind) in lists.iter().zip(0..).filter(|(list, _)| list.len() > 0) {
            (self.materials, self.has_dye) = (self.materials | 1 << kind, self.has_dye || !list.tints.is_empty());
            for (index, (motion, &id)) in list.motions().iter().zip(&list.ids).enumerate() {
                let tint = list.tints.get(index).copied().unwrap_or_default() * (f32::from(u16::MAX) / MAX_ABSORPTION);
                let dye = tint.to_array().map(|lane| lane.round() as u16);
                taken.push(Particle { motion: [motion.position, motion.velocity], id, kind, dye });
                self.note_speed(motion.velocity().length() as f32);
            }
        }
        self.offered += count as u64;
        Ok(taken)
    }

    /// Moves those of the host's `sets` to the device as candidates, and returns how many they are.
    pub fn offer(
        &mut self,
        context: &mut Context,
        sets: &mut [ParticleSet],
        is_all_or_nothing: bool,
    ) -> Result<usize, Error> {
        let (candidates, most) = (self.take(sets)?, self.reported.0.most as usize);
        if self.bound() > self.capacity {
            self.capacity = (self.bound() + (self.capacity / SPARE_SHARE).max(MIN_SPARE)).min(most);
            context.grow("particles", self.capacity * size_of::<Particle>())?;
            context.allocate("unsorted", self.capacity * size_of::<Particle>())?;
        }
        if !candidates.is_empty() {
            context.reserve("candidates", (1 + candidates.len()) * size_of::<Particle>())?;
            context.write("candidates", 0, &[candidates.len() as u32, is_all_or_nothing.into()]);
            context.write("candidates", 1, &candidates);
        }
        context.write("population", std::mem::offset_of!(Population, with_room) / 4, &[0u32]);
        Ok(candidates.len())
    }

    /// Adds those of so many candidates to `unsorted` that pass a `screen`.
    pub fn admit(context: &mut Context, screen: &'static Kernel, count: usize) {
        context.run(screen, [count.div_ceil(WORKGROUP), 1]);
        context.run(&ADMIT, [count.div_ceil(WORKGROUP), 1]);
    }

    /// From `unsorted` to `particles`.
    pub fn sort(&self, context: &mut Context, world: &WorldUniform) {
        context.begin_phase(Phase::Sort);
        context.run(&COUNT_PARTICLES, self.workgroups());
        context.run(&ALLOT_RUNS, world.tiles());
        context.run(&PLACE_PARTICLES, self.workgroups());
        context.begin_phase(Phase::Other);
    }

    /// Sends for them as they are once all that was asked for has run.
    pub fn read(
        &self,
        context: &mut Context,
    ) -> Result<impl Future<Output = Result<ParticleCopy, Error>> + use<>, Error> {
        let bytes = self.bound() * size_of::<Particle>();
        // They are there three times over for a moment: mapped, as words, and in lists.
        headroom::ensure(3 * bytes as u64, Path::Root("read"))?;
        let words = context.read(&[("population", 0..size_of::<Population>()), ("particles", 0..bytes)]);
        Ok(async { words.await.map(|words| ParticleCopy::new(&words)) })
    }
}

/// The particles of one moment, in a list for each material.
pub(crate) struct ParticleCopy(Vec<ParticleList>);

impl ParticleCopy {
    pub(super) fn new(words: &[u32]) -> Self {
        let (population, particles) = words.split_at(size_of::<Population>() / 4);
        let count = bytemuck::cast_slice::<_, Population>(population)[0].count as usize;
        let mut lists: Vec<_> = (0..limits::MATERIALS).map(|_| ParticleList::default()).collect();
        for particle in bytemuck::cast_slice::<_, Particle>(particles).iter().take(count) {
            let Particle { motion: [position, velocity], id, dye, .. } = *particle;
            let tint = (dye != [0; 4]).then(|| f32x4::new(dye.map(f32::from)) * (MAX_ABSORPTION / f32::from(u16::MAX)));
            lists[particle.material()].push_motion(id, Motion { position, velocity }, tint);
        }
        Self(lists)
    }

    /// Exchanges its lists with those of the host's `system`. A second call undoes that.
    pub fn swap_with(&mut self, system: &mut ParticleSystem) {
        system
            .state
            .particles
            .sets
            .iter_mut()
            .zip(&mut self.0)
            .for_each(|(set, list)| std::mem::swap(&mut set.list, list));
    }
}
