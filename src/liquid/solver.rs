//! The phases of a substep that work on the grid. Each hands the right parts of the state, the caches and the scratch
//! to the code that does it.
//!
//! None is inlined. So a profile shows each by name, and a browser's compiler has no giant function to allocate registers in.

use wide::f32x4;

use super::{
    air::finder::{AirFinder, Enclosure, WarmPressure},
    grid::{cell_material::CellMaterial, substep::Substep},
    material::{
        drift::Drift,
        dye::DyeDiffusion,
        fields::Fields,
        grid_units::in_grid_units,
        reactions::{Reactions, Reactor},
        stress::{Boundaries, Stress},
        warm_start::StressWarmStart,
    },
    particles::{
        selection::Selection,
        set::{ParticleSet, flowing, flowing_mut},
    },
    pools::{pool::Pool, warm_start::WarmPlanes},
    pressure::{
        density::correct_density,
        energy_limit::{EnergyLimiter, slow_body},
        fresh_cells::extrapolate_pressure,
        gradient::PressureGradient,
        projection::Projection,
        velocity_update::{Solution, update_velocity},
    },
    scratch::SolverScratch,
    solid::{body_raster::Needs, colliders::Colliders, solid_grid::SolidGrid},
    sources::{
        inflow::{Inflow, InflowCounts, SolvedGrid},
        taps::{Emitter, Pouring, Supply},
    },
    transfer::{advection::advect, materials_to_grid::materials_to_grid, sorting::SORT_INTERVAL},
};
use crate::{bodies::Bodies, solids::Solids};

/// A pool that has a window to itself, for one substep.
pub(super) struct Solver<'a> {
    pub pool: &'a mut Pool,
    pub solid_grid: &'a mut SolidGrid,
    pub scratch: &'a mut SolverScratch,
    pub substep: Substep,
}

/// Each material that is on the grid, in its units.
fn materials(sets: &[ParticleSet], cell: f64, substep: Substep) -> impl Iterator<Item = CellMaterial<f32>> + Clone {
    flowing(sets).map(move |set| in_grid_units(set, cell, substep))
}

