//! A *quad* is four neighbouring cells of a row: what one SIMD register holds.
//!
//! The solver works through lists of quads, so its cost follows the liquid and not the world. A quad is checked against
//! its grid when it is made, and carries the proof. That is what lets a [plane](super::plane) be read with no check of
//! the index.

use std::ops::{Deref, Range};

use super::layout::Layout;
use crate::workers;

/// The shape of the planes of one grid.
///
/// Invariant: `len` is at least twice the padding.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Extent {
    stride: usize,
    len: usize,
}

impl Extent {
    pub fn new(layout: Layout) -> Self {
        let len = || layout.rows.checked_add(2)?.checked_mul(layout.stride)?.checked_add(8);
        Self { stride: layout.stride, len: len().expect("the limits keep a grid within memory") }
    }

    #[inline(always)]
    pub fn stride(self) -> usize {
        self.stride
    }

    /// The spare numbers before a plane's cells, and after them: a row and a quad.
    #[inline(always)]
    pub fn padding(self) -> usize {
        self.stride + 4
    }

    /// The numbers in a plane, with both paddings.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn quad(self, cell: usize) -> Quad {
        assert!(cell < self.len - 2 * self.padding(), "a quad must start at a cell of its grid");
        Quad { cell, extent: self }
    }
}

/// Invariant: `cell + 2 × extent.padding() < extent.len()`.
#[derive(Clone, Copy)]
pub(crate) struct Quad {
    cell: usize,
    extent: Extent,
}

impl Quad {
    /// Its first cell. In a list, that is a multiple of four.
    #[inline(always)]
    pub fn cell(self) -> usize {
        self.cell
    }

    #[inline(always)]
    pub fn cells(self) -> Range<usize> {
        self.cell..self.cell + 4
    }

    /// Its place in an array that has an entry for each quad of the grid.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.cell / 4
    }

    /// The column and the row of its first cell, counted from the corner of its window.
    #[inline(always)]
    pub fn coordinates(self) -> [usize; 2] {
        [self.cell % self.extent.stride, self.cell / self.extent.stride]
    }

    #[inline(always)]
    pub(super) fn extent(self) -> Extent {
        self.extent
    }
}

/// Every quad of a grid, in order.
pub(crate) fn all_quads(layout: Layout) -> impl Iterator<Item = Quad> + Clone {
    let extent = Extent::new(layout);
    (0..layout.cells()).step_by(4).map(move |cell| extent.quad(cell))
}

/// Invariant: each of `cells` is a multiple of four, and makes a [`Quad`] with `extent`. If `is_ordered`, they rise.
pub(crate) struct QuadList {
    cells: Vec<usize>,
    extent: Extent,
    /// Whether each is past the one before.
    is_ordered: bool,
}

impl QuadList {
    pub fn new(layout: Layout) -> Self {
        Self { cells: Vec::new(), extent: Extent::new(layout), is_ordered: true }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn is_ordered(&self) -> bool {
        self.is_ordered
    }

    #[inline(always)]
    pub fn iter(&self) -> Quads<'_> {
        Quads { cells: self.cells.iter(), extent: self.extent, is_ordered: self.is_ordered }
    }

    /// From the first cell of its first quad to the last of its last.
    pub fn span(&self) -> Range<usize> {
        self.cells.first().zip(self.cells.last()).map_or(0..0, |(&first, &last)| first..last + 4)
    }

    /// The cells of all its quads.
    pub fn cells(&self) -> impl Iterator<Item = usize> + '_ {
        self.iter().flat_map(Quad::cells)
    }

    /// Appends the quad that holds `cell`.
    #[inline(always)]
    pub fn push(&mut self, cell: usize) {
        let cell = cell / 4 * 4;
        self.is_ordered &= self.cells.last() < Some(&cell);
        self.cells.push(self.extent.quad(cell).cell);
    }

    /// Puts it in its place in a list that is in order, unless it is there. It looks `from` a place on, and leaves that at this one.
    #[inline(always)]
    pub fn insert_in_order(&mut self, cell: usize, from: &mut usize) {
        let cell = cell / 4 * 4;
        *from += self.cells[*from..].iter().take_while(|&&other| other < cell).count();
        if self.cells.get(*from) != Some(&cell) {
            self.is_ordered &= self.cells[..*from].last() < Some(&cell);
            self.cells.insert(*from, self.extent.quad(cell).cell);
        }
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.is_ordered = true;
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.cells.clone_from(&other.cells);
        (self.extent, self.is_ordered) = (other.extent, other.is_ordered);
    }

    /// Keeps those that are `wanted`. The threads share the work, in so many `parts`.
    #[inline(always)]
    pub(super) fn retain_in_parts(&mut self, parts: usize, wanted: impl Fn(Quad) -> bool + Sync) {
        let (length, extent, mut counts) = (self.len().div_ceil(parts).max(1), self.extent, [0; workers::MAX_PARTS]);
        workers::run(self.cells.chunks_mut(length).zip(&mut counts), |(cells, count)| {
            let mut kept = 0;
            for index in 0..cells.len() {
                cells[kept] = cells[index];
                kept += usize::from(wanted(Quad { cell: cells[index], extent }));
            }
            *count = kept;
        });
        let mut kept = 0;
        for (start, count) in (0..self.len()).step_by(length).zip(counts) {
            self.cells.copy_within(start..start + count, kept);
            kept += count;
        }
        self.cells.truncate(kept);
    }
}

