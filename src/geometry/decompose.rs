//! Splits a simple polygon into convex pieces.
//!
//! Ears are clipped into triangles, and then every diagonal that is not needed for convexity is
//! removed (Hertel and Mehlhorn, 1983). That leaves at most four times the fewest possible pieces.

use glam::DVec2;

use super::polygon;

/// Anticlockwise convex pieces of an outline in either winding.
pub(super) fn decompose(outline: &[DVec2]) -> Vec<Vec<DVec2>> {
    let mut points: Vec<DVec2> = polygon::sides(outline).filter(|(a, b)| a != b).map(|(a, _)| a).collect();
    if points.len() < 3 {
        // A box too small for its corners to differ at these coordinates.
        return vec![outline.to_vec()];
    }
    if polygon::signed_area(&points) < 0.0 {
        points.reverse();
    }
    let mut ring: Vec<usize> = (0..points.len()).collect();
    if is_convex(&points, &ring) {
        return vec![points];
    }

    // An ear's sides are sides of the outline, or diagonals that close earlier pieces. So each new
    // ear tries to swallow the pieces behind its two sides.
    let mut pieces: Vec<Vec<usize>> = Vec::new();
    let mut tip = 0;
    while ring.len() >= 3 {
        tip = next_ear(&points, &ring, tip);
        let [a, b, c] = corner(&ring, tip);
        let mut piece = vec![a, b, c];
        for (from, to) in [(a, b), (b, c)] {
            let Some(behind) = pieces.iter().position(|other| other[0] == from && other[other.len() - 1] == to) else {
                continue;
            };
            let between = &pieces[behind][1..pieces[behind].len() - 1];
            let (head, tail) = piece.split_at(piece.iter().take_while(|&&index| index != to).count());
            let merged = [head, between, tail].concat();
            if is_convex(&points, &merged) {
                piece = merged;
                pieces.swap_remove(behind);
            }
        }
        pieces.push(piece);
        ring.remove(tip);
    }
    pieces.into_iter().map(|piece| piece.into_iter().map(|index| points[index]).collect()).collect()
}

fn corner(ring: &[usize], tip: usize) -> [usize; 3] {
    [ring.len() - 1, 0, 1].map(|offset| ring[(tip + offset) % ring.len()])
}

/// Positive when `a`, `b`, `c` turn left.
fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - b)
}

fn turn_at(points: &[DVec2], ring: &[usize], tip: usize) -> f64 {
    let [a, b, c] = corner(ring, tip).map(|index| points[index]);
    turn(a, b, c)
}

fn is_convex(points: &[DVec2], ring: &[usize]) -> bool {
    (0..ring.len()).all(|tip| turn_at(points, ring, tip) >= 0.0)
}

/// The first corner from `start` on that turns left and holds no other point. Rounding can hide every
/// ear of a nearly flat remainder; the flattest corner then costs the least area.
fn next_ear(points: &[DVec2], ring: &[usize], start: usize) -> usize {
    let is_ear = |&tip: &usize| {
        let indices = corner(ring, tip);
        let [a, b, c] = indices.map(|index| points[index]);
        // Sides are given a hair's width, so that a point on the diagonal blocks it whatever the rounding.
        let slack = -1e-12 * a.distance_squared(c);
        let holds = |p: DVec2| turn(c, a, p) >= slack && turn(a, b, p) >= 0.0 && turn(b, c, p) >= 0.0;
        turn(a, b, c) > 0.0 && !ring.iter().any(|index| !indices.contains(index) && holds(points[*index]))
    };
    let flatness = |tip: usize| turn_at(points, ring, tip).abs();
    let flattest = || (0..ring.len()).min_by(|&i, &j| flatness(i).total_cmp(&flatness(j)));
    (0..ring.len()).map(|step| (start + step) % ring.len()).find(is_ear).or_else(flattest).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use glam::dvec2;
    use proptest::{collection::vec, prelude::*};

    use super::*;
    use crate::geometry::{
        arbitrary::{seeded, star},
        rotation,
    };

    fn assert_tiles(outline: &[DVec2]) {
        let pieces = decompose(outline);
        let area: f64 = pieces.iter().map(|piece| polygon::signed_area(piece).abs()).sum();
        assert!((area - polygon::signed_area(outline).abs()).abs() < 1e-9, "the pieces cover {area}");
        for piece in pieces.iter().filter(|piece| polygon::signed_area(piece).abs() > 1e-9) {
            assert!(is_convex(piece, &(0..piece.len()).collect::<Vec<_>>()));
            assert!(polygon::contains(outline, polygon::centroid(piece)));
        }
    }

    #[test]
    fn a_cup_takes_at_most_two_cuts_for_each_inward_corner() {
        let cup = [(0, 0), (5, 0), (5, 4), (4, 4), (4, 1), (1, 1), (1, 4), (0, 4)];
        assert!((3..=5).contains(&decompose(&cup.map(|(x, y)| dvec2(x.into(), y.into()))).len()));
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn stars_are_tiled(outline in star()) {
            assert_tiles(&outline);
        }

        #[test]
        fn skylines_full_of_collinear_and_repeated_points_are_tiled(heights in vec(1..4u8, 1..12), angle in 0..7u8) {
            let mut outline = vec![dvec2(heights.len() as f64, 0.0), DVec2::ZERO];
            for (x, &height) in heights.iter().enumerate() {
                outline.extend([dvec2(x as f64, height.into()), dvec2(x as f64 + 1.0, height.into())]);
            }
            let rotation = rotation(angle.into());
            assert_tiles(&outline.iter().map(|&point| rotation.rotate(point)).collect::<Vec<_>>());
        }
    }
}
