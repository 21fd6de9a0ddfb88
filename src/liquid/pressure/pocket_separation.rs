//! The separating boundary under an atmosphere: which air takes the place of liquid that leaves a wall.
//!
//! A full cell that has separated counts as part of that air. Where several could reach it, that is the one with the
//! highest pressure, and where none could, a vacuum.

use super::{
    air_grid::AirGrid,
    free_surface::FreeSurface,
    pocket_coupling::{PocketCoupling, Unknown},
    pocket_labels::{OPEN, PocketLabels, VACUUM},
};
use crate::liquid::{
    grid::{mac_grid::MacGrid, plane::Plane},
    solid::cut_cells::CutCells,
};

/// The label of what would take the place of the liquid in a full cell, if that left its wall.
fn air_behind(cell: usize, labels: &PocketLabels, unknowns: &[Unknown], air: AirGrid) -> usize {
    if air.grid.materials.get().is_some_and(|materials| materials.is_porous(cell)) {
        return labels.at(cell);
    }
    let beside = air.neighbours(cell).filter(|&next| !air.surface.is_full(next)).map(|next| labels.at(next));
    let above = (air.grid.layout.coordinates(cell)[1] >= air.top_row).then_some(OPEN);
    let pressure = |&label: &usize| unknowns[label].pressure;
    beside.chain(above).max_by(|one, other| pressure(one).total_cmp(&pressure(other))).unwrap_or(VACUUM)
}

impl PocketCoupling {
    /// The pressure below which the liquid in a full cell leaves its wall.
    #[inline(always)]
    pub(super) fn separating_pressure(
        &self,
        cell: usize,
        grid: &MacGrid,
        surface: &FreeSurface,
        cut_cells: &CutCells,
    ) -> f32 {
        if !self.has_air() {
            return 0.0;
        }
        self.unknowns[air_behind(cell, &self.labels, &self.unknowns, self.air_grid(grid, surface, cut_cells))].shown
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
                && air_behind(cell, &self.labels, &self.unknowns, self.air_grid(grid, surface, cut_cells)) == VACUUM
            {
                surface.is_separated[cell] = 0.0;
            }
        }
    }

    /// Counts each cell that has separated from a wall as part of the air behind it.
    pub fn label_separated(&mut self, grid: &MacGrid, surface: &FreeSurface, cut_cells: &CutCells) {
        if self.has_air() {
            let air = self.air_grid(grid, surface, cut_cells);
            self.labels.label_separated(surface, |labels, cell| air_behind(cell, labels, &self.unknowns, air));
        }
    }
}
