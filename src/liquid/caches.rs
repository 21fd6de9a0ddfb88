//! What is kept only because it is slow to make again. The state, the solids and the bodies are enough for that.

use super::{
    grid::layout::Layout, particles::id_index::IdIndex, pools::partition::Partition, solid::body_tiles::BodyTiles,
    windows::Windows,
};
use crate::{geometry::Aabb, limits, solids::Solids};

/// Cells: how far the cut cells look at the distances around them, to thicken a wall and then in their stencils.
pub(super) const CHANGE_REACH: usize = 6;

#[derive(Default)]
pub(super) struct Caches {
    /// Of the bodies as they stand, whenever there is any particle or tap.
    pub body_tiles: BodyTiles,
    pub windows: Windows,
    /// It is scratch, but for its map of the tiles.
    pub partition: Partition,
    /// One for each material. They are empty until a call names particles by id.
    pub id_indices: [IdIndex; limits::MATERIALS],
    /// Of the solids that those stand for: the revision, and what bears on every cut cell.
    revision: u64,
    traits: (bool, f64),
    /// The memory that has been found for each cell of a window, and for all the particles.
    pub bytes_per_cell: u64,
    pub particle_bytes: u64,
    /// Whether each pool has been found a window since liquid was last added, and none has since gone without.
    pub has_windows: bool,
}

impl Caches {
    /// Takes note of one change in the `solids`, whose distances differ only within these `regions`, as far as
    /// the cut cells measure them.
    pub fn note_change(&mut self, solids: &Solids, regions: impl Iterator<Item = Aabb>) {
        if self.revision + 1 == solids.revision() {
            self.revision += 1;
            for cells in regions.map(|region| Layout::cells_under(region, solids)) {
                self.windows.invalidate(cells.grown(CHANGE_REACH));
                self.partition.forget(cells.grown(1));
            }
            self.has_windows = false;
        }
    }

    /// Drops all that stands for other solids than these.
    pub fn check(&mut self, solids: &Solids) {
        let now = (solids.revision(), (solids.has_obstacles(), solids.steepness_bound()));
        if (self.revision, self.traits) != now {
            self.windows.clear();
            self.partition.forget_all();
            ((self.revision, self.traits), self.has_windows) = (now, false);
        }
    }
}
