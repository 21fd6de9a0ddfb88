//! The density correction: implicit density projection (Kugelstadt, Longva, Thuerey and Bender, 2019).
//!
//! A divergence-free velocity does not undo the errors that have already crept into the particles' positions. So a
//! second solve, with the same matrix, finds a potential whose gradient shifts positions back toward rest density. That
//! keeps the volume, and adds no energy. Pockets of air are part of that matrix, so a stiff one keeps its volume too.

use wide::f32x4;

use super::{
    body_coupling::BodyCoupling,
    free_surface::{FreeSurface, LiquidCells},
    null_space::{COMPRESSED, SealedRegions},
    pcg::Tolerance,
    pocket_coupling::PocketCoupling,
    projection::Projection,
};
use crate::{
    lanes::saturate,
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

/// The share of the density error that one substep removes. The rest is left, since the measure of it is noisy.
const CORRECTION: f32 = 0.7;

/// Per second. A calm substep that is shorter than one over this does a part of that work, so that the result does not
/// depend on the step.
const CORRECTION_RATE: f32 = 120.0;

/// The most excess density that is acted on at once, as a share of rest density. More would fling particles.
pub(crate) const MAX_EXCESS: f32 = 0.5;

/// So many take out most of the error, and the next substep goes on with it.
pub(crate) const ITERATIONS: usize = 2;

const TOLERANCE: Tolerance = Tolerance { residual: 0.0, max_iterations: ITERATIONS, reference: None };

/// A cell with a neighbour that is emptier than this is at the surface, where a low density is no error.
pub(crate) const SURFACE_FILL: f32 = 0.6;

/// One over the range of fill above that, to 0.8, across which a deficit comes to count in full. So a surface that
/// lies level with a row of cells does not switch it on and off.
pub(crate) const SUBMERSION_SLOPE: f32 = 5.0;

/// Solves for the `potential`, whose downhill slope is the shift of positions, in cells. It follows a projection.
pub(crate) fn correct_density(
    potential: &mut Plane,
    projection: &mut Projection,
    surface: &FreeSurface,
    grid: &MacGrid,
    cut_cells: &CutCells,
    substep: Substep,
) {
    let Projection { cells, coupling, sealed, pcg, .. } = projection;
    let share = correction_share(substep, grid.layout.cell);

    if coupling.has_dynamic_body() {
        coupling.hold_bodies_still(&mut pcg.multigrid.fine);
        pcg.multigrid.build_hierarchy();
    }
    let rhs = &mut pcg.multigrid.fine.rhs;
    cells.quads.write([&mut *rhs], |quad| {
        let density = grid.density.at(quad);
        let excess = (density - cut_cells.max_density.at(quad)).fast_max(f32x4::ZERO);
        let deficit = (cut_cells.volume_fraction.at(quad) - density).fast_max(f32x4::ZERO);
        let error = excess.fast_min(MAX_EXCESS.into()) - deficit * submersion(surface, cells, cut_cells, quad);
        // A sliver of a cell has little volume to correct, and narrow faces to do it through.
        let volume = sum_of_faces(&cut_cells.face_fraction, quad) * 0.25;
        [error * volume * cells.is_liquid.at(quad) * share]
    });
    even_out_compressed(rhs, share, sealed, grid, cut_cells, &cells.is_liquid);
    sealed.balance(rhs, &cut_cells.volume_fraction, &cells.is_liquid);
    grid.active.write([&mut *potential], |_| [f32x4::ZERO]);
    pcg.solve(potential, &BodyCoupling::default(), &mut PocketCoupling::default(), TOLERANCE);
}

/// The share of the error that a substep removes, with cells of this side.
pub(crate) fn correction_share(substep: Substep, cell: f64) -> f32 {
    let cells_travelled = substep.max_speed * substep.seconds / cell as f32;
    CORRECTION * (CORRECTION_RATE * substep.seconds).max(cells_travelled).min(1.0)
}

/// 1 well under the surface, and 0 beside air.
#[inline(always)]
fn submersion(surface: &FreeSurface, cells: &LiquidCells, cut_cells: &CutCells, quad: Quad) -> f32x4 {
    let (fill, liquid, mut emptiest) = (&surface.fill_fraction, &cells.is_liquid, f32x4::ONE);
    for (axis, open) in cut_cells.face_fraction.iter().enumerate() {
        let before = (open.at(quad), fill.before(axis, quad) * liquid.before(axis, quad));
        let after = (open.after(axis, quad), fill.after(axis, quad) * liquid.after(axis, quad));
        for (open, fill) in [before, after] {
            emptiest = emptiest.fast_min(open.simd_gt(f32x4::ZERO).select(fill, f32x4::ONE));
        }
    }
    saturate((emptiest - SURFACE_FILL) * SUBMERSION_SLOPE)
}

/// A sealed region that is compressed can only be evened out, so its `errors` are taken against its own mean density.
/// They have been scaled by `share`.
fn even_out_compressed(
    errors: &mut Plane,
    share: f32,
    sealed: &SealedRegions,
    grid: &MacGrid,
    cut_cells: &CutCells,
    is_liquid: &Plane,
) {
    let volume = &cut_cells.volume_fraction;
    for (cells, compression) in sealed.iter().filter(|&(_, compression)| compression > COMPRESSED) {
        if cells.iter().all(|&cell| is_liquid[cell] > 0.0) {
            for &cell in cells {
                let excess = grid.density[cell] / compression - cut_cells.max_density[cell];
                errors[cell] = excess.min(MAX_EXCESS) * volume[cell] * share;
            }
        }
    }
}
