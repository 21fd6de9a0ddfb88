//! A spatial hash: it numbers those cells of a grid that are in use, so its size follows them and not the grid.

use glam::UVec2;

/// 2³² over the golden ratio, for Fibonacci hashing.
const MULTIPLIER: u32 = 0x9e37_79b9;

/// Open addressing, with linear probing. Cells are told apart by the low 16 bits of their column and their row.
#[derive(Default)]
pub(super) struct SpatialHash {
    /// Each holds a key, and its number counted from 1. An empty one holds 0 for that.
    slots: Vec<[u32; 2]>,
    /// How many bits of a hash are dropped to leave the index of a slot.
    shift: u32,
    count: usize,
}

impl SpatialHash {
    /// Empties it, and makes room for at `most` so many cells.
    pub fn reset(&mut self, most: usize) {
        let length = (2 * most + 2).next_power_of_two();
        self.slots.clear();
        self.slots.resize(length, [0; 2]);
        (self.shift, self.count) = (u32::BITS - length.ilog2(), 0);
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Cells are numbered from 0, in the order in which they were first inserted.
    #[inline(never)] // There are many callers.
    pub fn insert(&mut self, cell: UVec2) -> usize {
        let slot = self.slot_of(cell);
        if self.slots[slot][1] == 0 {
            self.count += 1;
            self.slots[slot] = [key(cell), self.count as u32];
        }
        self.slots[slot][1] as usize - 1
    }

    /// Its number, or else `usize::MAX`, which is past the end of any list.
    #[inline(never)] // There are many callers.
    pub fn find(&self, cell: UVec2) -> usize {
        (self.slots[self.slot_of(cell)][1] as usize).wrapping_sub(1)
    }

    /// The slot that holds a cell, or the empty one that would.
    #[inline(always)]
    fn slot_of(&self, cell: UVec2) -> usize {
        let mut slot = (key(cell).wrapping_mul(MULTIPLIER) >> self.shift) as usize;
        while self.slots[slot][1] != 0 && self.slots[slot][0] != key(cell) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }
}

fn key(cell: UVec2) -> u32 {
    cell.y << 16 | cell.x & 0xffff
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_numbers_each_cell_once_when_full_and_knows_no_other() {
        let cells: Vec<_> = (0..255).map(|index| UVec2::new(index % 17 * 512, index / 17)).collect();
        let mut hash = SpatialHash::default();
        hash.reset(cells.len());
        for (number, &cell) in cells.iter().enumerate().cycle().take(2 * cells.len()) {
            assert_eq!((hash.insert(cell), hash.find(cell)), (number, number));
        }
        assert!(cells.iter().all(|&cell| hash.find(cell + UVec2::X) == usize::MAX));
    }
}
