//! Follows the pockets from one substep to the next, through splitting, merging and edits.
//!
//! Each old pocket leaves its air to its *heir*: the component that has most of its cells. One that is no heir has split off
//! the pocket that it overlaps, or else has been folded in from the open air. Any other is a void that the particles have
//! left, and no air comes from nothing, so it dissolves.

use std::ops::Range;

use super::{
    components::Components,
    pockets::{Pocket, Run},
    state::{Air, seed_cell},
};
use crate::{
    liquid::{grid::plane::Plane, pressure::air_grid::AirGrid},
    solids::Solids,
};

/// Cells of air. A bubble with less is too small to resolve, and dissolves.
const MIN_VOLUME: f64 = 2.0;

/// The most that a pocket's volume may be, in measured ones. Beyond that it is dissolving, so it loses air and keeps its
/// pressure.
const MAX_OVER_MEASURED: f64 = 1.5;

/// The least. With less it is mostly a void, which would implode as its air thinned.
const MIN_OVER_MEASURED: f64 = 0.4;

/// The least share of its air that an heir keeps when others split off.
const MIN_KEPT: f64 = 0.1;

/// As a share of the atmosphere: the pressure below which a void is a real one, where the liquid has cavitated.
const CAVITATION: f64 = 0.2;

const NONE: u32 = u32::MAX;

/// A component that is cut off from the open air.
#[derive(Clone, Default)]
struct Trapped {
    /// Its run of the trapped runs.
    runs: Range<usize>,
    /// In cells of air.
    measured: f64,
    /// Of the old pockets that it is the heir of.
    amount: f64,
    volume: f64,
    /// The same amount, if each were shared by the cells that it overlaps; and how many cells those are.
    shared_amount: f64,
    overlap: usize,
    parent: Option<Parent>,
    /// The pressure that a scene gives it.
    seed: Option<f64>,
}

/// The old pocket that a component overlaps the most.
#[derive(Clone, Copy)]
struct Parent {
    pocket: Pocket,
    overlap: usize,
    /// The place of its heir.
    heir: u32,
}

/// The pressure of the last substep, which is zero in the open air, and how many pascals 1 of it is.
pub(super) type LastPressure<'a> = (&'a Plane, f64);

/// Scratch.
#[derive(Default)]
pub(super) struct Tracker {
    pub components: Components,
    /// The cells of what dissolves.
    pub dissolved: Vec<usize>,
    /// For each pocket, in cells of air.
    pub measured_volumes: Vec<f64>,
    trapped_runs: Vec<u32>,
    trapped: Vec<Trapped>,
    /// For each component, its place among those.
    places: Vec<u32>,
    /// The components that one old pocket overlaps, each with the count of those cells.
    overlaps: Vec<(usize, usize)>,
}

impl Tracker {
    /// Replaces the pockets of the `air` by those of the components.
    pub fn track(&mut self, air: &mut Air, last: LastPressure, grid: AirGrid, solids: &Solids) {
        self.measure(grid);
        air.pockets.iter().for_each(|(pocket, runs)| self.bequeath(pocket, runs));
        self.split_off();
        for seed in air.seeds.drain(..) {
            let run = self.components.run_at(seed_cell(&seed, solids));
            let place = run.map_or(NONE, |run| self.places[self.components.of(run)]);
            self.trapped.get_mut(place as usize).into_iter().for_each(|trapped| trapped.seed = Some(seed.pressure));
        }
        air.pockets.clear();
        self.measured_volumes.clear();
        for trapped in &self.trapped {
            let runs = self.trapped_runs[trapped.runs.clone()].iter().map(|&run| self.components.runs[run as usize]);
            if let Some(pocket) = trapped.to_pocket(runs.clone(), air, last, grid) {
                air.pockets.push(pocket, runs);
                self.measured_volumes.push(trapped.measured);
            } else {
                list_dissolved(&mut self.dissolved, runs, grid);
            }
        }
        air.edits.clear();
    }

    /// Lists the components that are trapped, and large enough.
    fn measure(&mut self, air: AirGrid) {
        let Self { components, trapped_runs, trapped, places, dissolved, .. } = self;
        components.settle(trapped_runs);
        trapped.clear();
        places.clear();
        places.resize(components.runs.len(), NONE);
        let mut end = 0;
        for own in trapped_runs.chunk_by(|&one, &next| components.of(one as usize) == components.of(next as usize)) {
            end += own.len();
            let runs = own.iter().map(|&run| components.runs[run as usize]);
            let (mut inside, mut in_rim, mut is_wet) = (0.0, 0.0, false);
            for cell in empty_cells(runs.clone(), air) {
                inside += air.void_fraction(cell);
                if air.grid.active.contains(cell) {
                    for full in air.neighbours(cell).filter(|&next| air.surface.is_full(next)) {
                        // It may lie beside several cells of air, and counts for the first.
                        let is_first = air.neighbours(full).find(|&next| !air.surface.is_full(next)) == Some(cell);
                        (in_rim, is_wet) = (in_rim + if is_first { air.void_fraction(full) } else { 0.0 }, true);
                    }
                }
            }
            if inside >= MIN_VOLUME {
                places[own[0] as usize] = trapped.len() as u32;
                let measured = (inside + in_rim).max(MIN_VOLUME);
                trapped.push(Trapped { runs: end - own.len()..end, measured, ..Trapped::default() });
            } else if is_wet {
                list_dissolved(dissolved, runs, air);
            }
        }
    }

