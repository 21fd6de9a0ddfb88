//! Counts the particles in each part of a tile, and their speeds. All its sums are of whole numbers, so they are the same
//! in any order.

use super::tile_map::{TILE, TileMap};
use crate::{
    lanes::round_to_u32,
    liquid::{
        grid::layout::Locator,
        particles::motion::{Motion, transposed},
    },
    solids::Solids,
    workers,
};

/// Metres per second. The limit on speeds is under 2²³ of these.
pub(super) const SPEED_UNIT: f32 = 1.0 / 4096.0;

/// The fewest particles that are worth a thread.
const MIN_PART: usize = 4096;

/// How many particles are located at a time, before they are added up.
const BATCH: usize = 256;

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

impl Tally {
    #[inline(always)]
    fn add(&mut self, speed: u32) {
        self.count += 1;
        self.speed_sum += u64::from(speed);
        self.max_speed = self.max_speed.max(speed);
    }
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
    fn count(&mut self, run: &[Motion], first: usize, map: &TileMap, locator: Locator) {
        let mut located = [[[0; 4]; BATCH / 4]; 2];
        for batch in run[self.done..].chunks(BATCH) {
            locate(batch, map, locator, &mut located);
            let [tiles, speeds] = located.each_ref().map(|each| &each.as_flattened()[..batch.len()]);
            let mut index = 0;
            loop {
                let added = add_while_plain(&mut self.tallies, &tiles[index..], &speeds[index..], map);
                (index, self.done) = (index + added, self.done + added);
                let Some(&particle) = batch.get(index) else { break };
                let Some(part) = map.part_at(locator.cell_of(particle)) else { return };
                if self.tallies[part].count == 0 {
                    self.tallies[part].first = (first + self.done) as u32;
                    self.wet.push(part);
                }
                self.tallies[part].add(speeds[index]);
                (index, self.done) = (index + 1, self.done + 1);
            }
        }
    }
}

/// Finds the tile and the speed of each particle in a `batch`, four at a time.
#[inline(never)] // Alone, its loop keeps all that it needs in registers.
fn locate(batch: &[Motion], map: &TileMap, locator: Locator, [tiles, speeds]: &mut [[[u32; 4]; BATCH / 4]; 2]) {
    for ((four, tiles), speeds) in batch.chunks(4).zip(tiles).zip(speeds) {
        let [x, y, vx, vy] = transposed(four);
        let [columns, rows] = locator.cells(x, y);
        *tiles = map.indices(columns, rows).to_array();
        *speeds = round_to_u32(vx.abs().fast_max(vy.abs()) * SPEED_UNIT.recip()).to_array();
    }
}

/// Returns how many particles it added before one that is the first in its part, or whose tile is not all one part.
#[inline(never)] // Alone and without calls, its loop keeps all that it needs in registers.
fn add_while_plain(tallies: &mut [Tally], tiles: &[u32], speeds: &[u32], map: &TileMap) -> usize {
    for (done, (&tile, &speed)) in tiles.iter().zip(speeds).enumerate() {
        match map.only_part(tile).map(|part| &mut tallies[part]) {
            Some(tally) if tally.count > 0 => tally.add(speed),
            _ => return done,
        }
    }
    tiles.len()
}
