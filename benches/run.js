// `./build.sh bench`: everything in docs/performance.md. `node benches/run.js PART…` runs only those parts, and the
// part `plot` redraws that page's plot.

import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { Worker } from "node:worker_threads";
import { spacingFor } from "../www/bench/dam-break.js";
import { damBreakScene } from "../www/bench/meniscus.js";
import { describeAdapter, gpuTables } from "../www/bench/gpu-tables.js";
import { plot } from "../www/bench/plot.js";
import { airGroups } from "./air.js";
import { bodyGroups } from "./bodies.js";
import { CASES } from "./cost.js";
import { measureGroup } from "./groups.js";
import { materialGroup, reactionGroup } from "./materials.js";
import { buildFirstRelease, compareWith } from "./release.js";
import { ringGroups } from "./ring.js";
import { measureSnapshots } from "./snapshots.js";
import { THREAD_COUNTS } from "./threads.js";

/** @import { Result } from "../www/bench/dam-break.js" */
/** @import { Series } from "../www/bench/plot.js" */
/** @import { Job } from "./job.js" */

/** `holding` is the iterations at which LiquidFun keeps its volume within 5%. */
const PEER_SIZES = [
  { particles: 10_000, holding: 20 },
  { particles: 40_000, holding: 40 },
];

/** @type {Series[]} */
const series = ["Meniscus", "LiquidFun, squashed", "LiquidFun, holding its volume"].map((name) => ({
  name,
  points: [],
}));

/**
 * @param {Job} workerData
 * @returns {Promise<any>}
 */
const runJob = async (workerData) =>
  (await once(new Worker(new URL("job.js", import.meta.url), { workerData }), "message"))[0];

/** @type {(job: Job) => Promise<Result & { iterations?: number }>} */
const run = runJob;

/** @param {string[]} cells */
const printRow = ([name, ...cells]) => console.log(name.padEnd(38) + cells.map((cell) => cell.padStart(12)).join(""));

/**
 * @param {string} name
 * @param {{ particles: number, milliseconds: number }} result
 * @param {{ milliseconds: number }} first What it is compared with.
 * @param {string[]} more
 */
function printResult(name, { particles, milliseconds }, first, ...more) {
  const ratio = `${(milliseconds / first.milliseconds).toFixed(2)}×`;
  printRow([name, particles.toLocaleString("en"), milliseconds.toFixed(2), ratio, ...more]);
}

/**
 * @param {string} title
 * @param {Record<string, import("../www/lib/index.js").Scene>[]} groups
 */
async function compare(title, groups) {
  printRow([title, "particles", "ms a frame", "time ratio", "p99 / mean"]);
  const results = [];
  for (const group of groups) {
    results.push(await measureGroup(group));
    for (const result of results[results.length - 1]) {
      printResult(
        result.name,
        result,
        results[results.length - 1][0],
        `${(result.slow / result.milliseconds).toFixed(2)}×`,
      );
      const felt = result.shares.filter(({ share }) => share >= 0.005);
      console.log(`    ${felt.map(({ phase, share }) => `${phase} ${Math.round(100 * share)}%`).join(", ")}`);
    }
  }
  return results.flat();
}

