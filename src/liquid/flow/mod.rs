//! The solver for all that flows: FLIP particles on a staggered grid, with a global pressure solve.
//!
//! Cell (i, j) holds a density and a pressure at its centre, the x velocity on its left face and the y
//! velocity on its bottom face. Pressure is kept as the change of velocity that it makes across one
//! cell of water in one substep, so the equations need no constants.
//!
//! What plain water does not need is in an `Option`, and costs it nothing.

mod basins;
mod blending;
mod boundary;
mod budget;
mod burden;
mod coupling;
mod draft;
mod drift;
mod faces;
mod forces;
mod gather;
#[cfg(any(test, meniscus_js))]
mod gauge;
mod grips;
mod immersion;
mod memory;
mod mixture;
mod multigrid;
mod needs;
mod nozzles;
mod plane;
mod pressure;
mod rheology;
mod scatter;
mod sealed;
mod shore;
mod solver;
mod sort;
mod spread;
mod stress;
mod substep;
mod surface;
mod tension;
mod touch;
mod walls;
mod workings;

#[cfg(any(test, meniscus_js))]
pub(crate) use gauge::Gauge;
pub(crate) use immersion::padding;
pub(super) use needs::bytes_needed;
pub(super) use substep::{Pace, Substep, substep_rate};

use self::{
    blending::Blending,
    budget::Budget,
    drift::Drift,
    faces::{Faces, Solved},
    forces::Forces,
    gather::Carrier,
    immersion::Immersion,
    mixture::Traits,
    nozzles::Nozzles,
    plane::Layout,
    pressure::Pressure,
    rheology::Setting,
    scatter::Grid,
    sort::Sorter,
    surface::Surface,
    walls::Walls,
    workings::Workings,
};
use super::{Stock, flowing, flowing_mut, space::Space, tiles::TILE};
use crate::{
    bodies::Bodies,
    profile::{Phase, Stopwatch},
    solids::{SPACINGS_PER_CELL, Solids},
};

pub(crate) struct Flow {
    walls: Walls,
    /// Made when there is first a moving body.
    immersion: Option<Immersion>,
    sorter: Sorter,
    grid: Grid,
    surface: Surface,
    forces: Option<Forces>,
    pressure: Pressure,
    faces: Faces,
    budget: Budget,
    drift: Option<Drift>,
    blending: Option<Blending>,
    nozzles: Option<Nozzles>,
    /// For each quad, the square of how far a particle can move without meeting a moving body.
    leeway: Vec<f32>,
    substep: Substep,
}

impl Flow {
    pub(super) fn new(solids: &Solids) -> Self {
        let layout = Layout::new(solids.size, solids.cell());
        Self {
            walls: Walls::new(layout, solids),
            immersion: None,
            sorter: Sorter::new(layout),
            grid: Grid::new(layout),
            surface: Surface::new(layout),
            forces: None,
            pressure: Pressure::new(layout),
            faces: Faces::new(layout),
            budget: Budget::default(),
            drift: None,
            blending: None,
            nozzles: None,
            leeway: vec![f32::INFINITY; layout.cells() / 4],
            substep: Substep::default(),
        }
    }

    fn follow(&mut self, solids: &Solids) {
        if self.walls.revision != solids.revision() {
            self.remake_walls(solids);
        }
    }

    fn remake_walls(&mut self, solids: &Solids) {
        (self.walls, self.immersion) = (Walls::new(self.grid.layout, solids), None);
        self.pressure.coupling = Default::default();
    }

    /// Whether the last substep left anything on the grid, of particles or of taps.
    pub(super) fn is_occupied(&self) -> bool {
        !self.grid.active.is_empty() || self.nozzles.as_ref().is_some_and(Nozzles::is_used)
    }

    pub(super) fn sort(&mut self, stocks: &mut [Stock], space: &mut Space) {
        self.sorter.sort_if_due(stocks, &self.walls, space);
    }

    /// Finds the new velocities of the grid and of the bodies in the liquid, and returns the liquid's new pace.
    pub(super) fn solve(
        &mut self,
        stocks: &[Stock],
        solids: &Solids,
        bodies: &mut Bodies,
        substep: Substep,
        stopwatch: &mut Stopwatch,
    ) -> Pace {
        self.follow(solids);
        self.substep = substep.after(self.substep);
        let (substep, cell) = (self.substep, solids.cell());
        let kinds = flowing(stocks).map(|stock| Traits::of(stock, cell, substep));
        let has_stress = kinds.clone().any(Traits::has_stress);
        let is_pouring = self.nozzles.as_ref().is_some_and(|nozzles| !nozzles.held.is_empty());
        let Self { walls, immersion, grid, surface, pressure, .. } = self;
        stopwatch.lap(Phase::Other);

        let lists = flowing(stocks).map(|stock| (&stock.particles.motions[..], stock.heft()));
        grid.take_from(lists, pressure.solver.scratch());
        grid.measure_mixture(stocks, has_stress, substep);
        stopwatch.lap(Phase::ToGrid);

        if immersion.is_some() || bodies.movers().next().is_some() {
            immersion
                .get_or_insert_with(|| Immersion::new(grid.layout))
                .update(walls, grid, bodies, solids, has_stress);
        }
        stopwatch.lap(Phase::Immersion);

        surface.locate(grid, walls, immersion.as_ref());
        stopwatch.lap(Phase::ToGrid);

        self.start_from_last_pressure(bodies, solids, has_stress);
        if has_stress {
            self.apply_stress(kinds.clone());
            stopwatch.lap(Phase::Stress);
        }

        let Self { walls, immersion, grid, surface, forces, pressure, nozzles, .. } = self;
        nozzles.iter_mut().for_each(|nozzles| nozzles.reset(grid, bodies, solids));
        let velocity = forces.as_ref().map_or(&grid.velocity, |forces| &forces.velocity);
        pressure.project(grid, velocity, walls, immersion.as_ref(), surface, substep);
        pressure.coupling.finish(&pressure.pressure, bodies, substep.exact_seconds);
        stopwatch.lap(Phase::Pressure);

        pressure.even_out_density(grid, walls, surface, substep);
        stopwatch.lap(Phase::Density);

        let may_run_away = (has_stress || pressure.coupling.is_afloat()) && !is_pouring;
        let pull = kinds.map(|kind| kind.tension / kind.heft).fold(0.0, f32::max);
        let pace = self.hand_out(bodies, solids, may_run_away.then_some(pull));
        stopwatch.lap(Phase::Faces);
        pace
    }

