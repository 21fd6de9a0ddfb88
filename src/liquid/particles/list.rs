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
        self.push_motion(id, Motion::new(position, velocity), tint);
    }

    pub fn push_motion(&mut self, id: u32, motion: Motion, tint: Option<f32x4>) {
        if tint.is_some() || !self.tints.is_empty() {
            self.tints.resize(self.len(), f32x4::ZERO);
            self.tints.push(tint.unwrap_or_default());
        }
        self.motions.push(motion);
        self.ids.push(id);
    }

    /// Moves all of `other` to its end.
    pub fn append(&mut self, other: &mut Self) {
        let count = self.len() + other.len();
        if !(self.tints.is_empty() && other.tints.is_empty()) {
            self.tints.resize(self.len(), f32x4::ZERO);
            self.tints.append(&mut other.tints);
            self.tints.resize(count, f32x4::ZERO);
        }
        self.motions.append(&mut other.motions);
        self.ids.append(&mut other.ids);
    }

    /// Keeps those that `keep` wants, which is given each one's id, motion and tint. Returns how many it removed.
    ///
    /// They stay in their order. That is the order of the sums on the grid, so one pool's bits do not depend on another.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(u32, &mut Motion, Option<f32x4>) -> bool) -> usize {
        let (count, mut kept) = (self.len(), 0);
        for index in 0..count {
            let (id, tint) = (self.ids[index], self.tints.get(index).copied());
            if keep(id, &mut self.motions[index], tint) {
                if kept < index {
                    (self.ids[kept], self.motions[kept]) = (id, self.motions[index]);
                    tint.into_iter().for_each(|tint| self.tints[kept] = tint);
                }
                kept += 1;
            }
        }
        self.motions.truncate(kept);
        self.ids.truncate(kept);
        self.tints.truncate(kept);
        count - kept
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
        self.retain(|id, motion, _| change(*motion, id).map(|changed| *motion = changed).is_some())
    }

    pub fn positions(&self) -> impl Iterator<Item = DVec2> + '_ {
        self.motions.iter().map(|motion| motion.position())
    }
}
