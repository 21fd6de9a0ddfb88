// What a rollback costs: a snapshot and a restore together, in frames of the same scene.

import { FRAME, spacingFor } from "../www/bench/dam-break.js";
import { damBreakScene, warmUp } from "../www/bench/meniscus.js";
import { World } from "../www/lib/index.js";
import { bodyGroups } from "./bodies.js";
import { materialGroup } from "./materials.js";
import { ringGroups } from "./ring.js";

/** @import { Scene } from "../www/lib/index.js" */

/** Rollbacks in a run, and the frames between two. */
const ROLLBACKS = 40;
const INTERVAL = 6;

/** Runs of each scene. A rollback's quickest time counts, which leaves out what else the machine did. */
const ROUNDS = 3;

/** @param {Record<string, Scene>} group */
const last = (group) => Object.entries(group).slice(-1);

/** @type {[string, Scene][]} */
const SCENES = [
  ["The dam break", damBreakScene(spacingFor(10_000))],
  ["The dam break", damBreakScene(spacingFor(100_000))],
  ["The dam break in a 40 × 12 m world", { ...damBreakScene(spacingFor(10_000)), size: [40, 12] }],
  ["Every material", last(materialGroup)[0][1]],
  ...last(ringGroups[0]),
  ...bodyGroups.flatMap(last),
];

/** @param {() => unknown} work */
function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/**
 * The frame after a restore is the same work as the one that was rolled back. So if it takes longer, the restore has
 * put something off, and that counts too.
 * @param {Scene} scene
 */
function run(scene) {
  const world = new World(scene);
  let bytes = world.snapshot();
  const times = Array.from({ length: ROLLBACKS }, () => {
    for (let frame = 1; frame < INTERVAL; frame++) world.step(FRAME);
    const snapshot = timed(() => (bytes = world.snapshot(new Uint8Array(bytes.buffer))));
    const frame = timed(() => world.step(FRAME));
    return { snapshot, frame, restore: timed(() => world.restore(bytes)), again: timed(() => world.step(FRAME)) };
  });
  const particles = world.particleCount;
  world.free();
  return { times, particles, bytes: bytes.length };
}

export async function measureSnapshots() {
  await warmUp();
  return SCENES.map(([name, scene]) => {
    const runs = Array.from({ length: ROUNDS }, () => run(scene));
    const { times, particles, bytes } = runs[0];
    /** @param {keyof (typeof times)[0]} part */
    const mean = (part) =>
      times.reduce((sum, _, index) => sum + Math.min(...runs.map((each) => each.times[index][part])), 0) / ROLLBACKS;
    const frame = mean("frame");
    const milliseconds = mean("snapshot") + mean("restore") + Math.max(0, mean("again") - frame);
    return { name, particles, bytes, milliseconds, frame };
  });
}
