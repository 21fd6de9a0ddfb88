//! All that the host keeps of the liquid on a device.

use std::{collections::VecDeque, sync::Arc};

use super::{
    bodies::DeviceBodies,
    compartments::DeviceCompartments,
    coupling::Couplings,
    kernels::DEPENETRATE,
    particles::{Particles, Population},
    pressure::{self, Budget},
    report::Awaited,
    solids::DeviceSolids,
    traffic::Traffic,
    uniforms::{SubstepUniform, WorldUniform},
};
use crate::{
    Error, Material,
    bodies::Bodies,
    device::{Context, Gpu, MAX_BUFFER_BYTES},
    limits,
    liquid::{grid::cfl::MaxSpeed, system::ParticleSystem},
    solids::Solids,
};

/// As in `kernels/shared/cell.wgsl`. The grid is the largest buffer.
const CELL_BYTES: usize = 32;

const _: () = assert!(limits::GPU_CELLS * CELL_BYTES <= MAX_BUFFER_BYTES);

/// Those that a scene may never need. Kernels have them bound all the same, so they start as small as can be.
const ON_DEMAND: [&str; 9] =
    ["compartments", "surveys", "tallies", "mixtures", "pressure_jumps", "bodies", "edges", "facets", "couplings"];

pub(crate) struct GpuLiquid {
    pub context: Context,
    pub traffic: Traffic,
    pub(super) world: WorldUniform,
    /// The last one.
    pub(super) substep: SubstepUniform,
    pub(super) recent_seconds: f32,
    /// Whether there is new liquid, which has no pressure to start from.
    pub(super) is_cold: bool,
    pub(super) particles: Particles,
    pub(super) solids: DeviceSolids,
    pub(super) bodies: DeviceBodies,
    pub(super) couplings: Couplings,
    pub(super) compartments: DeviceCompartments,
    /// These two are as the last report left them.
    pub(super) max_speed: MaxSpeed,
    pub(super) budget: Budget,
    /// The reports that have yet to be taken, oldest first.
    pub(super) awaited: VecDeque<Awaited>,
}

impl GpuLiquid {
    /// Takes the particles of a `system`, of which there may then be at `most` so many.
    pub fn new(
        gpu: Arc<Gpu>,
        system: &mut ParticleSystem,
        most: usize,
        solids: &Solids,
        bodies: &Bodies,
    ) -> Result<Self, Error> {
        let (mut context, mut world, substep) =
            (Context::new(gpu), WorldUniform::new(solids), SubstepUniform::initial());
        let (cells, [across, up]) = (world.cell_count(), world.tiles());
        let buffers = [
            ("grid", CELL_BYTES * cells),
            ("updates", 16 * cells),
            ("last_fills", 4 * cells),
            ("counts", 4 * cells),
            ("runs", 4 * cells),
            ("band", 4 * across * up),
            ("speeds", 0),
            ("slips", 16 * limits::SHAPES),
            ("leads", 16 * limits::SHAPES),
        ];
        buffers
            .into_iter()
            .chain(ON_DEMAND.map(|name| (name, 0)))
            .try_for_each(|(name, bytes)| context.allocate(name, bytes))?;
        pressure::allocate(&mut context, &world)?;
        context.upload("substep", &[substep])?;
        let on_device = DeviceSolids::new(&mut context, &mut world, solids, bodies)?;
        let mut met = DeviceBodies::default();
        met.send(&mut context, &world, bodies, solids)?;
        met.follow(&mut context, &world, bodies, solids)?;
        let particles = Particles::new(&mut context, &mut system.state.particles.sets, most, &world)?;
        context.submit();
        let (compartments, (couplings, max_speed, awaited)) = (DeviceCompartments::new(&on_device), Default::default());
        Ok(Self {
            context,
            traffic: Traffic::default(),
            world,
            substep,
            recent_seconds: 0.0,
            is_cold: true,
            particles,
            solids: on_device,
            bodies: met,
            couplings,
            compartments,
            max_speed,
            budget: Budget::FIRST,
            awaited,
        })
    }

    /// Catches up with what calls have done to the host's solids and bodies, and moves particles out of their way.
    pub fn follow(&mut self, solids: &Solids, bodies: &Bodies) -> Result<(), Error> {
        self.context.gpu.check()?;
        let Self { context, world, particles, .. } = self;
        if self.solids.follow(context, world, solids, bodies)? | self.bodies.follow(context, world, bodies, solids)? {
            context.run(&DEPENETRATE, particles.workgroups());
            particles.sort(context, world);
            // The terrain that was there before this edit is no wall to the next.
            world.fields[1] = world.fields[0];
            context.write("world", 0, &[*world]);
        }
        Ok(())
    }

    fn population(&self) -> &Population {
        &self.particles.reported.0
    }

    /// As of the last report that was taken.
    pub fn particle_count(&self) -> usize {
        self.population().count as usize
    }

    /// The same.
    pub fn crushed_count(&self) -> usize {
        self.population().crushed as usize
    }

    /// Whether any particle may be of this `material`.
    pub fn may_hold(&self, material: Material) -> bool {
        self.particles.materials >> material.index() & 1 == 1
    }
}
