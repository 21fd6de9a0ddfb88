// `node benches/against.js OTHER/pkg`: the dam break in this build and in another, in turn, to see what a change cost.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { FRAME } from "../www/bench/dam-break.js";
import { damBreakScene } from "../www/bench/meniscus.js";

const ROUNDS = 5;
const FRAMES = 480;

if (!process.argv[2]) {
  console.error("usage: node benches/against.js OTHER/pkg");
  process.exit(2);
}
const entries = [pathToFileURL(resolve(process.argv[2], "index.js")), new URL("../pkg/index.js", import.meta.url)];
/** @type {typeof import("../www/lib/index.js")[]} */
const builds = await Promise.all(entries.map((entry) => import(entry.href)));
await Promise.all(builds.map((build) => build.init()));

for (const spacing of [0.02, 0.01]) {
  const quickest = [Infinity, Infinity];
  for (let run = 0; run < 2 * ROUNDS; run++) {
    const world = new builds[run % 2].World(damBreakScene(spacing));
    const start = performance.now();
    for (let frame = 0; frame < FRAMES; frame++) world.step(FRAME);
    quickest[run % 2] = Math.min(quickest[run % 2], (performance.now() - start) / FRAMES);
    world.free();
  }
  const [other, own] = quickest;
  console.log(
    `spacing ${spacing}: ${own.toFixed(2)} ms a frame against ${other.toFixed(2)}, ${(own / other).toFixed(2)}×`,
  );
}
