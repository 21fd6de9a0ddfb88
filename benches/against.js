// `node benches/against.js OTHER/pkg`: the dam break in this build and in another, in turn, to see what a change cost.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { FRAME } from "../www/bench/dam-break.js";
import { damBreakScene } from "../www/bench/meniscus.js";

const ROUNDS = 5;
const FRAMES = 480;
const TURN = 10;

if (!process.argv[2]) {
  console.error("usage: node benches/against.js OTHER/pkg");
  process.exit(2);
}
const entries = [pathToFileURL(resolve(process.argv[2], "index.js")), new URL("../pkg/index.js", import.meta.url)];
/** @type {typeof import("../www/lib/index.js")[]} */
const builds = await Promise.all(entries.map((entry) => import(entry.href)));
await Promise.all(builds.map((build) => build.init()));

for (const spacing of [0.02, 0.01]) {
  // The two take turns of a few frames, so that the machine's drift falls on both, and each turn's quickest time counts.
  const quickest = builds.map(() => Array(FRAMES / TURN).fill(Infinity));
  for (let round = 0; round < ROUNDS; round++) {
    const worlds = builds.map((build) => new build.World(damBreakScene(spacing)));
    for (let turn = 0; turn < FRAMES / TURN; turn++) {
      worlds.forEach((world, which) => {
        const start = performance.now();
        for (let frame = 0; frame < TURN; frame++) world.step(FRAME);
        quickest[which][turn] = Math.min(quickest[which][turn], performance.now() - start);
      });
    }
    worlds.forEach((world) => world.free());
  }
  const [other, own] = quickest.map((times) => times.reduce((sum, time) => sum + time) / FRAMES);
  console.log(
    `spacing ${spacing}: ${own.toFixed(2)} ms a frame against ${other.toFixed(2)}, ${(own / other).toFixed(2)}×`,
  );
}
