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

/** Four liquids of one density, which the dam break stirs together. Each preys on the next two, so none runs out. */
const names = ["water", "a", "b", "c"];
const four = {
  ...water,
  materials: names.slice(1).map((name) => ({ name })),
  liquids: names.map((name, index) => square(name, 0.5 + (index % 2), 0.5 + Math.floor(index / 2), 1)),
};
const reactions = names.flatMap((name, index) =>
  [1, 2].map((on) => ({ between: [name, names[(index + on) % 4]], become: [name, name], rate: 4 / on })),
);

/** @type {Record<string, Scene>} */
export const reactionGroup = {
  "40,000 particles of four liquids": four,
  "with eight reactions": { ...four, reactions },
};
