//! When a quantity that changes as a quadratic first comes to zero: the area of a corner, or the height above an edge.

/// The least t ≥ 0 at which `start` + `slope` t + `curve` t² is zero, given that it starts at or above zero and does get
/// there. Each branch is the form in which nothing cancels.
#[inline(always)]
pub(super) fn first_root(start: f64, slope: f64, curve: f64) -> f64 {
    let root = (slope * slope - 4.0 * curve * start).max(0.0).sqrt();
    if slope < 0.0 { 2.0 * start / (root - slope) } else { (slope + root) / (-2.0 * curve) }
}
