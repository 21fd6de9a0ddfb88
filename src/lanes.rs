//! SIMD building blocks that several modules share.

use wide::{f32x4, u32x4};

/// The number of each lane.
pub(crate) const LANES: f32x4 = f32x4::new([0.0, 1.0, 2.0, 3.0]);

/// Has a loop's constants worked out once, before it. V8 would otherwise build them anew, lane by lane, in every round.
#[inline(always)]
pub(crate) fn hoisted<const N: usize>(constants: [f32x4; N]) -> [f32x4; N] {
    std::hint::black_box(constants)
}

/// Rounds numbers from 0 to 2²³. Adding that power leaves them in the low bits, which in wasm is much
/// faster than a conversion. A small negative number comes out as more than 2²³.
#[inline(always)]
pub(crate) fn round_to_u32(numbers: f32x4) -> u32x4 {
    bytemuck::cast::<_, u32x4>(numbers + 8_388_608.0) & u32x4::splat(0x00ff_ffff)
}

/// The sum of the lanes, in an order that is the same on every machine.
#[inline(always)]
pub(crate) fn horizontal_sum(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

/// The largest of the lanes, or 0 if that is more.
pub(crate) fn horizontal_max(lanes: f32x4) -> f32 {
    lanes.to_array().into_iter().fold(0.0, f32::max)
}

/// Holds each lane between `-limit` and `limit`.
#[inline(always)]
pub(crate) fn clamp_magnitude(lanes: f32x4, limit: f32x4) -> f32x4 {
    lanes.fast_min(limit).fast_max(-limit)
}

/// Holds each lane between 0 and 1.
#[inline(always)]
pub(crate) fn saturate(lanes: f32x4) -> f32x4 {
    lanes.fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
}

/// The share of a tent of half-width 1 that lies behind a line `depth` past its middle.
#[inline(always)]
pub(crate) fn tent_integral(depth: f32x4) -> f32x4 {
    let depth = depth.fast_max(-f32x4::ONE).fast_min(f32x4::ONE);
    0.5 + depth * (1.0 - 0.5 * depth.abs())
}
