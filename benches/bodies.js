// What bodies cost: 200 of them in the dam break, twenty jellies in it, and a dry floor with ten times as many as another.

import { damBreakScene } from "../www/bench/meniscus.js";

/** @import { Body, Scene } from "../www/lib/index.js" */

/**
 * Boxes and balls in turn, lighter than water, on a lattice.
 * @param {number} count
 * @param {number} side Of a body.
 * @param {number} columns
 * @param {number} floor The height of the lowest row.
 * @returns {Body[]}
 */
function lattice(count, side, columns, floor) {
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const center = [((index % columns) + 0.5 + 0.1 * (row % 2)) * 1.25 * side, floor + (row + 0.5) * 1.25 * side];
    const density = 300 + 100 * (index % 5);
    return {
      density,
      shape:
        (index + row) % 2 ? { type: "circle", center, radius: side / 2 } : { type: "box", center, size: [side, side] },
    };
  });
}

/**
 * Ten rows of bodies fall into a heap. A longer floor holds more of them at the same depth.
 * @param {number} count
 * @returns {Scene}
 */
const dryScene = (count) => ({ size: [count / 80, 2], spacing: 0.02, bodies: lattice(count, 0.1, count / 10, 0) });

/** @type {(scene: Scene) => Scene} */
const withJellies = (scene) => ({
  ...scene,
  bodies: lattice(20, 0.2, 5, 2).map((body) => ({ ...body, kind: "soft" })),
});

const water = damBreakScene(0.01);
/** @type {Record<string, Scene>[]} */
export const bodyGroups = [
  {
    "40,000 particles alone": water,
    "with 200 bodies of 4 cm": { ...water, bodies: lattice(200, 0.04, 40, 2) },
    "with 200 bodies of 8 cm": { ...water, bodies: lattice(200, 0.08, 20, 2) },
    "with 20 jellies of 20 cm": withJellies(water),
  },
  { "10,000 particles alone": damBreakScene(0.02), "with the same 20 jellies": withJellies(damBreakScene(0.02)) },
  { "300 bodies, dry": dryScene(300), "3,000 bodies, dry": dryScene(3000) },
];
