//! The pockets' part in the pressure solve: one more unknown each (Goldade, Aanjaneya and Batty, 2020).
//!
//! A pocket's pressure is q + δ, where q is what it has now, in the units of `projection.rs`. Boyle's law, linearised and
//! taken implicitly, lets a flow of C δ into it, with a compliance C = V ρ Δx² / (P Δt (Δt + τ)) for V cells at P pascals. So
//!
//! ```text
//! C δ + Σ w c (q + δ − p) = Σ w u_inward + s        over the faces of its rim, each with a liquid cell at p
//! ```
//!
//! s is from `chord.rs`. The liquid's equations have q + δ where they had the zero of the open air, which keeps the matrix symmetric.
//!
//! The multigrid knows nothing of δ. To it, a pocket's cells are a liquid so light that it has nearly one pressure: a
//! fictitious domain. As fixed pressures, the bubbles would cost two more iterations each.

use std::ops::Range;

use super::{
    chord::{MAX_AREA_CHANGE, air_determinant},
    free_surface::{FreeSurface, LiquidCells},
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

/// The label of the open air, and of every cell that is in no pocket.
const OPEN: u32 = 0;

/// The label of the vacuum into which liquid separates where no air can reach. The pockets follow.
const VACUUM: u32 = 1;

/// τ, the time by which a pocket's pressure leads its volume, over √(ρ A / P), which is about one over its Minnaert
/// frequency. That damps a pocket of any area A about critically. It would otherwise ring for long, since no sound or heat
/// leaves it here, and a bell that was flooded at once would throw out some of its air on the rebound.
const DAMPING: f64 = 2.5;

/// A compliance that no flow makes a mark on, as that of a vacuum is.
const MAX_COMPLIANCE: f32 = 1e9;

/// As a share of the weights of its rim: the least compliance that rounding leaves a trace of.
const MIN_COMPLIANCE: f32 = 1e-4;

/// The grid, as the air sees it.
#[derive(Clone, Copy)]
pub(crate) struct AirGrid<'a> {
    pub grid: &'a MacGrid,
    pub surface: &'a FreeSurface,
    pub cut_cells: &'a CutCells,
    /// From this row on, a cell is at the world's top edge.
    pub top_row: usize,
}

impl AirGrid<'_> {
    /// Each open face of a cell, as its axis, its index, and the cell beyond it.
    #[inline(always)]
    fn open_faces(self, cell: usize) -> impl Iterator<Item = (usize, usize, usize)> {
        let (up, open) = (self.grid.layout.stride, &self.cut_cells.face_fraction);
        let faces = [(0, cell, cell - 1), (0, cell + 1, cell + 1), (1, cell, cell - up), (1, cell + up, cell + up)];
        faces.into_iter().filter(move |&(axis, face, _)| open[axis][face] > 0.0)
    }

    /// Those that an open face leads to from an open cell.
    #[inline(always)]
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        self.open_faces(cell).map(|(.., next)| next)
    }

    /// The share of a cell that is air.
    #[inline(always)]
    pub fn void_fraction(self, cell: usize) -> f64 {
        (self.cut_cells.volume_fraction[cell] - self.grid.density[cell]).into()
    }
}

/// A pocket's row of the system, and its entries in the vectors of conjugate gradients.
#[derive(Clone, Copy, Default)]
pub(super) struct Unknown {
    /// q.
    pub pressure: f32,
    /// What its cells hold in the plane of pressures: the warm start, and after a solve q + δ.
    shown: f32,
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
    /// For each cell of the window, or none until there has been air.
    labels: Vec<u32>,
    /// The cells of the pockets, and those of them that are in the narrow band and not full.
    runs: Vec<Range<usize>>,
    cells: Vec<usize>,
    /// The full cells that have separated from a wall, each with the label that it had before.
    separated: Vec<(usize, u32)>,
    rim: Vec<RimFace>,
    top_row: usize,
    /// The pressure that a pascal is, and the cells that a flow of 1 fills, in this substep.
    per_pascal: f64,
    seconds: f64,
    cells_per_flow: f64,
}

impl PocketCoupling {
    pub fn has_air(&self) -> bool {
        !self.unknowns.is_empty()
    }

    pub fn clear(&mut self) {
        self.restore_labels();
        self.runs.drain(..).for_each(|run| self.labels[run].fill(OPEN));
        self.unknowns.clear();
        self.cells.clear();
        self.rim.clear();
    }

