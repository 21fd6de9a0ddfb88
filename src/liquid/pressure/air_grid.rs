//! The grid, as the air sees it: which cells it can pass between, and how much room it has in each.

use super::free_surface::FreeSurface;
use crate::liquid::{grid::mac_grid::MacGrid, solid::cut_cells::CutCells};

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
    pub(super) fn open_faces(self, cell: usize) -> impl Iterator<Item = (usize, usize, usize)> {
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