    fn start_from_last_pressure(&mut self, bodies: &mut Bodies, solids: &Solids, has_stress: bool) {
        let Self { immersion, grid, surface, forces, pressure, substep, .. } = self;
        pressure.pressure.clear(&grid.retired);
        match forces {
            Some(forces) if has_stress => forces.recall_pressure(&mut pressure.pressure, grid, surface, *substep),
            _ => *forces = None,
        }
        if let Some(immersion) = immersion {
            pressure.coupling.begin(immersion, bodies, solids, (grid, surface), &pressure.pressure, *substep);
        }
    }

    fn apply_stress(&mut self, kinds: impl Iterator<Item = Traits<f32>> + Clone) {
        let Self { walls, immersion, grid, surface, forces, pressure, nozzles, substep, .. } = self;
        let Some(mixture) = &grid.mixture else { return };
        if forces.is_none() {
            // Sand has no friction without a pressure, so a heap that has just been loaded would slip.
            pressure.project(grid, &grid.velocity, walls, immersion.as_ref(), surface, *substep);
        }
        let setting = Setting { grid, mixture, walls, surface, pressure: &pressure.pressure, substep: *substep };
        let held = nozzles.as_ref().map_or(&[][..], |nozzles| &nozzles.held);
        let (forces, workings) =
            (forces.get_or_insert_with(|| Forces::new(grid.layout)), Workings::new(pressure.solver.scratch()));
        forces.update(setting, kinds, workings, held, immersion.as_ref(), &mut pressure.coupling);
    }

    /// Gives the faces their new velocities. With the `pull` of tension, it holds them to the energy's budget.
    fn hand_out(&mut self, bodies: &mut Bodies, solids: &Solids, pull: Option<f32>) -> Pace {
        let Self { walls, grid, surface, forces, pressure, faces, budget, substep, .. } = self;
        let solved = Solved { grid, walls, surface, forces: forces.as_ref(), substep: *substep };
        let (mut speeds, energy) = faces.update(solved, pressure, 1.0);
        let share = pull.map_or(1.0, |pull| budget.affordable(energy, pull, bodies, solids, *substep));
        if share < 1.0 {
            (speeds, _) = faces.update(solved, pressure, share);
            budget::slow_bodies(bodies, share);
        }
        if let Some(forces) = forces {
            forces.learn_pressure(&mut pressure.pressure, grid, *substep);
            if share < 1.0 {
                forces.forget(&grid.active);
            }
        }
        speeds.pace()
    }

    /// Moves the particles by what `solve` found. Returns how many were crushed.
    pub(super) fn carry(&mut self, stocks: &mut [Stock], space: &mut Space) -> usize {
        let Self { faces, walls, leeway, grid, surface, drift, .. } = self;
        let (layout, substep, has_bodies) = (grid.layout, self.substep, !space.tiles.is_empty());
        for &quad in if has_bodies { &grid.active[..] } else { &[] } {
            let clearance = space.tiles.clearance(quad % layout.stride / TILE, quad / layout.stride / TILE) as f32;
            leeway[quad / 4] = clearance * clearance;
        }
        let parts = flowing(stocks).zip(flowing(stocks).skip(1)).any(|(a, b)| a.heft() != b.heft());
        let mut drift = grid.mixture.as_ref().filter(|_| parts).map(|mixture| {
            let drift = drift.get_or_insert_with(|| Drift::new(layout));
            drift.reset(&surface.wet);
            (drift, Setting { grid, mixture, walls, surface, pressure: &self.pressure.pressure, substep })
        });
        let mut crushed = 0;
        for stock in flowing_mut(stocks) {
            if let Some((drift, setting)) = &mut drift {
                drift.apply(stock.heft(), *setting, faces);
            }
            let carrier = Carrier { layout, faces, walls, leeway, substep };
            crushed +=
                if has_bodies { carrier.carry::<true>(stock, space) } else { carrier.carry::<false>(stock, space) };
        }
        crushed
    }

    pub(super) fn mix_dye(&mut self, stocks: &mut [Stock], seconds: f64) {
        let layout = self.grid.layout;
        for stock in
            flowing_mut(stocks).filter(|stock| !stock.particles.tints.is_empty() && !stock.properties.is_granular())
        {
            self.blending.get_or_insert_with(|| Blending::new(layout)).mix(
                &mut stock.particles,
                layout,
                seconds as f32,
            );
        }
    }
}
