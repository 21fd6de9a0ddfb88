//! The engine's only source of randomness: a hash, which is the same on every machine.

use glam::DVec2;

/// A point in the square from −1 to 1, fixed by `seed`.
pub(crate) fn jitter(seed: u32) -> DVec2 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9);
    for _ in 0..2 {
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x85eb_ca6b);
    }
    bits ^= bits >> 16;
    DVec2::new(f64::from(bits & 0xffff), f64::from(bits >> 16)) / 32767.5 - 1.0
}

/// How many values a [`chance`] can have: as many as an `f64` holds exactly.
pub(crate) const CHANCES: u64 = 1 << 53;

/// A number from 0 up to 1, fixed by two seeds.
pub(crate) fn chance(one: u32, other: u32) -> f64 {
    whole_chance(one, other) as f64 / CHANCES as f64
}

/// The same, from 0 up to [`CHANCES`]. It is the output function of SplitMix64.
#[inline(always)]
pub(crate) fn whole_chance(one: u32, other: u32) -> u64 {
    let mut bits = (u64::from(one) << 32 | u64::from(other)).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits ^ (bits >> 31)) >> 11
}
