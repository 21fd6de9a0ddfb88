//! Follows the pockets from one substep to the next, through splitting, merging and edits.
//!
//! Each old pocket leaves its air to its *heir*: the component that has most of its cells. A component that is no heir has
//! split off at the pressure of the pocket that it overlaps, or else has been folded in at that of the liquid around it.

use std::ops::Range;

use super::{
    components::Components,
    pockets::{Pocket, Run},
    state::{Air, seed_cell},
};
use crate::{
    liquid::{
        grid::{layout::Layout, plane::Plane},
        pressure::pocket_coupling::AirGrid,
    },
    solids::Solids,
};

/// Cells of air. A bubble with less is too small to resolve. It counts as liquid, so the density correction closes it
/// without giving anything a velocity.
const MIN_VOLUME: f64 = 2.0;

/// The factor by which a pocket's volume may stray from the measured one. Beyond that it has been taken for another, or
/// is dissolving, so it gains or loses air and keeps its pressure.
const MAX_STRAY: f64 = 1.5;

const NONE: u32 = u32::MAX;

/// A component that is cut off from the open air, and large enough to be a pocket.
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
    /// The old pocket that it overlaps the most: by how many cells, its pressure, and the place of its heir.
    parent: Option<(usize, f64, u32)>,
}

/// Scratch.
#[derive(Default)]
pub(crate) struct Tracker {
    pub components: Components,
    trapped_runs: Vec<u32>,
    trapped: Vec<Trapped>,
    /// For each component, its place among those.
    places: Vec<u32>,
    /// The components that one old pocket overlaps, each with the count of those cells.
    overlaps: Vec<(usize, usize)>,
}

impl Tracker {
    /// Measures the components that are trapped. It lists the cells of the bubbles that are `dissolved`.
    pub fn measure(&mut self, air: AirGrid, dissolved: &mut Vec<usize>) {
        let Self { components, trapped_runs, trapped, places, .. } = self;
        components.settle(trapped_runs);
        trapped.clear();
        places.clear();
        places.resize(components.runs.len(), NONE);
        let mut end = 0;
        for runs in trapped_runs.chunk_by(|&one, &next| components.of(one as usize) == components.of(next as usize)) {
            end += runs.len();
            let cells = || runs.iter().flat_map(|&run| components.runs[run as usize].cells(air.grid.layout));
            let (mut own, mut in_rim, mut is_wet) = (0.0, 0.0, false);
            for cell in cells().filter(|&cell| !air.surface.is_full(cell)) {
                own += air.void_fraction(cell);
                if air.grid.active.contains(cell) {
                    for full in air.neighbours(cell).filter(|&next| air.surface.is_full(next)) {
                        // It may lie beside several cells of air, and counts for the first.
                        let is_first = air.neighbours(full).find(|&next| !air.surface.is_full(next)) == Some(cell);
                        (in_rim, is_wet) = (in_rim + if is_first { air.void_fraction(full) } else { 0.0 }, true);
                    }
                }
            }
            if own >= MIN_VOLUME {
                places[runs[0] as usize] = trapped.len() as u32;
                let measured = (own + in_rim).max(MIN_VOLUME);
                trapped.push(Trapped { runs: end - runs.len()..end, measured, ..Trapped::default() });
            } else if is_wet {
                dissolved.extend(cells().filter(|&cell| !air.surface.is_full(cell) && air.grid.has_active_faces(cell)));
            }
        }
    }

    fn runs_of(&self, trapped: &Trapped) -> impl Iterator<Item = Run> + Clone {
        self.trapped_runs[trapped.runs.clone()].iter().map(|&run| self.components.runs[run as usize])
    }

