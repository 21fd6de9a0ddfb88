//! Colours that mix as paints do.
//!
//! A *tint* is how much red, green and blue a dye absorbs, and in its last lane how much dye there is.
//! Tints mix by averaging, so blue and yellow make green. No dye at all is zero.

use wide::f32x4;

use crate::Color;

/// The light that even the darkest dye scatters. Without it, a trace of black would blacken everything.
pub(crate) const HAZE: f32 = 0.25;

/// The most of any lane of a tint: that of black.
#[cfg(feature = "gpu")]
pub(crate) const MAX_ABSORPTION: f32 = HAZE.recip();

pub(crate) fn tint(color: Color) -> f32x4 {
    let [red, green, blue] =
        color.map(|channel| f32::from(channel) / 255.0).map(|light| (1.0 - light) / (light + HAZE));
    f32x4::new([red, green, blue, 1.0])
}

/// Red, green and blue from 0 to 1, of a material whose own colour is `plain`, as a tint.
#[inline(always)]
pub(crate) fn light(tint: f32x4, plain: f32x4) -> f32x4 {
    let absorbed = tint + plain * (1.0 - tint.to_array()[3]);
    (f32x4::ONE - absorbed * HAZE) / (absorbed + 1.0)
}
