//! The length of a substep, and the coefficients that follow from it.

use glam::{DVec2, Vec2};

use super::cfl::CFL;
use crate::{
    bodies::{Bodies, RigidBody},
    solids::Solids,
};

/// Per second: how fast a particle's velocity relaxes to the grid's, which is the PIC share of the FLIP/PIC blend. It
/// stills the motion that is too fine for the grid, and barely touches the rest. In a small world, or under strong
/// gravity, everything is quicker, so the rate is at least √(gravity / the longer side).
const PIC_RATE: f32 = 3.0;

/// As a share of gravity: the drag on fast liquid that bears weight. It stands in for the walls of a real tank that
/// face the viewer. Without it a pool would slosh for many minutes; a splash does not notice it.
pub(crate) const BED_FRICTION: f32 = 0.035;

/// As a share of √(gravity × the world's longer side): the speed below which that drag falls with the speed, so that
/// it never turns the flow back.
const LINEAR_DRAG_SPEED: f32 = 0.15;

/// The largest share of its velocity that the drag takes in one substep, however long that is.
const MAX_DRAG: f32 = 0.5;

/// A body of infinite mass could squeeze water through a crack at any speed. So while one moves, pressure speeds water
/// up to at most this multiple of √(gravity × the longer side), which is well above any free fall,
const JET_LIMIT_BY_GRAVITY: f64 = 3.0;

/// and this multiple of the body's speed, which leaves room for the splash that it throws.
const JET_LIMIT_BY_BODY: f64 = 6.0;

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
    /// The share of its velocity that liquid under pressure loses.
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
        let pic_rate = PIC_RATE.max((wave_speed / longer_side) as f32);
        // With no substeps left to take, liquid can travel so far that its own velocity is only noise where it lands.
        let cfl_excess = max_speed * (seconds / (2.0 * CFL * solids.cell())) as f32;
        let drag_speed = max_speed + LINEAR_DRAG_SPEED * wave_speed as f32 + f32::MIN_POSITIVE;
        let jet_limit = JET_LIMIT_BY_GRAVITY * wave_speed + JET_LIMIT_BY_BODY * driven_speed;
        Self {
            seconds: seconds as f32,
            exact_seconds: seconds,
            recent_seconds: seconds as f32,
            gravity,
            gravity_step,
            flip_ratio: libm::expf(-pic_rate * seconds as f32) / cfl_excess.max(1.0),
            max_speed,
            drag: (BED_FRICTION * gravity_step.length() / drag_speed).min(MAX_DRAG),
            jet_limit: if driven_speed > 0.0 { jet_limit as f32 } else { f32::INFINITY },
        }
    }

    /// Takes into account the `recent_seconds` of the substep before.
    pub fn following(self, recent_seconds: f32) -> Self {
        let decayed = recent_seconds - self.seconds / 2.0;
        Self { recent_seconds: self.seconds.max(decayed).max(MIN_RECENT_SECONDS), ..self }
    }
}
