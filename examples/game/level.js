// A plot of dirt: a pool at the top, a bath at the bottom, and rocks and drains between.

import { box, capsule, circle } from "../common/shapes.js";

/** @import { Body, Scene, Shape } from "../../www/lib/index.js" */

/** All of the world. */
export const PLOT = box(1.5, 2, 3, 4);
/** The inside of the bath. */
export const BATH = box(2.25, 0.62, 1.04, 0.72);

/**
 * A rough slab, which no spade cuts.
 * @type {(x: number, y: number, length: number, angle: number) => Body}
 */
const rock = (x, y, length, angle) => {
  const along = [-0.5, -0.42, -0.1, 0.33, 0.5, 0.44, 0.12, -0.3];
  const across = [0, -0.08, -0.12, -0.09, -0.02, 0.06, 0.1, 0.09];
  const points = along.map((share, at) => [x + share * length, y + across[at]]);
  return { kind: "static", angle, shape: { type: "polygon", points } };
};

/** @type {(shape: Shape) => Body} */
const enamel = (shape) => ({ kind: "static", color: "#f4f1ff", shape });

/** The side of the bath, from its rim to its bottom, as distances from its middle and heights. */
// prettier-ignore
const SIDE = [[0.58, 0.82], [0.54, 0.82], [0.5, 0.42], [0.45, 0.3], [0.34, 0.25]];
const tub = [...SIDE.map(([x, y]) => [2.25 - x, y]), ...SIDE.map(([x, y]) => [2.25 + x, y]).reverse()];
const underside = [...tub].reverse().map(([x, y]) => [2.25 + 1.1 * (x - 2.25), y - 0.06]);

/** @type {Scene} */
export const SCENE = {
  size: [3, 4],
  spacing: 0.016,
  field: 160,
  look: { theme: "cavern" },
  materials: [{ name: "dirt", density: 1800, friction: 0.6, damping: 2.5, color: "#b9713a" }],
  terrain: [
    { op: "add", shape: box(1.5, 2, 4, 5) },
    .../** @type {Shape[]} */ ([
      capsule([0.65, 3.42], [0.95, 3.42], 0.48),
      capsule([0.95, 3.65], [1.7, 3.72], 0.2),
      capsule([0.35, 1.78], [1.05, 1.72], 0.24),
      circle(2.55, 2.3, 0.3),
      circle(0.85, 0.6, 0.32),
      box(2.25, 0.5, 1.24, 0.76),
      capsule([1.93, 0.9], [2.57, 0.9], 0.3),
    ]).map((shape) => /** @type {const} */ ({ op: "cut", shape })),
  ],
  liquids: [{ shape: box(0.8, 3.16, 1.4, 0.62) }],
  drains: [box(0.7, 1.55, 0.8, 0.12), box(2.55, 2.06, 0.34, 0.12), box(0.85, 0.34, 0.34, 0.12)].map((shape) => ({
    shape,
  })),
  bodies: [
    rock(1.7, 2.68, 0.95, -0.17),
    rock(2.28, 1.55, 1.05, -0.24),
    rock(0.4, 2.45, 0.5, 0.3),
    ...[1.92, 2.58].map((x) => ({
      ...enamel(capsule([x, 0.21], [x + 0.1 * (x - 2.25), 0.14], 0.035)),
      color: "#f2bb3c",
    })),
    enamel({ type: "polygon", points: [...tub, ...underside] }),
  ],
};

/** It never turns, so it stays upright in any flood. */
export const DUCK = {
  shapes: [capsule([2.17, 0.35], [2.35, 0.35], 0.085), circle(2.18, 0.5, 0.085)],
  density: 350,
  fixedRotation: true,
};
