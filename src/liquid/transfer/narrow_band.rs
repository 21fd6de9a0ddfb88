//! The narrow band: the quads near any particle. Around each node that a particle has reached, it runs from one cell
//! before to three after, which holds all the faces of the cells that it can make liquid.
//!
//! It is found on rows of bits, 64 nodes to a word.

use std::ops::Range;

use wide::u8x16;

use crate::liquid::grid::{layout::Layout, quad::QuadList, rect::Rect};

const WORD: usize = 64;

/// The rows that the band has after a node's own.
const ROWS_AFTER: usize = 3;

/// The part of a window whose nodes the particles in some cells may have reached.
#[derive(Clone)]
pub(super) struct Extent {
    pub rows: Range<usize>,
    words: Range<usize>,
    layout: Layout,
}

/// The words in a row of bits.
pub(super) fn words_across(layout: Layout) -> usize {
    layout.stride.div_ceil(WORD)
}

impl Extent {
    pub fn around(cells: Rect, layout: Layout) -> Self {
        // A particle's node is its cell's, or the one before.
        let nodes = cells.grown(1).intersection(layout.rect());
        let [columns, rows] = [0, 1].map(|axis| match nodes.range(axis) {
            range if range.is_empty() => 0..0,
            range => range.start - layout.origin[axis]..range.end - layout.origin[axis],
        });
        Self { rows, words: columns.start / WORD..columns.end.div_ceil(WORD), layout }
    }

    /// Turns the `marks`, a byte for each node of some rows from the `first` on, into the `bits` of those rows. It leaves
    /// the marks zero.
    pub fn pack(&self, first: usize, marks: &mut [u8], bits: &mut [u64]) {
        let rows = marks.chunks_mut(self.layout.stride).zip(bits.chunks_mut(words_across(self.layout)));
        for (marks, bits) in rows.take(self.rows.end.saturating_sub(first)).skip(self.rows.start.saturating_sub(first))
        {
            for (marks, word) in marks.chunks_mut(WORD).zip(bits).take(self.words.end).skip(self.words.start) {
                let (sixteens, rest) = marks.as_chunks::<16>();
                let last = rest.iter().rev().fold(0, |bits, &mark| bits << 1 | u64::from(mark >> 7));
                *word = sixteens
                    .iter()
                    .rev()
                    .fold(last, |bits, &marks| bits << 16 | u64::from(u8x16::new(marks).to_bitmask()));
                if *word != 0 {
                    marks.fill(0);
                }
            }
        }
    }

    /// Puts the band around these `bits` into a list, in order. Only those that were packed are read.
    pub fn spread(&self, bits: &[u64], active: &mut QuadList) {
        let (Layout { stride, rows, .. }, across) = (self.layout, words_across(self.layout));
        for row in self.rows.start.saturating_sub(1)..rows.min(self.rows.end + ROWS_AFTER) {
            let near = row.saturating_sub(ROWS_AFTER).max(self.rows.start)..self.rows.end.min(row + 2);
            let nodes = |word: usize| {
                let rows = if self.words.contains(&word) { near.clone() } else { 0..0 };
                rows.fold(0, |all, row| all | bits[row * across + word])
            };
            let first = self.words.start.saturating_sub(1);
            let (mut before, mut own) = (0, nodes(first));
            for word in first..=self.words.end {
                let after = nodes(word + 1);
                let cells =
                    own >> 1 | after << 63 | own | own << 1 | own << 2 | own << 3 | u64::from(before >> 61 != 0);
                let mut quads = (cells | cells >> 1 | cells >> 2 | cells >> 3) & 0x1111_1111_1111_1111;
                while quads != 0 {
                    let column = word * WORD + quads.trailing_zeros() as usize;
                    if column < stride {
                        active.push(row * stride + column);
                    }
                    quads &= quads - 1;
                }
                (before, own) = (own, after);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::random::jitter;

    #[test]
    fn the_band_matches_its_scalar_twin() {
        let layout = Layout::new(dvec2(200.0, 9.0), 1.0);
        for seed in 0..300 {
            let node = |index: u32| {
                ((jitter(3 * seed + index) + 1.0) / 2.0 * dvec2(200.0, 9.0)).to_array().map(|at| at as usize)
            };
            let (nodes, mut marks, mut active) = ([0, 1, 2].map(node), vec![0; layout.cells()], QuadList::new(layout));
            nodes.iter().for_each(|&node| marks[layout.index(node)] = u8::MAX);
            let cells = nodes.iter().fold(Rect::EMPTY, |all, &node| all.union(Rect::between(node, node)));
            let (extent, mut bits) =
                (Extent::around(cells, layout), vec![u64::MAX; layout.rows * words_across(layout)]);
            extent.pack(0, &mut marks, &mut bits);
            extent.spread(&bits, &mut active);

            let is_near = |[column, row]: [usize; 2]| {
                nodes.iter().any(|&[x, y]| x <= column + 4 && column <= x + 3 && y <= row + 1 && row <= y + 3)
            };
            let expected = (0..layout.cells()).step_by(4).filter(|&cell| is_near(layout.coordinates(cell)));
            assert!(active.iter().map(|quad| quad.cell()).eq(expected) && !marks.contains(&u8::MAX));
        }
    }
}
