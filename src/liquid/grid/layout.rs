//! The shape of the grid, and where a particle lies on it.

use glam::{DVec2, dvec2};
use wide::f32x4;

use crate::{
    lanes::round_to_u32,
    liquid::particles::list::Motion,
    solids::{SPACINGS_PER_CELL, Solids},
};

/// In liquid at rest.
pub(crate) const PARTICLES_PER_CELL: f32 = (SPACINGS_PER_CELL * SPACINGS_PER_CELL) as f32;

/// Cells are numbered row by row. A ring of ghost cells lies outside the world, so that the world's cell (0, 0) is
/// the grid's (1, 1) and no particle's stencil leaves the grid.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layout {
    /// Cells in a row: a multiple of four.
    pub stride: usize,
    pub rows: usize,
    /// Δx, the side of a cell, in metres.
    pub cell: f64,
}

impl Layout {
    pub fn new(size: DVec2, cell: f64) -> Self {
        let [columns, rows] = (size / cell).ceil().to_array().map(|count| count as usize + 2);
        Self { stride: (columns + 1).next_multiple_of(4), rows: rows + 1, cell }
    }

    pub fn of(solids: &Solids) -> Self {
        Self::new(solids.size, solids.cell())
    }

    /// The grid whose cells each cover 2×2 of these.
    pub fn coarser(self) -> Self {
        Self { stride: (self.stride / 2).next_multiple_of(4), rows: self.rows.div_ceil(2), cell: 2.0 * self.cell }
    }

    pub fn cells(self) -> usize {
        self.stride * self.rows
    }

    /// How far the index moves for one cell along each axis.
    pub fn steps(self) -> [usize; 2] {
        [1, self.stride]
    }

    /// The column and the row of a cell.
    pub fn coordinates(self, cell: usize) -> [usize; 2] {
        [cell % self.stride, cell / self.stride]
    }

    /// The bottom left corner of a cell, in metres.
    pub fn corner(self, cell: usize) -> DVec2 {
        (dvec2((cell % self.stride) as f64, (cell / self.stride) as f64) - 1.0) * self.cell
    }

    /// The cell that holds a point of the world.
    pub fn cell_at(self, point: DVec2) -> usize {
        self.locator().locate(Motion::new(point, DVec2::ZERO)).cell
    }

    pub fn locator(self) -> Locator {
        Locator { per_metre: f32x4::splat(self.cell.recip() as f32), stride: self.stride }
    }
}

/// Finds a particle's bilinear stencils on the three staggered lattices.
#[derive(Clone, Copy)]
pub(crate) struct Locator {
    per_metre: f32x4,
    stride: usize,
}

/// For each lattice, the index of the node below and left of a particle.
pub(crate) struct Location {
    pub faces: [usize; 2],
    pub center: usize,
    /// The cell that holds the particle.
    pub cell: usize,
    /// How far past those nodes it is, in cells: x and y from the cell's corner, then x and y from `center`.
    pub offsets: f32x4,
}

impl Locator {
    /// The particle must be inside the world.
    #[inline(always)]
    pub fn locate(self, motion: Motion) -> Location {
        let [x, y] = motion.position;
        let at = f32x4::new([x, y, x, y]) * self.per_metre + f32x4::new([1.0, 1.0, 0.5, 0.5]);
        let nodes = at.floor();
        let [column, row, center_column, center_row] = round_to_u32(nodes).to_array().map(|index| index as usize);
        let (row, center_row) = (row * self.stride, center_row * self.stride);
        Location {
            faces: [center_row + column, row + center_column],
            center: center_row + center_column,
            cell: row + column,
            offsets: at - nodes,
        }
    }
}
