//! The terrain's outline: the zero contour of the field, which is what particles meet.
//!
//! Marching squares finds where it crosses between two samples. Within a patch it is an arc of a hyperbola, which is
//! halved until its chords are near enough.

use glam::{DVec2, Vec2, dvec2};

use super::{sdf::Field, sweep::first_root};
use crate::{
    Error,
    geometry::{
        contour::{Crossing, Node},
        nearest_on_segment,
    },
    headroom,
    scene::Path,
};

/// Cells. What is less deep is the rounding of the samples, as where a floor ends exactly at an edge of the world.
const LEAST_DEPTH: f64 = 1e-6;

/// As a share of the tolerance: a point that is this near to the line through its neighbours adds nothing.
const STRAIGHT: f64 = 1e-3;

/// The nodes that come before the first sample of a row: one outside the world, and one on its edge.
const BORDER: usize = 2;

impl Field {
    /// Closed loops with the solid on their left, in a world of this `size`. No side strays from the contour by much more
    /// than `tolerance`.
    pub fn outlines(&self, size: DVec2, tolerance: f64) -> Result<Vec<Vec<Vec2>>, Error> {
        let (samples, across) = self.samples();
        let [columns, rows] = [across, samples.len() / across].map(|count| count + 2 * BORDER);
        let place = |node: Node| {
            ((DVec2::from(node.map(|at| at as f64)) + 0.5 - BORDER as f64) * self.cell()).max(DVec2::ZERO).min(size)
        };
        let depth = |node @ [column, row]: Node| {
            let is_in_world = (1..columns - 1).contains(&column) && (1..rows - 1).contains(&row);
            if is_in_world { self.depth(place(node)) } else { f64::NEG_INFINITY }
        };
        // A mark for each node, and as much again for the loops.
        headroom::ensure(2 * (columns * rows) as u64, Path::Root("outlines"))?;
        // Every loop crosses some row into the solid. This marks the crossings that are traced already.
        let (mut traced, mut loops) = (vec![false; columns * rows], Vec::new());
        for row in 1..rows - 1 {
            let (mut column, mut was_solid) = (1, false);
            while column < columns - 1 {
                let here = depth([column, row]);
                if here > 0.0 && !was_solid && !traced[row * columns + column] {
                    let mut corners = Vec::new();
                    Crossing { inside: [column, row], way: Crossing::LEFT }.trace(&depth, &mut |at, share| {
                        traced[at.inside[1] * columns + at.inside[0]] |= at.way == Crossing::LEFT;
                        let from = place(at.inside);
                        corners.push(from + (place(at.outside()) - from) * share);
                    });
                    loops.extend(Some(self.refined(&corners, tolerance)).filter(|points| points.len() > 2));
                }
                // No node that is skipped can lie across the contour.
                column += ((here.abs() / (self.steepness() * self.cell())) as usize).clamp(1, columns);
                was_solid = here > 0.0;
            }
        }
        Ok(loops)
    }

    #[inline(never)]
    fn depth(&self, point: DVec2) -> f64 {
        -self.distance(point) - LEAST_DEPTH * self.cell()
    }

    /// The loop through some `corners`, with more points where it bends and fewer where it does not.
    fn refined(&self, corners: &[DVec2], tolerance: f64) -> Vec<Vec2> {
        let (mut points, mut ahead) = (vec![corners[0]], Vec::new());
        for &corner in corners[1..].iter().chain(&corners[..1]) {
            ahead.push(corner);
            while let (Some(&from), Some(&to)) = (points.last(), ahead.last()) {
                if let Some(middle) = self.middle_of_arc(from, to).filter(|&at| is_off(at, from, to, tolerance)) {
                    ahead.push(middle);
                    continue;
                }
                if matches!(points[..], [.., before, _] if !is_off(from, before, to, STRAIGHT * tolerance)) {
                    points.pop();
                }
                points.extend(ahead.pop());
            }
        }
        let mut points: Vec<Vec2> = points.iter().map(|point| point.as_vec2()).collect();
        points.dedup();
        // It has come back to the first.
        points.pop();
        points
    }

    /// The arc between two points of one patch is monotonic. So it crosses the other diagonal of their box once, along
    /// which the field is a quadratic.
    fn middle_of_arc(&self, from: DVec2, to: DVec2) -> Option<DVec2> {
        let (one, other) = (dvec2(from.x, to.y), dvec2(to.x, from.y));
        let [start, middle, end] = [0.0, 0.5, 1.0].map(|share| self.depth(one.lerp(other, share)));
        let (sign, curve) = (start.signum(), 2.0 * (start + end) - 4.0 * middle);
        let share = first_root(sign * curve, sign * (end - start - curve), sign * start)?;
        (start * end < 0.0 && share < 1.0).then(|| one.lerp(other, share))
    }
}

/// Whether a `point` is farther than `distance` from the segment between two others.
#[inline(never)]
fn is_off(point: DVec2, from: DVec2, to: DVec2, distance: f64) -> bool {
    nearest_on_segment(from, to, point).distance_squared(point) > distance * distance
}
