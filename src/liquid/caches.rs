//! What is kept only because it is slow to make again. The solids and the bodies are enough for that.

use super::solid::{body_tiles::BodyTiles, solid_grid::SolidGrid};

#[derive(Default)]
pub(super) struct Caches {
    /// Of the bodies as they stand, whenever there is any particle or tap.
    pub body_tiles: BodyTiles,
    /// Absent until something first flows.
    pub solid_grid: Option<SolidGrid>,
    /// The bytes that have been found for the grids.
    pub granted_bytes: u64,
}
