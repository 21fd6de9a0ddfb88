//! Which air each cell belongs to in the pressure solve: the open air, a vacuum or a pocket.

use std::ops::Range;

use super::{air_grid::AirGrid, free_surface::FreeSurface};

/// The label of the open air, and of every cell that is in no pocket.
pub(super) const OPEN: usize = 0;

/// The label of the vacuum into which liquid separates where no air can reach. The pockets follow.
pub(super) const VACUUM: usize = 1;

/// Scratch.
#[derive(Default)]
pub(super) struct PocketLabels {
    /// For each cell of the window, or none until there has been air.
    labels: Vec<u32>,
    /// The cells of the pockets, and those of them that are in the narrow band and not full.
    runs: Vec<Range<usize>>,
    cells: Vec<usize>,
    /// The full cells that have separated from a wall, each with the label that it had before.
    separated: Vec<(usize, u32)>,
}

impl PocketLabels {
    /// For a window of so many `cells`, all of them in the open air.
    pub fn begin(&mut self, cells: usize) {
        self.labels.resize(cells, OPEN as u32);
    }

    pub fn clear(&mut self) {
        self.unlabel_separated();
        self.runs.drain(..).for_each(|run| self.labels[run].fill(OPEN as u32));
        self.cells.clear();
    }

    /// Gives the `runs` of a pocket its `label`. Returns those of its cells that are in the narrow band and not full.
    pub fn add(
        &mut self,
        label: usize,
        runs: impl Iterator<Item = Range<usize>>,
        AirGrid { grid, surface, .. }: AirGrid,
    ) -> &[usize] {
        let first = self.cells.len();
        for run in runs {
            self.labels[run.clone()].fill(label as u32);
            self.cells.extend(run.clone().filter(|&cell| grid.active.contains(cell) && !surface.is_full(cell)));
            self.runs.push(run);
        }
        &self.cells[first..]
    }

    #[inline(always)]
    pub fn at(&self, cell: usize) -> usize {
        self.labels[cell] as usize
    }

    /// The same, unless the cell is in the open air or in none.
    #[inline(always)]
    pub fn trapped_at(&self, cell: usize) -> Option<usize> {
        self.labels.get(cell).map(|&label| label as usize).filter(|&label| label != OPEN)
    }

    /// Every cell of every pocket with its label, even if it is full or outside the narrow band.
    pub fn all_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.runs.iter().flat_map(Range::clone).map(|cell| (cell, self.at(cell)))
    }

    /// The cells that the solve takes for air other than the open air, each with its label.
    pub fn air_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.cells.iter().chain(self.separated.iter().map(|(cell, _)| cell));
        cells.filter_map(|&cell| Some((cell, self.trapped_at(cell)?)))
    }

    /// Gives each full cell that has separated from a wall the label of the `air_behind` it.
    pub fn label_separated(&mut self, surface: &FreeSurface, air_behind: impl Fn(&Self, usize) -> usize) {
        self.unlabel_separated();
        let separated = surface.separated_cells().iter().filter(|&&cell| surface.is_separated[cell] > 0.0);
        self.separated.extend(separated.filter(|&&cell| surface.is_full(cell)).map(|&cell| (cell, self.labels[cell])));
        self.separated.sort_unstable();
        self.separated.dedup();
        for index in 0..self.separated.len() {
            let (cell, _) = self.separated[index];
            self.labels[cell] = air_behind(self, cell) as u32;
        }
    }

    fn unlabel_separated(&mut self) {
        self.separated.drain(..).for_each(|(cell, label)| self.labels[cell] = label);
    }
}
