//! Connected components of the grid, by breadth-first flood fill through its open faces.

use super::{layout::Layout, plane::Plane};

pub(crate) struct FloodFill {
    /// The cells that the last fill reached, from its start outward.
    pub region: Vec<usize>,
    /// True for each cell that any fill has reached, until the caller resets it.
    pub visited: Vec<bool>,
    steps: [usize; 2],
}

impl FloodFill {
    pub fn new(layout: Layout) -> Self {
        Self { region: Vec::new(), visited: vec![false; layout.cells()], steps: layout.steps() }
    }

    /// Finds the cells that are joined to `start`, entering only those that it `may_enter`.
    pub fn fill(&mut self, face_fraction: &[Plane; 2], start: usize, may_enter: impl Fn(usize) -> bool) {
        self.fill_while(face_fraction, start, may_enter, |_| true);
    }

    /// The same, but it stops and returns false at the first cell that does not `qualify`.
    pub fn fill_while(
        &mut self,
        face_fraction: &[Plane; 2],
        start: usize,
        may_enter: impl Fn(usize) -> bool,
        qualifies: impl Fn(usize) -> bool,
    ) -> bool {
        let Self { region, visited, steps } = self;
        region.clear();
        region.push(start);
        visited[start] = true;
        let mut next = 0;
        while let Some(&cell) = region.get(next) {
            if !qualifies(cell) {
                return false;
            }
            for (open, step) in face_fraction.iter().zip(*steps) {
                for (face, neighbour) in [(cell, cell - step), (cell + step, cell + step)] {
                    if open[face] > 0.0 && may_enter(neighbour) && !std::mem::replace(&mut visited[neighbour], true) {
                        region.push(neighbour);
                    }
                }
            }
            next += 1;
        }
        true
    }
}
