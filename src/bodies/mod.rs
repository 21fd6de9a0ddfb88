//! The bodies in a world: their ids, their placing, and the convex pieces that particles meet.

use std::fmt;

use glam::DVec2;

use crate::{
    Body, Error,
    geometry::{Convex, Form, rotation},
    limits,
    scene::Path,
};

/// Names one body in one world. Ids are never reused, so a stale one is always noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(crate) u64);

impl fmt::Display for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A body at the present moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// As it was defined.
    pub name: Option<String>,
    /// The centre of mass.
    pub position: DVec2,
    /// Radians anticlockwise from the shape as written.
    pub angle: f64,
    /// Metres per second.
    pub velocity: DVec2,
    /// Radians per second.
    pub angular_velocity: f64,
}

struct Placed {
    id: BodyId,
    state: BodyState,
    /// In world coordinates.
    pieces: Vec<Convex>,
    /// The same as one outline, for drawing.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code))]
    form: Form,
    /// Its part of [`limits::TOTAL_POINTS`].
    points: usize,
    /// Its part of [`limits::BODY_COVER`].
    cover: f64,
}

pub(crate) struct Bodies {
    /// Oldest first, which is also in order of id.
    placed: Vec<Placed>,
    last_id: u64,
    world_size: DVec2,
    flow_cell: f64,
}

impl Bodies {
    pub fn new(world_size: DVec2, flow_cell: f64) -> Self {
        Self { placed: Vec::new(), last_id: 0, world_size, flow_cell }
    }

    /// Places a body that has passed its own checks, if there is room within the limits.
    pub fn add(&mut self, body: &Body, path: Path) -> Result<BodyId, Error> {
        let past = |limit: &dyn fmt::Display, what| {
            Err(Error::new(path, format_args!("a world holds at most {limit} {what}")))
        };
        if self.placed.len() == limits::SHAPES {
            return past(&limits::SHAPES, "bodies");
        }
        let points = body.shape.point_count();
        if self.placed.iter().map(|placed| placed.points).sum::<usize>() + points > limits::TOTAL_POINTS {
            return past(&limits::TOTAL_POINTS, "points in all its bodies");
        }

        let centroid = body.shape.centroid();
        let (position, rotation) = (body.position.unwrap_or(centroid), rotation(body.angle));
        let form = body.shape.form().moved(|point| position + rotation.rotate(point - centroid));
        let pieces = form.convex_pieces();
        let cover = pieces.iter().map(|piece| self.cells_under(piece) * piece.core.len() as f64).sum();
        if self.placed.iter().map(|placed| placed.cover).sum::<f64>() + cover > limits::BODY_COVER {
            return past(
                &limits::BODY_COVER,
                "grid cells × corners under its bodies; use fewer points or a wider spacing",
            );
        }

        self.last_id += 1;
        let id = BodyId(self.last_id);
        let name = body.name.clone();
        let state = BodyState { name, position, angle: body.angle, velocity: DVec2::ZERO, angular_velocity: 0.0 };
        self.placed.push(Placed { id, state, pieces, form, points, cover });
        Ok(id)
    }

    fn cells_under(&self, piece: &Convex) -> f64 {
        let bounds = piece.bounds();
        let [min, max] = [bounds.min, bounds.max].map(|corner| corner.clamp(DVec2::ZERO, self.world_size));
        ((max - min) / self.flow_cell + 1.0).element_product()
    }

    pub fn remove(&mut self, id: BodyId) -> Result<(), Error> {
        self.placed.remove(self.index_of(id)?);
        Ok(())
    }

    pub fn state(&self, id: BodyId) -> Result<BodyState, Error> {
        Ok(self.placed[self.index_of(id)?].state.clone())
    }

    pub fn ids(&self) -> impl Iterator<Item = BodyId> + '_ {
        self.placed.iter().map(|placed| placed.id)
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Convex> {
        self.placed.iter().flat_map(|placed| &placed.pieces)
    }

    #[cfg(target_arch = "wasm32")]
    pub fn forms(&self) -> impl Iterator<Item = &Form> {
        self.placed.iter().map(|placed| &placed.form)
    }

    fn index_of(&self, id: BodyId) -> Result<usize, Error> {
        let found = self.placed.binary_search_by_key(&id, |placed| placed.id);
        found.map_err(|_| Error::new("id", format_args!("must be a body in this world, got {id}")))
    }
}
