//! The broad phase between particles and moving bodies: a coarse uniform grid of lists, made afresh whenever the
//! bodies have moved.

use std::ops::Range;

use glam::{DVec2, Vec2};
use wide::{f32x4, i32x4, u32x4};

use super::body_raster::thickening;
use crate::{
    bodies::Bodies,
    geometry::{Aabb, BoundingCircle},
    lanes::{hoisted, round_to_u32},
    liquid::particles::motion::{Motion, transposed},
    solids::Solids,
};

/// The side of a tile, in cells.
const TILE: usize = 4;

/// Tiles. Distances to bodies are measured up to this, which is about as far as liquid travels in a substep.
const MAX_DISTANCE: u8 = 4;

/// A body is listed this part of a spacing beyond its thickening: a third, a little more than the skin that liquid keeps.
const SPACING_OVER_MARGIN: f64 = 3.0;

/// Links are numbered from 1, so that the tiles of a large world are zeroed memory, which costs nothing until it is used.
const END: u32 = 0;

/// Up to four bodies in one tile's list.
struct Link {
    /// The centres of their bounding circles: x and y before the substep, then x and y after.
    centers: [[f32; 4]; 4],
    /// The square of how near to its centre a particle must pass to feel each.
    reaches: [f32; 4],
    bodies: [u32; 4],
    count: usize,
    next: u32,
}

impl Link {
    /// A bit for each body that is near `path`: a particle's place before the substep and after.
    #[inline(always)]
    fn near_path(&self, path: [f32; 4]) -> u32 {
        let [ax, ay, bx, by] = [0, 1, 2, 3].map(|part| f32x4::splat(path[part]) - f32x4::new(self.centers[part]));
        let square = |x: f32x4, y: f32x4| x * x + y * y;
        // A chord comes no nearer than this.
        let least = square(ax, ay).fast_min(square(bx, by)) - square(bx - ax, by - ay) * 0.25;
        least.simd_le(f32x4::new(self.reaches)).to_bitmask()
    }
}

#[derive(Default)]
pub(crate) struct BodyTiles {
    counts: [usize; 2],
    per_metre: f64,
    /// For each tile, its first link.
    heads: Vec<u32>,
    links: Vec<Link>,
    /// For each tile, by how many tiles the nearest one with a body is nearer than [`MAX_DISTANCE`].
    nearness: Vec<u8>,
    /// The tiles where that is not zero, the nearest first.
    near: Vec<usize>,
}

impl BodyTiles {
    /// Lists each body wherever it was during the last substep, or holds water off.
    pub fn update(&mut self, bodies: &Bodies, solids: &Solids) {
        self.links.clear();
        self.near.drain(..).for_each(|tile| (self.heads[tile], self.nearness[tile]) = (END, 0));
        if bodies.moving_in_liquid().next().is_none() {
            return;
        }
        self.per_metre = (TILE as f64 * solids.cell()).recip();
        self.counts = (solids.size * self.per_metre).to_array().map(|count| count as usize + 2);
        let tiles = self.counts[0] * self.counts[1];
        if self.heads.len() != tiles {
            (self.heads, self.nearness) = (vec![END; tiles], vec![0; tiles]);
        }
        let world = Aabb { min: DVec2::ZERO, max: solids.size };
        for (index, body) in bodies.moving_in_liquid() {
            let stand_off = thickening(body, solids) + solids.spacing / SPACING_OVER_MARGIN;
            let radius = body.soft.as_ref().map(|soft| soft.outline.radius.max(soft.outline.previous_radius));
            let circle = BoundingCircle { radius: radius.unwrap_or(body.hull.circle.radius), ..body.hull.circle };
            let [before, after] = [body.previous_pose, body.pose].map(|pose| pose.to_world(circle.center).as_vec2());
            // In the body's turning frame, a straight path bows inward. The last term covers rounding.
            let bow = circle.radius * body.pose.rotation.distance_squared(body.previous_pose.rotation) / 4.0;
            let reach = (circle.radius + stand_off + bow) as f32 + 1e-6 * after.length();
            let centers = [before.x, before.y, after.x, after.y];
            let swept = body.pieces.iter().map(|piece| body.swept_bounds(piece)).chain(body.swept_outline());
            for bounds in swept.map(|bounds| bounds.grown(stand_off)).filter(|bounds| bounds.overlaps(world)) {
                let [columns, rows] = self.under(bounds.min.as_vec2(), bounds.max.as_vec2());
                for row in rows {
                    for tile in row * self.counts[0] + columns.start..row * self.counts[0] + columns.end {
                        self.reach_tile(tile, MAX_DISTANCE);
                        add(&mut self.links, &mut self.heads[tile], index as u32, centers, reach * reach);
                    }
                }
            }
        }
        self.measure_distances();
    }

    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    #[inline(always)]
    fn reach_tile(&mut self, tile: usize, nearness: u8) {
        if let Some(own @ 0) = self.nearness.get_mut(tile) {
            *own = nearness;
            self.near.push(tile);
        }
    }