impl Solver<'_> {
    fn has_stress(&self) -> bool {
        materials(&self.pool.sets, self.scratch.grid.layout.cell, self.substep).any(CellMaterial::has_stress)
    }

    #[inline(never)]
    pub fn sort(&mut self, colliders: &mut Colliders) {
        let Pool { sets, history, cells, .. } = self.pool;
        history.substep_count = history.substep_count.wrapping_add(1);
        if history.substep_count.is_multiple_of(SORT_INTERVAL) && !cells.is_empty() {
            self.scratch.sorter.sort(sets, *cells, &self.solid_grid.cut_cells, colliders, history.substep_count);
            flowing_mut(sets).for_each(|set| set.list.measure());
            // It moves particles by less than a cell.
            *cells = cells.grown(1).intersection(self.scratch.grid.layout.interior());
        }
    }

    /// For a whole slice, in its first substep. A pool that may react is not at rest.
    #[inline(never)]
    pub fn react(&mut self, reactions: &Reactions, colliders: &mut Colliders) {
        let (SolverScratch { reactor, grid, .. }, pool) = (&mut *self.scratch, &mut *self.pool);
        let seconds = std::mem::take(&mut pool.unreacted);
        if seconds > 0.0 && !reactions.is_empty() {
            let reactor = reactor.get_or_insert_with(|| Reactor::new(grid.layout));
            let surroundings = (pool.cells, &self.solid_grid.cut_cells, colliders);
            if reactor.react(&mut pool.sets, reactions, surroundings, seconds, pool.rest_speed.is_some()) {
                pool.rest_speed = None;
            }
        }
    }

    /// For a whole slice too.
    #[inline(never)]
    pub fn diffuse_dye(&mut self) {
        let (SolverScratch { dye, grid, .. }, seconds) =
            (&mut *self.scratch, std::mem::take(&mut self.pool.undiffused));
        let is_dyed_liquid = |set: &&mut ParticleSet| !set.list.tints.is_empty() && !set.properties.is_granular();
        for set in flowing_mut(&mut self.pool.sets).filter(is_dyed_liquid).filter(|_| seconds > 0.0) {
            dye.get_or_insert_with(|| DyeDiffusion::new(grid.layout)).diffuse(&mut set.list, grid.layout, seconds);
        }
    }

    /// Puts the pool on the grid, with its warm start, in place of whichever was there.
    #[inline(never)]
    pub fn particle_to_grid(&mut self) {
        let (has_stress, Pool { sets, history, cells, .. }) = (self.has_stress(), &*self.pool);
        let SolverScratch { particle_to_grid, grid, warm, projection, .. } = self.scratch;
        let lists = flowing(sets).map(|set| (&set.list, set.relative_density()));
        particle_to_grid.transfer(lists, *cells, grid, projection.pcg.spare_planes());
        warm.load(&history.warm_start, grid, has_stress);
        self.scratch.clear_retired();

        let SolverScratch { grid, projection, .. } = self.scratch;
        let [volume, ..] = projection.pcg.spare_planes();
        let motions = flowing(sets).map(|set| set.list.motions());
        materials_to_grid(motions.zip(materials(sets, grid.layout.cell, self.substep)), grid, volume);
    }

    #[inline(never)]
    pub fn rasterize_bodies(&mut self, bodies: &Bodies, solids: &Solids) {
        let has_air = self.pool.has_air();
        let needs = Needs { no_slip_faces: self.has_stress(), dry_bodies: has_air, seam_facets: has_air };
        self.solid_grid.rasterize_bodies(
            (&self.scratch.grid, self.pool.reach),
            bodies,
            &self.pool.bodies,
            solids,
            needs,
        );
    }

    #[inline(never)]
    pub fn find_free_surface(&mut self) {
        let SolverScratch { grid, warm, projection, .. } = self.scratch;
        let [spare, ..] = projection.pcg.spare_planes();
        warm.surface.locate(grid, self.solid_grid, self.substep.gravity, spare);
    }

    /// Under an atmosphere, finds the pockets of air and takes them into the solves.
    #[inline(never)]
    pub fn find_pockets<'a>(&mut self, drains: impl Iterator<Item = &'a Selection>, bodies: &Bodies, solids: &Solids) {
        if !self.pool.has_air() {
            return;
        }
        let (SolverScratch { grid, warm, projection, air: finder, .. }, pool) = (&mut *self.scratch, &mut *self.pool);
        let mut seconds = pool.history.last_seconds;
        if let Some(stress) = warm.stress.get_mut() {
            grid.active
                .iter()
                .for_each(|quad| warm.pressure.set(quad, stress.pressure.recall(quad, f32x4::ONE, self.substep)));
            seconds = self.substep.seconds;
        }
        finder.get_or_insert_with(|| AirFinder::new(grid.layout)).find(
            &mut pool.air,
            (grid, &mut warm.surface),
            Enclosure { cells: pool.reach, solid_grid: self.solid_grid, solids, bodies, drains },
            WarmPressure { plane: &mut warm.pressure, seconds },
            &mut projection.pockets,
            self.substep,
        );
    }

    #[inline(never)]
    pub fn classify_cells(&mut self) {
        let SolverScratch { grid, warm, projection, .. } = self.scratch;
        projection.cells.classify(&warm.surface, grid, &self.solid_grid.cut_cells);
    }

    /// Takes the bodies into the solves, with the pressure that those will start from.
    #[inline(never)]
    pub fn couple_bodies(&mut self, bodies: &Bodies, solids: &Solids) {
        let SolverScratch { grid, warm, projection: Projection { cells, coupling, pockets, .. }, .. } = self.scratch;
        let (WarmPlanes { pressure, surface, stress, .. }, substep) = (warm, self.substep);
        pockets.label_separated(grid, surface, &self.solid_grid.cut_cells);
        match stress.get_mut() {
            // It was recalled for the pockets to be found, and they have their part in it.
            Some(stress) if pockets.has_air() => {
                grid.active.update([&mut *pressure], |quad, [pressure]| [pressure * cells.is_liquid.at(quad)]);
                pockets.show(pressure);
                stress.pressure.replace(pressure, &grid.active, substep);
            }
            Some(stress) => {
                for quad in &grid.active {
                    pressure.set(quad, stress.pressure.recall(quad, cells.is_liquid.at(quad), substep));
                }
            }
            None => pockets.show(pressure),
        }
        extrapolate_pressure(pressure, self.solid_grid, cells, grid.layout);
        coupling.begin(
            self.solid_grid.bodies.as_ref(),
            bodies,
            solids,
            (grid, surface, cells),
            (pressure, pockets),
            substep,
        );
    }

    /// Surface tension, viscosity and friction.
    #[inline(never)]
    pub fn apply_stress(&mut self) {
        if !self.has_stress() {
            return self.scratch.stress.set_aside();
        }
        let SolverScratch { grid, warm, projection, stress, air, .. } = self.scratch;
        let (WarmPlanes { pressure, surface, stress: warm, .. }, substep) = (warm, self.substep);
        let Some(cell_materials) = grid.materials.get() else { return };
        if warm.get().is_none() {
            // Sand has no friction without a pressure, so a heap that has just been loaded would slip.
            projection.project(pressure, surface, &grid.velocity, grid, self.solid_grid, substep);
        }
        let (Projection { cells, coupling, pockets, pcg, .. }, cut_cells) = (projection, &self.solid_grid.cut_cells);
        let has_grains = flowing(&self.pool.sets).any(|set| set.properties.is_granular());
        let air = air.as_mut().filter(|_| has_grains && pockets.has_air());
        let grain_load = air.map_or(&*pressure, |air| air.find_grain_load(pressure, pockets, grid));
        stress.need(|| Stress::new(grid.layout)).solve(
            warm.need(|| StressWarmStart::new(grid.layout)),
            Fields { grid, materials: cell_materials, cut_cells, surface, cells, pressure, grain_load, substep },
            materials(&self.pool.sets, grid.layout.cell, substep),
            Boundaries {
                has_air: pockets.has_air(),
                inflow: &self.pool.history.inflow,
                bodies: self.solid_grid.bodies.as_ref(),
                coupling,
            },
            pcg.spare_planes(),
        );
    }

    /// Solves for the pressure, and gives the bodies and the pockets their shares of it.
    #[inline(never)]
    pub fn project(&mut self, bodies: &mut Bodies) {
        let SolverScratch { grid, warm: WarmPlanes { pressure, surface, .. }, projection, stress, air, .. } =
            self.scratch;
        let velocity = stress.get().map_or(&grid.velocity, |stress| &stress.velocity);
        projection.project(pressure, surface, velocity, grid, self.solid_grid, self.substep);
        projection.coupling.apply_pressure_impulses(bodies, pressure, grid.layout.cell, self.substep);
        air.iter().for_each(|air| air.expand(&mut self.pool.air, &projection.pockets, self.substep));
    }

    #[inline(never)]
    pub fn correct_density(&mut self) {
        let SolverScratch { grid, warm, projection, density_potential, .. } = self.scratch;
        let cut_cells = &self.solid_grid.cut_cells;
        correct_density(density_potential, projection, &warm.surface, grid, cut_cells, self.substep);
    }

    /// Applies all that was solved for to the faces, within the energy limit, and leaves the next substep its start.
    #[inline(never)]
    pub fn update_velocity(&mut self, bodies: &mut Bodies, solids: &Solids) {
        let (Pool { sets, bodies: own, history, .. }, cut_cells) = (&mut *self.pool, &self.solid_grid.cut_cells);
        let SolverScratch { grid, warm, projection, density_potential, updates, stress, air, .. } = &mut *self.scratch;
        let (Projection { cells, coupling, pockets, pcg, .. }, stress, substep) =
            (projection, stress.get(), self.substep);
        let pressure_jump = stress.and_then(Stress::pressure_jump);
        let own_bodies = own.iter().map(|&index| &bodies.all[index]);
        let has_inflow = !history.inflow.is_empty();
        let is_limited =
            EnergyLimiter::applies(stress.is_some(), coupling.has_dynamic_body(), has_inflow, own_bodies.clone());
        let air = air.as_mut().filter(|_| pockets.has_air());
        let solution = Solution {
            gradient: PressureGradient { grid, cells, pressure: &warm.pressure, pressure_jump },
            substep,
            density_potential,
            load: air.map_or(&warm.pressure, |air| air.find_support(&warm.pressure, cells, grid)),
            stress_change: stress.map(|stress| &stress.change),
            no_slip: stress.map(|stress| &stress.no_slip),
            needs_energy: is_limited,
        };
        let (mut max_speed, energy) = update_velocity(updates, solution, cut_cells, 1.0, pcg.spare_planes());

        let mut scale = 1.0;
        if is_limited {
            let pulls = materials(sets, grid.layout.cell, substep).map(|each| each.tension / each.relative_density);
            let sources = (pulls.fold(0.0, f32::max), pockets.work());
            scale = history.energy_limiter.velocity_scale(energy, sources, own_bodies, solids, substep);
        }
        if scale < 1.0 {
            (max_speed, _) = update_velocity(updates, solution, cut_cells, scale, pcg.spare_planes());
            own.iter().for_each(|&index| slow_body(&mut bodies.all[index], scale));
        }

        if let (Some(stress), Some(warm_stress)) = (stress, warm.stress.get_mut()) {
            stress.add_pressure_to(&mut warm.pressure);
            warm_stress.pressure.store(&warm.pressure, &grid.active, substep);
            if scale < 1.0 {
                warm_stress.forget(&grid.active);
            }
        }
        (history.last_seconds, history.recent_seconds) = (substep.seconds, substep.recent_seconds);
        history.inflow.clear();
        self.pool.max_speed = max_speed;
    }

    /// Grid to particle, and advection.
    #[inline(never)]
    pub fn advect(&mut self, solids: &Solids) {
        let SolverScratch { grid, warm, projection: Projection { cells, .. }, updates, drift, .. } = self.scratch;
        let (WarmPlanes { pressure, surface, .. }, Pool { sets, reach, .. }) = (&*warm, &mut *self.pool);
        let (cut_cells, substep) = (&self.solid_grid.cut_cells, self.substep);
        let densities = flowing(sets).map(ParticleSet::relative_density);
        let differ = densities.clone().zip(densities.skip(1)).any(|(one, next)| one != next);
        let mut drift = grid.materials.get().filter(|_| differ).map(|materials| {
            let drift = drift.get_or_insert_with(|| Drift::new(grid.layout));
            drift.reset(&cells.quads);
            (drift, Fields { grid, materials, cut_cells, surface, cells, pressure, grain_load: pressure, substep })
        });
        for set in flowing_mut(sets) {
            if let Some((drift, fields)) = &mut drift {
                drift.apply(updates, set.relative_density(), *fields);
            }
            advect(set, updates, *reach, cut_cells, solids, substep);
        }
    }

    /// Has those of all the world's `taps` pour that are the pool's own.
    pub fn pour<'a>(
        &mut self,
        taps: impl Iterator<Item = &'a mut Emitter>,
        supply: &mut Supply,
        colliders: Colliders,
        bodies: &Bodies,
    ) {
        let Pool { sets, taps: own, history, max_speed, reach, .. } = self.pool;
        let SolidGrid { cut_cells, compartments, .. } = &*self.solid_grid;
        let Some(compartments) = compartments.as_ref().filter(|_| !own.is_empty()) else { return };
        let (SolverScratch { grid, warm, projection, stress, inflow: counts, .. }, substep) =
            (&mut *self.scratch, self.substep);
        let (sealed, pressure) = (&projection.sealed, &warm.pressure);
        let no_slip = stress.get().map(|stress| &stress.no_slip);
        let solved = SolvedGrid { grid, reach: *reach, cut_cells, compartments, sealed, pressure, no_slip, substep };
        let counts = counts.get_or_insert_with(|| InflowCounts::new(solved.grid.layout));
        let inflow = Some(Inflow::new(solved, counts, &mut history.inflow, bodies, colliders.solids));
        let (gravity, seconds) = (substep.gravity, substep.exact_seconds);
        let mut pouring = Pouring { sets, supply, colliders, inflow, gravity, seconds };
        for (_, emitter) in taps.enumerate().filter(|(index, _)| own.binary_search(index).is_ok()) {
            max_speed.raise(emitter.pour(&mut pouring));
        }
    }

    /// Takes the pool's warm start and its bodies off the grid.
    #[inline(never)]
    pub fn leave_grid(self) {
        let SolverScratch { grid, warm, projection, .. } = self.scratch;
        projection.pockets.clear();
        warm.unload(&mut self.pool.history.warm_start, &grid.active, &self.solid_grid.cut_cells);
        self.solid_grid.erase_bodies();
    }
}
