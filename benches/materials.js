// What the other materials cost: the dam break with some of each, against water alone.

import { damBreakScene } from "../www/bench/meniscus.js";

/** @import { Liquid, Scene } from "../www/lib/index.js" */

/**
 * @param {string} material
 * @param {number} x
 * @param {number} y
 * @param {number} side
 * @returns {Liquid}
 */
const square = (material, x, y, side) => ({ material, shape: { type: "box", center: [x, y], size: [side, side] } });

const water = damBreakScene(0.01);

/** @type {Record<string, Scene>} */
export const materialGroup = {
  "40,000 particles of water": water,
  "of every material, some dyed": {
    ...water,
    liquids: [
      square("beads", 0.1, 1.9, 0.2),
      square("oil", 0.5, 0.5, 1),
      square("honey", 1.5, 0.5, 1),
      square("sand", 0.5, 1.5, 1),
      { ...square("water", 1.5, 1.5, 0.7), color: "#f5384e" },
      square("water", 1.5, 1.5, 1),
    ],
  },
};
