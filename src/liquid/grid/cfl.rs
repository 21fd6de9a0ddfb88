//! The CFL condition: how long a substep may be, given the speed of the liquid.

use glam::DVec2;
use wide::f32x4;

use super::sweep::Sum;
use crate::lanes::{horizontal_max, horizontal_sum};

/// The CFL number: how many cells the bulk of the liquid may travel in a substep. Particles carry the velocity and
/// their paths are swept against solids, so this bounds the error and not the stability.
pub(crate) const CFL: f64 = 8.0;

/// Substeps per √(Δx / gravity). With fewer, the shortest surface wave would swing through well over a radian in one.
const GRAVITY_WAVE_RATE: f64 = 1.25;

/// Faces that are faster than this share of the fastest are outliers, and may travel `CFL` over this: 13 cells.
pub(crate) const OUTLIER_SPEED: f32 = 0.6;

/// The largest share of all faces that can be outliers. A few jets should not set the step for a whole pool.
const OUTLIER_SHARE: f32 = 0.01;

/// How fast the liquid moves, in metres per second.
#[derive(Clone, Copy, Default)]
pub(crate) struct MaxSpeed {
    /// Of any of it.
    pub overall: f32,
    /// Of all but the outliers. It sets the length of a substep.
    pub bulk: f32,
}

impl MaxSpeed {
    /// Takes note of liquid that has been set going at `speed`.
    pub fn raise(&mut self, speed: f32) {
        *self = Self { overall: self.overall.max(speed), bulk: self.bulk.max(speed) };
    }

    /// From the speed of the fastest particle, and the highest mean speed of any patch of them.
    pub fn of_particles(overall: f32, mean: f32) -> Self {
        Self { overall, bulk: mean.max(OUTLIER_SPEED * overall) }
    }

    /// From the speed of the fastest face, and how many `outliers` of a `count` of them were faster than a `threshold`.
    pub fn of_faces(overall: f32, threshold: f32, outliers: f32, count: f32) -> Self {
        let are_few = outliers < OUTLIER_SHARE * count;
        Self { overall, bulk: if are_few { threshold.max(OUTLIER_SPEED * overall).min(overall) } else { overall } }
    }

    /// The substeps per second that this speed and gravity need, with cells of this side.
    pub fn substep_rate(self, cell: f64, gravity: DVec2) -> f64 {
        (GRAVITY_WAVE_RATE * (gravity.length() / cell).sqrt()).max(f64::from(self.bulk) / (CFL * cell))
    }
}

/// A tally of the speeds on the liquid's faces.
#[derive(Clone, Copy, Default)]
pub(crate) struct SpeedTally {
    /// What counted as an outlier's speed in the last substep.
    threshold: f32,
    fastest: f32x4,
    outliers: f32x4,
    count: f32x4,
}

impl Sum for SpeedTally {
    fn plus(self, other: Self) -> Self {
        let (outliers, count) = (self.outliers + other.outliers, self.count + other.count);
        Self { fastest: self.fastest.fast_max(other.fastest), outliers, count, ..self }
    }
}

impl SpeedTally {
    pub fn new(last_max_speed: f32) -> Self {
        Self { threshold: OUTLIER_SPEED * last_max_speed, ..Self::default() }
    }

    /// `is_liquid` is 1 for a face of the liquid, and else 0.
    #[inline(always)]
    pub fn add(&mut self, speed: f32x4, is_liquid: f32x4) {
        self.fastest = self.fastest.fast_max(speed * is_liquid);
        self.outliers += speed.simd_gt(f32x4::splat(self.threshold)) & is_liquid;
        self.count += is_liquid;
    }

    pub fn max_speed(&self) -> MaxSpeed {
        MaxSpeed::of_faces(
            horizontal_max(self.fastest),
            self.threshold,
            horizontal_sum(self.outliers),
            horizontal_sum(self.count),
        )
    }
}
