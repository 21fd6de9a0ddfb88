//! The arrays that hold one material's particles.

use glam::{DVec2, Vec2};
use wide::f32x4;

use crate::{Error, headroom, limits, scene::Path};

/// Position and velocity, which together fill one SIMD register.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Motion {
    pub position: [f32; 2],
    pub velocity: [f32; 2],
}

impl Motion {
    /// Caps the speed.
    pub fn new(position: DVec2, velocity: DVec2) -> Self {
        Self {
            position: position.as_vec2().into(),
            velocity: velocity.clamp_length_max(limits::SPEED).as_vec2().into(),
        }
    }

    pub fn position(self) -> DVec2 {
        Vec2::from(self.position).as_dvec2()
    }

    pub fn velocity(self) -> DVec2 {
        Vec2::from(self.velocity).as_dvec2()
    }
}

/// Arrays of one length. Every position is inside the world and outside every solid.
#[derive(Default)]
pub(crate) struct ParticleList {
    pub motions: Vec<Motion>,
    pub ids: Vec<u32>,
    /// Their dyes, as [`crate::tint`] encodes them. Empty until one of the particles is dyed.
    pub tints: Vec<f32x4>,
}

impl ParticleList {
    pub fn len(&self) -> usize {
        self.motions.len()
    }

    /// Makes room for `more`, so that pushing those cannot fail.
    pub fn reserve(&mut self, more: usize, dyed: bool, path: Path) -> Result<(), Error> {
        let tints = if dyed || !self.tints.is_empty() { self.len() + more - self.tints.len() } else { 0 };
        let found = self.motions.try_reserve(more).and(self.ids.try_reserve(more)).and(self.tints.try_reserve(tints));
        found.map_err(|_| headroom::shortage(((size_of::<Motion>() + size_of::<u32>()) * more) as u64, path))
    }

    pub fn push(&mut self, id: u32, position: DVec2, velocity: DVec2, tint: Option<f32x4>) {
        if tint.is_some() || !self.tints.is_empty() {
            self.tints.resize(self.len(), f32x4::ZERO);
            self.tints.push(tint.unwrap_or_default());
        }
        self.motions.push(Motion::new(position, velocity));
        self.ids.push(id);
    }

    pub fn swap_remove(&mut self, index: usize) {
        self.motions.swap_remove(index);
        self.ids.swap_remove(index);
        if !self.tints.is_empty() {
            self.tints.swap_remove(index);
        }
    }

    /// Replaces each motion by what `change` makes of it and its id. Those for which it gives nothing
    /// are removed, and counted in the result.
    pub fn update(&mut self, mut change: impl FnMut(Motion, u32) -> Option<Motion>) -> usize {
        let before = self.len();
        for index in (0..before).rev() {
            match change(self.motions[index], self.ids[index]) {
                Some(motion) => self.motions[index] = motion,
                None => self.swap_remove(index),
            }
        }
        before - self.len()
    }

    pub fn positions(&self) -> impl Iterator<Item = DVec2> + '_ {
        self.motions.iter().map(|motion| motion.position())
    }
}
