// The dam break in Meniscus.

import { engineOf } from "../www/lib/engines.js";
import { init, World } from "../www/lib/index.js";
import { memory } from "../www/lib/init.js";
import { COLUMN, FRAME, TANK } from "./dam-break.js";

/** In the order of `Phase` in src/profile.rs. */
export const PHASES = [
  "sort",
  "to grid",
  "stress",
  "pressure",
  "density",
  "faces",
  "to particles",
  "immersion",
  "bodies",
  "other",
];

/**
 * @param {number} spacing
 * @returns {import("../www/lib/index.js").Scene}
 */
export const damBreakScene = (spacing) => ({
  size: [TANK, TANK],
  spacing,
  liquids: [{ shape: { type: "box", center: [COLUMN / 2, COLUMN / 2], size: [COLUMN, COLUMN] } }],
});

/**
 * @param {number} spacing
 * @returns {Promise<import("./dam-break.js").Simulation>}
 */
export async function meniscus(spacing) {
  await init();
  const world = new World(damBreakScene(spacing));
  const phases = () => Object.fromEntries([...engineOf(world).phase_times()].map((total, i) => [PHASES[i], total]));
  phases();
  return {
    step: () => world.step(FRAME),
    positions: () => world.positions(),
    bytes: () => memory().byteLength,
    phases,
  };
}
