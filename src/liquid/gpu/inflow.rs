//! Taps. The host pours as it does for the CPU, and the device admits what the liquid has room for.

use crate::liquid::{
    grid::substep::Substep,
    sources::taps::{Pouring, Supply},
    step::Environment,
    system::ParticleSystem,
};

/// Has every tap pour for a `substep` into the host's own lists, as if the liquid always had room.
pub(super) fn pour(system: &mut ParticleSystem, world: &mut Environment, running: usize, substep: Substep) {
    system.caches.body_tiles.update(world.bodies, world.solids);
    let (state, colliders) = system.with_colliders(world.solids, world.bodies);
    let mut supply = Supply::new(&state.particles, running);
    let (sets, gravity, seconds) = (&mut state.particles.sets, substep.gravity, substep.exact_seconds);
    let mut pouring = Pouring { sets, supply: &mut supply, colliders, inflow: None, gravity, seconds };
    for entry in state.taps.entries.iter_mut().chain(&mut *world.external.taps).filter(|entry| entry.value.is_on()) {
        entry.value.pour(&mut pouring);
    }
    state.particles.next_id = supply.next_id;
}
