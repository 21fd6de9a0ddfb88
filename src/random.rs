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
