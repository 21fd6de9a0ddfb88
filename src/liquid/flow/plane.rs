//! The padded grid: one number per cell, read and written four cells at a time.
//!
//! A *quad* is four neighbouring cells of a row, named by the index of the first, a multiple of four.
//! The solver works through lists of quads, so its cost follows the liquid and not the world.

use std::ops::{Index, IndexMut};

use glam::{DVec2, dvec2};
use wide::f32x4;

use crate::{lanes::whole, liquid::particles::Motion};

/// The shape of the flow grid. A ring of cells lies outside the world, so that the world's cell
/// (0, 0) is the grid's (1, 1) and no particle's stencil leaves the grid.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// Cells in a row: a multiple of four.
    pub stride: usize,
    pub rows: usize,
    /// The side of a cell, in metres.
    pub cell: f64,
}

impl Layout {
    pub fn new(size: DVec2, cell: f64) -> Self {
        let [columns, rows] = (size / cell).ceil().to_array().map(|count| count as usize + 2);
        Self { stride: (columns + 1).next_multiple_of(4), rows: rows + 1, cell }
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

    /// The bottom left corner of a cell, in metres.
    pub fn corner(self, index: usize) -> DVec2 {
        (dvec2((index % self.stride) as f64, (index / self.stride) as f64) - 1.0) * self.cell
    }

    pub fn locator(self) -> Locator {
        Locator { per_metre: f32x4::splat(self.cell.recip() as f32), stride: self.stride }
    }
}

/// Finds a particle's place among the three staggered lattices.
#[derive(Clone, Copy)]
pub(super) struct Locator {
    per_metre: f32x4,
    stride: usize,
}

/// For each lattice, the index of the node below and left of a particle.
pub(super) struct Place {
    pub faces: [usize; 2],
    pub center: usize,
    /// The cell that holds the particle.
    pub cell: usize,
    /// How far past those nodes it is: x and y from the cell's corner, then x and y from `center`.
    pub offsets: f32x4,
}

impl Locator {
    /// The particle must be inside the world.
    #[inline(always)]
    pub fn place(self, motion: Motion) -> Place {
        let [x, y] = motion.position;
        let at = f32x4::new([x, y, x, y]) * self.per_metre + f32x4::new([1.0, 1.0, 0.5, 0.5]);
        let nodes = at.floor();
        let [column, row, center_column, center_row] = whole(nodes).to_array().map(|index| index as usize);
        let (row, center_row) = (row * self.stride, center_row * self.stride);
        Place {
            faces: [center_row + column, row + center_column],
            center: center_row + center_column,
            cell: row + column,
            offsets: at - nodes,
        }
    }
}

/// A number for every cell, at first zero.
///
/// Invariant: `values` has `stride + 4` spare numbers before the cells and after them. So one check
/// that an index is a cell makes it safe to load four numbers there, or at any of the eight cells around.
///
/// The npm package leaves that check out, which saves a sixth of a step. Its indices come from the same lists of
/// quads as in the native builds, which all make the check, and wasm confines any access to the module's memory.
pub(super) struct Plane {
    values: Box<[f32]>,
    stride: usize,
    cells: usize,
}

impl Plane {
    pub fn new(layout: Layout) -> Self {
        let (stride, cells) = (layout.stride, layout.cells());
        Self { values: vec![0.0; cells + 2 * (stride + 4)].into(), stride, cells }
    }

    pub fn pair(layout: Layout) -> [Self; 2] {
        [Self::new(layout), Self::new(layout)]
    }

    /// The place of a cell in `values`.
    #[inline(always)]
    fn slot(&self, cell: usize) -> usize {
        assert!(cfg!(meniscus_js) || cell < self.cells);
        cell + self.stride + 4
    }

    /// # Safety
    /// `slot` must be within `stride + 1` of one that [`Self::slot`] gave.
    #[inline(always)]
    unsafe fn load(&self, slot: usize) -> f32x4 {
        debug_assert!(slot + 4 <= self.values.len());
        // SAFETY: by the invariant, the four numbers from such a slot are inside `values`.
        unsafe { self.values.as_ptr().add(slot).cast::<f32x4>().read_unaligned() }
    }

    #[inline(always)]
    pub fn at(&self, quad: usize) -> f32x4 {
        // SAFETY: the slot is a cell's own.
        unsafe { self.load(self.slot(quad)) }
    }

    /// The neighbours to the left (axis 0) or below (axis 1).
    #[inline(always)]
    pub fn before(&self, axis: usize, quad: usize) -> f32x4 {
        // SAFETY: the slot is 1 or `stride` from a cell's.
        unsafe { self.load(self.slot(quad) - if axis == 0 { 1 } else { self.stride }) }
    }

    /// The neighbours to the right (axis 0) or above (axis 1).
    #[inline(always)]
    pub fn after(&self, axis: usize, quad: usize) -> f32x4 {
        // SAFETY: the slot is 1 or `stride` from a cell's.
        unsafe { self.load(self.slot(quad) + if axis == 0 { 1 } else { self.stride }) }
    }

    #[inline(always)]
    pub fn set(&mut self, quad: usize, values: f32x4) {
        let slot = self.slot(quad);
        // SAFETY: by the invariant, the four numbers from a cell's slot are inside `values`.
        unsafe { self.values.as_mut_ptr().add(slot).cast::<f32x4>().write_unaligned(values) }
    }