    /// The chessboard distance, by a breadth-first search that goes across and then up in each round.
    fn measure_distances(&mut self) {
        let mut done = 0;
        for nearness in (1..MAX_DISTANCE).rev() {
            let first = std::mem::replace(&mut done, self.near.len());
            // Going past the end of a row only makes a distance shorter, which is safe.
            for step in [1, self.counts[0]] {
                for index in first..self.near.len() {
                    let tile = self.near[index];
                    self.reach_tile(tile.wrapping_sub(step), nearness);
                    self.reach_tile(tile + step, nearness);
                }
            }
        }
    }

    /// A bit for each of up to 64 particles that may meet a body, between its place in `starts` and that in `ends`.
    #[inline(never)] // Alone, its loop keeps all that it needs in registers.
    pub fn near_bodies(&self, starts: &[Motion], ends: &[Motion]) -> u64 {
        let [last_column, last_row] = hoisted(self.counts.map(|count| f32x4::splat((count - 1) as f32)));
        let (stride, mut bits) = (u32x4::splat(self.counts[0] as u32), 0);
        for (index, (starts, ends)) in starts.chunks(4).zip(ends.chunks(4)).enumerate() {
            let ([from_x, from_y, ..], [to_x, to_y, ..]) = (transposed(starts), transposed(ends));
            let (column, row) = (self.tiles_at(from_x, last_column), self.tiles_at(from_y, last_row));
            let (across, up) = (self.tiles_at(to_x, last_column) - column, self.tiles_at(to_y, last_row) - row);
            let tiles = (round_to_u32(row) * stride + round_to_u32(column)).to_array();
            let nearness = i32x4::new(tiles.map(|tile| self.nearness[tile as usize].into())).round_float();
            let is_near = (across.abs().fast_max(up.abs()) + nearness).simd_ge(f32x4::splat(MAX_DISTANCE.into()));
            bits |= u64::from(is_near.to_bitmask() & ((1 << ends.len()) - 1)) << (4 * index);
        }
        bits
    }

    /// Replaces `found` with the indices of the bodies that a particle may meet, if it goes from `from` to
    /// `to` while they make their last move.
    #[inline(always)]
    pub fn query_moving(&self, from: Vec2, to: Vec2, found: &mut Vec<u32>) {
        self.list(from, to, found, |link| link.near_path([from.x, from.y, to.x, to.y]));
    }

    /// The same for bodies that stand where they now are.
    pub fn query(&self, from: DVec2, to: DVec2, found: &mut Vec<u32>) {
        self.list(from.as_vec2(), to.as_vec2(), found, |_| 0b1111);
    }

    #[inline(always)]
    fn list(&self, from: Vec2, to: Vec2, found: &mut Vec<u32>, wanted: impl Fn(&Link) -> u32) {
        found.clear();
        if self.is_empty() {
            return;
        }
        let [columns, rows] = self.under(from.min(to), from.max(to));
        for row in rows {
            for &head in &self.heads[row * self.counts[0]..][columns.clone()] {
                let mut next = head;
                while let Some(link) = self.links.get((next as usize).wrapping_sub(1)) {
                    let mut lanes = wanted(link) & ((1 << link.count) - 1);
                    while lanes != 0 {
                        let body = link.bodies[lanes.trailing_zeros() as usize % 4];
                        if !found.contains(&body) {
                            found.push(body);
                        }
                        lanes &= lanes - 1;
                    }
                    next = link.next;
                }
            }
        }
    }

    #[inline(always)]
    fn under(&self, low: Vec2, high: Vec2) -> [Range<usize>; 2] {
        let [columns, rows] = self.counts.map(|count| (count - 1) as f32);
        let tiles =
            self.tiles_at(f32x4::new([low.x, low.y, high.x, high.y]), f32x4::new([columns, rows, columns, rows]));
        let [left, bottom, right, top] = round_to_u32(tiles).to_array().map(|tile| tile as usize);
        [left..right + 1, bottom..top + 1]
    }

    /// The columns or rows at four coordinates, up to the `last`.
    #[inline(always)]
    fn tiles_at(&self, metres: f32x4, last: f32x4) -> f32x4 {
        // The grid begins one cell outside the world.
        (metres * self.per_metre as f32 + 1.0 / TILE as f32).fast_max(f32x4::ZERO).fast_min(last).floor()
    }
}

/// Puts `body` at the front of the list that starts at `head`, unless another of its pieces just has.
fn add(links: &mut Vec<Link>, head: &mut u32, body: u32, centers: [f32; 4], reach: f32) {
    match links.get_mut((*head as usize).wrapping_sub(1)) {
        Some(link) if link.bodies[link.count - 1] == body => {}
        Some(link) if link.count < 4 => {
            link.centers.iter_mut().zip(centers).for_each(|(lanes, value)| lanes[link.count] = value);
            (link.reaches[link.count], link.bodies[link.count]) = (reach, body);
            link.count += 1;
        }
        _ => {
            // It fills the spare lanes too. Zeros there would take a `memory.fill`.
            let centers = [[centers[0]; 4], [centers[1]; 4], [centers[2]; 4], [centers[3]; 4]];
            links.push(Link { centers, reaches: [reach; 4], bodies: [body; 4], count: 1, next: *head });
            *head = links.len() as u32;
        }
    }
}
