//! From the shapes of a soft body to its hull and its lattice.

use glam::DVec2;

use super::hull::{Hull, centroid_of};
use crate::{
    Body, Error, Shape,
    field::{outline_of_form, outline_of_union},
    geometry::{PlacedMask, polygon, simplified},
    limits,
    scene::Path,
    soft::Lattice,
    solids::Solids,
};

/// Spacings: how far its outline may stray from its shape.
const TOLERANCE: f64 = 0.25;

/// The least and the most of that, as shares of its area over its perimeter. A circle keeps 32 sides, or 16 if it is small.
const TOLERANCE_RANGE: [f64; 2] = [0.015, 0.04];

/// An outline with more sides than this, such as that of a jagged picture, may stray twice as far, and so on,
const FEW_SIDES: usize = 128;

/// up to this many times.
const MAX_DOUBLINGS: usize = 4;

/// The most sides before that. Simplifying can cost their square.
const MAX_EXACT_SIDES: usize = 16_384;

/// With its centre of mass as the shapes are written.
pub(super) fn build(body: &Body, solids: &Solids, path: Path) -> Result<(Hull, Lattice, DVec2), Error> {
    let path = path.key(if body.more_shapes.is_empty() { "shape" } else { "shapes" });
    let too_intricate = || {
        let most = limits::SOFT_OUTLINE_SIDES;
        Error::limit(path, format_args!("is too intricate for a soft body, whose outline has at most {most} sides"))
    };
    let too_small =
        || Error::limit(path, "is too small for a soft body, which must be about a hundredth of a spacing thick");
    let exact = match &body.shape {
        Shape::Mask(mask) => PlacedMask::new(mask).loops(),
        shape if body.more_shapes.is_empty() => vec![outline_of_form(&shape.form())],
        _ => {
            let forms: Vec<_> = body.shapes().map(Shape::form).collect();
            outline_of_union(&forms, limits::BODY_OUTLINE_SIDES).map_err(|_| too_intricate())?
        }
    };
    if side_count(&exact) > MAX_EXACT_SIDES {
        return Err(too_intricate());
    }
    let perimeter: f64 = exact.iter().flat_map(|points| polygon::sides(points)).map(|(a, b)| a.distance(b)).sum();
    let (area, least) = (area_of(&exact), solids.contact_distance() / 4.0);
    let centroid = centroid_of(&exact).filter(|_| area > least * perimeter).ok_or_else(too_small)?;

    let [finest, coarsest] = TOLERANCE_RANGE.map(|share| share * area / perimeter);
    let (tolerance, mut loops) = ((TOLERANCE * solids.spacing).clamp(finest, coarsest), Vec::new());
    for doublings in 0..=MAX_DOUBLINGS {
        let tolerance = tolerance * f64::from(1 << doublings);
        loops = exact.iter().map(|points| simplified(points, tolerance)).filter(|points| points.len() > 2).collect();
        if side_count(&loops) <= FEW_SIDES {
            break;
        }
    }
    // It gets the area and the centre of mass back that simplifying has cost it.
    let center = centroid_of(&loops).filter(|_| area_of(&loops) > area / 2.0).ok_or_else(too_intricate)?;
    let scale = (area / area_of(&loops)).sqrt();
    loops.iter_mut().flatten().for_each(|point| *point = (*point - center) * scale);
    if side_count(&loops) > limits::SOFT_OUTLINE_SIDES {
        return Err(too_intricate());
    }
    let hull = Hull::of_loops(loops);
    let lattice = Lattice::new(&hull.outline, hull.area, hull.thickness, solids.spacing);
    let position = if matches!(body.shape, Shape::Mask(_)) || !body.more_shapes.is_empty() {
        centroid
    } else {
        body.shape.centroid()
    };
    if lattice.edge_count() > limits::BODY_OUTLINE_SIDES { Err(too_intricate()) } else { Ok((hull, lattice, position)) }
}

fn side_count(loops: &[Vec<DVec2>]) -> usize {
    loops.iter().map(Vec::len).sum()
}

fn area_of(loops: &[Vec<DVec2>]) -> f64 {
    loops.iter().map(|points| polygon::signed_area(points)).sum()
}