/** A part that needs a package from npm imports it itself, so that the others run without it. */
const PARTS = {
  async peer() {
    printRow(["Beside LiquidFun", "particles", "ms a frame", "time ratio", "volume"]);
    for (const { particles, holding } of PEER_SIZES) {
      const ours = await run({ engine: "Meniscus", particles });
      printResult("Meniscus", ours, ours, `${(100 * ours.volume).toFixed(2)}%`);
      for (const iterations of [undefined, holding]) {
        const theirs = await run({ engine: "LiquidFun", particles, iterations });
        const name = `LiquidFun, ${theirs.iterations} iterations${iterations ? "" : " (recommended)"}`;
        printResult(name, theirs, ours, `${(100 * theirs.volume).toFixed(2)}%`);
        series[iterations ? 2 : 1].points.push(theirs);
      }
    }
  },
  async scaling() {
    const counts = [10_000, 20_000, 40_000, 100_000, 200_000];
    const group = counts.map((count) => [`The dam break of ${count / 1000}k`, damBreakScene(spacingFor(count))]);
    series[0].points = await compare("Scaling", [Object.fromEntries(group)]);
  },
  async memory() {
    printRow(["Memory, over the first 3 s", "particles", "ms a frame", "MB", "bytes each"]);
    for (const count of [100_000, 1_000_000]) {
      const { particles, milliseconds, bytes } = await run({ engine: "Meniscus", particles: count, frames: 180 });
      const figures = [milliseconds.toFixed(2), (bytes / 1e6).toFixed(1), (bytes / particles).toFixed(0)];
      printRow(["The dam break", particles.toLocaleString("en"), ...figures]);
    }
  },
  async release() {
    console.log("Beside the first release");
    await compareWith(buildFirstRelease());
  },
  async threads() {
    printRow(["Threads", "particles", "ms a frame", "speed-up", "serial share", "on eight"]);
    for (const threads of THREAD_COUNTS) {
      for (const { particles, alone, shared, serial, onEight } of await runJob({ threads })) {
        const figures = [`${(alone / shared).toFixed(2)}×`, `${(100 * serial).toFixed(0)}%`, `${onEight.toFixed(1)}×`];
        printRow([`The dam break on ${threads}`, particles.toLocaleString("en"), shared.toFixed(2), ...figures]);
      }
    }
  },
  async cost() {
    console.log("Cost follows the work. A frame is one step of the dam break of 10,000.");
    for (const cost of Object.keys(CASES)) {
      for (const [name, figure] of await runJob({ cost })) console.log(name.padEnd(60) + figure);
    }
  },
  ring: () => compare("Terrain and obstacles", ringGroups),
  materials: () => compare("Materials", [materialGroup, reactionGroup]),
  air: () => compare("Air", airGroups),
  bodies: () => compare("Bodies", bodyGroups),
  async rapier() {
    const { compareWithRapier } = await import("./rapier.js");
    printRow(["Beside Rapier", "ms a frame", "Rapier's", "time ratio", "error, mm", "Rapier's"]);
    for (const [name, both] of Object.entries(await compareWithRapier())) {
      const [ours, theirs] = both.map(({ milliseconds }) => milliseconds);
      const errors = both.map(({ error }) => (1000 * error).toFixed(1));
      printRow([name, ours.toFixed(3), theirs.toFixed(3), `${(ours / theirs).toFixed(2)}×`, ...errors]);
    }
  },
  async snapshots() {
    printRow(["A snapshot and a restore", "particles", "ms", "frames", "kB"]);
    for (const result of await measureSnapshots()) {
      printResult(result.name, result, { milliseconds: result.frame }, (result.bytes / 1000).toFixed(0));
    }
  },
  async page() {
    const { measurePage } = await import("./page.js");
    const page = await measurePage();
    console.log(
      `The ring, stirred, in headless Chromium at 1280×720 with software WebGL: ${page.particles.toLocaleString("en")} ` +
        `particles, ${page.frameRate.toFixed(0)} frames a second, ${page.realTime.toFixed(2)}× real time, ` +
        `ending at ${(100 * page.resolution).toFixed(0)}% resolution.`,
    );
  },
  async gpu() {
    const { measureGpu } = await import("./gpu.js");
    const { results, problem } = await measureGpu();
    if (results.length > 0) console.log(describeAdapter(results[0]));
    for (const { title, columns, rows, note } of gpuTables(results)) {
      console.log();
      printRow([title, ...columns]);
      for (const { name, cells, target } of rows) printRow([name, ...cells, ...(target ? [`   ${target}`] : [])]);
      if (note) console.log(note);
    }
    if (problem) {
      console.error(problem);
      process.exitCode = 1;
    }
  },
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => name !== "plot" && !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`there is no part "${unknown}"; the parts are ${Object.keys(PARTS).join(", ")} and plot`);
  process.exit(2);
}
if (asked.includes("plot")) asked.push("peer", "scaling");
console.log(`8 s in frames of 1/60 s. ${cpus()[0]?.model.trim()}, Node ${process.versions.node}.\n`);
for (const [name, part] of Object.entries(PARTS)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  await part();
  console.log();
}
if (asked.includes("plot")) writeFileSync(new URL("../docs/images/performance.svg", import.meta.url), plot(series));
