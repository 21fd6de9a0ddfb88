//! Fresh cells: those that a moving body has just uncovered. They have no pressure from the last substep, and a zero
//! among deep water would look like a violent suction to all that predicts from the warm start.

use super::free_surface::LiquidCells;
use crate::liquid::{
    grid::{layout::Layout, plane::Plane},
    solid::solid_grid::SolidGrid,
};

/// Gives each the mean `pressure` of its neighbours that have one, weighted by the open faces between.
pub(crate) fn extrapolate_pressure(pressure: &mut Plane, solids: &SolidGrid, cells: &LiquidCells, layout: Layout) {
    for cell in solids.bodies.iter().flat_map(|raster| &raster.facets).map(|facet| facet.cell) {
        if cells.is_liquid[cell] == 0.0 || pressure[cell] != 0.0 {
            continue;
        }
        let (mut sum, mut weights) = (0.0, 0.0);
        for (open, step) in solids.cut_cells.face_fraction.iter().zip(layout.steps()) {
            for (weight, neighbour) in [(open[cell], cell - step), (open[cell + step], cell + step)] {
                if pressure[neighbour] != 0.0 {
                    (sum, weights) = (sum + weight * pressure[neighbour], weights + weight);
                }
            }
        }
        if weights > 0.0 {
            pressure[cell] = sum / weights;
        }
    }
}
