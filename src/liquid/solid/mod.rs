//! Solid boundaries: how the grid sees terrain and bodies, and how particles collide with them.

pub(crate) mod body_collision;
pub(crate) mod body_raster;
pub(crate) mod body_tiles;
pub(crate) mod colliders;
pub(crate) mod compartments;
pub(crate) mod corner_distances;
pub(crate) mod cut_cells;
pub(crate) mod depenetration;
pub(crate) mod facet;
pub(crate) mod ghost_faces;
pub(crate) mod particle_collision;
pub(crate) mod peaks;
pub(crate) mod solid_grid;
