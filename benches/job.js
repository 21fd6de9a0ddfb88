// One run, in a worker of its own so that its memory is its own.

import { parentPort, workerData } from "node:worker_threads";
import { measure, spacingFor } from "../www/bench/dam-break.js";
import { damBreakScene, measureScene, warmUp } from "../www/bench/meniscus.js";
import { measureCase } from "./cost.js";
import { liquidFun } from "./liquidfun.js";
import { measureThreads } from "./threads.js";

/**
 * A case of cost.js, a count of threads, or the dam break in one engine.
 * @typedef {{ cost?: string, threads?: number, engine?: "Meniscus" | "LiquidFun", particles?: number, iterations?: number,
 *   frames?: number }} Job
 */

const { cost, threads, engine, particles = 0, iterations, frames } = /** @type {Job} */ (workerData);
const spacing = spacingFor(particles);
if (cost) {
  parentPort?.postMessage(await measureCase(cost));
} else if (threads) {
  parentPort?.postMessage(await measureThreads(threads));
} else if (engine === "Meniscus") {
  await warmUp();
  parentPort?.postMessage(measureScene(damBreakScene(spacing), frames));
} else {
  // Its warm-up is a smaller dam break, as ours is.
  const simulate = await liquidFun();
  measure(simulate(0.05, iterations), 0.05, 120);
  const simulation = simulate(spacing, iterations);
  parentPort?.postMessage({ ...measure(simulation, spacing), iterations: simulation.iterations });
}
