//! The connected components of the open space: the parts of the world that static solids close off from one another.

use super::cut_cells::CutCells;
use crate::liquid::grid::{flood_fill::FloodFill, layout::PARTICLES_PER_CELL, rect::Rect};

const NONE: u32 = u32::MAX;

pub(crate) struct Compartments {
    /// For each cell, its compartment.
    labels: Vec<u32>,
    /// For each compartment, how many particles fill it, and its bounds.
    capacities: Vec<f32>,
    bounds: Vec<Rect>,
}

impl Compartments {
    /// The `cut_cells` must have no moving bodies in them.
    pub fn new(cut_cells: &CutCells) -> Self {
        let (layout, mut bounds) = (cut_cells.layout, Vec::new());
        let (mut labels, mut capacities) = (vec![NONE; layout.cells()], Vec::new());
        let mut flood = FloodFill::new(layout);
        for start in cut_cells.peaks.iter().map(|peak| peak.cell) {
            if flood.visited[start] {
                continue;
            }
            flood.fill(&cut_cells.face_fraction, start, |_| true);
            flood.region.iter().for_each(|&cell| labels[cell] = capacities.len() as u32);
            capacities.push(0.0);
            let places = flood.region.iter().map(|&cell| layout.coordinates(cell));
            bounds.push(places.fold(Rect::EMPTY, |all, at| all.union(Rect::between(at, at))));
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
        Self { labels, capacities: capacities.into_iter().map(|capacity| capacity as f32).collect(), bounds }
    }

    /// How many particles fill each. One that goes on beyond the `reach` of a pool has room for any number.
    pub fn capacities(&self, reach: Rect) -> impl Iterator<Item = f32> {
        let each = self.capacities.iter().zip(&self.bounds);
        each.map(move |(&capacity, &bounds)| if reach.covers(bounds) { capacity } else { f32::INFINITY })
    }

    /// The compartment that a cell is in, unless it is deep in a solid.
    #[inline(always)]
    pub fn of(&self, cell: usize) -> Option<usize> {
        Some(self.labels[cell]).filter(|&label| label != NONE).map(|label| label as usize)
    }
}
