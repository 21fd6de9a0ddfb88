// Times groups of scenes in Meniscus, each to be compared with the first of its group.

import { FRAMES, summary } from "../www/bench/dam-break.js";
import { simulationOf, warmUp } from "../www/bench/meniscus.js";
import { World } from "../www/lib/index.js";

/** @import { Scene } from "../www/lib/index.js" */

const ROUNDS = 3;

/** The scenes take turns of this many frames, so that a drift in the machine's speed falls on all alike. */
const TURN = 10;

/** @param {Scene[]} scenes */
function runTogether(scenes) {
  const worlds = scenes.map((scene) => new World(scene));
  const runs = worlds.map((world) => ({ ...simulationOf(world), times: /** @type {number[]} */ ([]) }));
  for (let first = 0; first < FRAMES; first += TURN) {
    for (const { step, times } of runs) {
      while (times.length < first + TURN) {
        const start = performance.now();
        step();
        times.push(performance.now() - start);
      }
    }
  }
  const results = runs.map(({ times, phases }, index) => ({
    times,
    totals: phases(),
    particles: worlds[index].particleCount,
  }));
  for (const world of worlds) world.free();
  return results;
}

/**
 * Every round does the same work in the same frame, so a frame's quickest time leaves out what else the machine did.
 * @param {Record<string, Scene>} group
 */
export async function measureGroup(group) {
  await warmUp();
  const rounds = Array.from({ length: ROUNDS }, () => runTogether(Object.values(group)));
  return Object.keys(group).map((name, index) => {
    const { particles, totals, times } = rounds[0][index];
    const all = Object.values(totals).reduce((sum, total) => sum + total);
    const shares = Object.entries(totals).map(([phase, total]) => ({ phase, share: total / all }));
    const quickest = times.map((_, frame) => Math.min(...rounds.map((round) => round[index].times[frame])));
    return { name, particles, shares, ...summary(quickest) };
  });
}
