//! The phases of a substep that work on the grid. Each hands the right parts of the state, the caches and the scratch
//! to the code that does it.
//!
//! None is inlined. So a profile shows each by name, and a browser's compiler has no giant function to allocate registers in.

use super::{
    grid::{cell_material::CellMaterial, substep::Substep},
    material::{
        drift::Drift,
        fields::Fields,
        grid_units::in_grid_units,
        stress::{Boundaries, Stress},
        warm_start::StressWarmStart,
    },
    particles::set::{ParticleSet, Particles},
    pressure::{
        density::correct_density,
        energy_limit::{EnergyLimiter, slow_bodies},
        gradient::PressureGradient,
        projection::Projection,
        velocity_update::{Solution, update_velocity},
    },
    scratch::SolverScratch,
    solid::{body_tiles::BodyTiles, colliders::Colliders, solid_grid::SolidGrid},
    state::{History, WarmStart},
    transfer::{materials_to_grid::materials_to_grid, sorting::SORT_INTERVAL},
};
use crate::{bodies::Bodies, solids::Solids};

/// A particle system that has its grids, during one substep.
pub(super) struct Solver<'a> {
    pub particles: &'a mut Particles,
    pub history: &'a mut History,
    pub warm: &'a mut WarmStart,
    pub solid_grid: &'a mut SolidGrid,
    pub body_tiles: &'a BodyTiles,
    pub scratch: &'a mut SolverScratch,
    pub candidate_bodies: &'a mut Vec<u32>,
    pub substep: Substep,
}

/// Each material that is on the grid, in its units.
fn materials(particles: &Particles, cell: f64, substep: Substep) -> impl Iterator<Item = CellMaterial<f32>> + Clone {
    particles.flowing().map(move |set| in_grid_units(set, cell, substep))
}