    /// Replaces the pockets of the `air` by those that have been measured. `warm` is the last substep's pressure, of
    /// which 1 is so many `pascals`.
    pub fn inherit(&mut self, air: &mut Air, (warm, pascals): (&Plane, f64), layout: Layout, solids: &Solids) {
        air.pockets.iter().for_each(|(pocket, runs)| self.bequeath(pocket, runs));
        for index in 0..self.trapped.len() {
            let Trapped { volume, measured, parent, .. } = self.trapped[index];
            let Some((_, pressure, heir)) = parent.filter(|_| volume == 0.0) else { continue };
            (self.trapped[index].amount, self.trapped[index].volume) = (pressure * measured, measured);
            if let Some(heir) = self.trapped.get_mut(heir as usize) {
                let kept = (1.0 - measured / heir.volume).max(0.5);
                (heir.amount, heir.volume) = (heir.amount * kept, heir.volume * kept);
            }
        }

        air.pockets.clear();
        for trapped @ &Trapped { measured, amount, volume, .. } in &self.trapped {
            let runs = self.runs_of(trapped);
            let count: usize = runs.clone().map(Run::len).sum();
            let edited = |run: Run| air.edits.iter().map(|&edit| edit.intersection(run.rect()).area()).max();
            let edited: usize = runs.clone().filter_map(edited).sum();
            let pocket = if trapped.parent.is_none() {
                let cells = runs.clone().flat_map(|run| run.cells(layout));
                let gauge = cells.map(|cell| f64::from(warm[cell])).sum::<f64>() / count as f64 * pascals;
                Pocket { volume: measured, ..Pocket::with_amount(air.atmosphere + gauge, 1.0) }
            } else if edited > 0 {
                // What an edit digs out holds no air. What it opens onto held that of the atmosphere.
                let joined = (count - edited).saturating_sub(trapped.overlap) as f64 / count as f64 * measured;
                Pocket::with_amount(trapped.shared_amount + joined * air.atmosphere, measured)
            } else {
                let likely = volume.clamp(measured / MAX_STRAY, measured * MAX_STRAY);
                Pocket { volume: likely, ..Pocket::with_amount(amount, volume) }
            };
            air.pockets.push(pocket, runs);
        }
        air.edits.clear();
        for seed in air.seeds.drain(..) {
            let place =
                self.components.run_at(seed_cell(&seed, solids)).map(|run| self.places[self.components.of(run)]);
            if let Some(pocket) = place.and_then(|place| air.pockets.iter_mut().nth(place as usize)) {
                pocket.pressure = seed.pressure;
            }
        }
    }

    fn bequeath(&mut self, pocket: Pocket, runs: &[Run]) {
        let Self { components, trapped, places, overlaps, .. } = self;
        overlaps.clear();
        for run in runs {
            overlaps.extend(
                components
                    .overlapping(run.row.into(), run.columns())
                    .map(|index| (components.of(index), components.runs[index].rect().intersection(run.rect()).area())),
            );
        }
        overlaps.sort_unstable();
        overlaps.dedup_by(|later, first| (later.0 == first.0).then(|| first.1 += later.1).is_some());
        let Some(&(heir, _)) = overlaps.iter().max_by_key(|&&(_, cells)| cells) else { return };
        if let Some(heir) = trapped.get_mut(places[heir] as usize) {
            (heir.amount, heir.volume) = (heir.amount + pocket.amount(), heir.volume + pocket.volume);
        }
        let all: usize = overlaps.iter().map(|&(_, cells)| cells).sum();
        for &(component, cells) in &*overlaps {
            let Some(each) = trapped.get_mut(places[component] as usize) else { continue };
            each.shared_amount += pocket.amount() * cells as f64 / all as f64;
            each.overlap += cells;
            if each.parent.is_none_or(|(most, ..)| cells > most) {
                each.parent = Some((cells, pocket.pressure, places[heir]));
            }
        }
    }

    /// In the order of the pockets.
    pub fn measured_volumes(&self) -> impl Iterator<Item = f64> {
        self.trapped.iter().map(|trapped| trapped.measured)
    }
}
