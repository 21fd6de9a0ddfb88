// Times groups of scenes in Meniscus, each to be compared with the first of its group.

import { summary } from "../www/bench/dam-break.js";
import { measureScene, warmUp } from "../www/bench/meniscus.js";

/** @import { Scene } from "../www/lib/index.js" */

/** Each scene is run this often, in turn with the others. */
const ROUNDS = 3;

/**
 * Every run does the same work in the same frame, so a frame's quickest time leaves out what else the machine did.
 * @param {Record<string, Scene>} group
 */
export async function measureGroup(group) {
  await warmUp();
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(group).map((scene) => measureScene(scene)));
  return Object.keys(group).map((name, index) => {
    const runs = rounds.map((round) => round[index]).sort((a, b) => a.milliseconds - b.milliseconds);
    const times = runs[0].times.map((_, frame) => Math.min(...runs.map((run) => run.times[frame])));
    return { ...runs[0], name, ...summary(times) };
  });
}
