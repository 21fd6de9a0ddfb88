//! How much memory the grids take, so that it can be asked for before they are made.

use glam::DVec2;

use super::{
    grid::{layout::Layout, substep::Substep},
    material::grid_units::in_grid_units,
    particles::set::ParticleSet,
};
use crate::{bodies::Bodies, limits, solids::Solids};

// These are in bytes for each cell, rounded up. `tests/node/memory.test.js` holds them to what is really allocated.

/// All that plain water needs besides the cut cells, with two copies of its warm start.
const WATER: u64 = 192;
/// The part of that which is allocated at once.
const WATER_AT_ONCE: u64 = 168;
/// The raster of the moving bodies.
const BODIES: u64 = 24;
/// The compartments, and the taps' counts.
const TAPS: u64 = 16;
/// The sums that dye diffuses through.
const DYE: u64 = 40;
/// Where each cell's run starts, among the particles that others may react with.
const REACTIONS: u64 = 4;
/// The materials of each cell, and their drift.
const MIXTURE: u64 = 40;
/// The solve for stress, with tension.
const STRESS: u64 = 244;
/// What it takes for a moment to make the cut cells.
const CUT_CELLS: u64 = 64;
/// What is kept of that.
pub(super) const KEPT_CUT_CELLS: u64 = 28;

/// Bytes for each particle: what the sort takes, its place in the lists of its pool, and where it started a substep.
const PER_PARTICLE: u64 = 12 + 36 + 16;

/// More for each, with reactions: its entries in the search for partners, which grow by doubling, and its place in a product's.
const PER_REACTING_PARTICLE: u64 = 32 + 20;

/// For each cell of a window, and for all the particles. The `sets` are those that flow or are about to.
pub(super) fn solver_bytes<'a>(
    sets: impl Iterator<Item = &'a ParticleSet>,
    solids: &Solids,
    bodies: &Bodies,
    (has_taps, has_reactions): (bool, bool),
    gravity: DVec2,
) -> (u64, u64) {
    let substep = Substep::new(limits::SLICE, 0.0, gravity, solids.cell());
    let (mut has_dye, mut has_mixture, mut has_stress, mut particles) = (false, false, false, 0);
    let mut damping = None;
    for set in sets {
        let material = in_grid_units(set, solids.cell(), substep);
        // A tap has reserved its tints before it pours any.
        has_dye |= set.list.tints.capacity() > 0;
        has_mixture |= !material.is_plain_water() || *damping.get_or_insert(material.damping) != material.damping;
        has_stress |= material.has_stress();
        particles += set.list.capacity() as u64;
    }
    let has_bodies = bodies.moving_in_liquid().next().is_some();
    let extras = [
        (has_bodies, BODIES),
        (has_taps, TAPS),
        (has_dye, DYE),
        (has_mixture, MIXTURE),
        (has_stress, STRESS),
        (has_reactions, REACTIONS),
    ];
    let per_cell = WATER + extras.into_iter().map(|(is_needed, bytes)| u64::from(is_needed) * bytes).sum::<u64>();
    (per_cell, (PER_PARTICLE + u64::from(has_reactions) * PER_REACTING_PARTICLE) * particles)
}

/// The part of so many `bytes_per_cell` that a window's scratch allocates only once it is used.
pub(super) fn on_demand_bytes(bytes_per_cell: u64, layout: Layout) -> u64 {
    (bytes_per_cell - WATER_AT_ONCE) * padded_cells(layout)
}

pub(super) fn cut_cell_bytes(cells: usize) -> u64 {
    CUT_CELLS * cells as u64
}

pub(super) fn padded_cells(layout: Layout) -> u64 {
    (layout.cells() + 2 * layout.stride) as u64
}
