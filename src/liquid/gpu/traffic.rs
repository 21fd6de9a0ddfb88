//! What predicts speed where there is no GPU to time: the bytes that plain water's kernels move, and their atomics.
//!
//! It is a model. The particles, the tiles, the substeps and the iterations are counted, and each is taken to read and
//! write its records once, whatever the caches hold. Bodies, mixtures, taps and drains are left out.

use super::{report::Report, uniforms::TILE};
use crate::liquid::pressure::density;

/// A particle is 32 bytes. It is read by `particle_to_grid` and `count_particles`, and copied by `advect` and
/// `place_particles`.
const BYTES_PER_PARTICLE: usize = 6 * 32;

/// For each cell of the band, in `particle_to_grid`, `find_free_surface`, `classify_cells`, `assemble`, `coarsen`,
/// `begin_solve`, `find_density_error`, `update_velocity`, `advect`, and the two passes over the particles' counts.
const BYTES_PER_CELL: usize = 60 + 44 + 56 + 56 + 16 + 8 + 44 + 80 + 20 + 20;

/// The same in each iteration: down and up every level, and then `apply_matrix` and `line_search`.
const BYTES_PER_ITERATION: usize = (21 + 25) * 4 / 3 + 32 + 24;

/// For each cell of the whole grid, in `allot_runs`.
const BYTES_PER_GRID_CELL: usize = 8;

/// One to count it, and one to place it.
const ATOMICS_PER_PARTICLE: usize = 2;

/// Its run, its stamp, its speeds and its density error; and in each iteration, a third of the nine digits that one of
/// the solver's larger tiles adds.
const ATOMICS_PER_TILE: usize = 1 + 1 + 4 + 3;
const ATOMICS_PER_ITERATION: usize = 3;

/// So far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub bytes: u64,
    pub atomics: u64,
}

impl Traffic {
    /// Adds a slice, each of whose `substeps` is taken to have had the most iterations that any did.
    pub(super) fn add(&mut self, report: &Report, substeps: usize, grid_cells: usize) {
        let (particles, tiles) = (u64::from(report.population().count), report.tile_count() as u64);
        let iterations = report.iteration_count() + density::ITERATIONS;
        let per_tile = TILE * TILE * (BYTES_PER_CELL + iterations * BYTES_PER_ITERATION);
        let bytes =
            particles * BYTES_PER_PARTICLE as u64 + tiles * per_tile as u64 + (grid_cells * BYTES_PER_GRID_CELL) as u64;
        let atomics = particles * ATOMICS_PER_PARTICLE as u64
            + tiles * (ATOMICS_PER_TILE + iterations * ATOMICS_PER_ITERATION) as u64;
        (self.bytes, self.atomics) = (self.bytes + substeps as u64 * bytes, self.atomics + substeps as u64 * atomics);
    }
}