impl Solver<'_> {
    fn has_stress(&self) -> bool {
        materials(self.particles, self.scratch.grid.layout.cell, self.substep).any(CellMaterial::has_stress)
    }

    #[inline(never)]
    pub fn sort(&mut self, solids: &Solids, bodies: &Bodies) {
        self.history.substep_count = self.history.substep_count.wrapping_add(1);
        if self.history.substep_count.is_multiple_of(SORT_INTERVAL) {
            let mut colliders = Colliders::new(solids, bodies, self.body_tiles, self.candidate_bodies);
            let (cut_cells, seed) = (&self.solid_grid.cut_cells, self.history.substep_count);
            self.scratch.sorter.sort(self.particles, cut_cells, &mut colliders, seed);
        }
    }

    #[inline(never)]
    pub fn particle_to_grid(&mut self) {
        let SolverScratch { particle_to_grid, grid, projection, .. } = self.scratch;
        let motions = self.particles.flowing().map(|set| &set.list.motions[..]);
        let densities = self.particles.flowing().map(ParticleSet::relative_density);
        let [across, up, _] = projection.pcg.spare_planes();
        particle_to_grid.transfer(motions.clone().zip(densities), grid, [across, up]);
        self.warm.restrict_to(&grid.active);
        self.scratch.clear_retired();

        let SolverScratch { grid, projection, .. } = self.scratch;
        let [volume, ..] = projection.pcg.spare_planes();
        materials_to_grid(motions.zip(materials(self.particles, grid.layout.cell, self.substep)), grid, volume);
    }

    #[inline(never)]
    pub fn rasterize_bodies(&mut self, bodies: &Bodies, solids: &Solids) {
        let has_stress = self.has_stress();
        self.solid_grid.rasterize_bodies(&self.scratch.grid, bodies, solids, has_stress);
    }

    #[inline(never)]
    pub fn find_free_surface(&mut self) {
        let SolverScratch { grid, projection, .. } = self.scratch;
        self.warm.surface.locate(grid, self.solid_grid);
        projection.cells.classify(&self.warm.surface, grid, &self.solid_grid.cut_cells);
    }

    /// Takes the bodies into the solves, with the pressure that those will start from.
    #[inline(never)]
    pub fn couple_bodies(&mut self, bodies: &Bodies, solids: &Solids) {
        if !self.has_stress() {
            (self.warm.stress, self.scratch.stress) = (None, None);
        }
        let (WarmStart { pressure, surface, stress, .. }, substep) = (&mut *self.warm, self.substep);
        let SolverScratch { grid, projection: Projection { cells, coupling, .. }, .. } = self.scratch;
        if let Some(stress) = stress {
            for quad in &grid.active {
                pressure.set(quad, stress.pressure.recall(quad, cells.is_liquid.at(quad), substep));
            }
        }
        coupling.begin(self.solid_grid.bodies.as_ref(), bodies, solids, (grid, surface, cells), pressure, substep);
    }

    /// Surface tension, viscosity and friction.
    #[inline(never)]
    pub fn apply_stress(&mut self) {
        if !self.has_stress() {
            return;
        }
        let (WarmStart { pressure, surface, stress: warm, .. }, substep) = (&mut *self.warm, self.substep);
        let SolverScratch { grid, projection, stress, .. } = self.scratch;
        let Some(cell_materials) = &grid.materials else { return };
        if warm.is_none() {
            // Sand has no friction without a pressure, so a heap that has just been loaded would slip.
            projection.project(pressure, surface, &grid.velocity, grid, self.solid_grid, substep);
        }
        let (Projection { cells, coupling, pcg, .. }, cut_cells) = (projection, &self.solid_grid.cut_cells);
        stress.get_or_insert_with(|| Stress::new(grid.layout)).solve(
            warm.get_or_insert_with(|| StressWarmStart::new(grid.layout)),
            Fields { grid, materials: cell_materials, cut_cells, surface, cells, pressure, substep },
            materials(self.particles, grid.layout.cell, substep),
            Boundaries { inflow: &self.history.inflow, bodies: self.solid_grid.bodies.as_ref(), coupling },
            pcg.spare_planes(),
        );
    }

    /// Solves for the pressure, and gives the bodies their share of it.
    #[inline(never)]
    pub fn project(&mut self, bodies: &mut Bodies) {
        let (WarmStart { pressure, surface, .. }, SolverScratch { grid, projection, stress, .. }) =
            (&mut *self.warm, &mut *self.scratch);
        let velocity = stress.as_ref().map_or(&grid.velocity, |stress| &stress.velocity);
        projection.project(pressure, surface, velocity, grid, self.solid_grid, self.substep);
        projection.coupling.apply_pressure_impulses(bodies, pressure, self.substep);
    }

    #[inline(never)]
    pub fn correct_density(&mut self) {
        let SolverScratch { grid, projection, density_potential, .. } = self.scratch;
        let cut_cells = &self.solid_grid.cut_cells;
        correct_density(density_potential, projection, &self.warm.surface, grid, cut_cells, self.substep);
    }

    /// Applies all that was solved for to the faces, within the energy limit, and leaves the next substep its start.
    #[inline(never)]
    pub fn update_velocity(&mut self, bodies: &mut Bodies, solids: &Solids) {
        let (history, warm, cut_cells) = (&mut *self.history, &mut *self.warm, &self.solid_grid.cut_cells);
        let SolverScratch { grid, projection, density_potential, updates, stress, .. } = &mut *self.scratch;
        let (Projection { cells, coupling, pcg, .. }, stress, substep) = (projection, stress.as_ref(), self.substep);
        let pressure_jump = stress.and_then(Stress::pressure_jump);
        let solution = Solution {
            gradient: PressureGradient { grid, cells, pressure: &warm.pressure, pressure_jump, substep },
            density_potential,
            stress_change: stress.map(|stress| &stress.change),
            no_slip: stress.map(|stress| &stress.no_slip),
        };
        let (mut max_speed, energy) = update_velocity(updates, solution, cut_cells, 1.0, pcg.spare_planes());

        let mut scale = 1.0;
        if EnergyLimiter::applies(stress.is_some(), coupling.has_dynamic_body(), !history.inflow.is_empty(), bodies) {
            let pulls =
                materials(self.particles, grid.layout.cell, substep).map(|each| each.tension / each.relative_density);
            scale = history.energy_limiter.velocity_scale(energy, pulls.fold(0.0, f32::max), bodies, solids, substep);
        }
        if scale < 1.0 {
            (max_speed, _) = update_velocity(updates, solution, cut_cells, scale, pcg.spare_planes());
            slow_bodies(bodies, scale);
        }

        if let (Some(stress), Some(warm_stress)) = (stress, &mut warm.stress) {
            stress.add_pressure_to(&mut warm.pressure);
            warm_stress.pressure.store(&warm.pressure, &grid.active, substep);
            if scale < 1.0 {
                warm_stress.forget(&grid.active);
            }
        }
        history.max_speed = max_speed;
        (history.last_seconds, history.recent_seconds) = (substep.seconds, substep.recent_seconds);
        history.inflow.clear();
    }

    /// Grid to particle, and advection. The bodies have moved by now.
    #[inline(never)]
    pub fn advect(&mut self, solids: &Solids, bodies: &Bodies) {
        let SolverScratch { grid, projection: Projection { cells, .. }, updates, advection, drift, .. } = self.scratch;
        let (WarmStart { pressure, surface, .. }, cut_cells, substep) =
            (&*self.warm, &self.solid_grid.cut_cells, self.substep);
        let mut colliders = Colliders::new(solids, bodies, self.body_tiles, self.candidate_bodies);
        advection.measure_body_clearances(grid, self.body_tiles);

        let densities = self.particles.flowing().map(ParticleSet::relative_density);
        let differ = densities.clone().zip(densities.skip(1)).any(|(one, next)| one != next);
        let mut drift = grid.materials.as_ref().filter(|_| differ).map(|materials| {
            let drift = drift.get_or_insert_with(|| Drift::new(grid.layout));
            drift.reset(&cells.quads);
            (drift, Fields { grid, materials, cut_cells, surface, cells, pressure, substep })
        });
        let mut crushed = 0;
        for set in self.particles.flowing_mut() {
            if let Some((drift, fields)) = &mut drift {
                drift.apply(updates, set.relative_density(), *fields);
            }
            crushed += advection.advect(set, updates, cut_cells, &mut colliders, substep);
        }
        self.particles.crushed_count += crushed as u64;
    }
}