    /// Adds the first two lanes to `cell`, and the last two to the next.
    #[inline(always)]
    pub fn add_pairs(&mut self, cell: usize, lanes: f32x4) {
        let (slot, [a, b, c, d]) = (self.slot(cell), lanes.to_array());
        let pair = &mut self.values[slot..slot + 2];
        pair[0] += a + b;
        pair[1] += c + d;
    }

    /// Adds the lanes to `cell`, the one to its right, the one above, and the one above right.
    #[inline(always)]
    pub fn add_square(&mut self, cell: usize, lanes: f32x4) {
        let (slot, stride, [a, b, c, d]) = (self.slot(cell), self.stride, lanes.to_array());
        let square = &mut self.values[slot..slot + stride + 2];
        for (at, value) in [(0, a), (1, b), (stride, c), (stride + 1, d)] {
            square[at] += value;
        }
    }

    /// In a plane of bottom left corners, the sum over each cell's four.
    #[inline(always)]
    pub fn at_corners(&self, quad: usize) -> f32x4 {
        // SAFETY: the slot is `stride + 1` from a cell's.
        let opposite = unsafe { self.load(self.slot(quad) + self.stride + 1) };
        (self.at(quad) + opposite) + (self.after(0, quad) + self.after(1, quad))
    }

    /// The sum over the four cells around each bottom left corner.
    #[inline(always)]
    pub fn at_cells(&self, quad: usize) -> f32x4 {
        // SAFETY: the slot is `stride + 1` from a cell's.
        let opposite = unsafe { self.load(self.slot(quad) - self.stride - 1) };
        (self.at(quad) + opposite) + (self.before(0, quad) + self.before(1, quad))
    }

    pub fn clear(&mut self, quads: &[usize]) {
        for &quad in quads {
            self.set(quad, f32x4::ZERO);
        }
    }

    /// The sum of the four neighbours.
    #[inline(always)]
    pub fn around(&self, quad: usize) -> f32x4 {
        (self.before(0, quad) + self.after(0, quad)) + (self.before(1, quad) + self.after(1, quad))
    }

    /// The sum of the four neighbours, each times the weight of the face between.
    #[inline(always)]
    pub fn around_through(&self, weights: &[Self; 2], quad: usize) -> f32x4 {
        let along = |axis: usize| {
            weights[axis].at(quad) * self.before(axis, quad) + weights[axis].after(axis, quad) * self.after(axis, quad)
        };
        along(0) + along(1)
    }
}

/// The sum over each cell's four faces.
#[inline(always)]
pub(super) fn over_faces(faces: &[Plane; 2], quad: usize) -> f32x4 {
    (faces[0].at(quad) + faces[0].after(0, quad)) + (faces[1].at(quad) + faces[1].after(1, quad))
}

/// The sum of the lanes, in an order that is the same on every machine.
pub(super) fn total(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

pub(super) fn largest(lanes: f32x4) -> f32 {
    lanes.to_array().into_iter().fold(0.0, f32::max)
}

impl Index<usize> for Plane {
    type Output = f32;

    #[inline(always)]
    fn index(&self, cell: usize) -> &f32 {
        &self.values[cell + self.stride + 4]
    }
}

impl IndexMut<usize> for Plane {
    #[inline(always)]
    fn index_mut(&mut self, cell: usize) -> &mut f32 {
        &mut self.values[cell + self.stride + 4]
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::liquid::particles::scatter;

    pub fn noise(layout: Layout, seed: usize) -> Plane {
        let mut plane = Plane::new(layout);
        for cell in 0..layout.cells() {
            plane[cell] = scatter((seed * layout.cells() + cell) as u32).x as f32;
        }
        plane
    }

    #[test]
    fn the_stencil_matches_its_scalar_twin_up_to_the_last_cell() {
        let layout = Layout::new(dvec2(6.0, 3.0), 1.0);
        let (values, weights) = (noise(layout, 0), [noise(layout, 1), noise(layout, 2)]);
        let or_zero = |plane: &Plane, cell: usize| if cell < layout.cells() { plane[cell] } else { 0.0 };
        for cell in 0..layout.cells() {
            let along = |axis: usize| {
                let (before, after) = (cell.wrapping_sub(layout.steps()[axis]), cell + layout.steps()[axis]);
                weights[axis][cell] * or_zero(&values, before)
                    + or_zero(&weights[axis], after) * or_zero(&values, after)
            };
            assert_eq!(values.around_through(&weights, cell / 4 * 4).to_array()[cell % 4], along(0) + along(1));
            let square = |at: &dyn Fn(usize) -> usize| {
                let [a, b, c, d] = [0, layout.stride + 1, 1, layout.stride].map(|step| or_zero(&values, at(step)));
                (a + b) + (c + d)
            };
            assert_eq!(values.at_corners(cell).to_array()[0], square(&|step| cell + step));
            assert_eq!(values.at_cells(cell).to_array()[0], square(&|step| cell.wrapping_sub(step)));
        }
    }

    #[test]
    #[should_panic(expected = "cell < self.cells")]
    fn a_quad_outside_the_grid_is_never_read() {
        let layout = Layout::new(dvec2(6.0, 3.0), 1.0);
        Plane::new(layout).at(layout.cells());
    }
}
