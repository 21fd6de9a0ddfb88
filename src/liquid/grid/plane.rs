//! The padded plane: one number per cell, read and written a [`Quad`] at a time, and the stencils on it.

use std::ops::{Index, IndexMut};

use wide::f32x4;

use super::{
    layout::Layout,
    quad::{Extent, Quad, QuadList},
};

/// Offsets along an axis, in cells.
const BEFORE: isize = -1;
const HERE: isize = 0;
const AFTER: isize = 1;

/// A number for every cell, at first zero. A row and a quad of padding lie before the cells and after them, so a
/// stencil needs no special case at the edge.
///
/// A quad vouches for its own index, so an access only has to check that the plane is as large as the quad's grid.
/// That is the same for every quad of a list, and the compiler lifts it out of the loop.
pub(crate) struct Plane {
    values: Box<[f32]>,
    extent: Extent,
}

impl Plane {
    pub fn new(layout: Layout) -> Self {
        let extent = Extent::new(layout);
        Self { values: vec![0.0; extent.len()].into(), extent }
    }

    pub fn pair(layout: Layout) -> [Self; 2] {
        [Self::new(layout), Self::new(layout)]
    }

    /// Its cells, without the padding.
    pub fn cells(&self) -> &[f32] {
        &self.values[self.extent.padding()..self.extent.len() - self.extent.padding()]
    }

    pub fn cells_mut(&mut self) -> &mut [f32] {
        let padding = self.extent.padding();
        &mut self.values[padding..self.extent.len() - padding]
    }

    /// The same, by the [index](Quad::index) of each quad.
    pub fn quads_mut(&mut self) -> &mut [[f32; 4]] {
        self.cells_mut().as_chunks_mut().0
    }

    /// The four cells from any `cell` on, for work that does not come from a list.
    #[inline(always)]
    pub fn quad(&self, cell: usize) -> Quad {
        self.extent.quad(cell)
    }

    /// The place in `values` of the cell that is `RIGHT` and `UP` of a quad's first. The four numbers from there are
    /// inside `values`: the offset and the three more are within one padding, and by the quad's invariant there is a
    /// whole padding on each side.
    #[inline(always)]
    fn slot<const RIGHT: isize, const UP: isize>(&self, quad: Quad) -> usize {
        const { assert!(RIGHT.abs() <= 1 && UP.abs() <= 1) };
        let extent = quad.extent();
        assert!(extent.len() == self.values.len(), "a quad must be of the plane's own grid");
        debug_assert!(extent == self.extent);
        (quad.cell() + extent.padding()).wrapping_add_signed(RIGHT + UP * extent.stride() as isize)
    }

    #[inline(always)]
    fn load<const RIGHT: isize, const UP: isize>(&self, quad: Quad) -> f32x4 {
        let slot = self.slot::<RIGHT, UP>(quad);
        debug_assert!(slot + 4 <= self.values.len());
        // SAFETY: `slot` gives a place with four numbers inside `values`.
        unsafe { self.values.as_ptr().add(slot).cast::<f32x4>().read_unaligned() }
    }

    #[inline(always)]
    pub fn set(&mut self, quad: Quad, values: f32x4) {
        let slot = self.slot::<HERE, HERE>(quad);
        debug_assert!(slot + 4 <= self.values.len());
        // SAFETY: `slot` gives a place with four numbers inside `values`.
        unsafe { self.values.as_mut_ptr().add(slot).cast::<f32x4>().write_unaligned(values) }
    }

    #[inline(always)]
    pub fn at(&self, quad: Quad) -> f32x4 {
        self.load::<HERE, HERE>(quad)
    }

    /// The neighbours to the left (axis 0) or below (axis 1).
    #[inline(always)]
    pub fn before(&self, axis: usize, quad: Quad) -> f32x4 {
        if axis == 0 { self.load::<BEFORE, HERE>(quad) } else { self.load::<HERE, BEFORE>(quad) }
    }

    /// The neighbours to the right (axis 0) or above (axis 1).
    #[inline(always)]
    pub fn after(&self, axis: usize, quad: Quad) -> f32x4 {
        if axis == 0 { self.load::<AFTER, HERE>(quad) } else { self.load::<HERE, AFTER>(quad) }
    }

    /// In a plane of bottom left corners, each cell's own, and those to its right, above, and above right.
    #[inline(always)]
    pub fn corners(&self, quad: Quad) -> [f32x4; 4] {
        [self.at(quad), self.after(0, quad), self.after(1, quad), self.load::<AFTER, AFTER>(quad)]
    }

    /// In a plane of bottom left corners, the sum over each cell's four.
    #[inline(always)]
    pub fn sum_of_corners(&self, quad: Quad) -> f32x4 {
        let [own, right, above, opposite] = self.corners(quad);
        (own + opposite) + (right + above)
    }

    /// The sum over the four cells around each bottom left corner.
    #[inline(always)]
    pub fn sum_at_corner(&self, quad: Quad) -> f32x4 {
        (self.at(quad) + self.load::<BEFORE, BEFORE>(quad)) + (self.before(0, quad) + self.before(1, quad))
    }

