//! A material's damping: a linear drag on liquid that bears weight. It stands in for the walls of a real tank that face
//! the viewer. Without it a pool would slosh for many minutes.
//!
//! It is taken from the velocity that the particles keep, after they have moved. So the next projection sees it, and
//! no rate makes it unstable or lets liquid through a wall.

use wide::f32x4;

use crate::liquid::grid::{mac_grid::MacGrid, plane::Plane, quad::Quad, substep::Substep};

/// Cells of water, summed over the six cells around a face. With less than this above it, liquid is falling.
const MIN_LOAD: f32 = 0.3;

/// The same sum, in Laplace pressures of a drop one cell in radius. A falling drop has up to this much without any weight.
pub(crate) const MAX_LAPLACE_LOAD: f32 = 3.0;

/// The share of their velocity that these faces lose in this substep. In the open air, the `load` is the pressure.
#[inline(always)]
pub(super) fn damping_loss(axis: usize, quad: Quad, grid: &MacGrid, load: &Plane, least_load: f32) -> f32x4 {
    let Some(materials) = grid.materials.get() else {
        return uniform_damping_loss(axis, quad, grid, load, least_load);
    };
    let damping = (materials.damping.before(axis, quad) + materials.damping.at(quad)) * 0.5;
    damping & load.sum_around_face(axis, quad).simd_gt(materials.tension.at(quad) * MAX_LAPLACE_LOAD + least_load)
}

/// The same where there is only plain water.
#[inline(always)]
pub(super) fn uniform_damping_loss(axis: usize, quad: Quad, grid: &MacGrid, load: &Plane, least_load: f32) -> f32x4 {
    f32x4::splat(grid.damping) & load.sum_around_face(axis, quad).simd_gt(f32x4::splat(least_load))
}

/// The load around a face above which it bears weight. Without gravity, none does.
pub(crate) fn least_load(substep: Substep) -> f32 {
    let weight = substep.gravity_step.length();
    if weight > 0.0 { MIN_LOAD * weight } else { f32::INFINITY }
}
