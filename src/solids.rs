//! Everything that never moves: the world's edges, the distance field and the static bodies.

use glam::DVec2;

use crate::{
    field::Field,
    geometry::{Convex, Hit, Nearest, Obstacles},
};

/// Spacings: the width of a cell of the liquid's grid. Four particles to a cell is the fewest that leaves no holes.
pub(crate) const SPACINGS_PER_CELL: f64 = 2.0;

/// Spacings: how near to a surface a path is stopped. It is five times the rounding of a position
/// in the largest world.
pub(crate) const CONTACT_DISTANCE: f64 = 0.01;

/// How many surfaces one slide may turn along. A wedge takes two; the rest follow a curve.
pub(crate) const MAX_TURNS: usize = 4;

/// As a share of the contact distance: how exact GJK and EPA need to be for their error not to show in it.
const GJK_TOLERANCE: f64 = 1e-5;

/// A slide that gets less than a tenth of the way is wedged. This is that share, squared.
pub(crate) const WEDGED: f64 = 0.01;

pub(crate) struct Solids {
    pub size: DVec2,
    pub spacing: f64,
    pub field: Field,
    obstacles: Obstacles,
    /// Changes whenever the solids do.
    revision: u64,
}

impl Solids {
    pub fn new(size: DVec2, spacing: f64, field: Field) -> Self {
        Self { size, spacing, field, obstacles: Obstacles::default(), revision: 0 }
    }

