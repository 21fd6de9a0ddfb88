//! The pockets' part in the pressure solve: one more unknown each (Goldade, Aanjaneya and Batty, 2020).
//!
//! A pocket's pressure is q + δ, where q is what it has now, in the units of `projection.rs`. Boyle's law, linearised and
//! taken implicitly, lets a flow of C δ into it, with a compliance C = V ρ Δx² / (P Δt (Δt + τ)) for V cells at P pascals. So
//!
//! ```text
//! C δ + Σ w c (q + δ − p) = Σ w u_inward + s        over the faces of its rim, each with a liquid cell at p
//! ```
//!
//! s is from `chord.rs`. The liquid's equations have q + δ where they had the zero of the open air, which keeps the
//! matrix symmetric.
//!
//! The multigrid knows nothing of δ. To it, a pocket's cells are a liquid so light that it has nearly one pressure: a
//! fictitious domain. As fixed pressures, the bubbles would cost two more iterations each.

use std::ops::Range;

use super::{
    air_grid::AirGrid,
    chord::{MAX_AREA_CHANGE, air_determinant},
    free_surface::{FreeSurface, LiquidCells},
    pocket_labels::{PocketLabels, VACUUM},
};
use crate::{
    bodies::WATER_DENSITY,
    liquid::{
        grid::{
            mac_grid::MacGrid,
            plane::Plane,
            substep::{MIN_SECONDS, Substep},
        },
        solid::cut_cells::CutCells,
    },
};

/// τ, the time by which a pocket's pressure leads its volume, over √(ρ A / P), which is about one over its Minnaert
/// frequency. That damps a pocket of any area A about critically. It would otherwise ring for long, since no sound or heat
/// leaves it here, and a bell that was flooded at once would throw out some of its air on the rebound.
const DAMPING: f64 = 2.5;

/// A compliance that no flow makes a mark on, as that of a vacuum is.
const MAX_COMPLIANCE: f32 = 1e9;

/// As a share of the weights of its rim: the least compliance that rounding leaves a trace of.
const MIN_COMPLIANCE: f32 = 1e-4;

/// A pressure in the units of `projection.rs`, for a `cell` of so many metres and a substep of so many `seconds`.
fn from_pascals(pascals: f64, cell: f64, seconds: f64) -> f64 {
    pascals * (seconds / (WATER_DENSITY * cell))
}

/// A pocket's row of the system, and its entries in the vectors of conjugate gradients.
#[derive(Clone, Copy, Default)]
pub(super) struct Unknown {
    /// q.
    pub pressure: f32,
    /// What its cells hold in the plane of pressures: the warm start, and after a solve q + δ.
    pub shown: f32,
    /// V and C.
    volume: f32,
    compliance: f32,
    /// The sum of its rim's weights.
    rim_weight: f32,
    /// More for the preconditioner's diagonal, from the bodies.
    pub preconditioning: f32,
    /// δ.
    pub change: f32,
    pub residual: f32,
    pub preconditioned: f32,
    pub direction: f32,
    pub product: f32,
}

impl Unknown {
    /// C, as far as it can be told from rounding.
    fn own_term(&self) -> f32 {
        self.compliance.max(MIN_COMPLIANCE * self.rim_weight)
    }

    /// Whether the multigrid takes its cells for liquid. A softer one is as good as a fixed pressure.
    fn is_stiff(&self) -> bool {
        self.compliance < self.rim_weight
    }

    /// q + δ.
    pub fn solved(&self) -> f32 {
        self.pressure + self.change
    }
}

/// A face between a liquid cell and a pocket.
struct RimFace {
    cell: usize,
    air_cell: usize,
    label: usize,
    /// w c.
    weight: f32,
}

/// Scratch. It has no unknowns in a world without air, and then does nothing.
#[derive(Default)]
pub(crate) struct PocketCoupling {
    /// By label.
    pub(super) unknowns: Vec<Unknown>,
    pub(super) labels: PocketLabels,
    rim: Vec<RimFace>,
    top_row: usize,
    /// The cells that a flow of 1 fills in this substep.
    cells_per_flow: f64,
}

impl PocketCoupling {
    pub fn has_air(&self) -> bool {
        !self.unknowns.is_empty()
    }

    pub fn clear(&mut self) {
        self.labels.clear();
        self.unknowns.clear();
        self.rim.clear();
    }

    /// Starts a substep under an `atmosphere`, with no pockets yet.
    pub fn begin(&mut self, atmosphere: f64, air: AirGrid, substep: Substep) {
        let (layout, seconds) = (air.grid.layout, substep.exact_seconds.max(MIN_SECONDS));
        self.labels.begin(layout.cells());
        (self.top_row, self.cells_per_flow) = (air.top_row, seconds / layout.cell);
        self.unknowns.extend([0.0, -atmosphere].map(|gauge| {
            let pressure = from_pascals(gauge, layout.cell, seconds) as f32;
            Unknown { pressure, shown: pressure, compliance: MAX_COMPLIANCE, ..Unknown::default() }
        }));
    }

