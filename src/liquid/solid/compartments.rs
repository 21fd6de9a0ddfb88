//! The connected components of the open space: the parts of the world that static solids close off from one another.

use glam::DVec2;

use super::cut_cells::CutCells;
use crate::liquid::grid::{
    flood_fill::FloodFill,
    layout::{Layout, PARTICLES_PER_CELL},
};

const NONE: u32 = u32::MAX;

pub(crate) struct Compartments {
    /// For each cell, its compartment.
    labels: Vec<u32>,
    /// For each compartment, how many particles fill it.
    pub capacities: Vec<f32>,
}

impl Compartments {
    /// The `cut_cells` must have no moving bodies in them.
    pub fn new(layout: Layout, cut_cells: &CutCells) -> Self {
        let (mut labels, mut capacities) = (vec![NONE; layout.cells()], Vec::new());
        let mut flood = FloodFill::new(layout);
        for start in cut_cells.highest_cells(DVec2::ZERO) {
            flood.fill(&cut_cells.face_fraction, start, |_| true);
            flood.region.iter().for_each(|&cell| labels[cell] = capacities.len() as u32);
            capacities.push(0.0);
        }
        // The particles' kernels reach one cell into the walls.
        for cell in (0..layout.cells()).filter(|&cell| flood.visited[cell]) {
            for row in [cell - layout.stride, cell, cell + layout.stride] {
                let own = labels[cell];
                labels[row - 1..row + 2].iter_mut().filter(|label| **label == NONE).for_each(|label| *label = own);
            }
        }
        for (cell, &label) in labels.iter().enumerate().filter(|&(_, &label)| label != NONE) {
            capacities[label as usize] += f64::from(cut_cells.max_density[cell] * PARTICLES_PER_CELL);
        }
        Self { labels, capacities: capacities.into_iter().map(|capacity| capacity as f32).collect() }
    }

    /// The compartment that a cell is in, unless it is deep in a solid.
    #[inline(always)]
    pub fn of(&self, cell: usize) -> Option<usize> {
        Some(self.labels[cell]).filter(|&label| label != NONE).map(|label| label as usize)
    }
}
