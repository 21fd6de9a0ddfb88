//! Fewer points for nearly the same loop (Douglas and Peucker, 1973).

use glam::DVec2;

use super::nearest_on_segment;

/// Some of a loop's `points`, from whose sides the rest are no farther than `tolerance`. A speck is left with under three.
pub(crate) fn simplified(points: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let lowest = |&a: &usize, &b: &usize| points[a].element_sum().total_cmp(&points[b].element_sum());
    // That is a corner, so it is worth keeping.
    let Some(first) = (0..points.len()).min_by(lowest) else { return Vec::new() };
    let at = |index: usize| points[(first + index) % points.len()];
    let (mut kept, mut start, mut ends) = (Vec::new(), 0, vec![points.len()]);
    while let Some(&end) = ends.last() {
        let offset = |index: usize| nearest_on_segment(at(start), at(end), at(index)).distance_squared(at(index));
        let farthest = (start + 1..end).map(|index| (offset(index), index)).max_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, index)) = farthest.filter(|&(square, _)| square > tolerance * tolerance) {
            ends.push(index);
        } else {
            kept.push(at(start));
            start = end;
            ends.pop();
        }
    }
    kept
}
