//! Which moving bodies are near a place: a coarse grid of lists, made afresh in every substep.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::flow::{SPACINGS_PER_CELL, padding};
use crate::{bodies::Bodies, geometry::Aabb, solids::Solids};

/// The side of a tile, in cells of the flow grid. The tiles line up with that grid's quads.
pub(super) const TILE: usize = 4;

/// How many tiles away a body is still noticed.
const HORIZON: u8 = 4;

const END: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Tiles {
    counts: [usize; 2],
    per_metre: f64,
    /// For each tile, its first link.
    heads: Vec<u32>,
    /// The index of a body, and the next link.
    links: Vec<(u32, u32)>,
    /// For each tile, how many tiles away the nearest one with a body is.
    distances: Vec<u8>,
}

impl Tiles {
    /// Lists each body wherever it was during the last substep, or holds water off.
    pub fn update(&mut self, bodies: &Bodies, solids: &Solids) {
        self.links.clear();
        if bodies.movers().next().is_none() {
            return;
        }
        self.per_metre = (TILE as f64 * SPACINGS_PER_CELL * solids.spacing).recip();
        self.counts = (solids.size * self.per_metre).to_array().map(|count| count as usize + 2);
        self.heads.clear();
        self.heads.resize(self.counts[0] * self.counts[1], END);
        let world = Aabb { min: DVec2::ZERO, max: solids.size };
        for (index, body) in bodies.all.iter().enumerate().filter(|(_, body)| body.moves()) {
            let margin = body.last_travel() + padding(body, solids) + solids.spacing / 2.0;
            for bounds in
                body.pieces.iter().map(|piece| piece.bounds().grown(margin)).filter(|bounds| bounds.overlaps(world))
            {
                let [columns, rows] = self.under(bounds);
                for row in rows {
                    for head in &mut self.heads[row * self.counts[0]..][columns.clone()] {
                        if self.links.get(*head as usize).is_none_or(|link| link.0 != index as u32) {
                            self.links.push((index as u32, *head));
                            *head = self.links.len() as u32 - 1;
                        }
                    }
                }
            }
        }
        self.measure_distances();
    }

    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    /// Two sweeps of the chessboard distance transform.
    fn measure_distances(&mut self) {
        self.distances.clear();
        self.distances.extend(self.heads.iter().map(|&head| if head == END { HORIZON } else { 0 }));
        // Reading past the end of a row only makes a distance shorter, which is safe.
        let steps = [1, self.counts[0] - 1, self.counts[0], self.counts[0] + 1];
        for _ in 0..2 {
            for tile in 0..self.distances.len() {
                let before =
                    steps.map(|step| self.distances.get(tile.wrapping_sub(step)).map_or(HORIZON, |far| far + 1));
                self.distances[tile] = before.into_iter().fold(self.distances[tile], u8::min);
            }
            self.distances.reverse();
        }
    }

    /// How far, in metres, anything in a tile can move without meeting a body.
    pub fn clearance(&self, column: usize, row: usize) -> f64 {
        let tile = row.min(self.counts[1] - 1) * self.counts[0] + column.min(self.counts[0] - 1);
        f64::from(self.distances[tile].saturating_sub(1)) / self.per_metre
    }

    /// Replaces `found` with the indices of the bodies that may be on the path `from`–`to`.
    #[inline]
    pub fn near(&self, from: DVec2, to: DVec2, found: &mut Vec<u32>) {
        found.clear();
        if self.is_empty() {
            return;
        }
        let [columns, rows] = self.under(Aabb { min: from.min(to), max: from.max(to) });
        for row in rows {
            for &head in &self.heads[row * self.counts[0]..][columns.clone()] {
                let mut link = head;
                while let Some(&(body, next)) = self.links.get(link as usize) {
                    if !found.contains(&body) {
                        found.push(body);
                    }
                    link = next;
                }
            }
        }
    }

    #[inline]
    fn under(&self, bounds: Aabb) -> [RangeInclusive<usize>; 2] {
        // The flow grid begins one cell outside the world.
        let tile =
            |at: f64, axis: usize| ((at * self.per_metre + 1.0 / TILE as f64) as usize).min(self.counts[axis] - 1);
        [0, 1].map(|axis| tile(bounds.min[axis], axis)..=tile(bounds.max[axis], axis))
    }
}
