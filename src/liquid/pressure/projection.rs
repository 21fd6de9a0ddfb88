//! The pressure projection: solves the Poisson equation for the pressure that keeps the liquid's volume.
//!
//! Let p be the pressure times Δt / (ρ Δx), with the ρ of water, so that a difference in it is a change of velocity. With
//! w the open fraction of a face, c its coefficient and u its velocity before any pressure, each liquid cell has
//!
//! ```text
//! Σ w c (p − p_neighbour) = Σ w u_inward + s        over its four faces, with p = 0 in the open air
//! ```
//!
//! s is the small outflow that straight steps need, from `chord.rs`.

use wide::f32x4;

use super::{
    body_coupling::BodyCoupling,
    chord::{Prediction, chord_outflow},
    free_surface::{FreeSurface, LiquidCells},
    multigrid::{Level, Matrix},
    null_space::SealedRegions,
    pcg::{Pcg, Tolerance},
    pocket_coupling::PocketCoupling,
    separating_boundary::{Flow, SeparatingBoundary},
};
use crate::{
    lanes::horizontal_sum,
    liquid::{
        grid::{layout::Layout, mac_grid::MacGrid, plane::Plane, substep::Substep},
        solid::{cut_cells::CutCells, solid_grid::SolidGrid},
    },
};

/// The relative residual at which the pressure is good enough. The density correction undoes what it lets through.
pub(crate) const RESIDUAL: f32 = 3e-3;

/// The same in a raft of bodies, whose crevices take many iterations and hold little water.
const RAFT_RESIDUAL: f32 = 1.2e-2;

/// It bounds the work in a crush. A pool takes a handful.
pub(crate) const MAX_ITERATIONS: usize = 40;

/// How often a substep may solve again because cells separated from a wall or came back to it. What is left after that
/// waits for the next substep.
const MAX_RESOLVES: usize = 2;

/// The face coefficient within a pocket, for the multigrid: that of a liquid this many times lighter than water.
const AIR_COEFFICIENT: f32 = 16.0;

/// Scratch. After a projection it holds the matrix, for the density correction to use again.
pub(crate) struct Projection {
    pub cells: LiquidCells,
    pub coupling: BodyCoupling,
    pub pockets: PocketCoupling,
    pub sealed: SealedRegions,
    pub pcg: Pcg,
    boundary: SeparatingBoundary,
}

impl Projection {
    pub fn new(layout: Layout) -> Self {
        Self {
            cells: LiquidCells::new(layout),
            coupling: BodyCoupling::default(),
            pockets: PocketCoupling::default(),
            sealed: SealedRegions::new(layout),
            pcg: Pcg::new(layout),
            boundary: SeparatingBoundary::default(),
        }
    }

    /// Solves for the `pressure`, which holds a warm start, and for which cells of the `surface` separate from walls.
    /// `velocity` lacks only gravity and pressure. The cells must have been classified.
    pub fn project(
        &mut self,
        pressure: &mut Plane,
        surface: &mut FreeSurface,
        velocity: &[Plane; 2],
        grid: &MacGrid,
        solids: &SolidGrid,
        substep: Substep,
    ) {
        let Self { cells, coupling, pockets, sealed, pcg, boundary } = self;
        let cut_cells = &solids.cut_cells;
        sealed.find(grid, solids, surface, substep.gravity);
        if sealed.attach_compressed(&mut surface.is_separated) {
            cells.classify(surface, grid, cut_cells);
        }
        for resolves_left in (0..=MAX_RESOLVES).rev() {
            grid.active.update([&mut *pressure], |quad, [pressure]| [pressure * cells.is_liquid.at(quad)]);
            pockets.label_separated(grid, surface, cut_cells);
            pockets.show(pressure);
            pockets.set_chord_outflow(velocity, cells, cut_cells);
            pockets.assemble((grid, surface, cut_cells), cells, velocity, substep);
            if pockets.are_coupled() {
                assemble_with_pockets(&mut pcg.multigrid.fine, cells, pockets, grid, cut_cells);
            } else {
                assemble_laplacian(&mut pcg.multigrid.fine.matrix, cells, cut_cells);
            }
            let (rhs, spare) = pcg.rhs_and_spare_planes();
            chord_outflow(rhs, Prediction { grid, cells, velocity, pressure }, cut_cells, substep, spare);
            sealed.balance(rhs, &cut_cells.volume_fraction, &cells.is_liquid);
            add_inflow(rhs, velocity, cells, cut_cells, substep);
            let reference = pockets.are_coupled().then(|| squared_norm(rhs, cells));
            pockets.add_known_pressure(rhs);
            pockets.fictitious_cells().for_each(|cell| pressure[cell] = 0.0);
            let system = &mut pcg.multigrid.fine;
            coupling.assemble(system, &cells.is_liquid, pockets);
            pockets.add_compliance(&mut system.matrix.dirichlet);
            sealed.pin_pressure(&mut system.matrix.dirichlet, &cells.is_liquid);
            pcg.multigrid.build_hierarchy();
            let residual = if coupling.is_raft() { RAFT_RESIDUAL } else { RESIDUAL };
            pcg.solve(pressure, coupling, pockets, Tolerance { residual, max_iterations: MAX_ITERATIONS, reference });
            pockets.finish(pressure);
            coupling.take_air_pressure(pockets);

            let flow = Flow { grid, velocity, pressure, cells, coupling, pockets, substep };
            if !boundary.update(surface, flow, cut_cells) || resolves_left == 0 {
                break;
            }
            sealed.attach_compressed(&mut surface.is_separated);
            cells.classify(surface, grid, cut_cells);
        }
    }
}

