//! Time per phase of a step, for the benchmark. It costs nothing until it is given a clock.

#[derive(Clone, Copy)]
pub(crate) enum Phase {
    /// With finding the pools.
    Sort,
    /// With finding the free surface.
    ParticleToGrid,
    /// Tension, viscosity and friction.
    Stress,
    Pressure,
    Density,
    VelocityUpdate,
    /// With advection.
    GridToParticle,
    /// Putting the moving bodies on the grid.
    BodyRaster,
    /// Their contacts and their motion.
    Bodies,
    /// Stirring, beads, taps, drains and dye.
    Other,
}

#[derive(Default)]
pub(crate) struct Stopwatch {
    /// Reads milliseconds.
    pub clock: Option<fn() -> f64>,
    /// Milliseconds in each phase.
    pub totals: [f64; Phase::Other as usize + 1],
    last: f64,
}

impl Stopwatch {
    pub fn start(&mut self) {
        self.last = self.clock.map_or(0.0, |clock| clock());
    }

    /// Charges the time since the last lap, or the start, to `phase`.
    pub fn lap(&mut self, phase: Phase) {
        let before = self.last;
        self.start();
        self.totals[phase as usize] += self.last - before;
    }
}
