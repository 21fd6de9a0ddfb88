//! The pressure and the stress that one substep's solve for stress hands to the next, whatever their lengths.

use wide::f32x4;

use crate::liquid::grid::{
    layout::Layout,
    plane::Plane,
    quad::{Quad, QuadList},
    substep::Substep,
};

/// In the grid's units. Far from any strain, a stress would dwindle into the denormal range, which is slow.
const NEGLIGIBLE: f32 = 1e-15;

#[inline(always)]
pub(super) fn flush_to_zero(stress: f32x4) -> f32x4 {
    stress & stress.abs().simd_gt(f32x4::splat(NEGLIGIBLE))
}

/// Every plane is zero outside the active quads.
pub(crate) struct StressWarmStart {
    pub pressure: PerSecond,
    /// The normal and the shear stress.
    pub stress: [PerSecond; 2],
    /// The step size of the iteration for each of those, which goes with the mass around it. It is zero where there is
    /// no stress to solve for.
    pub step_size: [Plane; 2],
}

impl StressWarmStart {
    pub const PLANES: usize = 5;

    pub fn new(layout: Layout) -> Self {
        let per_second = || PerSecond(Plane::new(layout));
        Self { pressure: per_second(), stress: [per_second(), per_second()], step_size: Plane::pair(layout) }
    }

    pub fn planes(&mut self) -> [&mut Plane; Self::PLANES] {
        let Self { pressure, stress: [normal, shear], step_size: [normal_step, shear_step] } = self;
        [&mut pressure.0, &mut normal.0, &mut shear.0, normal_step, shear_step]
    }

    /// Has the next solve start from no pressure and no stress.
    pub fn forget(&mut self, quads: &QuadList) {
        self.stress.iter_mut().chain([&mut self.pressure]).for_each(|values| values.0.clear(quads));
    }
}

/// The grid's pressures and stresses are impulses, which grow with the substep. So they are kept per second.
pub(crate) struct PerSecond(Plane);

impl PerSecond {
    /// Keeps only a `share` of what it has, and gives that for this substep.
    #[inline(always)]
    pub fn recall(&mut self, quad: Quad, share: f32x4, substep: Substep) -> f32x4 {
        let kept = self.0.at(quad) * share;
        self.0.set(quad, kept);
        kept * substep.seconds
    }

    /// Takes these `values` as if it had given them.
    pub fn replace(&mut self, values: &Plane, quads: &QuadList, substep: Substep) {
        if substep.seconds.is_normal() {
            quads.iter().for_each(|quad| self.0.set(quad, values.at(quad) / substep.seconds));
        }
    }

    /// What a very short substep adds is mostly the undoing of old error, which would grow if it were scaled up with
    /// the rest. So a change counts over the length of recent substeps.
    pub fn store(&mut self, solved: &Plane, quads: &QuadList, substep: Substep) {
        for quad in quads {
            let known = self.0.at(quad);
            self.0
                .set(quad, flush_to_zero(known + (solved.at(quad) - known * substep.seconds) / substep.recent_seconds));
        }
    }
}
