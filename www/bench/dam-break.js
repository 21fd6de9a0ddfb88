// The job that both engines run: a 2 m square of water collapses in a 4 m tank, for 8 s in steps of 1/60 s.

/** The tank's side, in metres. */
export const TANK = 4;

/** The water's side, in metres. */
export const COLUMN = 2;

/** Seconds in a step. */
export const FRAME = 1 / 60;

/** Steps in a run, which covers the collapse and the first waves. */
export const FRAMES = 480;

/**
 * Whether the volume is measured after this frame: every tenth, in the last quarter of a run.
 * @param {number} frame
 * @param {number} frames
 */
export const isSampled = (frame, frames) => frame >= 0.75 * frames && frame % 10 === 0;

/** @param {number} particles */
export const spacingFor = (particles) => COLUMN / Math.round(Math.sqrt(particles));

/**
 * @typedef {object} Simulation
 * @property {() => void} step Advances one frame.
 * @property {() => Float32Array} positions
 * @property {() => number} bytes How much memory the engine has claimed. It never gives any back.
 * @property {() => Record<string, number>} [phases] Milliseconds in each phase so far.
 */

/** @typedef {ReturnType<typeof measure>} Result */

/**
 * @param {Simulation} simulation
 * @param {number} spacing
 * @param {number} [frames]
 */
export function measure(simulation, spacing, frames = FRAMES) {
  const times = [];
  const errors = [];
  for (let frame = 0; frame < frames; frame++) {
    const start = performance.now();
    simulation.step();
    times.push(performance.now() - start);
    if (isSampled(frame, frames)) errors.push(volumeError(simulation.positions(), spacing));
  }
  return {
    particles: simulation.positions().length / 2,
    times,
    ...summary(times),
    volume: mean(errors),
    bytes: simulation.bytes(),
  };
}

/** @param {number[]} numbers */
export const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

/**
 * The mean frame, and the 99th percentile.
 * @param {number[]} times
 */
export const summary = (times) => ({
  milliseconds: mean(times),
  slow: [...times].sort((a, b) => a - b)[Math.ceil(0.99 * times.length) - 1],
});

/**
 * The share of volume gained, from the count of particles in bins that lie deep in the liquid.
 * @param {Float32Array} positions
 * @param {number} spacing
 */
export function volumeError(positions, spacing) {
  const [side, full] = [5 * spacing, 25];
  const stride = Math.ceil(TANK / side) + 2;
  const bins = new Uint32Array(stride * stride);
  for (let i = 0; i < positions.length; i += 2) {
    bins[(Math.floor(positions[i + 1] / side) + 1) * stride + Math.floor(positions[i] / side) + 1]++;
  }
  const around = [-stride, 0, stride].flatMap((row) => [row - 1, row, row + 1]);
  const deep = bins.filter((_, bin) => around.every((step) => bins[bin + step] >= full / 2));
  return (full * deep.length) / deep.reduce((sum, count) => sum + count, 0) - 1;
}