fn squared_norm(plane: &Plane, cells: &LiquidCells) -> f32 {
    horizontal_sum(cells.quads.iter().map(|quad| plane.at(quad) * plane.at(quad)).sum())
}

fn assemble_laplacian(matrix: &mut Matrix, cells: &LiquidCells, cut_cells: &CutCells) {
    matrix.clear();
    matrix.quads.copy_from(&cells.quads);
    write_laplacian(matrix, &cells.is_liquid, cells, cut_cells);
}

/// The same with the fictitious cells of the pockets, whose right-hand side it zeroes.
fn assemble_with_pockets(
    system: &mut Level,
    cells: &LiquidCells,
    pockets: &PocketCoupling,
    grid: &MacGrid,
    cut_cells: &CutCells,
) {
    let Level { matrix, rhs, scratch: is_unknown, .. } = system;
    grid.active.write([&mut *is_unknown, rhs], |quad| [cells.is_liquid.at(quad), f32x4::ZERO]);
    pockets.fictitious_cells().for_each(|cell| is_unknown[cell] = 1.0);
    matrix.clear();
    matrix.quads.select_from(&grid.active, |quad| is_unknown.at(quad).simd_gt(f32x4::ZERO).any());
    write_laplacian(matrix, is_unknown, cells, cut_cells);
    matrix.quads.update(matrix.off_diagonal.each_mut(), |quad, [across, up]| {
        let in_air = |axis: usize| {
            let is_dry = cells.face_coefficient[axis].at(quad).simd_eq(f32x4::ZERO);
            is_dry & (cut_cells.face_fraction[axis].at(quad) * is_unknown.at(quad) * is_unknown.before(axis, quad))
        };
        [across + in_air(0) * AIR_COEFFICIENT, up + in_air(1) * AIR_COEFFICIENT]
    });
}

/// Between the cells that are 1 in `liquid`.
fn write_laplacian(matrix: &mut Matrix, liquid: &Plane, cells: &LiquidCells, cut_cells: &CutCells) {
    let [across, up] = &mut matrix.off_diagonal;
    matrix.quads.write([across, up, &mut matrix.dirichlet], |quad| {
        let (mut dirichlet, mut off_diagonal) = (f32x4::ZERO, [f32x4::ZERO; 2]);
        for (axis, off_diagonal) in off_diagonal.iter_mut().enumerate() {
            let (open, coefficient) = (&cut_cells.face_fraction[axis], &cells.face_coefficient[axis]);
            let before = open.at(quad) * coefficient.at(quad);
            let after = open.after(axis, quad) * coefficient.after(axis, quad);
            dirichlet += before * (f32x4::ONE - liquid.before(axis, quad));
            dirichlet += after * (f32x4::ONE - liquid.after(axis, quad));
            *off_diagonal = before * liquid.at(quad) * liquid.before(axis, quad);
        }
        [off_diagonal[0], off_diagonal[1], dirichlet * liquid.at(quad)]
    });
}

/// Adds the net flow into each liquid cell, with gravity added to the `velocity`: its negative divergence.
fn add_inflow(rhs: &mut Plane, velocity: &[Plane; 2], cells: &LiquidCells, cut_cells: &CutCells, substep: Substep) {
    cells.quads.update([rhs], |quad, [rhs]| {
        let mut inflow = [f32x4::ZERO; 2];
        for axis in 0..2 {
            let (open, velocity, gravity) =
                (&cut_cells.face_fraction[axis], &velocity[axis], substep.gravity_step[axis]);
            inflow[axis] = open.at(quad) * (velocity.at(quad) + gravity)
                - open.after(axis, quad) * (velocity.after(axis, quad) + gravity);
        }
        [rhs + (inflow[0] + inflow[1]) * cells.is_liquid.at(quad)]
    });
}