    /// Adds a pocket of so many cells of air, at an absolute `pressure`. It starts from the `warm` pressure in its `runs`.
    pub fn add(
        &mut self,
        (pressure, volume): (f64, f64),
        runs: impl Iterator<Item = Range<usize>>,
        warm: &Plane,
        air: AirGrid,
        substep: Substep,
    ) {
        let cells = self.labels.add(self.unknowns.len(), runs, air);
        let known = cells.iter().map(|&cell| warm[cell]).filter(|&pressure| pressure != 0.0);
        let (sum, count) = known.fold((0.0, 0.0f32), |(sum, count), pressure| (sum + pressure, count + 1.0));
        let (cell, seconds) = (air.grid.layout.cell, substep.exact_seconds.max(MIN_SECONDS));
        let absolute = from_pascals(pressure, cell, seconds);
        let retardation = DAMPING * cell * (WATER_DENSITY * volume / pressure).sqrt();
        let compliance = volume / (absolute * self.cells_per_flow * (1.0 + retardation / seconds));
        let (pressure, shown) = (absolute as f32 + self.vacuum(), sum / count.max(1.0));
        self.unknowns.push(Unknown {
            pressure,
            shown,
            change: if count > 0.0 { shown - pressure } else { 0.0 },
            volume: volume as f32,
            // That of a vacuum is not a number, which `min` passes over.
            compliance: (compliance as f32).min(MAX_COMPLIANCE),
            ..Unknown::default()
        });
    }

    /// The least pressure that there can be.
    pub(super) fn vacuum(&self) -> f32 {
        self.unknowns.get(VACUUM).map_or(0.0, |vacuum| vacuum.pressure)
    }

    /// The label of a cell, unless it is in the open air or in none.
    #[inline(always)]
    pub(super) fn label(&self, cell: usize) -> Option<usize> {
        self.labels.trapped_at(cell)
    }

