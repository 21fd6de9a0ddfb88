//! Where a particle may be, and how it meets the bodies that move.
//!
//! A particle's path is taken into the body's own frame: its start by where the body was, and its end
//! by where the body is. There the body stands still, and the sweep is the same as for an obstacle.

use glam::DVec2;

use super::{evict, particles::Motion, tiles::Tiles};
use crate::{
    bodies::{Bodies, Rigid},
    geometry::Hit,
    solids::Solids,
};

/// How often a particle is passed between the things that press on it before it counts as squeezed.
const ROUNDS: usize = 4;

/// How many faces of one body a path may turn along.
const TURNS: usize = 3;

/// How a material meets a moving body.
pub(super) trait Manner {
    /// How far from its surface a particle would like to stay.
    fn stand_off(&self, body: &Rigid) -> f64;

    /// The velocity after contact, relative to the surface, of a particle that was moving into it.
    fn respond(&self, relative: DVec2, normal: DVec2) -> DVec2;
}

/// Everything solid, at the end of a substep.
pub(super) struct Space<'a> {
    pub solids: &'a Solids,
    pub tiles: &'a Tiles,
    bodies: &'a [Rigid],
    near: &'a mut Vec<u32>,
}

impl<'a> Space<'a> {
    pub fn new(solids: &'a Solids, bodies: &'a Bodies, tiles: &'a Tiles, scratch: &'a mut Vec<u32>) -> Self {
        Self { solids, tiles, bodies: &bodies.all, near: scratch }
    }

    pub fn admits(&mut self, point: DVec2) -> bool {
        self.solids.admits(point) && self.body_at(point).is_none()
    }

    /// A moving body that covers `point`, or nearly.
    pub fn body_at(&mut self, point: DVec2) -> Option<&'a Rigid> {
        self.tiles.near(point, point, self.near);
        let least = self.solids.contact() / 2.0;
        self.near.iter().map(|&index| &self.bodies[index as usize]).find(|body| {
            let local = body.pose.to_local(point);
            let line = body.hull.facing_line(local).map(|line| line.distance < least);
            line.unwrap_or_else(|| body.hull.pieces.nearest(local, least).is_some())
        })
    }

    /// Whether terrain or a body lies on the way from `from` to `to`. What `from` is in does not count.
    pub fn has_wall_between(&self, from: DVec2, to: DVec2) -> bool {
        let contact = self.solids.contact();
        let blocks =
            |body: &Rigid| body.nearest(from, contact / 4.0).is_none() && body.sweep(from, to, contact).is_some();
        self.solids.field.sweep(from, to, contact).is_some() || self.bodies.iter().any(blocks)
    }

    /// Moves a particle as far toward `to` as it can go while the bodies stand still.
    pub fn nudge(&mut self, from: DVec2, to: DVec2) -> DVec2 {
        let to = self.solids.nudge(from, to);
        self.tiles.near(from, to, self.near);
        let blocks = |&index: &u32| self.bodies[index as usize].sweep(from, to, self.solids.contact()).is_some();
        if self.near.iter().any(blocks) { from } else { to }
    }

    /// Ends a particle's move, which is already clear of everything that stands still. Returns whether it
    /// survives.
    #[inline(always)]
    pub fn meet_bodies(&mut self, before: Motion, after: &mut Motion, id: u32, manner: &impl Manner) -> bool {
        self.tiles.met(before.position.into(), after.position.into(), self.near);
        if self.near.is_empty() {
            return true;
        }
        let mut velocity = after.velocity();
        let end = self.press(before.position(), after.position(), &mut velocity, id, manner);
        if let Some(end) = end.filter(|&end| end != after.position() || velocity != after.velocity()) {
            *after = Motion::new(end, velocity);
        }
        end.is_some()
    }

    /// Passes the end of a path between the bodies in `near` and the solids, until all are content.
    #[inline(never)]
    fn press(
        &mut self,
        from: DVec2,
        mut to: DVec2,
        velocity: &mut DVec2,
        id: u32,
        manner: &impl Manner,
    ) -> Option<DVec2> {
        let contact = self.solids.contact();
        let (mut pressed, mut carried) = (DVec2::Y, *velocity);
        for round in 0..ROUNDS {
            if round > 0 {
                self.tiles.met(from.as_vec2(), to.as_vec2(), self.near);
            }
            let mut touches = 0;
            for body in self.near.iter().map(|&index| &self.bodies[index as usize]) {
                // Once things conflict, it is enough to be outside.
                let stand_off = if round == 0 { manner.stand_off(body) } else { contact };
                if let Some((end, normal)) = deflect(body, from, to, stand_off, contact) {
                    let surface = body.velocity_at(end);
                    if (*velocity - surface).dot(normal) < 0.0 {
                        *velocity = surface + manner.respond(*velocity - surface, normal);
                    }
                    (to, pressed, carried, touches) = (end, normal, surface, touches + 1);
                }
            }
            if touches == 0 {
                return Some(to);
            }
            to = self.solids.slide(from, to, contact, velocity);
        }
        // Squeezed, it has no speed of its own.
        *velocity = carried;
        evict::squeeze_out(to, pressed, id, self)
    }
}

/// If `body` is in the way, where the path ends instead and the normal that it met there.
#[inline]
fn deflect(body: &Rigid, from: DVec2, to: DVec2, stand_off: f64, contact: f64) -> Option<(DVec2, DVec2)> {
    let (mut start, mut end) = (body.previous.to_local(from), body.pose.to_local(to));
    let in_world = |end: DVec2, normal: DVec2| (body.pose.to_world(end), body.pose.rotation.rotate(normal));
    // Pushed a little past what is asked, so that the next round does not find the same touch.
    let clear_of =
        |end: DVec2, normal: DVec2, distance: f64| in_world(end + normal * (stand_off - distance + contact), normal);

    if let Some(line) = body.hull.facing_line(end)
        && line.distance + (start - end).dot(line.normal) > 0.0
    {
        // It started in front of this line, so only this line can be in its way.
        let touches = line.distance < stand_off && body.hull.circle.is_near_path(start, end, stand_off);
        return touches.then(|| clear_of(end, line.normal, line.distance));
    }
    let mut met = None;
    for turn in 0..=TURNS {
        let Some(Hit { share, normal }) = body.hull.pieces.sweep(start, end, contact / 2.0) else { break };
        start = start.lerp(end, share);
        end = if turn < TURNS { end + normal * (stand_off + contact - (end - start).dot(normal)) } else { start };
        met = Some(normal);
    }
    match body.hull.pieces.nearest(end, stand_off) {
        Some(nearest) => Some(clear_of(end, nearest.normal, nearest.distance)),
        None => met.map(|normal| in_world(end, normal)),
    }
}
