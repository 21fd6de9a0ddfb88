//! A step: its slices.

use super::state::World;
use crate::{
    Error, limits,
    liquid::{Environment, External},
    scene::{Path, number_in},
};

/// As a share of a slice: how much longer one may be, so that a frame timed at 16.7 or 17 ms is still one.
const SLICE_TOLERANCE: f64 = 0.05;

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
            bodies.begin_step(seconds);
            return Ok(());
        }
        liquid.prepare(solids, bodies, external.taps, *gravity, seconds)?;
        bodies.begin_step(seconds);
        stopwatch.start();
        let External { taps, apply_forces } = external;
        let mut world =
            Environment { solids, bodies, gravity: *gravity, external: External { taps, apply_forces }, stopwatch };
        let slices = (seconds / limits::SLICE - SLICE_TOLERANCE).ceil().max(1.0);
        for _ in 0..slices as usize {
            liquid.advance(&mut world, seconds / slices);
        }
        liquid.state.stirs.clear();
        liquid.state.pushes.clear();
        bodies.end_step(solids);
        Ok(())
    }
}
