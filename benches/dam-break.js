// The job that both engines run: a 2 m square of water collapses in a 4 m tank, for 8 s in steps of 1/60 s.

export const TANK = 4;
export const COLUMN = 2;
export const FRAME = 1 / 60;
const FRAMES = 480;

/**
 * @typedef {object} Simulation
 * @property {() => void} step Advances one frame.
 * @property {() => Float32Array} positions
 * @property {() => number} bytes How much memory the engine has claimed. It never gives any back.
 * @property {() => Record<string, number>} [phases] Milliseconds in each phase so far.
 */

/**
 * @param {Simulation} simulation
 * @param {number} spacing
 */
export function measure(simulation, spacing) {
  let spent = 0;
  const errors = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    const start = performance.now();
    simulation.step();
    spent += performance.now() - start;
    if (frame >= 360 && frame % 10 === 0) errors.push(volumeError(simulation.positions(), spacing));
  }
  return {
    particles: simulation.positions().length / 2,
    milliseconds: spent / FRAMES,
    volume: errors.reduce((sum, error) => sum + error) / errors.length,
    bytes: simulation.bytes(),
    phases: Object.entries(simulation.phases?.() ?? {}).map(([name, total]) => ({
      name,
      milliseconds: total / FRAMES,
    })),
  };
}

/**
 * The share of volume gained, from the count of particles in bins that lie deep in the liquid.
 * @param {Float32Array} positions
 * @param {number} spacing
 */
function volumeError(positions, spacing) {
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
