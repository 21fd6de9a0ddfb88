//! Working memory. A substep writes all that it reads here, so none of it bears on the next.

use super::{
    air::finder::AirFinder,
    grid::{layout::Layout, mac_grid::MacGrid, on_demand::OnDemand, plane::Plane},
    material::{drift::Drift, dye::DyeDiffusion, reactions::Reactor, stress::Stress},
    pools::warm_start::WarmPlanes,
    pressure::projection::Projection,
    sources::inflow::InflowCounts,
    transfer::{grid_to_particle::FaceUpdates, particle_to_grid::ParticleToGrid, sorting::Sorter},
};

/// For the windows of one shape. The pools take turns on it.
pub(super) struct SolverScratch {
    pub sorter: Sorter,
    pub particle_to_grid: ParticleToGrid,
    pub grid: MacGrid,
    pub warm: WarmPlanes,
    pub projection: Projection,
    /// Its downhill slope is the density correction's shift of positions, in cells.
    pub density_potential: Plane,
    pub updates: FaceUpdates,
    pub stress: OnDemand<Stress>,
    pub drift: Option<Drift>,
    pub dye: Option<DyeDiffusion>,
    pub reactor: Option<Reactor>,
    pub air: Option<AirFinder>,
    pub inflow: Option<InflowCounts>,
}

impl SolverScratch {
    pub fn new(layout: Layout) -> Self {
        Self {
            sorter: Sorter::new(layout),
            particle_to_grid: ParticleToGrid::new(layout),
            grid: MacGrid::new(layout),
            warm: WarmPlanes::new(layout),
            projection: Projection::new(layout),
            density_potential: Plane::new(layout),
            updates: FaceUpdates::new(layout),
            stress: OnDemand::default(),
            drift: None,
            dye: None,
            reactor: None,
            air: None,
            inflow: None,
        }
    }

    /// A stencil at the rim of the active quads reads their neighbours. So a quad is zeroed when it drops out, and then
    /// reads the same as one that was never active.
    pub fn clear_retired(&mut self) {
        let retired = &self.grid.retired;
        self.projection.cells.clear(retired);
        self.projection.pcg.spare_planes().into_iter().for_each(|plane| plane.clear(retired));
        self.density_potential.clear(retired);
        self.air.iter_mut().for_each(|air| air.load.clear(retired));
        self.updates.clear(retired);
        self.stress.allocated().into_iter().for_each(|stress| stress.clear(retired));
    }
}
