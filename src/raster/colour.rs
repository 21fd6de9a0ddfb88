//! Arithmetic on colours, whose four channels fill one SIMD register.

use wide::{f32x4, i16x8, i32x4, u8x16};

use crate::lanes::{round_to_u32, saturate};

/// Four channels from 0 to 1 as bytes.
#[inline(always)]
pub(super) fn pack(channels: f32x4) -> [u8; 4] {
    let words: i32x4 = bytemuck::cast(round_to_u32(saturate(channels) * 255.0));
    let halves = i16x8::from_i32x8_saturate(bytemuck::cast([words, words]));
    bytemuck::cast::<_, [[u8; 4]; 4]>(u8x16::narrow_i16x8(halves, halves))[0]
}

/// The colour a `share` of the way along evenly spaced ones.
#[inline(always)]
pub(super) fn along_ramp(ramp: &[f32x4; 5], share: f32) -> f32x4 {
    let along = clamp(4.0 * share, 0.0, 3.999);
    let (below, above) = (ramp[along as usize], ramp[along as usize + 1]);
    below + (above - below) * (along - along.floor())
}

/// Unlike `f32::clamp`, this compiles to two plain instructions in wasm.
#[inline(always)]
pub(super) fn clamp(value: f32, least: f32, most: f32) -> f32 {
    let raised = if value > least { value } else { least };
    if raised < most { raised } else { most }
}
