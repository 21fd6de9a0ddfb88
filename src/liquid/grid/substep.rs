//! The length of a substep, and the coefficients that follow from it.

use glam::{DVec2, Vec2};

use super::{bed_friction, flip_ratio::flip_ratio};
use crate::{
    bodies::{Bodies, RigidBody},
    solids::Solids,
};

/// A body of infinite mass could squeeze water through a crack at any speed. So while one moves, pressure speeds water
/// up to at most this multiple of √(gravity × the longer side), which is well above any free fall,
const JET_LIMIT_BY_GRAVITY: f64 = 3.0;

/// and this multiple of the body's speed, which leaves room for the splash that it throws.
const JET_LIMIT_BY_BODY: f64 = 6.0;

/// Seconds per second by which the recent length of a substep fades, so a long one is forgotten within two like it.
const RECENT_DECAY: f32 = 0.5;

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
    /// The share of its velocity that liquid loses to bed friction.
    pub drag: f32,
    /// Metres per second beyond which pressure speeds nothing up.
    pub jet_limit: f32,
}

impl Substep {
    pub fn new(seconds: f64, max_speed: f32, gravity: DVec2, solids: &Solids, bodies: &Bodies) -> Self {
        let (gravity_step, longer_side) = ((gravity * seconds).as_vec2(), solids.size.max_element());
        let wave_speed = (gravity.length() * longer_side).sqrt();
        let driven = bodies.moving().filter(|body| !body.has_finite_mass());
        let driven_speed = driven.map(RigidBody::max_speed).fold(0.0, f64::max);
        let jet_limit = JET_LIMIT_BY_GRAVITY * wave_speed + JET_LIMIT_BY_BODY * driven_speed;
        Self {
            seconds: seconds as f32,
            exact_seconds: seconds,
            recent_seconds: seconds as f32,
            gravity,
            gravity_step,
            flip_ratio: flip_ratio(seconds, max_speed, solids.cell(), (wave_speed / longer_side) as f32),
            max_speed,
            drag: bed_friction::drag(gravity_step.length(), max_speed, wave_speed as f32),
            jet_limit: if driven_speed > 0.0 { jet_limit as f32 } else { f32::INFINITY },
        }
    }

    /// Takes into account the `recent_seconds` of the substep before.
    pub fn following(self, recent_seconds: f32) -> Self {
        let decayed = recent_seconds - RECENT_DECAY * self.seconds;
        Self { recent_seconds: self.seconds.max(decayed).max(MIN_RECENT_SECONDS), ..self }
    }
}