    /// The sum over the two cells that share each face, and the four beside those.
    #[inline(always)]
    pub fn sum_around_face(&self, axis: usize, quad: Quad) -> f32x4 {
        let diagonal = if axis == 0 { self.load::<BEFORE, AFTER>(quad) } else { self.load::<AFTER, BEFORE>(quad) };
        self.sum_at_corner(quad) + (self.after(1 - axis, quad) + diagonal)
    }

    /// Left, right, below and above.
    #[inline(always)]
    pub fn neighbours(&self, quad: Quad) -> [f32x4; 4] {
        [self.before(0, quad), self.after(0, quad), self.before(1, quad), self.after(1, quad)]
    }

    #[inline(always)]
    pub fn neighbour_sum(&self, quad: Quad) -> f32x4 {
        let [left, right, below, above] = self.neighbours(quad);
        (left + right) + (below + above)
    }

    /// The two neighbours along an axis, each times the weight of the face between.
    #[inline(always)]
    pub fn weighted_pair_sum(&self, axis: usize, weights: &Self, quad: Quad) -> f32x4 {
        weights.at(quad) * self.before(axis, quad) + weights.after(axis, quad) * self.after(axis, quad)
    }

    /// The five-point stencil without its centre: that sum along both axes.
    #[inline(always)]
    pub fn weighted_neighbour_sum(&self, [across, up]: &[Self; 2], quad: Quad) -> f32x4 {
        self.weighted_pair_sum(0, across, quad) + self.weighted_pair_sum(1, up, quad)
    }

    /// Adds the lanes to `cell`, the one to its right, the one above, and the one above right.
    #[inline(always)]
    pub fn add_square(&mut self, cell: usize, lanes: f32x4) {
        let (slot, stride, [a, b, c, d]) = (cell + self.extent.padding(), self.extent.stride(), lanes.to_array());
        let square = &mut self.values[slot..slot + stride + 2];
        for (at, value) in [(0, a), (1, b), (stride, c), (stride + 1, d)] {
            square[at] += value;
        }
    }

    pub fn fill(&mut self, quads: &QuadList, value: f32) {
        for quad in quads {
            self.set(quad, f32x4::splat(value));
        }
    }

    pub fn clear(&mut self, quads: &QuadList) {
        self.fill(quads, 0.0);
    }
}

/// The sum over each cell's four faces.
#[inline(always)]
pub(crate) fn sum_of_faces(faces: &[Plane; 2], quad: Quad) -> f32x4 {
    (faces[0].at(quad) + faces[0].after(0, quad)) + (faces[1].at(quad) + faces[1].after(1, quad))
}

impl Index<usize> for Plane {
    type Output = f32;

    #[inline(always)]
    fn index(&self, cell: usize) -> &f32 {
        &self.values[cell + self.extent.padding()]
    }
}

impl IndexMut<usize> for Plane {
    #[inline(always)]
    fn index_mut(&mut self, cell: usize) -> &mut f32 {
        &mut self.values[cell + self.extent.padding()]
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use glam::dvec2;

    use super::*;
    use crate::random::jitter;

    pub fn noise(layout: Layout, seed: usize) -> Plane {
        let mut plane = Plane::new(layout);
        for cell in 0..layout.cells() {
            plane[cell] = jitter((seed * layout.cells() + cell) as u32).x as f32;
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
            let sums = values.weighted_neighbour_sum(&weights, values.quad(cell / 4 * 4));
            assert_eq!(sums.to_array()[cell % 4], along(0) + along(1));
            let square = |at: &dyn Fn(usize) -> usize| {
                let [a, b, c, d] = [0, layout.stride + 1, 1, layout.stride].map(|step| or_zero(&values, at(step)));
                (a + b) + (c + d)
            };
            let quad = values.quad(cell);
            assert_eq!(values.sum_of_corners(quad).to_array()[0], square(&|step| cell + step));
            assert_eq!(values.sum_at_corner(quad).to_array()[0], square(&|step| cell.wrapping_sub(step)));
            for (axis, [along, across]) in [[1, layout.stride], [layout.stride, 1]].into_iter().enumerate() {
                let pair = |cell: usize| or_zero(&values, cell) + or_zero(&values, cell.wrapping_sub(along));
                let six = pair(cell.wrapping_sub(across)) + pair(cell) + pair(cell + across);
                assert!((values.sum_around_face(axis, quad).to_array()[0] - six).abs() < 1e-5);
            }
        }
    }

    #[test]
    #[should_panic(expected = "must start at a cell of its grid")]
    fn a_quad_outside_the_grid_cannot_be_made() {
        let layout = Layout::new(dvec2(6.0, 3.0), 1.0);
        QuadList::new(layout).push(layout.cells());
    }

    #[test]
    #[should_panic(expected = "must be of the plane's own grid")]
    fn a_quad_of_a_larger_grid_is_never_read() {
        let layout = Layout::new(dvec2(6.0, 3.0), 1.0);
        Plane::new(layout.coarser()).at(Plane::new(layout).quad(layout.cells() - 4));
    }
}
