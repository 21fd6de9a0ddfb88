// Two collapsing columns of water, against what was measured of them.

import { along, between, errorOf, G, mean, percent, record, rectangle, UNDAMPED } from "./support.js";

/** @import { Curve, Study } from "./support.js" */

/**
 * Measured by J. C. Martin and W. J. Moyce (1952), as tabulated by the Ocellaris project: the front of a column twice
 * as high as wide, in widths, at times t √(2g / width).
 */
const MARTIN_AND_MOYCE = {
  times: [0.41, 0.84, 1.19, 1.43, 1.63, 1.83, 1.98, 2.2, 2.32, 2.51, 2.65, 2.83, 2.98, 3.11, 3.33],
  fronts: [1.11, 1.22, 1.44, 1.67, 1.89, 2.11, 2.33, 2.56, 2.78, 3.0, 3.22, 3.44, 3.67, 3.89, 4.11],
};

/** In the same units: the lifting of their gate, as the Lethe project's example allows for it. */
const GATE_DELAY = 0.175;

/** The share of the particles that are behind the front. The rest are spray. */
const BEHIND_FRONT = 0.998;

/**
 * Measured by L. Lobovsky, E. Botia-Vera, F. Castellana, J. Mas-Soler and A. Souto-Iglesias (2014), as digitised by the
 * PySPH project. Lengths are in the column's height H, times in √(H / g) and pressures in ρgH.
 */
const LOBOVSKY = {
  column: 2,
  tank: 5.367,
  impact: 2.43,
  /** While the water runs up the wall: the means of the sensors at two heights. */
  rising: { from: 3.5, to: 5.6, low: 0.59, high: 0.52 },
  /** While it falls back. */
  falling: { from: 5.8, to: 6.9, low: 0.77 },
  heights: { low: 0.1, high: 0.267 },
};

/** The wave has arrived when the pressure passes this, at this height. */
const ARRIVAL = { pressure: 0.3, height: 0.04 };

/** @type {(curve: Curve, x: number) => number} */
function interpolated(curve, x) {
  const after = curve.findIndex(([at]) => at >= x);
  const [[x0, y0], [x1, y1]] = [curve[after - 1], curve[after]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** @type {Study} */
export const surgeFront = {
  name: "surge-front",
  axes: ["time × √(2g / width)", "front / width"],
  resolution: "the column",
  counts: [20, 40, 80],
  reference: {
    name: "Martin and Moyce",
    curve: MARTIN_AND_MOYCE.times.map((time, index) => [time, MARTIN_AND_MOYCE.fronts[index]]),
    isMeasured: true,
  },
  run(count) {
    const [spacing, rate] = [1 / count, Math.sqrt(2 * G)];
    const scene = { size: [6, 3], spacing, materials: UNDAMPED, liquids: [{ shape: rectangle(0, 0, 1, 2) }] };
    const readings = record(scene, 3.2 / rate, (world) => {
      const xs = along(world.positions(), 0).sort();
      return xs[Math.floor(BEHIND_FRONT * xs.length)] + spacing / 2;
    });
    /** @type {Curve} */
    const curve = readings.map(([time, front]) => [time * rate + GATE_DELAY, front]);
    const errors = this.reference.curve.map(([time, front]) => Math.abs(interpolated(curve, time) / front - 1));
    return { curve, figures: { "Mean error": percent(mean(errors)), "Worst error": percent(Math.max(...errors)) } };
  },
};

/** @type {Study} */
export const wallPressure = {
  name: "wall-pressure",
  axes: ["time × √(g / H)", "pressure at 0.1 H / ρgH"],
  resolution: "H",
  counts: [20, 40, 80],
  reference: {
    name: "Lobovsky and others, means",
    curve: [LOBOVSKY.rising, LOBOVSKY.falling].map(({ from, to, low }) => [(from + to) / 2, low]),
    isMeasured: true,
  },
  run(count) {
    const [{ column, tank, impact, rising, falling, heights }, spacing] = [LOBOVSKY, 1 / count];
    const scene = { size: [tank, 4], spacing, materials: UNDAMPED, liquids: [{ shape: rectangle(0, 0, column, 1) }] };
    const readings = record(scene, 7 / Math.sqrt(G), (world) =>
      [ARRIVAL.height, heights.low, heights.high].map((y) => world.pressure([tank - spacing, y]) / (1000 * G)),
    );
    const [foot, low, high] = [0, 1, 2].map(
      (sensor) => /** @type {Curve} */ (readings.map(([time, pressures]) => [time * Math.sqrt(G), pressures[sensor]])),
    );
    /** @type {(curve: Curve, window: { from: number, to: number }) => number} */
    const meanIn = (curve, { from, to }) => mean(between(curve, from, to));
    const figures = {
      "Time of impact": errorOf(foot.find(([, pressure]) => pressure > ARRIVAL.pressure)?.[0] ?? NaN, impact),
      "Running up, at 0.1 H": errorOf(meanIn(low, rising), rising.low),
      "Running up, at 0.267 H": errorOf(meanIn(high, rising), rising.high),
      "Falling back, at 0.1 H": errorOf(meanIn(low, falling), falling.low),
    };
    return { curve: low, figures };
  },
};
