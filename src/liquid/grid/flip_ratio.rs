//! The FLIP/PIC blend: how much of its own velocity a particle keeps in a substep, against taking the grid's.

use super::cfl::CFL;

/// Per second: how fast a particle's velocity relaxes to the grid's, which is the PIC share. It stills the motion that is
/// too fine for the grid, and barely touches the rest.
const PIC_RATE: f32 = 3.0;

/// Cells. With no substeps left to take, liquid can travel farther than this, and its own velocity is then only noise
/// where it lands. It is twice the CFL number, which is beyond any outlier.
const MAX_FLIP_TRAVEL: f64 = 2.0 * CFL;

/// In a small world, or under strong gravity, everything is quicker. So the rate is at least the `wave_rate`,
/// √(gravity / the longer side).
pub(super) fn flip_ratio(seconds: f64, max_speed: f32, cell: f64, wave_rate: f32) -> f32 {
    let excess_travel = max_speed * (seconds / (MAX_FLIP_TRAVEL * cell)) as f32;
    libm::expf(-PIC_RATE.max(wave_rate) * seconds as f32) / excess_travel.max(1.0)
}
