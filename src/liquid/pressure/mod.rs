//! Incompressibility: the pressure projection, its boundary conditions, its linear solver, and the density correction.

pub(crate) mod air_grid;
pub(crate) mod body_coupling;
pub(crate) mod buoyancy_correction;
pub(crate) mod chord;
pub(crate) mod damping;
pub(crate) mod density;
pub(crate) mod energy_limit;
pub(crate) mod free_surface;
pub(crate) mod fresh_cells;
pub(crate) mod gradient;
pub(crate) mod multigrid;
pub(crate) mod null_space;
pub(crate) mod pcg;
pub(crate) mod pocket_coupling;
mod pocket_labels;
mod pocket_separation;
pub(crate) mod projection;
pub(crate) mod separating_boundary;
pub(crate) mod soft_coupling;
pub(crate) mod velocity_update;
