//! The shape of the grid, and where a particle lies on it.

use glam::{DVec2, dvec2};
use wide::{f32x4, u32x4};

use super::rect::{Rect, WorldCell};
use crate::{
    geometry::Aabb,
    lanes::{hoisted, round_to_u32},
    liquid::particles::motion::{Motion, transposed},
    solids::{SPACINGS_PER_CELL, Solids},
};

/// In liquid at rest.
pub(crate) const PARTICLES_PER_CELL: f32 = (SPACINGS_PER_CELL * SPACINGS_PER_CELL) as f32;

/// The world's grid, or a *window* on it: a rectangle that has planes of its own. A ring of ghost cells lies outside the
/// world, so that the cell in its bottom left corner is (1, 1) and no particle's stencil leaves the grid. Within a window,
/// cells are numbered row by row.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layout {
    /// The column, a multiple of four, and the row of its first cell.
    pub origin: [usize; 2],
    /// Cells in a row: a multiple of four.
    pub stride: usize,
    pub rows: usize,
    /// Δx, the side of a cell, in metres.
    pub cell: f64,
}

impl Layout {
    pub fn new(size: DVec2, cell: f64) -> Self {
        let [columns, rows] = (size / cell).ceil().to_array().map(|count| count as usize + 2);
        Self { origin: [0, 0], stride: (columns + 1).next_multiple_of(4), rows: rows + 1, cell }
    }

    pub fn of(solids: &Solids) -> Self {
        Self::new(solids.size, solids.cell())
    }

    /// The least window that holds these `cells`.
    pub fn window(cells: Rect, cell: f64) -> Self {
        let origin = [cells.start[0] / 4 * 4, cells.start[1]];
        Self { origin, stride: (cells.end[0] - origin[0]).next_multiple_of(4), rows: cells.size()[1], cell }
    }

    /// The cells that hold the points of the world which are nearest to those of a `region`.
    pub fn cells_under(region: Aabb, solids: &Solids) -> Rect {
        if region.min.cmpgt(region.max).any() {
            return Rect::EMPTY;
        }
        let [first, last] = [region.min, region.max].map(|corner| {
            let nearest = Motion::new(corner.max(DVec2::ZERO).min(solids.size), DVec2::ZERO);
            Locator::new([0, 0], 0, solids.cell()).cell_of(nearest)
        });
        Rect::between(first, last)
    }

    pub fn rect(self) -> Rect {
        Rect { start: self.origin, end: [self.origin[0] + self.stride, self.origin[1] + self.rows] }
    }

    /// The cells that can be open. Those around them are ghost cells, or stand in for what lies beyond the window.
    pub fn interior(self) -> Rect {
        let Rect { start, end } = self.rect();
        Rect { start: start.map(|at| at + 1), end: end.map(|at| at - 2) }
    }

    /// Whether the planes of one fit the `other`.
    pub fn has_shape_of(self, other: Self) -> bool {
        (self.stride, self.rows) == (other.stride, other.rows)
    }

    /// The grid whose cells each cover 2×2 of these.
    pub fn coarser(self) -> Self {
        Self {
            stride: (self.stride / 2).next_multiple_of(4),
            rows: self.rows.div_ceil(2),
            cell: 2.0 * self.cell,
            ..self
        }
    }

    pub fn cells(self) -> usize {
        self.stride * self.rows
    }

    /// How far the index moves for one cell along each axis.
    pub fn steps(self) -> [usize; 2] {
        [1, self.stride]
    }

    /// The column and the row of a cell, on the world's grid.
    #[inline(always)]
    pub fn coordinates(self, cell: usize) -> [usize; 2] {
        [self.origin[0] + cell % self.stride, self.origin[1] + cell / self.stride]
    }

    #[inline(always)]
    pub fn world_cell(self, cell: usize) -> WorldCell {
        WorldCell::new(self.coordinates(cell))
    }

    /// The cell that has these coordinates, which must be in the window.
    #[inline(always)]
    pub fn index(self, [column, row]: [usize; 2]) -> usize {
        (row - self.origin[1]) * self.stride + (column - self.origin[0])
    }

    #[inline(always)]
    pub fn find(self, cell: WorldCell) -> Option<usize> {
        self.rect().holds(cell.coordinates()).then(|| self.index(cell.coordinates()))
    }

    /// The bottom left corner of a cell, in metres.
    pub fn corner(self, cell: usize) -> DVec2 {
        let [column, row] = self.coordinates(cell);
        (dvec2(column as f64, row as f64) - 1.0) * self.cell
    }

