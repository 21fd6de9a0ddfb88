//! A step: its slices, and their substeps.

use super::state::World;
use crate::{
    Error, limits,
    liquid::{Environment, External, ParticleSystem},
    profile::Phase,
    scene::{Path, number_in},
};

/// As a share of a slice: how much longer one may be, so that a frame timed at 16.7 or 17 ms is still one.
const SLICE_TOLERANCE: f64 = 0.05;

/// Spacings. Beside liquid, a smaller body asks for no more substeps than one of this size, so that one pebble does not
/// multiply the cost of a whole pool.
const SMALLEST_BODY_IN_LIQUID: f64 = 16.0;

impl World {
    /// Advances exactly `seconds`, in as many substeps as the speeds in the world need.
    ///
    /// # Errors
    /// `seconds` is not from 0 to 10, or there is no memory for the liquid's grid.
    pub fn step(&mut self, seconds: f64) -> Result<(), Error> {
        self.step_with(seconds, External { taps: &mut [], apply_forces: &|_, _, _| {} })
    }

    pub(crate) fn step_with(&mut self, seconds: f64, external: External) -> Result<(), Error> {
        number_in(seconds, 0.0, limits::STEP, Path::Root("seconds"))?;
        let Self { solids, bodies, liquid, gravity, stopwatch, .. } = self;
        if seconds == 0.0 {
            bodies.events.list.clear();
            return Ok(());
        }
        liquid.prepare(solids, bodies, external.taps, *gravity, seconds)?;
        bodies.events.list.clear();
        stopwatch.start();
        let External { taps, apply_forces } = external;
        let mut world =
            Environment { solids, bodies, gravity: *gravity, external: External { taps, apply_forces }, stopwatch };
        let slices = (seconds / limits::SLICE - SLICE_TOLERANCE).ceil().max(1.0);
        for _ in 0..slices as usize {
            advance_slice(liquid, &mut world, seconds / slices);
        }
        liquid.state.stirs.clear();
        liquid.state.pushes.clear();
        bodies.clear_forces();
        Ok(())
    }
}

fn advance_slice(liquid: &mut ParticleSystem, world: &mut Environment, slice: f64) {
    let Environment { solids, gravity, .. } = *world;
    liquid.apply_forces(solids.spacing, slice);
    // Beads need substeps only to keep up with moving bodies and taps.
    let beads_substep = world.bodies.moving().next().is_some() || liquid.has_taps(&world.external);
    let smallest_body = if liquid.state.particles.any_flows() { SMALLEST_BODY_IN_LIQUID * solids.spacing } else { 0.0 };
    let (mut left, mut allowed) = (slice, limits::SUBSTEPS_PER_SLICE);
    while left > 0.0 {
        let rate = liquid.substep_rate(solids, gravity).max(world.bodies.substep_rate(solids, gravity, smallest_body));
        let seconds = left / (left * rate).ceil().max(1.0).min(allowed);
        (left, allowed) = (left - seconds, allowed - 1.0);
        world.stopwatch.lap(Phase::Other);
        liquid.substep(world, seconds, if beads_substep { Some(seconds) } else { (left == 0.0).then_some(slice) });
    }
    liquid.diffuse_dye(slice);
    world.stopwatch.lap(Phase::Other);
}
