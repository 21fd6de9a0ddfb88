//! The air of a world, or the part of it that one pool has been dealt.

use glam::{DVec2, dvec2};

use super::pockets::{Pockets, Run};
use crate::{
    AirPocket, Scene, limits,
    liquid::grid::{layout::Layout, rect::Rect},
    solids::Solids,
};

/// Cells. A hollow that is larger than about this counts as open air, which bounds the search for its walls.
pub(crate) const MAX_CHAMBER_CELLS: usize = 1 << 18;

/// How many edits are kept apart. The last of them grows to take in any more.
pub(super) const MAX_EDITS: usize = 64;

/// The share by which a pressure may differ from that of the atmosphere, and still be the same.
const ROUNDING: f64 = 1e-9;

#[derive(Default)]
pub(crate) struct Air {
    /// Pascals. With none, air is empty space, and all else here stays empty.
    pub atmosphere: f64,
    pub pockets: Pockets,
    /// A scene's pockets, until the first substep finds their cells.
    pub seeds: Vec<AirPocket>,
    /// Where solids or liquid have come or gone since the last substep, other than by moving.
    pub edits: Vec<Rect>,
}

impl Air {
    /// The whole world counts as edited, so that the first substep finds every pocket, if the world is not too large.
    pub fn new(scene: &Scene, world: Layout) -> Self {
        let mut air = Self { atmosphere: scene.atmosphere, seeds: scene.air.clone(), ..Self::default() };
        air.note_edit(world.rect());
        air
    }

    pub fn has_atmosphere(&self) -> bool {
        self.atmosphere > 0.0
    }

    /// Whether the next slice must look at any of it.
    pub fn is_awake(&self) -> bool {
        self.seeds.len() + self.edits.len() > 0 || self.pockets.iter().any(|(pocket, _)| pocket.rest_seconds.is_some())
    }

    pub fn note_edit(&mut self, cells: Rect) {
        if !self.has_atmosphere() || self.edits.iter().any(|edit| edit.covers(cells)) || cells.is_empty() {
            return;
        }
        let last = if self.edits.len() == MAX_EDITS { self.edits.pop() } else { None };
        let edit = last.map_or(cells, |last| last.union(cells));
        if edit.area() <= MAX_CHAMBER_CELLS {
            return self.edits.push(edit);
        }
        // That is too much to survey. What is known to be trapped there is measured again.
        self.edits.extend(last);
        let is_touched = |runs: &[Run]| runs.iter().any(|run| run.rect().overlaps(cells));
        let touched: Vec<bool> = self.pockets.iter().map(|(_, runs)| is_touched(runs)).collect();
        for (pocket, _) in self.pockets.iter_mut().zip(touched).filter(|&(_, is_touched)| is_touched) {
            pocket.rest_seconds = Some(0.0);
        }
    }

    /// Pascals above the open air's, if a cell is in a pocket.
    pub fn gauge_pressure(&self, cell: [usize; 2]) -> Option<f64> {
        self.pockets.at(cell).map(|pocket| pocket.pressure - self.atmosphere)
    }

    /// As a scene holds them: the seeds, and then each pocket that is not at the pressure of the atmosphere.
    pub fn to_definitions(&self, solids: &Solids) -> Vec<AirPocket> {
        let found =
            self.pockets.iter().filter(|(pocket, _)| (pocket.pressure / self.atmosphere - 1.0).abs() > ROUNDING);
        let found = found.map(|(pocket, runs)| AirPocket::new(inner_point(runs, solids), pocket.pressure));
        self.seeds.iter().copied().chain(found).take(limits::AIR_POCKETS).collect()
    }
}

/// The cell of a seed's point, or the nearest one in the world.
pub(crate) fn seed_cell(seed: &AirPocket, solids: &Solids) -> [usize; 2] {
    Layout::of(solids).cell_at(seed.point.clamp(DVec2::ZERO, solids.size))
}

/// The middle of the run that holds a pocket's median cell, which is seldom at its rim.
fn inner_point(runs: &[Run], solids: &Solids) -> DVec2 {
    let mut left = runs.iter().map(|run| run.len()).sum::<usize>() / 2;
    let holds_median = |run: &&Run| left.checked_sub(run.len()).map(|rest| left = rest).is_none();
    let Run { row, start, end } = *runs.iter().find(holds_median).unwrap_or(&runs[0]);
    (dvec2(start.midpoint(end).into(), row.into()) - 0.5) * solids.cell()
}
