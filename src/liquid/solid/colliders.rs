//! Everything that a particle can collide with, and the questions that can be asked of it.

use glam::DVec2;

use super::body_tiles::BodyTiles;
use crate::{
    bodies::{Bodies, RigidBody},
    field::Field,
    solids::Solids,
};

/// The static solids and the moving bodies, as they stand at the end of a substep.
pub(crate) struct Colliders<'a> {
    pub solids: &'a Solids,
    pub bodies: &'a [RigidBody],
    pub tiles: &'a BodyTiles,
    /// The indices of the bodies that the last query of the tiles found.
    pub candidates: &'a mut Vec<u32>,
    /// The patches from which a squeezed particle has found no way out, in order.
    pub dead_ends: Vec<[u32; 2]>,
}

impl<'a> Colliders<'a> {
    /// The `tiles` must be those of these bodies.
    pub fn new(solids: &'a Solids, bodies: &'a Bodies, tiles: &'a BodyTiles, scratch: &'a mut Vec<u32>) -> Self {
        Self { solids, bodies: &bodies.all, tiles, candidates: scratch, dead_ends: Vec::new() }
    }

    /// Whether a particle may be at `point`.
    pub fn admits(&mut self, point: DVec2) -> bool {
        self.solids.admits(point) && self.body_at(point).is_none()
    }

    /// A moving body that covers `point`, or nearly.
    pub fn body_at(&mut self, point: DVec2) -> Option<&'a RigidBody> {
        self.tiles.query(point, point, self.candidates);
        let least = self.solids.contact_distance() / 2.0;
        self.candidates.iter().map(|&index| &self.bodies[index as usize]).find(|body| {
            let local = body.pose.to_local(point);
            let line = body.hull.separating_line(local).map(|line| line.distance < least);
            line.unwrap_or_else(|| body.nearest_in_frame(local, least).is_some())
        })
    }

    /// Whether `terrain` or a body lies on the way from `from` to `to`. A body that `from` is in does not count.
    pub fn has_wall_between(&self, from: DVec2, to: DVec2, terrain: &Field) -> bool {
        let contact = self.solids.contact_distance();
        let blocks =
            |body: &RigidBody| body.nearest(from, contact / 4.0).is_none() && body.sweep(from, to, contact).is_some();
        terrain.sweep(from, to, contact).is_some() || self.bodies.iter().filter(|body| body.collides.liquid).any(blocks)
    }

    /// Moves a particle as far toward `to` as it can go while the bodies stand still.
    pub fn nudge(&mut self, from: DVec2, to: DVec2) -> DVec2 {
        let to = self.solids.nudge(from, to);
        if self.has_moving_body_between(from, to) { from } else { to }
    }

    /// Whether any solid lies on the way from one particle to another, while the bodies stand still.
    pub fn is_blocked(&mut self, from: DVec2, to: DVec2) -> bool {
        self.solids.sweep(from, to).is_some() || self.has_moving_body_between(from, to)
    }

    /// Whether it is plain that neither can [block](Self::is_blocked) a way from `point` that is shorter than `reach`.
    #[inline(always)]
    pub fn has_no_edge_or_moving_body_near(&mut self, point: DVec2, reach: f64) -> bool {
        let margin = reach + 2.0 * self.solids.contact_distance();
        let (least, most) = (point - margin, point + margin);
        self.tiles.query(least, most, self.candidates);
        self.candidates.is_empty() && least.cmpgt(DVec2::ZERO).all() && most.cmplt(self.solids.size).all()
    }

    fn has_moving_body_between(&mut self, from: DVec2, to: DVec2) -> bool {
        self.tiles.query(from, to, self.candidates);
        let margin = self.solids.contact_distance();
        self.candidates.iter().any(|&index| self.bodies[index as usize].sweep(from, to, margin).is_some())
    }
}
