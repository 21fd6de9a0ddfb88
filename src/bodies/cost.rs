//! The limits on all bodies together.

use std::fmt;

use glam::DVec2;

use super::rigid_body::RigidBody;
use crate::{
    Error,
    geometry::Convex,
    limits,
    scene::{Figure, Path},
    solids::Solids,
};

/// What a body uses of the limits on all bodies together.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub points: usize,
    pub cover: f64,
    /// Whether it moves, and could come to cover more than any window holds.
    pub is_too_large: bool,
}

impl Cost {
    pub fn of(body: &RigidBody, solids: &Solids) -> Self {
        let is_too_large = body.moves() && cells_in(turning_extent(body, solids), solids) > limits::WINDOW_CELLS as f64;
        Self {
            points: body.definition.point_count().max(outline_sides(body)),
            cover: cover(body, solids),
            is_too_large,
        }
    }
}

pub(super) fn check_total(costs: impl Iterator<Item = Cost> + Clone, path: Path) -> Result<(), Error> {
    if costs.clone().any(|cost| cost.is_too_large) {
        let most = Figure(limits::WINDOW_CELLS as f64);
        let problem =
            format_args!("a body that moves may sweep at most {most} grid cells as it turns; use a wider spacing");
        return Err(Error::limit(path, problem));
    }
    let (count, points, cover) =
        costs.fold((0, 0, 0.0), |(count, points, cover), cost| (count + 1, points + cost.points, cover + cost.cover));
    let past =
        |limit: &dyn fmt::Display, what| Err(Error::limit(path, format_args!("a world holds at most {limit} {what}")));
    if count > limits::SHAPES {
        past(&limits::SHAPES, "bodies")
    } else if points > limits::TOTAL_POINTS {
        past(&limits::TOTAL_POINTS, "points in all its bodies")
    } else if cover > limits::BODY_COVER {
        past(&Figure(limits::BODY_COVER), "grid cells × corners under its bodies; use fewer points or a wider spacing")
    } else {
        Ok(())
    }
}

fn outline_sides(body: &RigidBody) -> usize {
    body.soft.as_ref().map_or_else(|| body.hull.outline.iter().map(Vec::len).sum(), |soft| soft.lattice.edge_count())
}

fn cells_in(extent: DVec2, solids: &Solids) -> f64 {
    (extent / solids.cell() + 1.0).element_product()
}

/// A body that moves may come to lie anywhere and any way up.
fn turning_extent(body: &RigidBody, solids: &Solids) -> DVec2 {
    DVec2::splat(2.0 * body.hull.circle.radius).min(solids.size)
}

/// The work of putting a body on the grid, of which no more than a window is ever worked on at once.
fn cover(body: &RigidBody, solids: &Solids) -> f64 {
    if body.soft.is_some() {
        return cells_in(turning_extent(body, solids), solids).min(limits::WINDOW_CELLS as f64)
            * outline_sides(body) as f64;
    }
    let of_piece = |piece: &Convex| {
        let bounds = piece.bounds();
        let [min, max] = [bounds.min, bounds.max].map(|corner| corner.clamp(DVec2::ZERO, solids.size));
        let cells = cells_in(if body.moves() { turning_extent(body, solids) } else { max - min }, solids);
        cells.min(limits::WINDOW_CELLS as f64) * piece.core.len() as f64
    };
    body.pieces.iter().map(of_piece).sum()
}
