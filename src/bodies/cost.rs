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
}

impl Cost {
    pub fn of(body: &RigidBody, solids: &Solids) -> Self {
        Self { points: body.definition.shape.point_count(), cover: cover(body, solids) }
    }
}

pub(super) fn check_total(costs: impl Iterator<Item = Cost>, path: Path) -> Result<(), Error> {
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

/// The work of putting a body on the grid. One that moves may come to lie anywhere and any way up.
fn cover(body: &RigidBody, solids: &Solids) -> f64 {
    let cells = |extent: DVec2| (extent / solids.cell() + 1.0).element_product();
    let of_piece = |piece: &Convex| {
        let bounds = piece.bounds();
        let [min, max] = [bounds.min, bounds.max].map(|corner| corner.clamp(DVec2::ZERO, solids.size));
        let turning = DVec2::splat(2.0 * body.hull.circle.radius).min(solids.size);
        cells(if body.moves() { turning } else { max - min }) * piece.core.len() as f64
    };
    body.pieces.iter().map(of_piece).sum()
}
