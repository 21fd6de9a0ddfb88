//! Facts about a closed outline given as a list of points.

use glam::DVec2;

/// Each side as its two ends, the closing side last.
pub(crate) fn sides(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> + '_ {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// Positive when the outline runs anticlockwise.
pub(crate) fn signed_area(points: &[DVec2]) -> f64 {
    sides(points).map(|(a, b)| (a - points[0]).perp_dot(b - points[0])).sum::<f64>() / 2.0
}

/// The centre of mass. The area must not be zero.
pub(crate) fn centroid(points: &[DVec2]) -> DVec2 {
    let origin = points[0];
    let moment: DVec2 =
        sides(points).map(|(a, b)| (a - origin, b - origin)).map(|(a, b)| (a + b) * a.perp_dot(b)).sum();
    origin + moment / (6.0 * signed_area(points))
}

/// Where the outline crosses the level line at `y`, unsorted. The count is always even.
pub(crate) fn crossings(points: &[DVec2], y: f64) -> impl Iterator<Item = f64> + '_ {
    crossings_of(sides(points), y)
}

fn crossings_of(sides: impl Iterator<Item = (DVec2, DVec2)>, y: f64) -> impl Iterator<Item = f64> {
    sides.filter(move |(a, b)| (a.y > y) != (b.y > y)).map(move |(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
}

pub(crate) fn contains(points: &[DVec2], point: DVec2) -> bool {
    encloses(sides(points), point)
}

/// The same, from `sides` that include all those which are level with the `point`.
pub(super) fn encloses(sides: impl Iterator<Item = (DVec2, DVec2)>, point: DVec2) -> bool {
    crossings_of(sides, point.y).filter(|&x| x > point.x).count() % 2 == 1
}

/// Two sides that cross or touch, each named by the index of its first point. A point that repeats
/// its neighbour is passed over, so an outline may end on its first point. Costs n².
pub(crate) fn self_contact(points: &[DVec2]) -> Option<(usize, usize)> {
    let real: Vec<(usize, (DVec2, DVec2))> = sides(points).enumerate().filter(|(_, (a, b))| a != b).collect();
    for (i, &(first, (a, b))) in real.iter().enumerate() {
        for (j, &(second, (c, d))) in real.iter().enumerate().skip(i + 1) {
            let neighbours = j == i + 1 || (i == 0 && j == real.len() - 1);
            let doubles_back = || (b - a).perp_dot(d - c) == 0.0 && (b - a).dot(d - c) < 0.0;
            if if neighbours { doubles_back() } else { segments_meet(a, b, c, d) } {
                return Some((first, second));
            }
        }
    }
    None
}

/// The index of a corner that makes the outline concave. A dent within rounding is none.
pub(crate) fn inward_corner(points: &[DVec2]) -> Option<usize> {
    let winding = signed_area(points).signum();
    let real: Vec<(usize, DVec2)> =
        sides(points).map(|(a, b)| b - a).enumerate().filter(|side| side.1 != DVec2::ZERO).collect();
    let turns = real.iter().zip(real.iter().cycle().skip(1));
    let mut inward =
        turns.filter(|((_, into), (_, out))| winding * into.perp_dot(*out) < -1e-9 * into.length() * out.length());
    inward.next().map(|(_, &(corner, _))| corner)
}

fn segments_meet(a: DVec2, b: DVec2, c: DVec2, d: DVec2) -> bool {
    let straddles = |p: DVec2, q: DVec2, r: DVec2, s: DVec2| (q - p).perp_dot(r - p) * (q - p).perp_dot(s - p) <= 0.0;
    let boxes_overlap = a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all();
    boxes_overlap && straddles(a, b, c, d) && straddles(c, d, a, b)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline<const N: usize>(points: [(i32, i32); N]) -> [DVec2; N] {
        points.map(|(x, y)| DVec2::new(x.into(), y.into()))
    }

    #[test]
    fn an_l_has_its_textbook_area_and_centroid() {
        let l = outline([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]);
        assert_eq!(signed_area(&l), 3.0);
        assert!(centroid(&l).abs_diff_eq(DVec2::splat(5.0 / 6.0), 1e-12));
        assert!(contains(&l, DVec2::new(0.5, 1.0)));
        assert!(!contains(&l, DVec2::new(1.5, 1.5)));
    }

    #[test]
    fn crossing_touching_and_doubling_back_are_found() {
        assert_eq!(self_contact(&outline([(0, 0), (2, 2), (2, 0), (0, 2)])), Some((0, 2)));
        assert_eq!(self_contact(&outline([(0, 0), (4, 0), (4, 2), (2, 0), (0, 2)])), Some((0, 2)));
        assert_eq!(self_contact(&outline([(0, 0), (4, 0), (2, 0), (2, 2)])), Some((0, 1)));
    }

    #[test]
    fn repeated_and_collinear_points_are_fine() {
        assert_eq!(self_contact(&outline([(0, 0), (1, 0), (1, 0), (2, 0), (3, 0), (3, 2), (0, 0)])), None);
    }
}
