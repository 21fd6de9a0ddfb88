// Times groups of scenes in Meniscus, each to be compared with the first of its group.

import { engineOf } from "../www/lib/engines.js";
import { init, World } from "../www/lib/index.js";
import { FRAME } from "./dam-break.js";
import { PHASES } from "./meniscus.js";

/** @import { Scene } from "../www/lib/index.js" */

/** Each scene is run this often, in turn with the others, and its quickest run counts. */
const ROUNDS = 3;

/** @param {Scene} scene */
function time(scene) {
  const world = new World(scene);
  engineOf(world).phase_times();
  const start = performance.now();
  for (let frame = 0; frame < 480; frame++) world.step(FRAME);
  const milliseconds = (performance.now() - start) / 480;
  const phases = [...engineOf(world).phase_times()].map((total, index) => ({
    name: PHASES[index],
    milliseconds: total / 480,
  }));
  world.free();
  return { milliseconds, phases };
}

/** @param {Record<string, Scene>[]} groups */
export async function measureGroups(groups) {
  await init();
  return groups.map((group) => {
    const rounds = Array.from({ length: ROUNDS }, () => Object.values(group).map(time));
    return Object.keys(group).map((name, index) => {
      const runs = rounds.map((round) => round[index]).sort((a, b) => a.milliseconds - b.milliseconds);
      return { name, ...runs[0] };
    });
  });
}
