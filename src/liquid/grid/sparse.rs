//! A grid that takes memory only where it is written to, for work that covers the whole world outside a step.

use std::ops::{Index, IndexMut};

/// The side of a block, in cells.
const BLOCK: usize = 32;

/// Every cell holds the `background` until it is written to.
pub(crate) struct SparseGrid<T> {
    /// Row by row, as are the cells of each.
    blocks: Vec<Option<Box<[T]>>>,
    blocks_across: usize,
    background: T,
}

impl<T: Copy> SparseGrid<T> {
    /// With at least so many columns and rows.
    pub fn new(size: [usize; 2], background: T) -> Self {
        let [blocks_across, blocks_up] = size.map(|cells| cells.div_ceil(BLOCK));
        Self { blocks: vec![None; blocks_across * blocks_up], blocks_across, background }
    }

    /// The most that it takes, if it is written to within rectangles of these `sizes`.
    pub fn most_bytes(size: [usize; 2], sizes: impl Iterator<Item = [usize; 2]>) -> u64 {
        let blocks_in = |size: [usize; 2]| size.map(|cells| cells.div_ceil(BLOCK) as u64 + 1).iter().product::<u64>();
        let written = sizes.map(blocks_in).sum::<u64>().min(blocks_in(size));
        blocks_in(size) * size_of::<Option<Box<[T]>>>() as u64 + written * size_of::<[[T; BLOCK]; BLOCK]>() as u64
    }

    /// The column and the row of each cell that may have been written to, row by row.
    pub fn written(&self) -> impl Iterator<Item = [usize; 2]> {
        self.blocks.chunks(self.blocks_across.max(1)).enumerate().flat_map(|(band, blocks)| {
            let rows = if blocks.iter().any(Option::is_some) { BLOCK } else { 0 };
            (band * BLOCK..).take(rows).flat_map(move |row| {
                let lefts = blocks.iter().enumerate().filter(|(_, block)| block.is_some()).map(|(at, _)| at * BLOCK);
                lefts.flat_map(move |left| (left..left + BLOCK).map(move |column| [column, row]))
            })
        })
    }
}

impl<T> Index<[usize; 2]> for SparseGrid<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, [column, row]: [usize; 2]) -> &T {
        let block = &self.blocks[row / BLOCK * self.blocks_across + column / BLOCK];
        block.as_ref().map_or(&self.background, |block| &block[row % BLOCK * BLOCK + column % BLOCK])
    }
}

impl<T: Copy> IndexMut<[usize; 2]> for SparseGrid<T> {
    #[inline(always)]
    fn index_mut(&mut self, [column, row]: [usize; 2]) -> &mut T {
        let block = &mut self.blocks[row / BLOCK * self.blocks_across + column / BLOCK];
        &mut block.get_or_insert_with(|| filled(self.background))[row % BLOCK * BLOCK + column % BLOCK]
    }
}

#[cold]
fn filled<T: Copy>(value: T) -> Box<[T]> {
    vec![value; BLOCK * BLOCK].into()
}
