//! The FLIP/PIC blend: how much of its own velocity a particle keeps in a substep, against taking the grid's.

use super::cfl::CFL;

/// Per second: how fast a particle's velocity relaxes to the grid's, which is the PIC share. It stills the motion that is
/// too fine for the grid, and barely touches the rest.
const PIC_RATE: f32 = 3.0;

/// Cells. With no substeps left to take, liquid can travel farther than this, and its own velocity is then only noise
/// where it lands. It is twice the CFL number, which is beyond any outlier.
const MAX_FLIP_TRAVEL: f64 = 2.0 * CFL;

/// On a fine grid, or under strong gravity, everything is quicker. So the rate is at least this share of the angular
/// frequency of a wave a few cells long, √(gravity / Δx).
const PIC_RATE_BY_GRAVITY: f64 = 0.1;

pub(super) fn flip_ratio(seconds: f64, max_speed: f32, cell: f64, gravity: f64) -> f32 {
    let rate = PIC_RATE.max((PIC_RATE_BY_GRAVITY * (gravity / cell).sqrt()) as f32);
    let excess_travel = max_speed * (seconds / (MAX_FLIP_TRAVEL * cell)) as f32;
    libm::expf(-rate * seconds as f32) / excess_travel.max(1.0)
}