    pub fn set_obstacles<'a>(&mut self, pieces: impl Iterator<Item = &'a Convex>) {
        self.obstacles = Obstacles::new(pieces.cloned(), self.tolerance());
        self.revision += 1;
    }

    /// Returns the one that it had.
    pub fn replace_field(&mut self, field: Field) -> Field {
        self.revision += 1;
        std::mem::replace(&mut self.field, field)
    }

    /// Becomes `other`, with a revision that it has not had before.
    pub fn replace(&mut self, other: Self) {
        *self = Self { revision: self.revision + 1, ..other };
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether there is anything but the world's edges.
    pub fn has_obstacles(&self) -> bool {
        self.field.has_terrain() || !self.obstacles.is_empty()
    }

    /// The field's steepness, rounded up so far that an edit seldom changes it.
    pub fn steepness_bound(&self) -> f64 {
        let least = if self.field.has_terrain() { 1.5 } else { 1.0 };
        ((2.0 * self.field.steepness()).ceil() / 2.0).max(least)
    }

    /// The side of a cell of the liquid's grid, in metres.
    pub fn cell(&self) -> f64 {
        SPACINGS_PER_CELL * self.spacing
    }

    /// In metres.
    pub fn contact_distance(&self) -> f64 {
        CONTACT_DISTANCE * self.spacing
    }

    /// How exact GJK and EPA need to be, in metres.
    pub fn tolerance(&self) -> f64 {
        GJK_TOLERANCE * self.contact_distance()
    }

    /// The nearest terrain or body within `reach`.
    pub fn nearest(&self, point: DVec2, reach: f64) -> Option<Nearest> {
        let terrain = self.field.nearest(point, reach);
        self.obstacles.nearest(point, terrain.map_or(reach, |nearest| nearest.distance)).or(terrain)
    }

    /// The signed distance to terrain and bodies, or `reach` if that is less.
    pub fn distance(&self, point: DVec2, reach: f64) -> f64 {
        let terrain = self.field.distance(point);
        let terrain = if terrain < reach { terrain } else { reach };
        self.obstacles.nearest(point, terrain).map_or(terrain, |nearest| nearest.distance)
    }

    /// The signed distances along a line, at each `place` in turn, held to `limits`. The places are `step` apart.
    /// Stretches that are surely past the limits are not measured.
    pub fn scan(&self, place: impl Fn(usize) -> DVec2, step: f64, limits: (f64, f64), distances: &mut [f32]) {
        let mut next = 0;
        while next < distances.len() {
            let distance = self.distance(place(next), limits.1 + 16.0 * step);
            let slack = (distance - limits.1).max(limits.0 - distance) / (self.field.steepness() * step);
            let end = (next + 1 + slack.min(1e6) as usize).min(distances.len());
            distances[next..end].fill(distance.clamp(limits.0, limits.1) as f32);
            next = end;
        }
    }

    /// Whether a particle may be at `point`, once that is rounded for storage.
    pub fn admits(&self, point: DVec2) -> bool {
        let (point, least) = (point.as_vec2().as_dvec2(), self.contact_distance() / 4.0);
        point.min(self.size - point).min_element() >= least
            && !(self.has_obstacles() && self.distance(point, least) < least)
    }

    /// Whether a path plainly meets no terrain or body, and ends `margin` from them. Its first `known` metres must
    /// be that clear. If the answer is no, [`Self::sweep`] may still find nothing.
    pub fn is_path_clear(&self, from: DVec2, to: DVec2, known: f64, margin: f64) -> bool {
        let room = self.field.distance(to) - margin;
        let is_far = room >= (from.distance(to) - known) * self.field.steepness();
        room >= 0.0
            && self.obstacles.is_passed_by(from, to, margin)
            && (is_far || self.field.sweep(from, to, self.contact_distance()).is_none())
    }

    /// Where the path `from`–`to` first meets an edge, the terrain or a body.
    pub fn sweep(&self, from: DVec2, to: DVec2) -> Option<Hit> {
        let edge = self.sweep_edges(from, to);
        if !self.has_obstacles() {
            return edge;
        }
        let share = edge.map_or(1.0, |hit| hit.share);
        let end = from.lerp(to, share);
        let terrain = self.field.has_terrain().then(|| self.field.sweep(from, end, self.contact_distance())).flatten();
        let inside = Hit::earlier(terrain, self.obstacles.sweep(from, end, self.contact_distance()));
        inside.map(|hit| Hit { share: hit.share * share, ..hit }).or(edge)
    }

    /// Whether that path meets an edge or the terrain.
    pub fn ground_lies_between(&self, from: DVec2, to: DVec2) -> bool {
        self.sweep_edges(from, to).or_else(|| self.field.sweep(from, to, self.contact_distance())).is_some()
    }

    /// Where it first meets an edge or comes within `margin` of the terrain, unless it starts beyond that.
    pub fn sweep_ground(&self, from: DVec2, to: DVec2, margin: f64) -> Option<Hit> {
        let is_outside = self.field.has_terrain() && self.field.distance(from) > 0.0;
        let edge = self.sweep_edges(from, to).filter(|_| from.min(self.size - from).min_element() > 0.0);
        Hit::earlier(edge, is_outside.then(|| self.field.sweep(from, to, margin)).flatten())
    }

    fn sweep_edges(&self, from: DVec2, to: DVec2) -> Option<Hit> {
        let mut first = None;
        for (axis, unit) in DVec2::AXES.into_iter().enumerate() {
            let travel = to[axis] - from[axis];
            let (room, normal) = if travel < 0.0 { (from[axis], unit) } else { (self.size[axis] - from[axis], -unit) };
            let room = (room - self.contact_distance()).max(0.0);
            if travel.abs() > room {
                first = Hit::earlier(first, Some(Hit { share: room / travel.abs(), normal }));
            }
        }
        first
    }

    /// Like [`Self::slide`], for a move that has no velocity to change.
    pub fn nudge(&self, from: DVec2, to: DVec2) -> DVec2 {
        let mut unused = DVec2::ZERO;
        self.slide(from, to, self.contact_distance(), &mut unused)
    }

    /// Moves from `from` toward `to`. At each contact, the rest of the path is laid along the surface
    /// and lifted off it by `lift`, and `velocity` loses its part into the surface.
    pub fn slide(&self, from: DVec2, mut to: DVec2, lift: f64, velocity: &mut DVec2) -> DVec2 {
        let (mut at, wanted) = (from, from.distance_squared(to));
        for _ in 0..MAX_TURNS {
            let Some(Hit { share, normal }) = self.sweep(at, to) else {
                at = to;
                break;
            };
            at = at.lerp(to, share);
            to += normal * (lift - (to - at).dot(normal));
            *velocity -= normal * velocity.dot(normal).min(0.0);
        }
        let end = if self.admits(at) { at } else { from };
        // Wedged, it would keep a speed that takes it nowhere.
        if end != to && from.distance_squared(end) < WEDGED * wanted {
            *velocity = DVec2::ZERO;
        }
        end
    }
}