    /// Starts a substep under an `atmosphere`, with no pockets yet.
    pub fn begin(&mut self, atmosphere: f64, air: AirGrid, substep: Substep) {
        let (layout, seconds) = (air.grid.layout, substep.exact_seconds.max(MIN_SECONDS));
        self.labels.resize(layout.cells(), OPEN);
        (self.per_pascal, self.cells_per_flow) = (seconds / (WATER_DENSITY * layout.cell), seconds / layout.cell);
        (self.top_row, self.seconds) = (air.top_row, seconds);
        self.unknowns.extend([0.0, -atmosphere].map(|gauge| {
            let pressure = (gauge * self.per_pascal) as f32;
            Unknown { pressure, shown: pressure, compliance: MAX_COMPLIANCE, ..Unknown::default() }
        }));
    }

    /// Adds a pocket of so many cells of air, at an absolute `pressure`. It starts from the `warm` pressure in its `runs`.
    pub fn add(
        &mut self,
        (pressure, volume): (f64, f64),
        runs: impl Iterator<Item = Range<usize>>,
        warm: &Plane,
        AirGrid { grid, surface, .. }: AirGrid,
    ) {
        let first = self.cells.len();
        for run in runs {
            self.labels[run.clone()].fill(self.unknowns.len() as u32);
            self.cells.extend(run.clone().filter(|&cell| grid.active.contains(cell) && !surface.is_full(cell)));
            self.runs.push(run);
        }
        let known = self.cells[first..].iter().map(|&cell| warm[cell]).filter(|&pressure| pressure != 0.0);
        let (sum, count) = known.fold((0.0, 0.0f32), |(sum, count), pressure| (sum + pressure, count + 1.0));
        let absolute = pressure * self.per_pascal;
        let retardation = DAMPING * grid.layout.cell * (WATER_DENSITY * volume / pressure).sqrt();
        let compliance = volume / (absolute * self.cells_per_flow * (1.0 + retardation / self.seconds));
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
        self.unknowns.get(VACUUM as usize).map_or(0.0, |vacuum| vacuum.pressure)
    }

    /// The label of a cell, unless it is in the open air or in none.
    #[inline(always)]
    pub(super) fn label(&self, cell: usize) -> Option<usize> {
        self.labels.get(cell).filter(|&&label| label != OPEN).map(|&label| label as usize)
    }

    /// The pressure that the last solve left in a pocket's cell, even outside the narrow band.
    pub(super) fn shown_at(&self, cell: usize) -> Option<f32> {
        self.label(cell).map(|label| self.unknowns[label].shown)
    }

    /// What would take the place of the liquid in a full cell, if that left its wall.
    fn air_behind(&self, cell: usize, grid: &MacGrid, surface: &FreeSurface, cut_cells: &CutCells) -> u32 {
        if grid.materials.get().is_some_and(|materials| materials.is_porous(cell)) {
            return self.labels[cell];
        }
        let air = AirGrid { grid, surface, cut_cells, top_row: self.top_row };
        let beside = air.neighbours(cell).filter(|&next| !surface.is_full(next)).map(|next| self.labels[next]);
        let above = (grid.layout.coordinates(cell)[1] >= self.top_row).then_some(OPEN);
        let pressure = |label: &u32| self.unknowns[*label as usize].pressure;
        beside.chain(above).max_by(|one, other| pressure(one).total_cmp(&pressure(other))).unwrap_or(VACUUM)
    }

    /// The pressure below which the liquid in a full cell leaves its wall.
    #[inline(always)]
    pub(super) fn separating_pressure(
        &self,
        cell: usize,
        grid: &MacGrid,
        surface: &FreeSurface,
        cut_cells: &CutCells,
    ) -> f32 {
        if self.has_air() { self.unknowns[self.air_behind(cell, grid, surface, cut_cells) as usize].shown } else { 0.0 }
    }

    /// A cell that had separated into air, and has since been cut off from that, is liquid again and no vacuum. It is
    /// told by its pressure in the `warm` start, where a `vacuum` has this one.
    pub fn attach_cut_off(
        &self,
        surface: &mut FreeSurface,
        (warm, vacuum): (&Plane, f32),
        grid: &MacGrid,
        cut_cells: &CutCells,
    ) {
        for index in 0..surface.separated_cells().len() {
            let cell = surface.separated_cells()[index];
            if warm[cell] > vacuum / 2.0
                && surface.is_full(cell)
                && self.air_behind(cell, grid, surface, cut_cells) == VACUUM
            {
                surface.is_separated[cell] = 0.0;
            }
        }
    }

    fn restore_labels(&mut self) {
        self.separated.drain(..).for_each(|(cell, label)| self.labels[cell] = label);
    }

