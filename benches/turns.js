// Runs one scene in several builds of the engine. They take turns of a few frames, so that the machine's drift falls on
// all, and each turn's quickest time counts.

import { FRAME, FRAMES } from "../www/bench/dam-break.js";

const ROUNDS = 3;
const TURN = 10;

/**
 * @param {Pick<typeof import("../www/lib/index.js"), "World">[]} builds
 * @param {import("../www/lib/index.js").Scene} scene
 * @returns {number[]} The milliseconds of a frame in each.
 */
export function takeTurns(builds, scene) {
  const quickest = builds.map(() => Array(FRAMES / TURN).fill(Infinity));
  for (let round = 0; round < ROUNDS; round++) {
    const worlds = builds.map((build) => new build.World(scene));
    for (let turn = 0; turn < FRAMES / TURN; turn++) {
      worlds.forEach((world, which) => {
        const start = performance.now();
        for (let frame = 0; frame < TURN; frame++) world.step(FRAME);
        quickest[which][turn] = Math.min(quickest[which][turn], performance.now() - start);
      });
    }
    worlds.forEach((world) => world.free());
  }
  return quickest.map((times) => times.reduce((sum, time) => sum + time) / FRAMES);
}
