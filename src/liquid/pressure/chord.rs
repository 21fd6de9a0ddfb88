//! The divergence that lets straight steps keep their volume, which makes a substep second order in time.
//!
//! A particle moves along a chord of its path, x + Δt u. That map changes areas by
//!
//! ```text
//! det(I + Δt ∇u) = 1 + Δt ∇·u + Δt² det ∇u
//! ```
//!
//! So a divergence-free u spreads a vortex and packs a converging flow. The density correction can put the positions
//! right, but not the momentum: a slot would pour a fifth too much. Instead the projection asks for
//! ∇·u = −Δt det ∇u. That puts the constraint on the positions, as SHAKE does for the leapfrog method (Ryckaert, Ciccotti
//! and Berendsen, 1977). The determinant is taken from the velocity that the last pressure would give.

use wide::f32x4;

use super::free_surface::LiquidCells;
use crate::{
    lanes::clamp_magnitude,
    liquid::{
        grid::{
            mac_grid::MacGrid,
            plane::{Plane, sum_of_faces},
            quad::Quad,
            substep::Substep,
        },
        solid::cut_cells::CutCells,
    },
};

/// The largest Δt² det ∇u that is acted on: a turn by half a radian in one substep, or a stretch by 1.6. Beyond that the
/// last pressure is no guide to the next.
pub(crate) const MAX_AREA_CHANGE: f32 = 0.25;

/// What the velocity after a projection is predicted from.
#[derive(Clone, Copy)]
pub(super) struct Prediction<'a> {
    pub grid: &'a MacGrid,
    pub cells: &'a LiquidCells,
    /// Before gravity, which has no gradient, and before pressure.
    pub velocity: &'a [Plane; 2],
    pub pressure: &'a Plane,
}

/// Writes the net `outflow` that each liquid cell must have. The other three planes are scratch.
pub(super) fn chord_outflow(
    outflow: &mut Plane,
    Prediction { grid, cells, velocity, pressure }: Prediction,
    cut_cells: &CutCells,
    substep: Substep,
    [u, v, cross_terms]: [&mut Plane; 3],
) {
    let [across, up] = &cells.face_coefficient;
    grid.active.write([&mut *u, &mut *v], |quad| {
        [
            velocity[0].at(quad) + across.at(quad) * (pressure.before(0, quad) - pressure.at(quad)),
            velocity[1].at(quad) + up.at(quad) * (pressure.before(1, quad) - pressure.at(quad)),
        ]
    });
    // ∂u/∂y ∂v/∂x lies at the corners.
    grid.active.write([&mut *cross_terms], |quad| {
        let least = across.at(quad).fast_min(across.before(1, quad)).fast_min(up.at(quad).fast_min(up.before(0, quad)));
        [least.simd_gt(f32x4::ZERO) & ((u.at(quad) - u.before(1, quad)) * (v.at(quad) - v.before(0, quad)))]
    });
    let cells_per_speed = substep.seconds / grid.layout.cell as f32;
    let most = f32x4::splat(MAX_AREA_CHANGE / cells_per_speed);
    cells.quads.write([outflow], |quad| {
        let determinant = stretch_product([u, v], cut_cells, quad) - cross_terms.sum_of_corners(quad) * 0.25;
        let volume = sum_of_faces(&cut_cells.face_fraction, quad) * 0.25 * cells.is_liquid.at(quad);
        [-clamp_magnitude(determinant * cells_per_speed, most) * volume]
    });
}

/// A `cell` of air's part in the integral of det ∇u over its pocket. That depends only on the velocity of the rim, so any
/// may be taken inside, and here it is zero. Without it, a bubble in a vortex would grow.
///
/// The `velocity` is the particles' own. One that was predicted from the last pressure would feed on a stiff pocket's.
pub(super) fn air_determinant(cell: usize, velocity: &[Plane; 2], cells: &LiquidCells, cut_cells: &CutCells) -> f32 {
    let (up, wet) = (cut_cells.layout.stride, &cells.face_coefficient);
    let [u, v] = [0, 1].map(|axis| move |face: usize| if wet[axis][face] > 0.0 { velocity[axis][face] } else { 0.0 });
    let is_air = |cell: &usize| {
        let [across, upward] = &cut_cells.face_fraction;
        cells.is_liquid[*cell] == 0.0 && across[*cell] + across[cell + 1] + upward[*cell] + upward[cell + up] > 0.0
    };
    let cross_terms = [cell, cell + 1, cell + up, cell + up + 1].map(|corner| {
        let term = (u(corner) - u(corner - up)) * (v(corner) - v(corner - 1));
        // The liquid's cells take their quarters only of a corner whose faces are all wet.
        let is_shared = wet[0][corner].min(wet[0][corner - up]).min(wet[1][corner]).min(wet[1][corner - 1]) > 0.0;
        let around = [corner, corner - 1, corner - up, corner - up - 1];
        if term == 0.0 || is_shared { term / 4.0 } else { term / around.into_iter().filter(is_air).count() as f32 }
    });
    (u(cell + 1) - u(cell)) * (v(cell + up) - v(cell)) - cross_terms.iter().sum::<f32>()
}

/// ∂u/∂x ∂v/∂y, in cells. A closed face has no velocity, so the stretch towards it is taken to undo the other.
#[inline(always)]
fn stretch_product(velocity: [&Plane; 2], cut_cells: &CutCells, quad: Quad) -> f32x4 {
    let [(has_x, x), (has_y, y)] = [0, 1].map(|axis| {
        let open = &cut_cells.face_fraction[axis];
        let is_open = open.at(quad).fast_min(open.after(axis, quad)).simd_gt(f32x4::ZERO);
        (is_open, is_open & (velocity[axis].after(axis, quad) - velocity[axis].at(quad)))
    });
    has_x.select(x, -y) * has_y.select(y, -x)
}
