//! A symmetric positive definite matrix of 2×2 blocks in skyline form, and its Cholesky factorisation.
//!
//! Each row holds its blocks from its first one that is not zero up to the diagonal. Factorising fills in nothing
//! outside those. LDLᵀ would need the inverse of a whole block, which loses too many digits where jelly is crushed.

use glam::{DMat2, DVec2};

/// This share of each block's trace is added to the diagonal. A body that is very light for its stiffness has a matrix that
/// is all but singular, and rounding would leave it indefinite.
const REGULARIZATION: f64 = 1e-11;

#[derive(Clone, Default)]
pub(super) struct BlockSkyline {
    /// Row after row. Once factorised: L below the diagonal, and the inverse of its block on it.
    blocks: Vec<DMat2>,
    /// For each row, its first column and where it starts in those.
    rows: Vec<(usize, usize)>,
}

impl BlockSkyline {
    /// All zero, with rows that begin at these `first_columns`.
    pub fn reset(&mut self, first_columns: &[usize]) {
        let mut end = 0;
        self.rows.clear();
        for (row, &first) in first_columns.iter().enumerate() {
            self.rows.push((first, end));
            end += row + 1 - first;
        }
        self.blocks.clear();
        self.blocks.resize(end, DMat2::ZERO);
    }

    /// Becomes `other`, in its own memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.blocks.clone_from(&other.blocks);
        self.rows.clone_from(&other.rows);
    }

    /// Adds a `block`, and so its transpose across the diagonal.
    #[inline(always)]
    pub fn add(&mut self, row: usize, column: usize, block: DMat2) {
        let (row, column, block) = if column <= row { (row, column, block) } else { (column, row, block.transpose()) };
        let (first, start) = self.rows[row];
        self.blocks[start + column - first] += block;
    }

    pub fn factorize(&mut self) {
        for (index, &(first, start)) in self.rows.iter().enumerate() {
            let (earlier, row) = self.blocks.split_at_mut(start);
            let (row, diagonal) = row.split_at_mut(index - first);
            let least = REGULARIZATION * (diagonal[0].x_axis.x + diagonal[0].y_axis.y);
            let mut rest = diagonal[0] + DMat2::IDENTITY * least;
            for (column, &(its_first, its_start)) in (first..index).zip(&self.rows[first..]) {
                let shared = first.max(its_first);
                let pairs = row[shared - first..column - first].iter().zip(&earlier[its_start + shared - its_first..]);
                let left = pairs.fold(row[column - first], |left, (own, other)| left - *own * other.transpose());
                let block = left * earlier[its_start + column - its_first].transpose();
                (row[column - first], rest) = (block, rest - block * block.transpose());
            }
            let per_root = |pivot: f64| (if pivot > least { pivot } else { least }).sqrt().recip();
            let upper = per_root(rest.x_axis.x);
            let below = rest.x_axis.y * upper;
            let lower = per_root(rest.y_axis.y - below * below);
            diagonal[0] = DMat2::from_cols_array(&[upper, -below * upper * lower, 0.0, lower]);
        }
    }

    /// Replaces a right-hand side by its solution.
    pub fn solve(&self, x: &mut [DVec2]) {
        for (index, &(first, start)) in self.rows.iter().enumerate() {
            let pairs = x[first..index].iter().zip(&self.blocks[start..]);
            x[index] = self.blocks[start + index - first] * pairs.fold(x[index], |left, (x, block)| left - *block * *x);
        }
        for (index, &(first, start)) in self.rows.iter().enumerate().rev() {
            let solved = self.blocks[start + index - first].transpose() * x[index];
            x[index] = solved;
            for (x, block) in x[first..index].iter_mut().zip(&self.blocks[start..]) {
                *x -= block.transpose() * solved;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;
    use crate::geometry::arbitrary::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_solution_gives_the_right_hand_side_back(
            rows in vec((vec(any::<[i8; 4]>(), 0..6), any::<[i8; 2]>()), 1..20)
        ) {
            let firsts: Vec<usize> = rows.iter().enumerate().map(|(row, each)| row.saturating_sub(each.0.len())).collect();
            let (mut matrix, mut entries) = (BlockSkyline::default(), Vec::new());
            matrix.reset(&firsts);
            for (row, (blocks, _)) in rows.iter().enumerate() {
                // The diagonal outweighs the rest of its row, so the matrix is positive definite.
                entries.push((row, row, DMat2::IDENTITY * 3000.0));
                for (column, block) in (firsts[row]..row).zip(blocks) {
                    entries.push((row, column, DMat2::from_cols_array(&block.map(f64::from))));
                }
            }
            entries.iter().for_each(|&(row, column, block)| matrix.add(row, column, block));
            matrix.factorize();
            let mut left: Vec<DVec2> = rows.iter().map(|row| row.1.map(f64::from).into()).collect();
            let mut x = left.clone();
            matrix.solve(&mut x);
            for (row, column, block) in entries {
                left[row] -= block * x[column];
                if row != column {
                    left[column] -= block.transpose() * x[row];
                }
            }
            prop_assert!(left.iter().all(|residual| residual.length() < 1e-7));
        }
    }
}