    /// The cell that holds a point of the world.
    pub fn cell_at(self, point: DVec2) -> [usize; 2] {
        self.locator().cell_of(Motion::new(point, DVec2::ZERO))
    }

    pub fn locator(self) -> Locator {
        Locator::new(self.origin, self.stride, self.cell)
    }
}

/// Finds a particle's bilinear stencils on the three staggered lattices. It rounds in the world's coordinates, so its
/// weights are the same in any window.
#[derive(Clone, Copy)]
pub(crate) struct Locator {
    per_metre: f32x4,
    origin: f32x4,
    /// How far the index moves for a column, and for a row.
    steps: f32x4,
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
    fn new(origin: [usize; 2], stride: usize, cell: f64) -> Self {
        let [x, y] = origin.map(|at| at as f32);
        Self {
            per_metre: f32x4::splat(cell.recip() as f32),
            origin: f32x4::new([x, y, x, y]),
            steps: f32x4::new([1.0, stride as f32, 1.0, stride as f32]),
        }
    }

    /// The columns and the rows, on the world's grid, that hold four points of the world.
    #[inline(always)]
    pub fn cells(self, x: f32x4, y: f32x4) -> [u32x4; 2] {
        [x, y].map(|at| round_to_u32((at * self.per_metre + 1.0).floor()))
    }

    /// The same for one particle.
    #[inline(always)]
    pub fn cell_of(self, motion: Motion) -> [usize; 2] {
        let [column, row, ..] = self.cells(bytemuck::cast(motion), f32x4::ZERO)[0].to_array();
        [column as usize, row as usize]
    }

    /// Fills `cells` with those that hold as many `motions`, which must be inside the window.
    #[inline(never)]
    pub fn find_cells(self, motions: &[Motion], cells: &mut [u32]) {
        let ([left, bottom, ..], [_, stride, ..]) = (self.origin.to_array(), self.steps.to_array());
        let [left, bottom, stride, one] = hoisted([left, bottom, stride, 1.0].map(f32x4::splat));
        let ((quads, rest), (cell_quads, last_cells)) = (motions.as_chunks::<4>(), cells.as_chunks_mut());
        for (four, cells) in quads.iter().zip(cell_quads) {
            let [x, y, ..] = transposed(four);
            let (column, row) = ((x * self.per_metre + one).floor(), (y * self.per_metre + one).floor());
            *cells = round_to_u32((row - bottom) * stride + (column - left)).to_array();
        }
        rest.iter().zip(last_cells).for_each(|(&motion, cell)| *cell = self.locate(motion).cell as u32);
    }

    /// The same window, with its cells numbered from the start of this `row`. Those below get numbers past any window.
    pub fn counting_from_row(self, row: usize) -> Self {
        Self { origin: self.origin + f32x4::new([0.0, 1.0, 0.0, 1.0]) * row as f32, ..self }
    }

    /// The column and the row of a particle's cell, then those of the centre below and left of it; and its offsets.
    #[inline(always)]
    fn nodes(self, motion: Motion) -> (f32x4, f32x4) {
        let [x, y, ..] = bytemuck::cast::<_, f32x4>(motion).to_array();
        let at = f32x4::new([x, y, x, y]) * self.per_metre + f32x4::new([1.0, 1.0, 0.5, 0.5]);
        (at.floor(), at - at.floor())
    }

    /// For a point anywhere in the world, its cell and that centre, each with its offsets from there.
    pub fn stencils(self, point: DVec2) -> [([usize; 2], [f32; 2]); 2] {
        let (nodes, offsets) = self.nodes(Motion::new(point, DVec2::ZERO));
        let [nodes, offsets]: [[[f32; 2]; 2]; 2] = bytemuck::cast([nodes, offsets]);
        [0, 1].map(|which| (nodes[which].map(|at| at as usize), offsets[which]))
    }

    /// The particle must be inside the window. That has fewer than 2²³ cells, so an `f32` numbers them exactly.
    #[inline(always)]
    pub fn locate(self, motion: Motion) -> Location {
        let (nodes, offsets) = self.nodes(motion);
        let terms = (nodes - self.origin) * self.steps;
        let [column, row, center_column, center_row] = terms.to_array();
        let indices = round_to_u32(terms + f32x4::new([row, center_column, center_row, column]));
        let [cell, face_up, center, face_across] = indices.to_array().map(|index| index as usize);
        Location { faces: [face_across, face_up], center, cell, offsets }
    }
}
