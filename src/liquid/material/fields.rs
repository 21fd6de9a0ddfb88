//! What the material models read.

use crate::liquid::{
    grid::{cell_material::CellMaterial, mac_grid::MacGrid, plane::Plane, substep::Substep},
    pressure::free_surface::{FreeSurface, LiquidCells},
    solid::cut_cells::CutCells,
};

/// The grid, once the particles are on it and the surface is found.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a> {
    pub grid: &'a MacGrid,
    pub materials: &'a CellMaterial<Plane>,
    pub cut_cells: &'a CutCells,
    pub surface: &'a FreeSurface,
    pub cells: &'a LiquidCells,
    /// Before this substep's projection, it is the last one's.
    pub pressure: &'a Plane,
    /// The same, less that of the air in the pores if there are any grains.
    pub grain_load: &'a Plane,
    pub substep: Substep,
}
