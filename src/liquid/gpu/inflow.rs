//! Taps. The host pours as it does for the CPU, and the device admits what the liquid has room for.

use super::{kernels::FILL_COMPARTMENTS, solids::DeviceSolids, uniforms::WorldUniform};
use crate::{
    Error,
    bodies::Bodies,
    device::Context,
    liquid::{
        grid::substep::Substep,
        solid::compartments::Compartments,
        sources::taps::{Pouring, Supply},
        step::Environment,
        system::ParticleSystem,
    },
    solids::Solids,
};

/// Finding the compartments takes a pass over the whole grid. While the solids keep changing, it is made once in so many
/// slices, and a tap in what has just been dug waits as long.
const COMPARTMENT_INTERVAL: u32 = 15;

/// The compartments that the device has.
pub(super) struct Rooms {
    compartments: Compartments,
    /// That of the solids which they were found in, and how many slices ago.
    revision: u64,
    age: u32,
}

impl Rooms {
    fn new(context: &mut Context, world: &WorldUniform, solids: &DeviceSolids) -> Result<Self, Error> {
        let (compartments, layout) = (Compartments::new(&solids.cut_cells), solids.cut_cells.layout);
        let mut labels = vec![0; world.cell_count()];
        for [column, row] in layout.rect().iter() {
            labels[row * world.stride() + column] =
                compartments.of(layout.index([column, row])).map_or(0, |label| label as u32 + 1);
        }
        context.upload("compartments", &labels)?;
        Ok(Self { compartments, revision: solids.revision(), age: 0 })
    }

    /// Has the device work out how many more particles each compartment can take in this slice.
    pub fn measure(
        known: &mut Option<Self>,
        context: &mut Context,
        (world, on_device): (&WorldUniform, &DeviceSolids),
        bodies: &Bodies,
        solids: &Solids,
    ) -> Result<(), Error> {
        let is_current = |known: &Self| known.revision == on_device.revision() || known.age < COMPARTMENT_INTERVAL;
        let known = match known.take().filter(is_current) {
            Some(current) => known.insert(Self { age: current.age.saturating_add(1), ..current }),
            None => known.insert(Self::new(context, world, on_device)?),
        };
        let layout = on_device.cut_cells.layout;
        let mut rooms: Vec<f32> = [0.0].into_iter().chain(known.compartments.capacities(layout.rect())).collect();
        for (_, body) in bodies.moving_in_liquid().filter(|(_, body)| body.has_finite_mass()) {
            let inside = body.pose.to_world(body.hull.interior_point).clamp(glam::DVec2::ZERO, solids.size);
            if let Some(compartment) = known.compartments.of(layout.index(layout.cell_at(inside))) {
                rooms[compartment + 1] -= (body.hull.area / (solids.spacing * solids.spacing)) as f32;
            }
        }
        context.upload("rooms", &rooms.iter().map(|room| room.max(0.0) as i32).collect::<Vec<_>>())?;
        context.run(&FILL_COMPARTMENTS, world.tiles());
        Ok(())
    }
}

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
