//! SIMD building blocks that several modules share.

use wide::{f32x4, u32x4};

/// The number of each lane.
pub(crate) const LANES: f32x4 = f32x4::new([0.0, 1.0, 2.0, 3.0]);

/// Rounds numbers from 0 to 2²³. Adding that power leaves them in the low bits, which in wasm is much
/// faster than a conversion.
#[inline(always)]
pub(crate) fn whole(numbers: f32x4) -> u32x4 {
    bytemuck::cast::<_, u32x4>(numbers + 8_388_608.0) & u32x4::splat(0x007f_ffff)
}

/// Holds each lane between 0 and 1.
#[inline(always)]
pub(crate) fn unit(lanes: f32x4) -> f32x4 {
    lanes.fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
}

/// The share of a tent of half-width 1 that lies behind a line `depth` past its middle.
#[inline(always)]
pub(crate) fn tent_share(depth: f32x4) -> f32x4 {
    let depth = depth.fast_max(-f32x4::ONE).fast_min(f32x4::ONE);
    0.5 + depth * (1.0 - 0.5 * depth.abs())
}
