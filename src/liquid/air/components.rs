//! Connected-component labelling of the air, by runs and a union–find forest (He, Chao and Suzuki, 2008).

use std::ops::Range;

use wide::f32x4;

use super::pockets::Run;
use crate::liquid::{
    grid::{layout::Layout, plane::sum_of_faces, rect::Rect},
    pressure::{air_grid::AirGrid, free_surface::HALF_FULL},
};

/// Scratch. A component goes by the place of its first run.
#[derive(Default)]
pub(crate) struct Components {
    /// In order.
    pub runs: Vec<Run>,
    /// For each, an earlier run of its component, or itself.
    parents: Vec<u32>,
    /// Whether each is known to be of the open air. Once they are settled, that is so for all that are.
    is_open: Vec<bool>,
    /// The place of each row's first run, and the end of the last.
    row_starts: Vec<u32>,
    cells: Rect,
}

impl Components {
    /// Finds those in these `cells`, which hold every pocket whole. So what reaches their border is open air.
    pub fn find(&mut self, cells: Rect, air: AirGrid) {
        self.cells = cells;
        self.runs.clear();
        self.parents.clear();
        self.row_starts.clear();
        self.row_starts.push(0);
        for row in cells.range(1) {
            self.scan(row, air);
            self.parents.extend(self.parents.len() as u32..self.runs.len() as u32);
            self.row_starts.push(self.runs.len() as u32);
            if row > cells.start[1] {
                self.join_to_row_below(row, air);
            }
        }
        let top = air.top_row.min(cells.end[1] - 1);
        let is_at_border = |run: &Run| {
            let Rect { start, end } = run.rect();
            start[0] <= cells.start[0] || end[0] >= cells.end[0] || start[1] <= cells.start[1] || start[1] >= top
        };
        self.is_open.clear();
        self.is_open.extend(self.runs.iter().map(is_at_border));
    }

    /// Appends the runs of a row: open cells that are not full, or are porous, with open faces between them.
    fn scan(&mut self, row: usize, AirGrid { grid, surface, cut_cells, .. }: AirGrid) {
        let (first, fill, open) = (self.cells.start[0] / 4 * 4, &surface.fill_fraction, &cut_cells.face_fraction);
        let (mut follows_air, row_start) = (0, grid.layout.index([first, row]));
        for (column, cell) in (first..self.cells.end[0]).zip(row_start..).step_by(4) {
            let quad = fill.quad(cell);
            let mut is_air = fill.at(quad).simd_le(f32x4::splat(HALF_FULL));
            if let Some(materials) = grid.materials.get() {
                is_air |= materials.are_porous(quad);
            }
            let is_air = (is_air & sum_of_faces(open, quad).simd_gt(f32x4::ZERO)).to_bitmask();
            let goes_on = is_air & (is_air << 1 | follows_air) & open[0].at(quad).simd_gt(f32x4::ZERO).to_bitmask();
            follows_air = is_air >> 3;
            match (is_air, goes_on, self.runs.last_mut()) {
                (0, ..) => {}
                (_, 0b1111, Some(last)) => last.end += 4,
                _ => (0..4).filter(|lane| is_air >> lane & 1 == 1).for_each(|lane| {
                    let start = (column + lane) as u16;
                    match self.runs.last_mut().filter(|_| goes_on >> lane & 1 == 1) {
                        Some(last) => last.end += 1,
                        None => self.runs.push(Run { row: row as u16, start, end: start + 1 }),
                    }
                }),
            }
        }
    }

    fn join_to_row_below(&mut self, row: usize, AirGrid { grid, cut_cells, .. }: AirGrid) {
        let (mut below, mut own) = (self.in_row(row - 1), self.in_row(row));
        while !below.is_empty() && !own.is_empty() {
            let [lower, upper] = [self.runs[below.start], self.runs[own.start]];
            let shared = Run { start: lower.start.max(upper.start), end: lower.end.min(upper.end), ..upper };
            if shared.cells(grid.layout).any(|face| cut_cells.face_fraction[1][face] > 0.0) {
                self.join(below.start, own.start);
            }
            if lower.end <= upper.end { below.start += 1 } else { own.start += 1 }
        }
    }

    fn in_row(&self, row: usize) -> Range<usize> {
        if !self.cells.range(1).contains(&row) {
            return 0..0;
        }
        let row = row - self.cells.start[1];
        self.row_starts[row] as usize..self.row_starts[row + 1] as usize
    }

    /// The places of the runs that have any of these `columns` of a `row`.
    pub fn overlapping(&self, row: usize, columns: Range<usize>) -> Range<usize> {
        let row = self.in_row(row);
        let runs = &self.runs[row.clone()];
        row.start + runs.partition_point(|run| usize::from(run.end) <= columns.start)
            ..row.start + runs.partition_point(|run| usize::from(run.start) < columns.end)
    }

    pub fn run_at(&self, [column, row]: [usize; 2]) -> Option<usize> {
        self.overlapping(row, column..column + 1).next()
    }

    fn root(&mut self, mut run: usize) -> usize {
        while self.parents[run] as usize != run {
            self.parents[run] = self.parents[self.parents[run] as usize];
            run = self.parents[run] as usize;
        }
        run
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other)] = one.min(other) as u32;
    }

    /// Opens to the atmosphere whatever has a cell within these that `is_vent`.
    pub fn vent(&mut self, within: Rect, layout: Layout, is_vent: impl Fn(usize) -> bool) {
        for row in within.intersection(self.cells).range(1) {
            for index in self.overlapping(row, within.range(0)) {
                let mut cells = self.runs[index].rect().intersection(within).iter();
                self.is_open[index] = self.is_open[index] || cells.any(|cell| is_vent(layout.index(cell)));
            }
        }
    }

    /// Ends the joining, and lists the runs of all that is trapped: component by component, each in order.
    pub fn settle(&mut self, trapped: &mut Vec<u32>) {
        for run in 0..self.runs.len() {
            self.parents[run] = self.parents[self.parents[run] as usize];
            self.is_open[self.parents[run] as usize] |= self.is_open[run];
        }
        trapped.clear();
        trapped.extend((0..self.runs.len() as u32).filter(|&run| !self.is_open[self.of(run as usize)]));
        trapped.sort_unstable_by_key(|&run| (self.parents[run as usize], run));
    }

    /// The component of a run, once they are settled.
    pub fn of(&self, run: usize) -> usize {
        self.parents[run] as usize
    }
}
