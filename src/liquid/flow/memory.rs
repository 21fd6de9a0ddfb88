//! A pressure or a stress that one substep hands to the next, whatever their lengths.
//!
//! It is kept per second. What a very short substep adds to it is mostly the undoing of old error, which
//! would grow if it were scaled up with the rest. So a change counts over the length of recent substeps.

use wide::f32x4;

use super::{
    Substep,
    plane::{Layout, Plane},
};

pub(super) struct Memory(Plane);

impl Memory {
    pub fn new(layout: Layout) -> Self {
        Self(Plane::new(layout))
    }

    pub fn forget(&mut self, quads: &[usize]) {
        self.0.clear(quads);
    }

    /// Keeps only a share of what it has, and gives that for this substep.
    #[inline(always)]
    pub fn recall(&mut self, quad: usize, share: f32x4, substep: Substep) -> f32x4 {
        self.0.set(quad, self.0.at(quad) * share);
        self.0.at(quad) * substep.seconds
    }

    pub fn learn(&mut self, found: &Plane, quads: &[usize], substep: Substep) {
        for &quad in quads {
            let known = self.0.at(quad);
            let learnt = known + (found.at(quad) - known * substep.seconds) / substep.recent;
            self.0.set(quad, learnt & learnt.abs().simd_gt(f32x4::splat(1e-15)));
        }
    }
}
