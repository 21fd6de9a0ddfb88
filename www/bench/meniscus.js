// The dam break in Meniscus.

import { init, World } from "../lib/index.js";
import { memory, phaseTimes } from "../lib/internal.js";
import { COLUMN, FRAME, measure, TANK } from "./dam-break.js";

/** In the order of `Phase` in src/profile.rs. */
const PHASES = [
  "sort",
  "particle to grid",
  "stress",
  "pressure",
  "density",
  "velocity update",
  "grid to particle",
  "body raster",
  "bodies",
  "other",
];

/** @param {Iterable<number>} times One for each phase, in their order. */
export const byPhase = (times) => Object.fromEntries([...times].map((time, i) => [PHASES[i], time]));

/**
 * @param {number} spacing
 * @returns {import("../lib/index.js").Scene}
 */
export const damBreakScene = (spacing) => ({
  size: [TANK, TANK],
  spacing,
  liquids: [{ shape: { type: "box", center: [COLUMN / 2, COLUMN / 2], size: [COLUMN, COLUMN] } }],
});

/** Loads the engine, and runs it until the browser has optimised it. */
export async function warmUp() {
  await init();
  const world = new World(damBreakScene(0.02));
  for (const start = performance.now(); performance.now() - start < 700;) world.step(FRAME);
  world.free();
}

/**
 * @param {World} world
 * @returns {Required<import("./dam-break.js").Simulation>}
 */
export function simulationOf(world) {
  const phases = () => byPhase(phaseTimes(world));
  phases();
  return {
    step: () => world.step(FRAME),
    positions: () => world.positions(),
    bytes: () => memory().byteLength,
    phases,
  };
}

/**
 * @param {import("../lib/index.js").Scene} scene
 * @param {number} [frames]
 */
export function measureScene(scene, frames) {
  const world = new World(scene);
  try {
    return { ...measure(simulationOf(world), world.spacing, frames), hash: world.stateHash() };
  } finally {
    world.free();
  }
}
