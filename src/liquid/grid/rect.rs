//! Places on the world's grid that do not depend on which window they are seen through.

use std::ops::Range;

/// One cell. They are ordered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct WorldCell {
    pub row: u16,
    pub column: u16,
}

impl WorldCell {
    /// The limit on spacings along a side keeps both within 16 bits.
    #[inline(always)]
    pub fn new([column, row]: [usize; 2]) -> Self {
        Self { row: row as u16, column: column as u16 }
    }

    /// Its column and its row.
    #[inline(always)]
    pub fn coordinates(self) -> [usize; 2] {
        [self.column.into(), self.row.into()]
    }
}

/// The columns and rows from `start` up to `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub start: [usize; 2],
    pub end: [usize; 2],
}

impl Default for Rect {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Rect {
    /// Overlaps nothing, and changes nothing in a union.
    pub const EMPTY: Self = Self { start: [usize::MAX; 2], end: [0; 2] };

    /// With both of these corners in it.
    pub fn between(first: [usize; 2], last: [usize; 2]) -> Self {
        Self { start: first, end: last.map(|at| at + 1) }
    }

    pub fn size(self) -> [usize; 2] {
        [0, 1].map(|axis| self.end[axis].saturating_sub(self.start[axis]))
    }

    pub fn area(self) -> usize {
        self.size().iter().product()
    }

    pub fn is_empty(self) -> bool {
        self.area() == 0
    }

    pub fn range(self, axis: usize) -> Range<usize> {
        self.start[axis]..self.end[axis]
    }

    /// Row by row.
    pub fn iter(self) -> impl Iterator<Item = [usize; 2]> {
        self.range(1).flat_map(move |row| self.range(0).map(move |column| [column, row]))
    }

    #[inline(always)]
    pub fn holds(self, at: [usize; 2]) -> bool {
        self.range(0).contains(&at[0]) && self.range(1).contains(&at[1])
    }

    pub fn covers(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    pub fn union(self, other: Self) -> Self {
        let start = [0, 1].map(|axis| self.start[axis].min(other.start[axis]));
        Self { start, end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])) }
    }

    pub fn intersection(self, other: Self) -> Self {
        let start = [0, 1].map(|axis| self.start[axis].max(other.start[axis]));
        let both = Self { start, end: [0, 1].map(|axis| self.end[axis].min(other.end[axis])) };
        if both.is_empty() { Self::EMPTY } else { both }
    }

    /// By a `margin` on every side, but not below zero.
    pub fn grown(self, margin: usize) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        Self { start: self.start.map(|at| at.saturating_sub(margin)), end: self.end.map(|at| at + margin) }
    }

    /// The squares of this `side` that hold any of it, in those squares.
    pub fn coarsened(self, side: usize) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        Self { start: self.start.map(|at| at / side), end: self.end.map(|at| at.div_ceil(side)) }
    }

    /// From squares of this `side` back to what they are made of.
    pub fn refined(self, side: usize) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        Self { start: self.start.map(|at| at * side), end: self.end.map(|at| at * side) }
    }
}
