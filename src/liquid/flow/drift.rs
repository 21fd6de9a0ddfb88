//! Lets materials of different density slip past one another. With one velocity for all, they would stay mixed.
//!
//! A light material drifts the way that pressure pushes, and a heavy one against it, but only while what lies
//! ahead is different. So nothing drifts in free fall, and the line between two layers comes to rest.

use wide::f32x4;

use super::{
    faces::Faces,
    plane::{Layout, Plane},
    rheology::Setting,
};
use crate::lanes::unit;

/// The speed of drift, over the contrast in density and over √(gravity × cell).
const PACE: f32 = 1.8;

/// The share of that at the edge of a blob, which should rise or sink whole.
const FRAYING: f32 = 0.15;

/// The longest drift in a substep, in cells.
const LONGEST: f32 = 0.4;

/// What has been added to the travel of each face of the wet quads.
pub(super) struct Drift([Plane; 2]);

impl Drift {
    pub fn new(layout: Layout) -> Self {
        Self(Plane::pair(layout))
    }

    /// Call when the faces are new.
    pub fn reset(&mut self, wet: &[usize]) {
        self.0.iter_mut().for_each(|plane| plane.clear(wet));
    }

    /// Makes the faces those of a material of this `heft`, in place of the last one's.
    pub fn apply(&mut self, heft: f32, setting: Setting, faces: &mut Faces) {
        let Setting { grid, mixture, surface, pressure, substep, .. } = setting;
        let cell = grid.layout.cell as f32;
        let seconds = PACE * (cell / (substep.gravity.length() as f32).max(1.0)).sqrt();
        let (longest, hefts) = (f32x4::splat(LONGEST * cell), &mixture.cells.heft);
        for (axis, step) in grid.layout.steps().into_iter().enumerate() {
            for &quad in &surface.wet {
                let is_inside = surface.liquid.before(axis, quad) * surface.liquid.at(quad);
                let push = surface.reach[axis].at(quad) * (pressure.before(axis, quad) - pressure.at(quad)) * is_inside;
                // How much lighter it is than the second cell on one side. The first still holds some of both.
                let lighter_than = |near: f32x4, far: f32x4, is_liquid: f32x4| {
                    let other = near + (far - near) * is_liquid;
                    (other - heft) / other.fast_max(heft.into())
                };
                let after = lighter_than(hefts.at(quad), hefts.after(axis, quad), surface.liquid.after(axis, quad));
                let before = lighter_than(
                    hefts.before(axis, quad),
                    hefts.before(axis, quad - step),
                    surface.liquid.before(axis, quad - step),
                );
                let is_forward = push.simd_gt(f32x4::ZERO);
                let (pushed_to, pushed_from) = (is_forward.select(after, before), is_forward.select(before, after));
                let drift =
                    |ahead: f32x4, behind: f32x4| unit(ahead).fast_min(unit(ahead) * FRAYING + unit(behind) * 3.0);
                let contrast = drift(pushed_to, pushed_from) - drift(-pushed_from, -pushed_to);
                let stickiness = mixture.viscosity(quad) / hefts.at(quad) * (4.0 * seconds / substep.seconds.max(1e-9));
                let travel = (push * contrast * seconds / (stickiness + 1.0)).fast_min(longest).fast_max(-longest);
                faces.add_travel(axis, quad, travel - self.0[axis].at(quad));
                self.0[axis].set(quad, travel);
            }
        }
    }
}
