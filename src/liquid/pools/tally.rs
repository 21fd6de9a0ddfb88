//! Counts the particles in each part of a tile, and their speeds. All its sums are of whole numbers, so they are the same
//! in any order.

use wide::{f32x4, u32x4};

use super::tile_map::{TILE, TileMap};
use crate::{
    lanes::round_to_u32,
    liquid::{grid::layout::Locator, particles::motion::Motion},
    solids::Solids,
    workers,
};

/// Metres per second. The limit on speeds is under 2²³ of these.
pub(super) const SPEED_UNIT: f32 = 1.0 / 4096.0;

/// The fewest particles that are worth a thread.
const MIN_PART: usize = 4096;

/// Of the particles in a part. A speed here is the larger component of a velocity, as on the grid.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub count: u32,
    /// The place of the first among all that were counted.
    pub first: u32,
    /// These two are in [`SPEED_UNIT`]s.
    pub speed_sum: u64,
    pub max_speed: u32,
}

/// One thread's counts.
#[derive(Default)]
struct Sheet {
    /// One for each part of the map. All are zero between counts.
    tallies: Vec<Tally>,
    /// The parts that have any particle, in the order of their first.
    wet: Vec<usize>,
    /// How many of its particles it has counted. It stops at a tile that has not been measured.
    done: usize,
}

/// Scratch.
#[derive(Default)]
pub(super) struct Counter(Vec<Sheet>);

impl Counter {
    /// Calls `found` with each part that holds any of these `particles`, in the order of their first, and perhaps again
    /// with more of them. So many have been counted `before`.
    pub fn count(
        &mut self,
        particles: &[Motion],
        before: usize,
        map: &mut TileMap,
        solids: &Solids,
        mut found: impl FnMut(usize, Tally),
    ) {
        let (parts, locator) = (workers::part_count(particles.len(), MIN_PART), map.layout.locator());
        self.0.resize_with(self.0.len().max(parts), Sheet::default);
        self.0[..parts].iter_mut().for_each(|sheet| sheet.fit(map));
        let length = particles.len().div_ceil(parts).max(1);
        let runs = || particles.chunks(length).zip((before..).step_by(length));
        workers::run(runs().zip(&mut self.0), |((run, first), sheet)| sheet.count(run, first, map, locator));
        for ((run, first), sheet) in runs().zip(&mut self.0) {
            while let Some(&particle) = run.get(sheet.done) {
                map.parts_of(locator.cell_of(particle).map(|at| at / TILE), solids);
                sheet.fit(map);
                sheet.count(run, first, map, locator);
            }
            sheet.done = 0;
            sheet.wet.drain(..).for_each(|part| found(part, std::mem::take(&mut sheet.tallies[part])));
        }
    }
}

impl Sheet {
    fn fit(&mut self, map: &TileMap) {
        self.tallies.resize(self.tallies.len().max(map.parts.len()), Tally::default());
        self.wet.reserve(self.tallies.len() - self.wet.len());
    }

    /// Goes on with a `run` of particles, the `first` of which has this place among all.
    #[inline(never)] // Alone, its loop keeps all that it needs in registers.
    fn count(&mut self, run: &[Motion], first: usize, map: &TileMap, locator: Locator) {
        let (tallies, wet) = (&mut self.tallies[..], &mut self.wet);
        let mut add = |part: usize, index: usize, count: u32, speed_sum: u32, max_speed: u32| {
            let tally = &mut tallies[part];
            if tally.count == 0 {
                tally.first = (first + index) as u32;
                push_rarely(wet, part);
            }
            tally.count += count;
            tally.speed_sum += u64::from(speed_sum);
            tally.max_speed = tally.max_speed.max(max_speed);
        };
        let mut index = self.done;
        'run: while let Some(&next) = run.get(index) {
            let (four, count) = run[index..].first_chunk().map_or(([next; 4], 1), |&four| (four, 4));
            let [x, y, vx, vy] = f32x4::transpose(bytemuck::cast(four));
            let [columns, rows] = locator.cells(x, y);
            let speeds = round_to_u32(vx.abs().fast_max(vy.abs()) * SPEED_UNIT.recip()).to_array();
            let tiles = map.indices(columns, rows);
            // Neighbours in the list mostly share a tile, which is mostly all one part.
            if count == 4
                && tiles == u32x4::splat(tiles.to_array()[0])
                && let Some(part) = map.only_part(tiles.to_array()[0])
            {
                let [a, b, c, d] = speeds;
                add(part, index, 4, a + b + c + d, a.max(b).max(c.max(d)));
                index += 4;
                continue;
            }
            for (lane, speed) in speeds.into_iter().enumerate().take(count) {
                let in_cell = || map.part_at([columns, rows].map(|at| at.to_array()[lane] as usize));
                let Some(part) = map.only_part(tiles.to_array()[lane]).or_else(in_cell) else { break 'run };
                add(part, index, 1, speed, speed);
                index += 1;
            }
        }
        self.done = index;
    }
}

/// Out of line, it leaves the registers to the loop that calls it.
#[cold]
#[inline(never)]
fn push_rarely(list: &mut Vec<usize>, item: usize) {
    list.push(item);
}
