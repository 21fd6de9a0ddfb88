//! Everything solid, on the grid. It is a cache: the solids and the bodies are enough to make it again.

use super::{body_raster::BodyRaster, compartments::Compartments, cut_cells::CutCells};
use crate::{
    bodies::Bodies,
    liquid::grid::{layout::Layout, mac_grid::MacGrid},
    solids::Solids,
};

pub(crate) struct SolidGrid {
    /// With a pool's moving bodies during its substep, and otherwise with none.
    pub cut_cells: CutCells,
    /// Made when there is first a moving body.
    pub bodies: Option<BodyRaster>,
    /// Made when there is first a tap.
    pub compartments: Option<Compartments>,
    layout: Layout,
    /// The revision of the solids that it stands for.
    revision: u64,
}

impl SolidGrid {
    pub fn new(solids: &Solids) -> Self {
        let (layout, revision) = (Layout::of(solids), solids.revision());
        Self { cut_cells: CutCells::new(layout, solids), bodies: None, compartments: None, layout, revision }
    }

    pub fn is_current(&self, solids: &Solids) -> bool {
        self.revision == solids.revision()
    }

    pub fn find_compartments(&mut self) {
        if self.compartments.is_none() {
            self.compartments = Some(Compartments::new(self.layout, &self.cut_cells));
        }
    }

    /// Cuts the `chosen` bodies into the cells, where they now are. The solve for stress needs their no-slip faces.
    pub fn rasterize_bodies(
        &mut self,
        grid: &MacGrid,
        bodies: &Bodies,
        chosen: &[usize],
        solids: &Solids,
        with_no_slip: bool,
    ) {
        if !chosen.is_empty() {
            let raster = self.bodies.get_or_insert_with(|| BodyRaster::new(grid.layout));
            raster.draw(&mut self.cut_cells, grid, bodies, chosen, solids, with_no_slip);
        }
    }

    pub fn erase_bodies(&mut self) {
        if let Some(raster) = &mut self.bodies {
            raster.erase(&mut self.cut_cells);
        }
    }
}
