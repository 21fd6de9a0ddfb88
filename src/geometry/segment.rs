//! The nearest point of a line segment.

use glam::DVec2;

/// How far along the segment `a`–`b`, from 0 to 1, it comes nearest to `point`.
#[inline(always)]
pub(crate) fn along_segment(a: DVec2, b: DVec2, point: DVec2) -> f64 {
    let length_squared = a.distance_squared(b);
    if length_squared > 0.0 { ((point - a).dot(b - a) / length_squared).clamp(0.0, 1.0) } else { 0.0 }
}

/// The point of the segment `a`–`b` nearest to `point`.
pub(crate) fn nearest_on_segment(a: DVec2, b: DVec2, point: DVec2) -> DVec2 {
    a + (b - a) * along_segment(a, b, point)
}
