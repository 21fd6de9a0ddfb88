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
        self.step_with(seconds, External::none())
    }

    /// How many threads share a step, the calling one included.
    pub fn thread_count(&self) -> usize {
        self.threads.count()
    }

    /// Has so many threads share each step, the calling one included. Any number gives the same bits. The others sleep
    /// between steps, and end with the world. If the system refuses one, [`World::thread_count`] is 1.
    ///
    /// ```
    /// # use meniscus::{Scene, World};
    /// let mut world = World::new(&Scene::new([4.0, 4.0]))?;
    /// world.set_thread_count(std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8)))?;
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// The count is not from 1 to 32.
    #[cfg(all(feature = "threads", not(meniscus_js)))]
    pub fn set_thread_count(&mut self, count: usize) -> Result<(), Error> {
        number_in(count as f64, 1.0, limits::THREADS as f64, Path::Root("threads"))?;
        self.threads = super::threads::Threads::spawn(count);
        Ok(())
    }

    /// Whether a step would change nothing.
    #[cfg(meniscus_js)]
    pub(crate) fn is_asleep(&self) -> bool {
        self.liquid.is_asleep() && !self.bodies.moving().any(|body| body.is_astir())
    }

    pub(crate) fn step_with(&mut self, seconds: f64, external: External) -> Result<(), Error> {
        let slices = Self::slices_of(seconds)?;
        if slices == 0 {
            self.bodies.begin_step(seconds);
            return Ok(());
        }
        let Self { solids, bodies, liquid, gravity, stopwatch, threads, .. } = self;
        bodies.update_joint_graph();
        liquid.prepare(solids, bodies, external.taps, *gravity, seconds)?;
        bodies.begin_step(seconds);
        stopwatch.start();
        let External { taps, apply_forces } = external;
        let mut world =
            Environment { solids, bodies, gravity: *gravity, external: External { taps, apply_forces }, stopwatch };
        threads.share(|| (0..slices).for_each(|_| liquid.advance(&mut world, seconds / slices as f64)));
        self.end_step();
        Ok(())
    }

    /// How many slices a step of `seconds` has.
    pub(crate) fn slices_of(seconds: f64) -> Result<usize, Error> {
        number_in(seconds, 0.0, limits::STEP, Path::Root("seconds"))?;
        Ok(if seconds == 0.0 { 0 } else { (seconds / limits::SLICE - SLICE_TOLERANCE).ceil().max(1.0) as usize })
    }

    /// Ends what lasts for one step that takes time.
    pub(crate) fn end_step(&mut self) {
        self.liquid.state.stirs.clear();
        self.liquid.state.pushes.clear();
        self.bodies.end_step(&self.solids);
    }
}