    /// Counts each cell that has separated from a wall as part of the air behind it.
    pub fn label_separated(&mut self, grid: &MacGrid, surface: &FreeSurface, cut_cells: &CutCells) {
        if !self.has_air() {
            return;
        }
        self.restore_labels();
        let separated = surface.separated_cells().iter().filter(|&&cell| surface.is_separated[cell] > 0.0);
        self.separated.extend(separated.filter(|&&cell| surface.is_full(cell)).map(|&cell| (cell, self.labels[cell])));
        self.separated.sort_unstable();
        self.separated.dedup();
        for index in 0..self.separated.len() {
            let (cell, _) = self.separated[index];
            self.labels[cell] = self.air_behind(cell, grid, surface, cut_cells);
        }
    }

    fn air_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.cells.iter().chain(self.separated.iter().map(|(cell, _)| cell));
        cells.filter_map(|&cell| Some((cell, self.label(cell)?)))
    }

    /// Writes the pockets' pressures into their cells, where the gradient reads them.
    pub fn show(&self, pressure: &mut Plane) {
        self.air_cells().for_each(|(cell, label)| pressure[cell] = self.unknowns[label].shown);
    }

    /// The greatest that any has.
    pub(super) fn highest(&self) -> f32 {
        self.unknowns.iter().fold(0.0, |most, each| each.shown.max(most))
    }

    /// Takes each pocket's pressure off all its cells in the narrow band, the porous ones included.
    pub fn subtract_from(&self, pressure: &mut Plane, grid: &MacGrid) {
        for cell in self.runs.iter().flat_map(Range::clone).filter(|&cell| grid.active.contains(cell)) {
            pressure[cell] -= self.unknowns[self.labels[cell] as usize].shown;
        }
    }

    /// Starts each pocket's right-hand side with the outflow that straight steps need.
    pub(super) fn set_chord_outflow(&mut self, velocity: &[Plane; 2], cells: &LiquidCells, cut_cells: &CutCells) {
        let (mut unknowns, up) = (std::mem::take(&mut self.unknowns), cut_cells.layout.stride);
        unknowns.iter_mut().for_each(|each| each.residual = 0.0);
        let is_near_liquid = |cell: usize| {
            [cell - up, cell, cell + up]
                .into_iter()
                .any(|middle| cells.is_liquid[middle - 1] + cells.is_liquid[middle] + cells.is_liquid[middle + 1] > 0.0)
        };
        for (cell, label) in self.air_cells().filter(|&(cell, _)| is_near_liquid(cell)) {
            unknowns[label].residual -= air_determinant(cell, velocity, cells, cut_cells) * self.cells_per_flow as f32;
        }
        for each in &mut unknowns {
            let most = MAX_AREA_CHANGE * each.volume / self.cells_per_flow as f32;
            each.residual = each.residual.max(-most).min(most);
        }
        self.unknowns = unknowns;
    }

    /// Lists the rims, and adds to that the flow across each, with gravity added to the `velocity`.
    pub(super) fn assemble(
        &mut self,
        (grid, surface, cut_cells): (&MacGrid, &FreeSurface, &CutCells),
        cells: &LiquidCells,
        velocity: &[Plane; 2],
        substep: Substep,
    ) {
        let air = AirGrid { grid, surface, cut_cells, top_row: self.top_row };
        let (mut rim, mut unknowns) = (std::mem::take(&mut self.rim), std::mem::take(&mut self.unknowns));
        rim.clear();
        unknowns.iter_mut().for_each(|each| (each.rim_weight, each.preconditioning) = (0.0, 0.0));
        for (own, label) in self.air_cells() {
            for (axis, face, cell) in air.open_faces(own).filter(|&(.., next)| cells.is_liquid[next] > 0.0) {
                let open = air.cut_cells.face_fraction[axis][face];
                let flow = open * (velocity[axis][face] + substep.gravity_step[axis]);
                let weight = open * cells.face_coefficient[axis][face];
                unknowns[label].residual += if cell < own { flow } else { -flow };
                unknowns[label].rim_weight += weight;
                rim.push(RimFace { cell, air_cell: own, label, weight });
            }
        }
        (self.rim, self.unknowns) = (rim, unknowns);
    }

    /// Whether any pocket pushes on anything.
    pub(super) fn are_coupled(&self) -> bool {
        !self.rim.is_empty() || self.unknowns.len() > VACUUM as usize + 1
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
        self.air_cells().filter(|&(_, label)| self.unknowns[label].is_stiff()).map(|(cell, _)| cell)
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
        let pockets = self.unknowns.iter().skip(VACUUM as usize + 1);
        pockets.map(|each| -f64::from(each.compliance * each.change) * self.cells_per_flow)
    }

    /// The most that they add to Σ mv², with masses in cells of water.
    pub fn work(&self) -> f64 {
        self.sum(|each| (-2.0 * each.shown * each.compliance * each.change).max(0.0)).into()
    }
}