    pub(super) fn air_grid<'a>(
        &self,
        grid: &'a MacGrid,
        surface: &'a FreeSurface,
        cut_cells: &'a CutCells,
    ) -> AirGrid<'a> {
        AirGrid { grid, surface, cut_cells, top_row: self.top_row }
    }

    /// The pressure that the last solve left in a pocket's cell, even outside the narrow band.
    pub(super) fn shown_at(&self, cell: usize) -> Option<f32> {
        self.label(cell).map(|label| self.unknowns[label].shown)
    }

    /// Writes the pockets' pressures into their cells, where the gradient reads them.
    pub fn show(&self, pressure: &mut Plane) {
        self.labels.air_cells().for_each(|(cell, label)| pressure[cell] = self.unknowns[label].shown);
    }

    /// The greatest that any has.
    pub(super) fn highest(&self) -> f32 {
        self.unknowns.iter().fold(0.0, |most, each| each.shown.max(most))
    }

    /// Takes each pocket's pressure off all its cells in the narrow band, the porous ones included.
    pub fn subtract_from(&self, pressure: &mut Plane, grid: &MacGrid) {
        for (cell, label) in self.labels.all_cells().filter(|&(cell, _)| grid.active.contains(cell)) {
            pressure[cell] -= self.unknowns[label].shown;
        }
    }

    /// Starts each pocket's right-hand side with the outflow that straight steps need. It depends on which cells are
    /// liquid, so each solve has its own.
    pub(super) fn set_chord_outflow(&mut self, velocity: &[Plane; 2], cells: &LiquidCells, cut_cells: &CutCells) {
        let (unknowns, up) = (&mut self.unknowns, cut_cells.layout.stride);
        unknowns.iter_mut().for_each(|each| each.residual = 0.0);
        let is_near_liquid = |cell: usize| {
            [cell - up, cell, cell + up]
                .into_iter()
                .any(|middle| cells.is_liquid[middle - 1] + cells.is_liquid[middle] + cells.is_liquid[middle + 1] > 0.0)
        };
        for (cell, label) in self.labels.air_cells().filter(|&(cell, _)| is_near_liquid(cell)) {
            unknowns[label].residual -= air_determinant(cell, velocity, cells, cut_cells) * self.cells_per_flow as f32;
        }
        for each in unknowns {
            let most = MAX_AREA_CHANGE * each.volume / self.cells_per_flow as f32;
            each.residual = each.residual.max(-most).min(most);
        }
    }

    /// Lists the rims, and adds to that the flow across each, with gravity added to the `velocity`.
    pub(super) fn assemble(
        &mut self,
        (grid, surface, cut_cells): (&MacGrid, &FreeSurface, &CutCells),
        cells: &LiquidCells,
        velocity: &[Plane; 2],
        substep: Substep,
    ) {
        let air = self.air_grid(grid, surface, cut_cells);
        let Self { rim, unknowns, labels, .. } = self;
        rim.clear();
        unknowns.iter_mut().for_each(|each| (each.rim_weight, each.preconditioning) = (0.0, 0.0));
        for (own, label) in labels.air_cells() {
            for (axis, face, cell) in air.open_faces(own).filter(|&(.., next)| cells.is_liquid[next] > 0.0) {
                let open = air.cut_cells.face_fraction[axis][face];
                let flow = open * (velocity[axis][face] + substep.gravity_step[axis]);
                let weight = open * cells.face_coefficient[axis][face];
                unknowns[label].residual += if cell < own { flow } else { -flow };
                unknowns[label].rim_weight += weight;
                rim.push(RimFace { cell, air_cell: own, label, weight });
            }
        }
    }

    /// Whether any pocket pushes on anything.
    pub(super) fn are_coupled(&self) -> bool {
        !self.rim.is_empty() || self.unknowns.len() > VACUUM + 1
    }

    /// Moves q to the right-hand sides.
    pub(super) fn add_known_pressure(&mut self, rhs: &mut Plane) {
        for &RimFace { cell, label, weight, .. } in &self.rim {
            let unknown = &mut self.unknowns[label];
            rhs[cell] += weight * unknown.pressure;
            unknown.residual -= weight * unknown.pressure;
        }
    }

    /// Adds the rims' terms to the `product` of the matrix and a `direction`, and writes the pockets' own. Returns what
    /// that adds to direction·product.
    pub(super) fn apply(&mut self, direction: &Plane, product: &mut Plane) -> f32 {
        self.unknowns.iter_mut().for_each(|each| each.product = (each.own_term() + each.rim_weight) * each.direction);
        let mut added = self.sum(|each| each.product * each.direction);
        for &RimFace { cell, air_cell, label, weight } in &self.rim {
            let unknown = &mut self.unknowns[label];
            product[air_cell] = 0.0;
            product[cell] -= weight * unknown.direction;
            unknown.product -= weight * direction[cell];
            added -= 2.0 * weight * unknown.direction * direction[cell];
        }
        added
    }

    /// The cells that the multigrid takes for liquid.
    pub(super) fn fictitious_cells(&self) -> impl Iterator<Item = usize> {
        self.labels.air_cells().filter(|&(_, label)| self.unknowns[label].is_stiff()).map(|(cell, _)| cell)
    }

    /// Those of them at the rims, each with its pocket and the share of that which it stands for.
    fn rim_shares<'a>(rim: &'a [RimFace], unknowns: &'a [Unknown]) -> impl Iterator<Item = (usize, &'a Unknown, f32)> {
        let stiff = rim.iter().map(|face| (face, &unknowns[face.label])).filter(|(_, unknown)| unknown.is_stiff());
        stiff.map(|(face, unknown)| (face.air_cell, unknown, face.weight / unknown.rim_weight))
    }

    /// Gives those their pockets' own terms, once the bodies have added theirs.
    pub(super) fn add_compliance(&self, dirichlet: &mut Plane) {
        for (cell, unknown, share) in Self::rim_shares(&self.rim, &self.unknowns) {
            dirichlet[cell] += share * (unknown.own_term() + unknown.preconditioning);
        }
    }

    /// Before a V-cycle, puts the stiff pockets' residuals into its own. Returns the others' part of r·z.
    pub(super) fn restrict(&mut self, residual: &mut Plane) -> f32 {
        for each in &mut self.unknowns {
            let diagonal = each.own_term() + each.rim_weight + each.preconditioning;
            each.preconditioned = if each.is_stiff() { 0.0 } else { each.residual / diagonal };
        }
        Self::rim_shares(&self.rim, &self.unknowns)
            .for_each(|(cell, each, share)| residual[cell] += share * each.residual);
        self.sum(|each| each.residual * each.preconditioned)
    }

    /// After it, takes their part of its `solution`, and leaves both planes without them.
    pub(super) fn prolong(&mut self, residual: &mut Plane, solution: &mut Plane) {
        for &RimFace { air_cell, label, weight, .. } in &self.rim {
            let unknown = &mut self.unknowns[label];
            if unknown.is_stiff() {
                unknown.preconditioned += weight / unknown.rim_weight * solution[air_cell];
                residual[air_cell] = 0.0;
            }
        }
        self.fictitious_cells().for_each(|cell| solution[cell] = 0.0);
    }

    pub(super) fn sum(&self, term: impl Fn(&Unknown) -> f32) -> f32 {
        self.unknowns.iter().fold(0.0, |sum, each| sum + term(each))
    }

    /// Ends a solve, and shows its result.
    pub(super) fn finish(&mut self, pressure: &mut Plane) {
        self.unknowns.iter_mut().for_each(|each| each.shown = each.solved());
        self.show(pressure);
    }

    /// For each pocket in the order in which they were added, the cells that it gains in this substep.
    pub fn gained_volumes(&self) -> impl Iterator<Item = f64> {
        let pockets = self.unknowns.iter().skip(VACUUM + 1);
        pockets.map(|each| -f64::from(each.compliance * each.change) * self.cells_per_flow)
    }

    /// The most that they add to Σ mv², with masses in cells of water.
    pub fn work(&self) -> f64 {
        self.sum(|each| (-2.0 * each.shown * each.compliance * each.change).max(0.0)).into()
    }
}
