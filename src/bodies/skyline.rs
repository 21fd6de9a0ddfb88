//! A symmetric positive definite matrix in skyline form, and its LDLᵀ factorisation.
//!
//! Each row holds its entries from its first one that is not zero up to the diagonal. Factorising fills in nothing
//! outside those, so a narrow band costs time in proportion to its length.

#[derive(Default)]
pub(super) struct Skyline {
    /// Row after row. Once factorised: L below the diagonal, and 1 / D on it.
    entries: Vec<f64>,
    /// For each row, its first column and where it starts in those.
    rows: Vec<(usize, usize)>,
}

impl Skyline {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.rows.clear();
    }

    /// Adds the next row from its entries up to the diagonal, and factorises it. Its pivot is held to `min_pivot`, which
    /// only rounding could take it below.
    pub fn push_row(&mut self, entries: impl Iterator<Item = f64>, min_pivot: f64) {
        let start = self.entries.len();
        self.entries.extend(entries);
        let (earlier, row) = self.entries.split_at_mut(start);
        let Some((diagonal, row)) = row.split_last_mut() else { return };
        let (index, first) = (self.rows.len(), self.rows.len() - row.len());
        // First L D, by forward substitution, and then L.
        for (column, &(its_first, its_start)) in (first..index).zip(&self.rows[first..]) {
            let shared = first.max(its_first);
            row[column - first] -=
                dot(&row[shared - first..column - first], &earlier[its_start + shared - its_first..]);
        }
        for (column, entry) in (first..).zip(row) {
            let (its_first, its_start) = self.rows[column];
            let scaled = *entry * earlier[its_start + column - its_first];
            *diagonal -= std::mem::replace(entry, scaled) * scaled;
        }
        *diagonal = if *diagonal > min_pivot { diagonal.recip() } else { min_pivot.recip() };
        self.rows.push((first, start));
    }

    /// Replaces a right-hand side by its solution.
    pub fn solve(&self, x: &mut [f64]) {
        for (index, &(first, start)) in self.rows.iter().enumerate() {
            x[index] -= dot(&x[first..index], &self.entries[start..]);
        }
        for (index, &(first, start)) in self.rows.iter().enumerate() {
            x[index] *= self.entries[start + index - first];
        }
        for (index, &(first, start)) in self.rows.iter().enumerate().rev() {
            let solved = x[index];
            x[first..index].iter_mut().zip(&self.entries[start..]).for_each(|(x, entry)| *x -= entry * solved);
        }
    }
}

/// As far as the shorter goes.
#[inline(always)]
fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).fold(0.0, |sum, (a, b)| sum + a * b)
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;
    use crate::geometry::arbitrary::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_solution_gives_the_right_hand_side_back(rows in vec((vec(-1.0..1.0f64, 0..6), -1.0..1.0f64), 1..20)) {
            let count = rows.len();
            let (mut dense, mut skyline) = (vec![vec![0.0; count]; count], Skyline::default());
            for (index, (entries, _)) in rows.iter().enumerate() {
                // The diagonal outweighs the rest of its row, so the matrix is positive definite.
                let row: Vec<f64> = entries.iter().copied().take(index).chain([11.0]).collect();
                for (column, &entry) in (index + 1 - row.len()..).zip(&row) {
                    (dense[index][column], dense[column][index]) = (entry, entry);
                }
                skyline.push_row(row.into_iter(), 1e-9);
            }
            let mut x: Vec<f64> = rows.iter().map(|row| row.1).collect();
            skyline.solve(&mut x);
            for (row, (_, wanted)) in dense.iter().zip(&rows) {
                prop_assert!((dot(row, &x) - wanted).abs() < 1e-12);
            }
        }
    }
}
