//! The rate of strain and the divergence of stress, on the staggered grid.
//!
//! The deviatoric stress has two components. The normal one, τxx = −τyy, lies at each cell's centre, and the shear one,
//! τxy, at its bottom left corner.

use wide::f32x4;

use crate::liquid::grid::{plane::Plane, quad::Quad};

/// Indices of the components.
pub(super) const NORMAL: usize = 0;
pub(super) const SHEAR: usize = 1;

/// What the four faces around a component hold: two on the x axis, then two on the y axis. Of each two, the first
/// counts for its strain and the second against.
#[inline(always)]
pub(super) fn faces_around([x, y]: &[Plane; 2], component: usize, quad: Quad) -> [f32x4; 4] {
    if component == NORMAL {
        [x.after(0, quad), x.at(quad), y.at(quad), y.after(1, quad)]
    } else {
        [x.at(quad), x.before(1, quad), y.at(quad), y.before(0, quad)]
    }
}

/// The least of those four.
#[inline(always)]
pub(super) fn min_around(faces: &[Plane; 2], component: usize, quad: Quad) -> f32x4 {
    let [a, b, c, d] = faces_around(faces, component, quad);
    a.fast_min(b).fast_min(c.fast_min(d))
}

/// Du.
#[inline(always)]
pub(super) fn strain_rate(velocity: &[Plane; 2], component: usize, quad: Quad) -> f32x4 {
    let [a, b, c, d] = faces_around(velocity, component, quad);
    (a - b) + (c - d)
}

/// −Dᵀτ: the force on each face.
#[inline(always)]
pub(super) fn stress_divergence([normal, shear]: &[Plane; 2], axis: usize, quad: Quad) -> f32x4 {
    let stretch = normal.at(quad) - normal.before(axis, quad);
    (shear.after(1 - axis, quad) - shear.at(quad)) + if axis == 0 { stretch } else { -stretch }
}
