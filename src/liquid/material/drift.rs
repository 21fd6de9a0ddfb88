//! The drift velocity of a mixture model: it lets materials of different density slip past one another. With one
//! velocity for all, they would stay mixed.
//!
//! A light material drifts the way that pressure pushes, and a heavy one against it, but only while what lies ahead is
//! different. So nothing drifts in free fall, and the interface between two layers comes to rest.

use wide::f32x4;

use super::fields::Fields;
use crate::{
    lanes::{clamp_magnitude, saturate},
    liquid::{
        grid::{
            layout::Layout,
            plane::Plane,
            quad::QuadList,
            substep::{MIN_SECONDS, Substep},
        },
        transfer::grid_to_particle::FaceUpdates,
    },
};

/// The speed of drift, over the contrast in density and over √(gravity × cell). It is about the terminal speed of a drop
/// a few cells wide.
const DRIFT_SPEED: f32 = 1.8;

/// Metres per second squared. Weaker gravity counts as this, so that the time scale stays finite.
const MIN_GRAVITY: f32 = 1.0;

/// The share of that speed at the edge of a blob, which should rise or sink whole and not fray.
pub(crate) const EDGE_DRIFT: f32 = 0.15;

/// A particle has the full speed once the contrast behind it is one over this of that ahead: it is then a lone drop.
pub(crate) const LONE_DROP_GAIN: f32 = 3.0;

/// Stokes drag halves the drift when the diffusion number over the drift's time scale is one over this.
pub(crate) const VISCOUS_DRAG: f32 = 4.0;

/// Cells: the longest drift in a substep. More would overshoot an interface.
pub(crate) const MAX_DRIFT: f32 = 0.4;

/// As a share of rest density: nothing drifts into a cell with this much excess, which is the most that the density
/// correction acts on. Drift carries more the denser the liquid is, so past that it would win, and pack the cell for ever.
pub(crate) const FULL_EXCESS: f32 = 0.5;

/// One over the range of excess below that across which it fades, from a quarter on. Less is only noise.
pub(crate) const HINDRANCE_SLOPE: f32 = 4.0;

/// Seconds: the speed of drift, over the acceleration that pressure gives and the contrast in density.
pub(crate) fn time_scale(substep: Substep, cell: f32) -> f32 {
    DRIFT_SPEED * (cell / (substep.gravity.length() as f32).max(MIN_GRAVITY)).sqrt()
}

/// Scratch: what has been added to the displacement of each face of the liquid's quads.
pub(crate) struct Drift([Plane; 2]);

impl Drift {
    pub fn new(layout: Layout) -> Self {
        Self(Plane::pair(layout))
    }

    /// Call when the face updates are new.
    pub fn reset(&mut self, liquid_quads: &QuadList) {
        self.0.iter_mut().for_each(|plane| plane.clear(liquid_quads));
    }

    /// Makes the `updates` those of a material of this relative `density`, in place of the last one's.
    pub fn apply(&mut self, updates: &mut FaceUpdates, density: f32, fields: Fields) {
        let Fields { grid, materials, cut_cells, cells, pressure, substep, .. } = fields;
        let (cell, mixture, liquid) = (grid.layout.cell as f32, &materials.relative_density, &cells.is_liquid);
        let time_scale = time_scale(substep, cell);
        let drag = VISCOUS_DRAG * time_scale / substep.seconds.max(MIN_SECONDS as f32);
        // How much lighter it is than the second cell on one side. The first still holds some of both.
        let lighter_than = |near: f32x4, far: f32x4, is_liquid: f32x4| {
            let other = near + (far - near) * is_liquid;
            (other - density) / other.fast_max(density.into())
        };
        let drift = |ahead: f32x4, behind: f32x4| {
            saturate(ahead).fast_min(saturate(ahead) * EDGE_DRIFT + saturate(behind) * LONE_DROP_GAIN)
        };
        for (axis, step) in grid.layout.steps().into_iter().enumerate() {
            for quad in &cells.quads {
                let (is_inside, back) = (liquid.before(axis, quad) * liquid.at(quad), liquid.quad(quad.cell() - step));
                let downhill = pressure.before(axis, quad) - pressure.at(quad);
                let push = cells.face_coefficient[axis].at(quad) * downhill * is_inside;
                let after = lighter_than(mixture.at(quad), mixture.after(axis, quad), liquid.after(axis, quad));
                let before = lighter_than(mixture.at(back), mixture.before(axis, back), liquid.before(axis, back));
                let is_forward = push.simd_gt(f32x4::ZERO);
                let (pushed_to, pushed_from) = (is_forward.select(after, before), is_forward.select(before, after));
                let contrast = drift(pushed_to, pushed_from) - drift(-pushed_from, -pushed_to);
                let resistance = materials.viscosity(quad) / mixture.at(quad) * drag + 1.0;
                let metres = clamp_magnitude(push * contrast * time_scale / resistance, f32x4::splat(MAX_DRIFT * cell));
                let excess = |quad| grid.density.at(quad) - cut_cells.max_density.at(quad);
                let excess_ahead = metres.simd_gt(f32x4::ZERO).select(excess(quad), excess(back));
                let metres = metres * saturate((FULL_EXCESS - excess_ahead) * HINDRANCE_SLOPE);
                updates.add_displacement(axis, quad, metres - self.0[axis].at(quad));
                self.0[axis].set(quad, metres);
            }
        }
    }
}
