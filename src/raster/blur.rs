//! Blurs over images with four channels to a texel.

use wide::f32x4;

/// The kernel 1 4 6 4 1, both ways. The outer two texels must be zero or unwanted.
pub(super) fn binomial(image: &mut [f32x4], scratch: &mut [f32x4], columns: usize) {
    pass(image, scratch, 1);
    pass(scratch, image, columns);
}

fn pass(from: &[f32x4], to: &mut [f32x4], step: usize) {
    let count = from.len() - 4 * step;
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|tap| &from[tap * step..][..count]);
    for (i, texel) in to[2 * step..][..count].iter_mut().enumerate() {
        *texel = (a[i] + e[i]) * 0.0625 + (b[i] + d[i]) * 0.25 + c[i] * 0.375;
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
