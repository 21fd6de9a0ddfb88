//! When a pool is at rest, and for how long it must stay so before it sleeps.

use crate::liquid::particles::set::{ParticleSet, flowing};

/// In the speed of a wave that is one cell deep: the mean speed of a pool at rest. A wave that is any slower stands about
/// a tenth of a spacing high.
const REST_SPEED: f64 = 0.004;

/// How many times that the mean may be in one tile, and the speed of one particle. Those at the surface never quite stop
/// trembling. Even so, none has the energy to rise by a hundredth of a spacing.
const TILE_ALLOWANCE: f32 = 8.0;
const PARTICLE_ALLOWANCE: f32 = 24.0;

/// Between materials, the speed is scaled by this times their contrast in density. No particle at rest is then as fast as
/// the slowest drift, so a heavy layer never sleeps on a light one.
const CONTRAST_GAIN: f64 = 2.0;

/// How many times the speed of rest a body which floats may have. The trembling rocks it. One that is under water or dry is held to
/// its own, stricter speed, so that it cannot stop while it slowly sinks.
pub(super) const AFLOAT_ALLOWANCE: f32 = 4.0;

/// Seconds: the least time to sleep.
pub(super) const MIN_TIME_TO_SLEEP: f64 = 1.0;

/// Of a pool's particles, in metres per second.
#[derive(Clone, Copy, Default)]
pub(super) struct Speeds {
    pub mean: f32,
    /// The highest mean of any tile.
    pub in_tile: f32,
    pub fastest: f32,
}

impl Speeds {
    pub fn are_within(self, rest_speed: f32) -> bool {
        self.mean.max(self.in_tile / TILE_ALLOWANCE).max(self.fastest / PARTICLE_ALLOWANCE) <= rest_speed
    }
}

/// Metres per second: the highest mean speed of a pool at rest. It is less where a slope would take long
/// to show, in viscous liquid or between two of nearly one density. It is zero where nothing would ever stop a motion.
pub(super) fn rest_speed(sets: &[ParticleSet], cell: f64, gravity: f64) -> f64 {
    let all = || flowing(sets).map(|set| set.properties);
    let contrasts = all().flat_map(|one| all().map(move |other| 1.0 - other.density / one.density));
    let least_contrast = contrasts.filter(|&contrast| contrast > 0.0).fold(1.0, f64::min);
    let wave_speed = (gravity * cell).sqrt() * (CONTRAST_GAIN * least_contrast).min(1.0);
    let comes_to_rest = all().all(|each| each.damping > 0.0 || each.viscosity > 0.0 || each.is_granular());
    let diffusion_speed = all().map(|each| each.viscosity / each.density / cell).fold(0.0, f64::max);
    if comes_to_rest && wave_speed > 0.0 { REST_SPEED * wave_speed / (1.0 + diffusion_speed / wave_speed) } else { 0.0 }
}

/// In seconds, for a pool of this `length` and `area`. Its longest wave stands still at each turn, so it is as long as
/// that takes to cross it, unless damping leaves no such wave.
pub(super) fn time_to_sleep(sets: &[ParticleSet], length: f64, area: f64, gravity: f64) -> f64 {
    let crossing = if gravity > 0.0 { length / (gravity * area / length).sqrt() } else { 0.0 };
    let damping = flowing(sets).map(|set| set.properties.damping).fold(f64::INFINITY, f64::min);
    crossing.min(damping.recip()).max(MIN_TIME_TO_SLEEP)
}
