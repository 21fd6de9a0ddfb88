// `./build.sh bench`: Meniscus and LiquidFun on one job, one after the other, then materials and bodies, then the page.

import { once } from "node:events";
import { cpus } from "node:os";
import { Worker } from "node:worker_threads";
import { bodyGroups } from "./bodies.js";
import { measureGroups } from "./groups.js";
import { materialGroup } from "./materials.js";
import { measurePage } from "./page.js";

/** @import { Job, Result } from "./job.js" */

/** `holding` is the iterations at which LiquidFun keeps its volume within 5%. */
const SIZES = [{ particles: 10_000, holding: 20 }, { particles: 40_000, holding: 40 }, { particles: 100_000 }];

/**
 * @param {Job} workerData
 * @returns {Promise<Result>}
 */
async function run(workerData) {
  return (await once(new Worker(new URL("job.js", import.meta.url), { workerData }), "message"))[0];
}

/** @param {string[]} cells */
const printRow = ([name, ...cells]) => console.log(name.padEnd(38) + cells.map((cell) => cell.padStart(12)).join(""));

/**
 * @param {string} name
 * @param {Result} result
 * @param {Result} ours
 */
function printResult(name, { particles, milliseconds, volume, bytes }, ours) {
  printRow([
    name,
    particles.toLocaleString("en"),
    milliseconds.toFixed(2),
    `${(milliseconds / ours.milliseconds).toFixed(1)}×`,
    `${(100 * volume).toFixed(2)}%`,
    `${(bytes / 1e6).toFixed(1)} MB`,
  ]);
}

/** @param {Result["phases"]} phases */
function printPhases(phases) {
  const felt = phases.filter(({ milliseconds }) => milliseconds >= 0.005);
  console.log(
    `  Meniscus by phase: ${felt.map(({ name, milliseconds }) => `${name} ${milliseconds.toFixed(2)}`).join(", ")}`,
  );
}

console.log(
  `Dam break, 8 s in frames of 1/60 s. ${cpus()[0]?.model.trim()}, one core, Node ${process.versions.node}.\n`,
);
printRow(["", "particles", "ms a frame", "time ratio", "volume", "peak memory"]);
for (const { particles, holding } of SIZES) {
  const ours = await run({ engine: "Meniscus", particles });
  printResult("Meniscus", ours, ours);
  for (const iterations of holding ? [undefined, holding] : []) {
    const theirs = await run({ engine: "LiquidFun", particles, iterations });
    printResult(`LiquidFun, ${theirs.iterations} iterations${iterations ? "" : " (recommended)"}`, theirs, ours);
  }
  printPhases(ours.phases);
  console.log();
}

printRow(["Materials and bodies, in Meniscus", "", "ms a frame", "time ratio"]);
for (const group of await measureGroups([materialGroup, ...bodyGroups])) {
  for (const { name, milliseconds, phases } of group) {
    printRow([name, "", milliseconds.toFixed(2), `${(milliseconds / group[0].milliseconds).toFixed(1)}×`]);
    printPhases(phases);
  }
  console.log();
}

const page = await measurePage();
console.log(
  `The ring, stirred, in headless Chromium at 1280×720 with software WebGL: ${page.particles.toLocaleString("en")} particles, ` +
    `${page.frameRate.toFixed(0)} frames a second, ${page.realTime.toFixed(2)}× real time, ` +
    `ending at ${(100 * page.resolution).toFixed(0)}% resolution.`,
);
