//! The pools that are asleep. Their particles lie at the start of each material's list, one pool after another, and a
//! step does not look at them.

use glam::DVec2;

use super::{
    history::History,
    tile_map::{TILE, cell_bit, cells_within},
};
use crate::{
    bodies::Bodies,
    geometry::Aabb,
    liquid::{
        grid::{
            layout::Layout,
            rect::{Rect, WorldCell},
        },
        particles::{list::ParticleList, motion::Motion, set::ParticleSet},
    },
    solids::Solids,
};

pub(crate) struct Sleeper {
    /// How many particles it has of each material that the world then had.
    pub counts: Vec<usize>,
    pub history: History,
    /// These two follow from its particles: the tiles that hold any, each with those cells, and their bounds.
    tiles: Vec<(WorldCell, u64)>,
    cells: Rect,
}

impl Sleeper {
    /// Of these `runs` of particles, one for each material.
    pub fn new<'a>(runs: impl Iterator<Item = &'a [Motion]> + Clone, history: History, world: Layout) -> Self {
        let (locator, mut tiles, mut cells) = (world.locator(), Vec::<(WorldCell, u64)>::new(), Rect::EMPTY);
        for cell in runs.clone().flatten().map(|&motion| locator.cell_of(motion)) {
            let tile = WorldCell::new(cell.map(|at| at / TILE));
            match tiles.last_mut().filter(|(last, _)| *last == tile) {
                Some((_, bits)) => *bits |= cell_bit(cell),
                None => tiles.push((tile, cell_bit(cell))),
            }
            cells = cells.union(Rect::between(cell, cell));
        }
        tiles.sort_unstable();
        tiles.dedup_by(|later, first| (later.0 == first.0).then(|| first.1 |= later.1).is_some());
        tiles.shrink_to_fit();
        Self { counts: runs.map(<[Motion]>::len).collect(), history, tiles, cells }
    }

    /// Each tile that holds any of its particles, and those cells.
    pub fn tiles(&self) -> impl Iterator<Item = ([usize; 2], u64)> {
        self.tiles.iter().map(|&(tile, cells)| (tile.coordinates(), cells))
    }

    pub fn has_any_in(&self, cells: Rect) -> bool {
        let tiles = cells.coarsened(TILE);
        self.cells.overlaps(cells)
            && self.tiles().any(|(tile, own)| tiles.holds(tile) && own & cells_within(tile, cells) != 0)
    }

    fn count(&self, material: usize) -> usize {
        self.counts.get(material).copied().unwrap_or(0)
    }

    /// Holds all that its liquid may push on.
    fn bounds(&self, cell: f64) -> Aabb {
        let [min, max] =
            [self.cells.start, self.cells.end].map(|at| (DVec2::from(at.map(|at| at as f64)) - 1.0) * cell);
        Aabb { min, max }.grown(TILE as f64 * cell)
    }
}

/// What the pools remember between slices.
#[derive(Default)]
pub(crate) struct Memory {
    /// Of each pool of the last slice that is awake. Empty ones mean nothing, and only keep their memory.
    pub histories: Vec<History>,
    /// In the order of their particles.
    pub sleepers: Vec<Sleeper>,
}

impl Memory {
    pub fn all_histories(&self) -> impl DoubleEndedIterator<Item = &History> {
        self.histories.iter().chain(self.sleepers.iter().map(|sleeper| &sleeper.history))
    }

    /// Wakes the sleepers that are `chosen`, and the bodies that lie in them. Returns whether there were any.
    pub fn wake(
        &mut self,
        sets: &mut [ParticleSet],
        bodies: &mut Bodies,
        solids: &Solids,
        chosen: impl Fn(&Sleeper) -> bool,
    ) -> bool {
        if !self.sleepers.iter().any(&chosen) {
            return false;
        }
        self.wake_marked(sets, bodies, solids, self.sleepers.iter().map(chosen).collect());
        true
    }

    /// Marks in `wakes` the sleepers that hold these `places`, in order, of a material's list. It stays empty without any.
    pub fn mark_sleepers(&self, material: usize, mut places: &[u32], wakes: &mut Vec<bool>) {
        let mut end = 0;
        for (index, sleeper) in self.sleepers.iter().enumerate() {
            let Some(&first) = places.first() else { return };
            end += sleeper.count(material) as u32;
            if first < end {
                wakes.resize(self.sleepers.len(), false);
                (wakes[index], places) = (true, &places[places.partition_point(|&place| place < end)..]);
            }
        }
    }

    /// Wakes the sleepers whose flag in `wakes` is set, and the bodies that lie in them.
    pub fn wake_marked(&mut self, sets: &mut [ParticleSet], bodies: &mut Bodies, solids: &Solids, wakes: Vec<bool>) {
        for (material, set) in sets.iter_mut().enumerate() {
            let runs: Vec<_> = self.sleepers.iter().map(|sleeper| sleeper.count(material)).zip(wakes.clone()).collect();
            (set.list.asleep, _) = move_woken_to_end(&mut set.list, 0, &runs);
        }
        let mut wakes = wakes.into_iter();
        let woken = self.sleepers.extract_if(.., |_| wakes.next() == Some(true)).map(|sleeper| {
            bodies.wake_wet_in(sleeper.bounds(solids.cell()));
            History { rest_seconds: 0.0, ..sleeper.history }
        });
        self.histories.splice(..0, woken);
    }

    /// Starts the time to sleep afresh for the pools that are awake and know any of these `quads`, by their first cells.
    pub fn restart_rest(&mut self, mut quads: Vec<WorldCell>) {
        quads.dedup();
        for history in self.histories.iter_mut().filter(|history| history.rest_seconds > 0.0) {
            let known = &history.warm_start.quads;
            if quads.iter().any(|cell| known.binary_search_by_key(cell, |quad| quad.cell).is_ok()) {
                history.rest_seconds = 0.0;
            }
        }
    }

    /// Wakes the pools that have liquid in these `cells`, and starts their time to sleep afresh.
    pub fn disturb(&mut self, cells: Rect, sets: &mut [ParticleSet], bodies: &mut Bodies, solids: &Solids) {
        self.wake(sets, bodies, solids, |sleeper| sleeper.has_any_in(cells));
        for history in self.histories.iter_mut().filter(|history| history.rest_seconds > 0.0) {
            if history.warm_start.quads_in(cells).next().is_some() {
                history.rest_seconds = 0.0;
            }
        }
    }
}

/// A stable partition, in place, of the `runs` that lie from `start` on, each with its length and whether it wakes.
/// Returns how many particles stay asleep, and how many there are.
fn move_woken_to_end(list: &mut ParticleList, start: usize, runs: &[(usize, bool)]) -> (usize, usize) {
    if let &[(length, wakes)] = runs {
        return (if wakes { 0 } else { length }, length);
    }
    let (first, second) = runs.split_at(runs.len() / 2);
    let (asleep, length) = move_woken_to_end(list, start, first);
    let (more_asleep, more) = move_woken_to_end(list, start + length, second);
    list.rotate(start + asleep..start + length + more_asleep, length - asleep);
    (asleep + more_asleep, length + more)
}
