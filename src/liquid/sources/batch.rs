//! Particles at positions of the caller's choice, wherever there is room.

use glam::DVec2;

use crate::{
    Error, Material, ParticleBatch,
    geometry::Aabb,
    headroom,
    liquid::{
        grid::{layout::Layout, sparse::SparseGrid},
        particles::set::{Particles, flowing},
        solid::colliders::Colliders,
        sources::fill::too_many,
    },
    scene::Path,
    solids::Solids,
    tint::tint,
};

/// The most particles that a cell is filled to, which is twice as many as it has at rest. Hardly any cell of a splash
/// has more, so one that was saved can be put back. The density correction spreads such a crowd without adding energy.
const MAX_PER_CELL: u8 = 8;

/// Adds those of a checked `batch` that have room, or none if that would pass the limit. Returns their indices in it.
pub(crate) fn add_batch(
    particles: &mut Particles,
    batch: &ParticleBatch,
    colliders: &mut Colliders,
    path: Path,
) -> Result<Vec<u32>, Error> {
    let mut placed = Vec::new();
    placed
        .try_reserve(batch.positions.len())
        .map_err(|_| headroom::shortage(4 * batch.positions.len() as u64, path))?;
    placed.extend((0..batch.positions.len() as u32).filter(|&index| colliders.admits(batch.positions[index as usize])));
    if batch.material != Material::Beads && !placed.is_empty() {
        drop_crowded(&mut placed, &batch.positions, particles, colliders.solids, path)?;
    }
    if particles.count() + placed.len() > particles.max_count {
        return Err(too_many(particles.max_count, path));
    }
    let dye = batch.color.map(tint).filter(|_| !placed.is_empty());
    particles.sets[batch.material.index()].list.reserve(placed.len(), dye.is_some(), path)?;
    for index in placed.iter().map(|&index| index as usize) {
        let velocity = batch.velocities.as_ref().map_or(DVec2::ZERO, |velocities| velocities[index]);
        particles.spawn(batch.material, batch.positions[index], velocity, dye);
    }
    Ok(placed)
}

/// Keeps those of the `chosen` among the `positions` whose cells are not full by their turn.
fn drop_crowded(
    chosen: &mut Vec<u32>,
    positions: &[DVec2],
    particles: &mut Particles,
    solids: &Solids,
    path: Path,
) -> Result<(), Error> {
    let bounds = Aabb::around(chosen.iter().map(|&index| positions[index as usize]));
    let (layout, cells) = (Layout::of(solids), Layout::cells_under(bounds, solids));
    let local = |[column, row]: [usize; 2]| [column - cells.start[0], row - cells.start[1]];
    let cell_of = |index: u32| local(layout.cell_at(positions[index as usize]));
    headroom::ensure(SparseGrid::<u8>::most_bytes(cells.size(), chosen.iter().map(|_| [0; 2])), path)?;
    let mut room = SparseGrid::new(cells.size(), 0);
    chosen.iter().for_each(|&index| room[cell_of(index)] = MAX_PER_CELL);
    let mut take_room = |cell| {
        let has_room = room[cell] > 0;
        if has_room {
            room[cell] -= 1;
        }
        has_room
    };
    particles.sets.iter_mut().for_each(|set| set.list.measure());
    let locator = layout.locator();
    for set in flowing(&particles.sets) {
        for cell in set.list.near(bounds.grown(solids.cell())).map(|&motion| locator.cell_of(motion)) {
            if cells.holds(cell) {
                take_room(local(cell));
            }
        }
    }
    chosen.retain(|&index| take_room(cell_of(index)));
    Ok(())
}
