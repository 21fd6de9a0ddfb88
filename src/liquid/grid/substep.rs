//! The length of a substep, and the coefficients that follow from it.

use glam::{DVec2, Vec2};

use super::flip_ratio::flip_ratio;

/// Seconds per second by which the recent length of a substep fades, so a long one is forgotten within two like it.
const RECENT_DECAY: f32 = 0.5;

/// Seconds. A pressure is an impulse over the length of its substep, which is never taken for less than this. A shorter
/// one changes nothing measurably, and dividing by it would overflow.
pub(crate) const MIN_SECONDS: f64 = 1e-9;

/// Seconds. Warm starts are divided by the recent length of a substep, so that is never taken for less.
const MIN_RECENT_SECONDS: f32 = 1e-6;

#[derive(Clone, Copy, Default)]
pub(crate) struct Substep {
    /// Δt.
    pub seconds: f32,
    /// The same, for the bodies.
    pub exact_seconds: f64,
    /// The length of the longest substep of late.
    pub recent_seconds: f32,
    pub gravity: DVec2,
    /// What gravity adds to every velocity: g Δt.
    pub gravity_step: Vec2,
    /// The FLIP share of the FLIP/PIC blend: how much of its own velocity a particle keeps.
    pub flip_ratio: f32,
    /// Of the liquid before this substep, in metres per second.
    pub max_speed: f32,
}

impl Substep {
    /// `cell` is the side of one, in metres.
    pub fn new(seconds: f64, max_speed: f32, gravity: DVec2, cell: f64) -> Self {
        Self {
            seconds: seconds as f32,
            exact_seconds: seconds,
            recent_seconds: seconds as f32,
            gravity,
            gravity_step: (gravity * seconds).as_vec2(),
            flip_ratio: flip_ratio(seconds, max_speed, cell, gravity.length()),
            max_speed,
        }
    }

    /// Takes into account the `recent_seconds` of the substep before.
    pub fn following(self, recent_seconds: f32) -> Self {
        let decayed = recent_seconds - RECENT_DECAY * self.seconds;
        Self { recent_seconds: self.seconds.max(decayed).max(MIN_RECENT_SECONDS), ..self }
    }
}
