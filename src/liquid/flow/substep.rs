//! The length of a substep, and the constants that follow from it.

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{
    plane::{largest, total},
    tension,
};
use crate::{
    bodies::{Bodies, Rigid},
    liquid::Stock,
    solids::Solids,
};

/// How many cells the liquid may travel in a substep.
const TRAVEL: f64 = 8.0;

/// Per second: how fast a particle's velocity relaxes to the grid's (the PIC share of FLIP). It stills
/// the motion that is too fine for the grid, and barely touches the rest. In a small world, or under strong gravity,
/// everything is quicker, so it is at least √(gravity / the longer side).
const RELAXATION: f32 = 3.0;

/// Drag on liquid that bears weight, standing in for the walls of a real tank that face the viewer.
/// Without it a pool would slosh for many minutes. Fast liquid is slowed by this share of gravity,
/// which a splash does not notice, and liquid in free fall not at all.
pub(super) const BED_FRICTION: f32 = 0.035;

/// Below about this share of √(gravity × the world's longer side), that drag falls with the speed.
const CREEP: f32 = 0.15;

/// A body that nothing can slow could squeeze water through a crack at any speed. So while one moves,
/// pressure speeds water up to at most these multiples of √(gravity × the longer side) and of its speed.
const JET: (f64, f64) = (3.0, 6.0);

/// Faces that are faster than this share of the fastest count as strays, while they are at most this share of all.
const STRAYS: (f32, f32) = (0.6, 0.01);

/// How fast the liquid moves, in metres per second.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pace {
    pub fastest: f32,
    /// What sets the length of a substep. A few jets and drops may be faster, and so travel farther than the rest.
    pub general: f32,
}

impl Pace {
    /// Takes note of liquid that has been set going at `speed`.
    pub fn raise(&mut self, speed: f32) {
        *self = Self { fastest: self.fastest.max(speed), general: self.general.max(speed) };
    }
}

/// A tally of the faces in the liquid, from which its pace follows.
#[derive(Default)]
pub(super) struct Speeds {
    /// What counted as a stray's speed in the last substep.
    threshold: f32,
    fastest: f32x4,
    /// How many are faster than the threshold, and how many there are.
    quick: f32x4,
    count: f32x4,
}

impl Speeds {
    pub fn new(substep: Substep) -> Self {
        Self { threshold: STRAYS.0 * substep.pace, ..Self::default() }
    }

    /// `counts` is 1 for a face in the liquid, and else 0.
    #[inline(always)]
    pub fn add(&mut self, speed: f32x4, counts: f32x4) {
        self.fastest = self.fastest.fast_max(speed * counts);
        self.quick += speed.simd_gt(f32x4::splat(self.threshold)) & counts;
        self.count += counts;
    }

    pub fn pace(&self) -> Pace {
        let (fastest, are_few) = (largest(self.fastest), total(self.quick) < STRAYS.1 * total(self.count));
        Pace { fastest, general: if are_few { self.threshold.max(STRAYS.0 * fastest).min(fastest) } else { fastest } }
    }
}

/// Substeps per second for a material that moves at `pace`.
pub(crate) fn substep_rate(stock: &Stock, pace: f64, solids: &Solids, gravity: DVec2) -> f64 {
    let cell = solids.cell();
    // The shortest surface wave must not swing through much more than a radian in a substep.
    (1.25 * (gravity.length() / cell).sqrt()).max(pace / (TRAVEL * cell)).max(tension::substep_rate(
        &stock.properties,
        cell,
        gravity,
    ))
}

/// The substep's own constants.
#[derive(Clone, Copy, Default)]
pub(crate) struct Substep {
    pub seconds: f32,
    /// The same, for the bodies.
    pub exact_seconds: f64,
    /// The length of the longest substep of late.
    pub recent: f32,
    pub gravity: DVec2,
    /// What gravity adds to every velocity.
    pub fall: Vec2,
    /// The share of its own velocity that a particle keeps.
    pub flip: f32,
    /// The speed of the liquid, in metres per second.
    pub pace: f32,
    /// The share of its velocity that liquid under pressure loses.
    pub drag: f32,
    /// The speed beyond which pressure speeds nothing up.
    pub ceiling: f32,
}

impl Substep {
    pub fn new(seconds: f64, pace: f32, gravity: DVec2, solids: &Solids, bodies: &Bodies) -> Self {
        let (fall, brisk) = ((gravity * seconds).as_vec2(), (gravity.length() * solids.size.max_element()).sqrt());
        let relentless = bodies.movers().filter(|body| !body.yields()).map(Rigid::top_speed).fold(0.0, f64::max);
        let relaxation = RELAXATION.max((brisk / solids.size.max_element()) as f32);
        // With no substeps left to take, liquid can travel so far that its own velocity is only noise where it lands.
        let haste = pace * (seconds / (2.0 * TRAVEL * solids.cell())) as f32;
        Self {
            seconds: seconds as f32,
            exact_seconds: seconds,
            recent: seconds as f32,
            gravity,
            fall,
            flip: libm::expf(-relaxation * seconds as f32) / haste.max(1.0),
            pace,
            drag: (BED_FRICTION * fall.length() / (pace + CREEP * brisk as f32 + f32::MIN_POSITIVE)).min(0.5),
            ceiling: if relentless > 0.0 { (JET.0 * brisk + JET.1 * relentless) as f32 } else { f32::INFINITY },
        }
    }

    pub(super) fn after(self, last: Self) -> Self {
        Self { recent: self.seconds.max(last.recent - self.seconds / 2.0).max(1e-6), ..self }
    }
}
