//! The two solves of a substep, by MGPCG. The iteration counts and the dot products stay on the device.

use super::{
    kernels::{
        APPLY_BODIES, APPLY_MATRIX, APPLY_PRESSURE_IMPULSES, ASSEMBLE, BEGIN_SOLVE, COARSEN, COUPLE_BODIES,
        CYCLE_COARSE_LEVELS, FIND_DENSITY_ERROR, LINE_SEARCH, PROLONG_CORRECTION, REMOVE_NULL_SPACE, RESTRICT_RESIDUAL,
        RESTRICT_TWICE, SURVEY_COMPARTMENTS,
    },
    uniforms::{DOUBLE_TILE, FIRST_DENSITY_ITERATION, ITERATIONS, MAX_LEVELS, SOLVER_TILE, TILE, WorldUniform},
};
use crate::{
    Error,
    device::Context,
    liquid::pressure::{density, projection::MAX_ITERATIONS},
    profile::Phase,
};

/// How many levels one dispatch of the coarsening makes.
const LEVELS_PER_COARSENING: usize = 5;

/// The dot products of each iteration, and the bytes of one.
const SUMS: [&str; 3] = ["r_dot_r", "r_dot_z", "d_dot_q"];
const ACCUMULATOR_BYTES: usize = 64;

/// What a solve from nothing takes on the largest grid.
const FIRST_ITERATIONS: f32 = 10.0;

/// Iterations by which the memory of a hard solve fades with each report.
const FADING: f32 = 0.25;

/// How many iterations to queue for the pressure. Those that it does not need cost a dispatch each and no more. If it
/// needs more, the density correction undoes what gets through, and later slices are given more.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    needed: f32,
}

impl Budget {
    pub const FIRST: Self = Self { needed: FIRST_ITERATIONS };

    pub fn iterations(self) -> usize {
        (self.needed.ceil() as usize + 1).min(MAX_ITERATIONS)
    }

    /// Takes note that a slice which had this `budget` has `taken` so many.
    pub fn learn(&mut self, budget: Self, taken: usize) {
        let needed = if taken < budget.iterations() { taken as f32 } else { 1.5 * taken as f32 };
        self.needed = needed.max(self.needed - FADING);
    }
}

pub(super) fn allocate(context: &mut Context, world: &WorldUniform) -> Result<(), Error> {
    let totals = world.levels()[world.levels().len() - 1].coarser();
    let (on_finest, on_all) = (4 * world.cell_count(), 16 * totals.first_block as usize);
    let buffers = [
        ("matrix", 3 * on_all),
        ("residuals", on_all),
        ("smoothed", on_all),
        ("preconditioned", on_all),
        ("directions", on_finest),
        ("products", on_finest),
        ("solutions", 2 * on_finest),
        ("solver_tiles", 4 * totals.first_tile as usize),
        ("iteration_count", 4),
    ];
    let sums = SUMS.map(|name| (name, ITERATIONS * ACCUMULATOR_BYTES));
    buffers.into_iter().chain(sums).try_for_each(|(name, bytes)| context.allocate(name, bytes))
}

pub(super) fn clear_sums(context: &mut Context) {
    SUMS.into_iter().for_each(|name| context.clear(name));
}

pub(super) struct Solver<'a> {
    pub context: &'a mut Context,
    pub world: &'a WorldUniform,
    /// How many bodies move, and whether any of those can be pushed.
    pub bodies: usize,
    pub has_dynamic_body: bool,
    pub may_be_sealed: bool,
}

impl Solver<'_> {
    /// Solves for the pressure.
    pub fn project(&mut self, budget: Budget) {
        self.context.begin_phase(Phase::Pressure);
        self.context.run(&ASSEMBLE, self.world.tiles());
        if self.may_be_sealed {
            self.context.clear("surveys");
            self.remove_null_space(0);
        }
        self.context.run(&COUPLE_BODIES, [self.bodies, 1]);
        self.build_hierarchy();
        self.context.run(&BEGIN_SOLVE, self.tiles(0));
        self.line_search(0, self.has_dynamic_body);
        for iteration in 1..=budget.iterations() {
            self.v_cycle(iteration);
            self.line_search(iteration, self.has_dynamic_body);
        }
    }

    pub fn apply_pressure_impulses(&mut self) {
        self.context.run(&APPLY_PRESSURE_IMPULSES, [self.bodies, 1]);
    }

    pub fn correct_density(&mut self) {
        self.context.begin_phase(Phase::Density);
        self.context.run(&FIND_DENSITY_ERROR, self.world.tiles());
        if self.may_be_sealed {
            self.remove_null_space(1);
        }
        if self.bodies > 0 {
            self.build_hierarchy();
        }
        for iteration in (FIRST_DENSITY_ITERATION..).take(density::ITERATIONS) {
            self.v_cycle(iteration);
            self.line_search(iteration, false);
        }
    }

    /// For the first solve, 0, or the second.
    fn remove_null_space(&mut self, solve: usize) {
        self.context.run_with(&SURVEY_COMPARTMENTS, self.world.tiles(), solve);
        self.context.run_with(&REMOVE_NULL_SPACE, self.world.tiles(), solve);
    }

    fn tiles(&self, level: usize) -> [usize; 2] {
        self.world.levels()[level].covered_by(SOLVER_TILE)
    }

    fn build_hierarchy(&mut self) {
        let levels = self.world.levels();
        for level in (0..levels.len() - 1).step_by(LEVELS_PER_COARSENING) {
            self.context.run_with(&COARSEN, levels[level].covered_by(TILE), level);
        }
    }

    fn v_cycle(&mut self, iteration: usize) {
        let (coarse, first) = (self.world.first_coarse_level as usize, iteration * MAX_LEVELS);
        let first_pair = 1 + (coarse - 1) % 2;
        for level in 0..first_pair {
            self.context.run_with(&RESTRICT_RESIDUAL, self.tiles(level), first + level);
        }
        for level in (first_pair..coarse).step_by(2) {
            self.context.run_with(&RESTRICT_TWICE, self.world.levels()[level].covered_by(DOUBLE_TILE), first + level);
        }
        self.context.run_with(&CYCLE_COARSE_LEVELS, [1, 1], first);
        for level in (0..coarse.min(2)).rev() {
            self.context.run_with(&PROLONG_CORRECTION, self.tiles(level), first + level);
        }
    }

    fn line_search(&mut self, iteration: usize, with_bodies: bool) {
        let argument = iteration * MAX_LEVELS;
        self.context.run_with(&APPLY_MATRIX, self.tiles(0), argument);
        self.context.run_with(&APPLY_BODIES, [self.bodies, with_bodies.into()], argument);
        self.context.run_with(&LINE_SEARCH, self.tiles(0), argument);
    }
}
