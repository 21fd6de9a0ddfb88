//! The staggered (MAC) grid, its SIMD building blocks, and the time step that it allows. All of the solver's `unsafe`
//! is in [`plane`] and [`sweep`].
//!
//! Cell (i, j) holds a density and a pressure at its centre, the x velocity on its left face and the y velocity on its
//! bottom face. Pressure is kept as the change of velocity that it makes across one cell of water in one substep,
//! p Δt / (ρ Δx), and mass in cells of water. So the equations need no constants.

pub(crate) mod cell_material;
pub(crate) mod cfl;
pub(crate) mod flip_ratio;
pub(crate) mod flood_fill;
pub(crate) mod layout;
pub(crate) mod mac_grid;
pub(crate) mod on_demand;
pub(crate) mod plane;
pub(crate) mod quad;
pub(crate) mod rect;
pub(crate) mod sparse;
pub(crate) mod substep;
pub(crate) mod sweep;
