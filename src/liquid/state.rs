//! All that the liquid's future depends on, which is what a snapshot holds of it.

use super::{
    forces::push::PendingPush,
    grid::{
        cfl::MaxSpeed,
        layout::Layout,
        plane::Plane,
        quad::{QuadList, QuadSet},
    },
    material::{stress::PrescribedCell, warm_start::StressWarmStart},
    particles::set::Particles,
    pressure::{energy_limit::EnergyLimiter, free_surface::FreeSurface},
    sources::{drains::Sink, id_list::IdList, taps::Emitter},
};
use crate::{Error, Scene, Stir, scene::Path};

pub(crate) struct LiquidState {
    pub particles: Particles,
    pub taps: IdList<Emitter>,
    pub drains: IdList<Sink>,
    /// The calls that wait for the next step that takes time.
    pub stirs: Vec<Stir>,
    pub pushes: Vec<PendingPush>,
    pub history: History,
    /// Absent until something first flows, so that a world of beads needs no grid.
    pub warm_start: Option<WarmStart>,
}

impl LiquidState {
    /// With the materials, taps and drains of a checked scene, and no particles yet.
    pub fn from_settings(scene: &Scene, root: Path) -> Result<Self, Error> {
        let mut particles = Particles::new(scene.spacing, scene.max_particles);
        for (index, recipe) in scene.materials.iter().enumerate() {
            particles.set_material(recipe, scene.spacing, root.key("materials").index(index))?;
        }
        let (mut taps, mut drains) = (IdList::new("tap"), IdList::new("drain"));
        for tap in &scene.taps {
            taps.add(Emitter::new(*tap), root.key("taps"))?;
        }
        for drain in &scene.drains {
            drains.add(Sink::new(drain), root.key("drains"))?;
        }
        let (stirs, pushes, history, warm_start) = Default::default();
        Ok(Self { particles, taps, drains, stirs, pushes, history, warm_start })
    }

    /// Whether a substep has anything to solve. It has once more after the last particle has gone, to clear the grid.
    pub fn is_on_grid(&self) -> bool {
        self.particles.any_flows()
            || !self.history.inflow.is_empty()
            || self.warm_start.as_ref().is_some_and(|warm| !warm.quads.is_empty())
    }
}

/// What earlier substeps hand to the next, besides the fields on the grid.
#[derive(Default)]
pub(crate) struct History {
    pub max_speed: MaxSpeed,
    /// The Δt in the warm start's pressure. No substep reads it, but it takes that pressure back to pascals.
    pub last_seconds: f32,
    /// The length of the longest substep of late.
    pub recent_seconds: f32,
    /// It says when to sort, and seeds the jitter.
    pub substep_count: u32,
    pub energy_limiter: EnergyLimiter,
    /// The cells that taps of viscous liquid hold at their own velocity.
    pub inflow: Vec<PrescribedCell>,
}

/// The fields that the next substep starts from.
pub(crate) struct WarmStart {
    /// The last substep's active quads. The planes are zero outside them.
    pub quads: QuadList,
    /// p Δt / (ρ Δx), with the ρ of water, in metres per second. It is zero outside the liquid.
    pub pressure: Plane,
    pub surface: FreeSurface,
    /// Present while any material has stress.
    pub stress: Option<StressWarmStart>,
}

impl WarmStart {
    pub fn new(layout: Layout) -> Self {
        Self {
            quads: QuadList::new(layout),
            pressure: Plane::new(layout),
            surface: FreeSurface::new(layout),
            stress: None,
        }
    }

    /// Drops what lies outside the `active` quads.
    pub fn restrict_to(&mut self, active: &QuadSet) {
        let Self { quads, pressure, surface, stress } = self;
        quads.subtract(active);
        let stresses = stress.iter_mut().flat_map(StressWarmStart::planes_mut);
        stresses.chain([pressure, &mut surface.fill_fraction]).for_each(|plane| plane.clear(quads));
        quads.copy_from(active);
    }
}
