//! The signed distance to the static solids at the corners of the cells, with thin walls thickened.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::{
    geometry::rotation,
    liquid::grid::{layout::Layout, plane::Plane},
    solids::Solids,
};

/// Cells. The two sides of a wall this thick never share a cell, whose diagonal is √2. Thinner ones are thickened to it.
pub(crate) const MIN_WALL_THICKNESS: f64 = 1.45;

/// Cells: how far from a solid distances are measured. Nothing travels so far in a calm substep.
pub(crate) const MAX_DISTANCE: f64 = 12.0;

/// Cells: the same into a solid. No stencil reaches so deep.
const MAX_DEPTH: f64 = 4.0;

/// Cells. A point that is this near to a surface counts as lying along it.
const ALONGSIDE: f64 = 0.25;

/// Cells. A probe on the seam between two pieces of a body reads zero, so it must read more to have come out.
const SEAM: f64 = 0.01;

/// At the bottom left corner of every cell, in cells.
pub(super) struct CornerDistances {
    pub exact: Plane,
    pub thickened: Plane,
}

impl CornerDistances {
    pub fn measure(layout: Layout, solids: &Solids) -> Self {
        let (mut exact, mut thickened) = (Plane::new(layout), Plane::new(layout));
        let (mut row, range) = (vec![0.0; layout.stride], (-MAX_DEPTH * layout.cell, MAX_DISTANCE * layout.cell));
        // One row past the last, so that every cell has all four corners.
        for first in (0..=layout.cells()).step_by(layout.stride) {
            solids.scan(|column| layout.corner(first + column), layout.cell, range, &mut row);
            for (corner, &metres) in (first..).zip(&row) {
                let distance = f64::from(metres) / layout.cell;
                let is_near = distance.abs() < MIN_WALL_THICKNESS;
                let added = if is_near { thickening(layout.corner(corner), layout.cell, solids) } else { 0.0 };
                (exact[corner], thickened[corner]) = (distance as f32, (distance - added) as f32);
            }
        }
        Self { exact, thickened }
    }
}

/// How many cells to add to this side of the wall nearest to `point`. Probes go into the wall, and
/// one that comes out in the open tells how thin it is.
pub(crate) fn thickening(point: DVec2, cell: f64, solids: &Solids) -> f64 {
    let Some(nearest) = solids.nearest(point, MIN_WALL_THICKNESS * cell) else { return 0.0 };
    let surface = point - nearest.normal * nearest.distance;
    // A peg, or the tip of a wall, parts nothing. Thickening it would only choke the gaps beside it.
    let goes_on = |way: DVec2| {
        let beside = surface + way * cell;
        beside.min(solids.size - beside).min_element() < 0.0 || solids.distance(beside, cell) < ALONGSIDE * cell
    };
    // At a corner, it leaves a ring around this place in two separate stretches.
    let turns = || {
        let ring: [bool; 16] = std::array::from_fn(|step| goes_on(rotation(step as f64 * TAU / 16.0)));
        (0..16).filter(|&step| ring[step] && !ring[(step + 1) % 16]).count() >= 2
    };
    if !(goes_on(nearest.normal.perp()) && goes_on(-nearest.normal.perp()) || turns()) {
        return 0.0;
    }
    let missing = [0.25, 0.5, 1.0].map(|share| share * MIN_WALL_THICKNESS).map(|depth| {
        let beyond = solids.distance(surface - nearest.normal * depth * cell, depth * cell) / cell;
        if beyond > SEAM { MIN_WALL_THICKNESS - (depth - beyond) } else { 0.0 }
    });
    missing.into_iter().fold(0.0, f64::max) / 2.0
}
