//! The transfers of FLIP (Zhu and Bridson, 2005): particles to grid, grid to particles, and advection.

pub(crate) mod advection;
pub(crate) mod extrapolation;
pub(crate) mod grid_to_particle;
pub(crate) mod materials_to_grid;
mod narrow_band;
pub(crate) mod particle_to_grid;
mod scatter;
pub(crate) mod separation;
pub(crate) mod sorting;
