// The things of the game, as plain data for Planck, Meniscus and PixiJS alike. Metres; y points up.

import { box, circle } from "../common/shapes.js";

/**
 * @typedef {object} Thing
 * @property {(ReturnType<typeof box> | ReturnType<typeof circle>)[]} shapes They do not overlap.
 * @property {string} color
 * @property {number} [density] kg/m³. Without one, it is fixed.
 * @property {{ at: [number, number], limits?: [number, number] }} [hinge]
 * @property {boolean} [isChick]
 */

export const SIZE = [4, 5.4];
/** The pond's height, at which it overflows. */
export const POND = 0.9;

const [STONE, WOOD, RED] = ["#7d6b9e", "#e8a75d", "#f2634f"];

/** @type {(x: number, y: number) => Thing} */
const chick = (x, y) => ({ shapes: [circle(x, y, 0.14)], color: "#ffd53d", density: 200, isChick: true });

/** @type {(x: number, y: number) => Thing} */
const crate = (x, y) => ({ shapes: [box(x, y, 0.2, 0.2)], color: WOOD, density: 250 });

/** @type {(x: number, y: number) => Thing} */
const wheel = (x, y) => ({
  shapes: [
    circle(x, y, 0.1),
    ...[0, 1, 2, 3, 4, 5].map((index) => {
      const angle = (index * Math.PI) / 3;
      return box(x + 0.26 * Math.cos(angle), y + 0.26 * Math.sin(angle), 0.34, 0.07, angle);
    }),
  ],
  color: RED,
  density: 700,
  hinge: { at: [x, y] },
});

/** @type {Thing[]} */
export const THINGS = [
  // A ledge, where crates hold a chick back.
  { shapes: [box(0.8, 2.85, 0.9, 0.12, -0.1), box(0.44, 3.14, 0.12, 0.5, -0.1)], color: STONE },
  chick(0.78, 3.07),
  crate(1.04, 3.01),
  crate(1.06, 3.22),

  // A bucket, which tips when it is full. A weight on its side rights it again.
  {
    shapes: [
      box(2, 3.1, 0.62, 0.07),
      box(1.725, 3.36, 0.07, 0.45),
      box(2.275, 3.36, 0.07, 0.45),
      box(2.375, 3.14, 0.13, 0.15),
    ],
    color: RED,
    density: 2000,
    hinge: { at: [2.04, 3.255], limits: [0, 2.1] },
  },
  chick(2, 3.29),

  // A basin, from which a chick must be flushed.
  { shapes: [box(3.39, 2.3, 0.52, 0.12), box(2.98, 2.44, 0.5, 0.12, -0.6), box(3.59, 2.75, 0.12, 0.8)], color: STONE },
  chick(3.34, 2.52),

  wheel(1.2, 1.8),
  wheel(2.45, 1.65),
  crate(3.3, 0.96),
];