impl<'a> IntoIterator for &'a QuadList {
    type Item = Quad;
    type IntoIter = Quads<'a>;

    #[inline(always)]
    fn into_iter(self) -> Quads<'a> {
        self.iter()
    }
}

#[derive(Clone)]
pub(crate) struct Quads<'a> {
    cells: std::slice::Iter<'a, usize>,
    extent: Extent,
    is_ordered: bool,
}

impl<'a> Quads<'a> {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn last_quad(&self) -> Option<Quad> {
        self.cells.as_slice().last().map(|&cell| Quad { cell, extent: self.extent })
    }

    /// Holds the [index](Quad::index) of each.
    pub(super) fn indices(&self) -> Range<usize> {
        match self.cells.as_slice().first() {
            Some(first) if self.is_ordered => first / 4..self.end_index(),
            _ => 0..(self.extent.len - 2 * self.extent.padding()).div_ceil(4),
        }
    }

    /// Past the [index](Quad::index) of its last, or 0.
    pub fn end_index(&self) -> usize {
        self.last_quad().map_or(0, |last| last.index() + 1)
    }

    /// Gives away those that are `wanted`, which must all come before the others.
    pub fn split_off_while(&mut self, wanted: impl Fn(Quad) -> bool) -> Self {
        let extent = self.extent;
        self.split_off(self.cells.as_slice().partition_point(|&cell| wanted(Quad { cell, extent })))
    }

    /// Gives away its next so many, or all that it has.
    pub fn split_off(&mut self, count: usize) -> Self {
        let (front, rest) = self.cells.as_slice().split_at(count.min(self.len()));
        self.cells = rest.iter();
        Self { cells: front.iter(), ..*self }
    }

    /// So many at a time.
    pub fn runs(self, length: usize) -> impl Iterator<Item = Self> + use<'a> {
        self.cells.as_slice().chunks(length).map(move |cells| Self { cells: cells.iter(), ..self })
    }
}

impl Iterator for Quads<'_> {
    type Item = Quad;

    #[inline(always)]
    fn next(&mut self) -> Option<Quad> {
        self.cells.next().map(|&cell| Quad { cell, extent: self.extent })
    }
}

/// A list without repeats, which can tell at once whether it holds a cell.
pub(crate) struct QuadSet {
    list: QuadList,
    is_member: Vec<bool>,
}

impl QuadSet {
    pub fn new(layout: Layout) -> Self {
        Self { list: QuadList::new(layout), is_member: vec![false; layout.cells() / 4] }
    }

    #[inline(always)]
    pub fn contains(&self, cell: usize) -> bool {
        self.is_member.get(cell / 4) == Some(&true)
    }

    /// Appends the quad that holds `cell`, unless that is listed already or off the grid.
    #[inline(always)]
    pub fn insert(&mut self, cell: usize) {
        if self.is_member.get_mut(cell / 4).is_some_and(|is_member| !std::mem::replace(is_member, true)) {
            self.list.push(cell);
        }
    }

    /// Becomes what `fill` puts in an empty list, in order, as it was itself. Those that drop out are left in `retired`.
    pub fn replace(&mut self, retired: &mut QuadList, fill: impl FnOnce(&mut QuadList)) {
        let Self { list, is_member } = self;
        std::mem::swap(list, retired);
        list.clear();
        fill(list);
        debug_assert!(list.is_ordered && retired.is_ordered);
        let mut new = list.cells.iter().copied().peekable();
        retired.cells.retain(|&old| {
            while let Some(cell) = new.next_if(|&cell| cell < old) {
                is_member[cell / 4] = true;
            }
            let drops_out = new.next_if_eq(&old).is_none();
            if drops_out {
                is_member[old / 4] = false;
            }
            drops_out
        });
        new.for_each(|cell| is_member[cell / 4] = true);
    }

    pub fn clear(&mut self) {
        self.list.cells.iter().for_each(|cell| self.is_member[cell / 4] = false);
        self.list.clear();
    }
}

impl Deref for QuadSet {
    type Target = QuadList;

    #[inline(always)]
    fn deref(&self) -> &QuadList {
        &self.list
    }
}

impl<'a> IntoIterator for &'a QuadSet {
    type Item = Quad;
    type IntoIter = Quads<'a>;

    #[inline(always)]
    fn into_iter(self) -> Quads<'a> {
        self.list.iter()
    }
}