    fn bequeath(&mut self, pocket: Pocket, runs: &[Run]) {
        let Self { components, trapped, places, overlaps, .. } = self;
        overlaps.clear();
        for run in runs {
            let shared = |index: usize| components.runs[index].rect().intersection(run.rect()).area();
            let overlapping = components.overlapping(run.row.into(), run.columns());
            overlaps.extend(overlapping.map(|index| (components.of(index), shared(index))));
        }
        overlaps.sort_unstable();
        overlaps.dedup_by(|later, first| (later.0 == first.0).then(|| first.1 += later.1).is_some());
        let Some(heir) = overlaps.iter().max_by_key(|&&(_, cells)| cells).map(|&(heir, _)| places[heir]) else {
            return;
        };
        if let Some(heir) = trapped.get_mut(heir as usize) {
            (heir.amount, heir.volume) = (heir.amount + pocket.amount(), heir.volume + pocket.volume);
        }
        let all: usize = overlaps.iter().map(|&(_, cells)| cells).sum();
        for &(component, overlap) in &*overlaps {
            let Some(each) = trapped.get_mut(places[component] as usize) else { continue };
            each.shared_amount += pocket.amount() * overlap as f64 / all as f64;
            each.overlap += overlap;
            if each.parent.is_none_or(|parent| overlap > parent.overlap) {
                each.parent = Some(Parent { pocket, overlap, heir });
            }
        }
    }

    /// Each that has a parent and is no heir takes its air from that one's heir, at the same pressure.
    fn split_off(&mut self) {
        for index in 0..self.trapped.len() {
            let own = &mut self.trapped[index];
            let Some(Parent { pocket, heir, .. }) = own.parent.filter(|_| own.volume == 0.0) else { continue };
            let volume = own.measured.min(pocket.volume);
            (own.amount, own.volume) = (pocket.pressure * volume, volume);
            if let Some(heir) = self.trapped.get_mut(heir as usize) {
                let kept = (1.0 - volume / heir.volume).max(MIN_KEPT);
                (heir.amount, heir.volume) = (heir.amount * kept, heir.volume * kept);
            }
        }
    }
}

impl Trapped {
    /// With these `runs`, unless it is a void.
    fn to_pocket(
        &self,
        runs: impl Iterator<Item = Run> + Clone,
        air: &Air,
        (last, pascals): LastPressure,
        grid: AirGrid,
    ) -> Option<Pocket> {
        let count: usize = runs.clone().map(Run::len).sum();
        let edited = |run: Run| air.edits.iter().map(|&edit| edit.intersection(run.rect()).area()).max();
        let edited: usize = runs.clone().filter_map(edited).sum();
        if let Some(pressure) = self.seed {
            Some(Pocket::new(pressure, self.measured))
        } else if self.parent.is_none() {
            let gauges = || empty_cells(runs.clone(), grid).map(|cell| f64::from(last[cell]) * pascals);
            let (count, was_open) = (gauges().count(), gauges().filter(|&gauge| gauge == 0.0).count());
            let pressure = air.atmosphere + gauges().sum::<f64>() / count as f64;
            let is_real = edited > 0 || 2 * was_open >= count || pressure < CAVITATION * air.atmosphere;
            is_real.then(|| Pocket::new(pressure, self.measured))
        } else if edited > 0 {
            // What an edit digs out holds no air. What it opens onto held that of the atmosphere.
            let joined = (count - edited).saturating_sub(self.overlap) as f64 / count as f64;
            Some(Pocket::new(self.shared_amount / self.measured + joined * air.atmosphere, self.measured))
        } else {
            let volume = self.volume.min(MAX_OVER_MEASURED * self.measured);
            (volume >= MIN_OVER_MEASURED * self.measured).then(|| Pocket::new(self.amount / self.volume, volume))
        }
    }
}

/// Those that are not full of grains.
fn empty_cells(runs: impl Iterator<Item = Run>, air: AirGrid) -> impl Iterator<Item = usize> {
    runs.flat_map(move |run| run.cells(air.grid.layout)).filter(move |&cell| !air.surface.is_full(cell))
}

/// With their rim, which is then no surface either.
fn list_dissolved(dissolved: &mut Vec<usize>, runs: impl Iterator<Item = Run>, air: AirGrid) {
    for cell in empty_cells(runs, air).filter(|&cell| air.grid.has_active_faces(cell)) {
        dissolved.push(cell);
        dissolved.extend(air.neighbours(cell).filter(|&next| air.surface.is_full(next)));
    }
}
