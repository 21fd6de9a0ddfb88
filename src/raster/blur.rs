//! Blurs over images with four channels to a texel.

use wide::f32x4;

/// The weights of a texel, of its neighbours, and of theirs.
pub(crate) type Kernel = [f32; 3];

/// 1 4 6 4 1.
pub(crate) const BINOMIAL: Kernel = [0.375, 0.25, 0.0625];

/// It reaches as far, but blurs far less.
pub(crate) const PEAKED: Kernel = [0.62, 0.18, 0.01];

/// Both ways. The outer two texels must be zero or unwanted.
pub(super) fn convolve(image: &mut [f32x4], scratch: &mut [f32x4], columns: usize, kernel: Kernel) {
    pass(image, scratch, 1, kernel);
    pass(scratch, image, columns, kernel);
}

fn pass(from: &[f32x4], to: &mut [f32x4], step: usize, [middle, inner, outer]: Kernel) {
    let count = from.len() - 4 * step;
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|tap| &from[tap * step..][..count]);
    for (i, texel) in to[2 * step..][..count].iter_mut().enumerate() {
        *texel = (a[i] + e[i]) * outer + (b[i] + d[i]) * inner + c[i] * middle;
    }
}

/// A blur whose weight falls by e over `reach` texels, one for each channel. Its cost does not depend
/// on the reach.
pub(super) fn exponential(image: &mut [f32x4], columns: usize, reach: f32x4) {
    let taken = f32x4::ONE / (reach + 1.0);
    let kept = f32x4::ONE - taken;
    let follow = |last: f32x4, texel: &mut f32x4| {
        *texel = last * kept + *texel * taken;
        *texel
    };
    for row in image.chunks_exact_mut(columns) {
        let first = row[0];
        let last = row.iter_mut().fold(first, follow);
        row.iter_mut().rfold(last, follow);
    }
    let follow_row = |last: &'_ mut [f32x4], row: &mut [f32x4]| {
        for (last, texel) in last.iter().zip(row) {
            follow(*last, texel);
        }
    };
    image.chunks_exact_mut(columns).reduce(|last, row| {
        follow_row(last, row);
        row
    });
    image.chunks_exact_mut(columns).rev().reduce(|last, row| {
        follow_row(last, row);
        row
    });
}
