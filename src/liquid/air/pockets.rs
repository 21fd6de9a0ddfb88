//! Pockets of air, as they are kept between substeps: each with its pressure, its volume and the runs of its cells.

use std::ops::Range;

use crate::{
    limits,
    liquid::grid::{layout::Layout, rect::Rect},
};

/// Seconds: the time constant with which a pocket's volume follows the measured one. The measure is noisy, and a
/// hundredth of a volume is worth 10 cm of water, so taken at once it would shake the pool.
const VOLUME_TIME_CONSTANT: f64 = 0.25;

/// The least share of its volume that one substep leaves a pocket. Down to this, Boyle's law stores less work than the
/// linearised one of the solve took out of the liquid.
const MIN_COMPRESSION: f64 = 0.4;

/// Neighbouring cells in one row of the world's grid.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Run {
    pub row: u16,
    pub start: u16,
    pub end: u16,
}

impl Run {
    pub fn len(self) -> usize {
        self.columns().len()
    }

    pub fn columns(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    pub fn rect(self) -> Rect {
        Rect { start: [self.start, self.row].map(usize::from), end: [self.end.into(), usize::from(self.row) + 1] }
    }

    /// Its cells in a window, as far as that holds them.
    pub fn cells(self, layout: Layout) -> Range<usize> {
        let within = self.rect().intersection(layout.rect());
        if within.is_empty() { 0..0 } else { layout.index(within.start)..layout.index(within.start) + within.area() }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Pocket {
    /// Pascals above a vacuum.
    pub pressure: f64,
    /// In cells. It is the integral of the flow across the pocket's rim.
    pub volume: f64,
    /// For how long its pool has been at rest, unless that is asleep.
    pub rest_seconds: Option<f32>,
}

impl Pocket {
    pub fn new(pressure: f64, volume: f64) -> Self {
        Self { pressure: pressure.clamp(0.0, limits::PRESSURE), volume, rest_seconds: None }
    }

    /// Boyle's law keeps this constant.
    pub fn amount(self) -> f64 {
        self.pressure * self.volume
    }

    /// Takes a substep of `seconds` in which it gained so many cells. It was `measured` before that.
    pub fn expand(&mut self, gained: f64, measured: f64, seconds: f64) {
        let drift = (measured - self.volume) * (seconds / VOLUME_TIME_CONSTANT).min(1.0);
        let volume = (self.volume + gained + drift).max(MIN_COMPRESSION * self.volume);
        *self = Self::new(self.amount() / volume, volume);
    }
}

/// Each has at least one run, and its runs are in order.
#[derive(Default)]
pub(crate) struct Pockets {
    all: Vec<(Pocket, Range<usize>)>,
    runs: Vec<Run>,
}

impl Pockets {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pocket, &[Run])> + Clone {
        self.all.iter().map(|(pocket, runs)| (*pocket, &self.runs[runs.clone()]))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Pocket> {
        self.all.iter_mut().map(|(pocket, _)| pocket)
    }

    pub fn push(&mut self, pocket: Pocket, runs: impl IntoIterator<Item = Run>) {
        let first = self.runs.len();
        self.runs.extend(runs);
        self.all.push((pocket, first..self.runs.len()));
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.runs.clear();
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(Pocket, &[Run]) -> bool) {
        let mut end = 0;
        self.all.retain_mut(|(pocket, runs)| {
            let is_kept = keeps(*pocket, &self.runs[runs.clone()]);
            if is_kept {
                self.runs.copy_within(runs.clone(), end);
                *runs = end..end + runs.len();
                end = runs.end;
            }
            is_kept
        });
        self.runs.truncate(end);
    }

    /// The one that holds a cell.
    pub fn at(&self, [column, row]: [usize; 2]) -> Option<Pocket> {
        let holds = |runs: &[Run]| {
            let next = runs.partition_point(|run| (usize::from(run.row), usize::from(run.end)) <= (row, column));
            runs.get(next).is_some_and(|run| run.rect().holds([column, row]))
        };
        self.iter().find(|(_, runs)| holds(runs)).map(|(pocket, _)| pocket)
    }
}

/// The cell by which a pocket is dealt to a pool.
pub(crate) fn first_cell(runs: &[Run]) -> [usize; 2] {
    runs[0].rect().start
}
