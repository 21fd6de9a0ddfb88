//! The outline of shapes, as closed loops that have the solid on their left.

use std::sync::Arc;

use glam::DVec2;

use super::{
    arrangement::Arrangement,
    budget::{Budget, TooIntricate},
    edge::Edge,
};
use crate::geometry::{Aabb, Form, Region, polygon};

/// In radii. A circle has 64 sides, and lacks 0.16% of its area.
const MAX_CHORD: f64 = 0.1;

/// As a share of the size of all the shapes: a narrower crack between two is closed.
const TOLERANCE: f64 = 1e-6;

/// In tolerances: how far apart the ends of two edges may be that meet, or that are the same edge twice.
const SAME_POINT: f64 = 4.0;

/// Anticlockwise.
pub(crate) fn outline_of_form(form: &Form) -> Vec<DVec2> {
    let mut points = form.core().core;
    if let Form::Rounded { .. } = form {
        let mut edges = Vec::new();
        Edge::outline(&Region::Form(form.clone(), None), &mut edges);
        // The straight sides lie between the ends of the arcs.
        let arcs = edges.iter().rev().map(|edge| edge.flatten(MAX_CHORD)).filter(|points| points.len() > 2);
        points.splice(.., arcs.flatten());
        points.dedup();
        points.truncate(points.len() - usize::from(points.len() > 1 && points.first() == points.last()));
    }
    if polygon::signed_area(&points) < 0.0 {
        points.reverse();
    }
    points
}

/// Seams and overlaps leave no trace. It is refused past `max_sides`, and costs the square of those.
pub(crate) fn outline_of_union(forms: &[Form], max_sides: usize) -> Result<Vec<Vec<DVec2>>, TooIntricate> {
    let bounds = forms.iter().map(Form::bounds).fold(Aabb::EMPTY, Aabb::union);
    let tolerance = TOLERANCE * (bounds.max - bounds.min).max_element();
    let steps: Vec<_> = forms.iter().map(|form| (Arc::new(Region::Form(form.clone(), None)), true)).collect();
    let (mut paths, mut sides) = (Vec::new(), 0);
    for (edge, faces_solid) in (Arrangement { tolerance, budget: &Budget::default() }).sided_surface(&steps)? {
        let mut path = edge.flatten(MAX_CHORD);
        if !faces_solid {
            path.reverse();
        }
        sides += path.len() - 1;
        paths.push(path);
        if sides > max_sides {
            return Err(TooIntricate);
        }
    }
    Ok(join(paths, SAME_POINT * tolerance))
}

/// Joins each path to the one that starts nearest to its end, until its loop's own start is as near.
fn join(mut paths: Vec<Vec<DVec2>>, tolerance: f64) -> Vec<Vec<DVec2>> {
    let (mut loops, mut points) = (Vec::new(), Vec::new());
    let mut next = 0;
    while !paths.is_empty() {
        let path = paths.swap_remove(next);
        let (start, end) = (path[0], path[path.len() - 1]);
        // Where two shapes share a stretch of the outline, each has an edge there.
        let is_twin = |other: &[DVec2]| {
            other[0].distance(start).max(other[other.len() - 1].distance(end)) <= tolerance
                && (other.len() == 2) == (path.len() == 2)
        };
        paths.retain(|other| !is_twin(other));
        points.extend(&path[..path.len() - 1]);
        let gaps = paths.iter().map(|other| other[0].distance(end)).enumerate();
        let nearest = gaps.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, gap)| gap < end.distance(points[0]));
        next = nearest.map_or(0, |(index, _)| index);
        if nearest.is_none() {
            loops.extend(Some(std::mem::take(&mut points)).filter(|points| points.len() > 2));
        }
    }
    loops
}

#[cfg(test)]
mod tests {
    use glam::dvec2;
    use proptest::{collection::vec, prelude::*};

    use super::*;
    use crate::geometry::{
        Shape,
        arbitrary::{seeded, shape},
    };

    fn areas(shapes: &[Shape]) -> Vec<f64> {
        let forms: Vec<Form> = shapes.iter().map(Shape::form).collect();
        let mut areas: Vec<f64> =
            outline_of_union(&forms, 9999).unwrap().iter().map(|l| polygon::signed_area(l)).collect();
        areas.sort_by(f64::total_cmp);
        areas
    }

    #[test]
    fn four_walls_that_overlap_at_their_corners_make_a_frame_with_a_hole() {
        let walls = [[0.0, 0.0, 4.0, 1.0], [0.0, 3.0, 4.0, 4.0], [0.0, 0.0, 1.0, 4.0], [3.0, 0.0, 4.0, 4.0]];
        assert_eq!(areas(&walls.map(|[a, b, c, d]| Shape::rect([a, b], [c, d]))), [-4.0, 16.0]);
    }

    #[test]
    fn a_shape_that_is_given_twice_counts_once() {
        let [area] = areas(&[Shape::circle([1.0, 1.0], 1.0), Shape::circle([1.0, 1.0], 1.0)])[..] else { panic!() };
        assert!((area / std::f64::consts::PI - 1.0).abs() < 0.002);
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn one_shape_has_its_own_area(shape in shape()) {
            let form = shape.form();
            prop_assert!((polygon::signed_area(&outline_of_form(&form)) / form.moments().0 - 1.0).abs() < 0.002);
        }

        /// Boxes on a lattice share edges and corners in every way.
        #[test]
        fn the_loops_enclose_what_a_count_of_points_finds(
            mut shapes in vec(shape(), 0..4),
            boxes in vec((0..4u8, 0..4u8, 1..3u8, 1..3u8), 2..8),
        ) {
            let at = |x: u8, y: u8| dvec2(x.into(), y.into()) * 0.7;
            shapes.extend(boxes.iter().map(|&(x, y, width, height)| Shape::rect(at(x, y), at(x + width, y + height))));
            let forms: Vec<Form> = shapes.iter().map(Shape::form).collect();
            let bounds = forms.iter().map(Form::bounds).fold(Aabb::EMPTY, Aabb::union);
            let step = (bounds.max - bounds.min) / 400.0;
            let points = (0..160_000).map(|i| bounds.min + (dvec2(f64::from(i % 400), f64::from(i / 400)) + 0.5) * step);
            let count = points.filter(|&point| forms.iter().any(|form| form.contains(point))).count();
            prop_assert!((areas(&shapes).iter().sum::<f64>() / (count as f64 * step.element_product()) - 1.0).abs() < 0.02);
        }
    }
}
