//! Everything solid, in one window. It is a cache: the solids and the bodies are enough to make it again.

use super::{
    body_raster::{BodyRaster, Needs},
    compartments::Compartments,
    cut_cells::CutCells,
};
use crate::{
    bodies::Bodies,
    liquid::grid::{layout::Layout, mac_grid::MacGrid, rect::Rect},
    solids::Solids,
};

pub(crate) struct SolidGrid {
    /// With a pool's moving bodies during its substep, and otherwise with none.
    pub cut_cells: CutCells,
    /// Made when there is first a moving body.
    pub bodies: Option<BodyRaster>,
    /// Made when there is first a tap.
    pub compartments: Option<Compartments>,
    /// Where the solids have changed since it was brought up to date.
    stale: Vec<Rect>,
}

/// With more stale rectangles than this, a window has just one around them all.
const MAX_STALE: usize = 16;

impl SolidGrid {
    pub fn new(layout: Layout, solids: &Solids) -> Self {
        Self { cut_cells: CutCells::new(layout, solids), bodies: None, compartments: None, stale: Vec::new() }
    }

    pub fn layout(&self) -> Layout {
        self.cut_cells.layout
    }

    /// To a window of the same shape, where the solids look the same.
    pub fn move_to(&mut self, layout: Layout) {
        (self.cut_cells.layout, self.compartments) = (layout, None);
    }

    /// Takes note that these `cells` must be worked out again.
    pub fn invalidate(&mut self, cells: Rect) {
        let mut cells = cells.intersection(self.layout().rect());
        if !cells.is_empty() {
            let is_crowded = self.stale.len() == MAX_STALE;
            let merged = self.stale.extract_if(.., move |other| is_crowded || other.overlaps(cells));
            cells = merged.fold(cells, Rect::union);
            self.stale.push(cells);
        }
    }

    pub fn stale_cells(&self) -> usize {
        self.stale.iter().map(|cells| cells.area()).max().unwrap_or(0)
    }

    pub fn refresh(&mut self, solids: &Solids) {
        for cells in self.stale.drain(..) {
            self.cut_cells.patch(cells, solids);
            self.compartments = None;
        }
    }

    pub fn find_compartments(&mut self) {
        self.compartments.get_or_insert_with(|| Compartments::new(&self.cut_cells));
    }

    /// Cuts the `chosen` bodies into the cells within `reach`, where they now are.
    pub fn rasterize_bodies(
        &mut self,
        (grid, reach): (&MacGrid, Rect),
        bodies: &Bodies,
        chosen: &[usize],
        solids: &Solids,
        needs: Needs,
    ) {
        if !chosen.is_empty() {
            let raster = self.bodies.get_or_insert_with(|| BodyRaster::new(grid.layout));
            raster.draw(&mut self.cut_cells, (grid, reach), bodies, chosen, solids, needs);
        }
    }

    pub fn erase_bodies(&mut self) {
        if let Some(raster) = &mut self.bodies {
            raster.erase(&mut self.cut_cells);
        }
    }
}
