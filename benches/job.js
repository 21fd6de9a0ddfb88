// One run of the dam break, in a worker of its own so that its memory is its own.

import { parentPort, workerData } from "node:worker_threads";
import { measure, spacingFor } from "../www/bench/dam-break.js";
import { damBreakScene, measureScene, warmUp } from "../www/bench/meniscus.js";
import { liquidFun } from "./liquidfun.js";

/** @typedef {{ engine: "Meniscus" | "LiquidFun", particles: number, iterations?: number, frames?: number }} Job */

const { engine, particles, iterations, frames } = /** @type {Job} */ (workerData);
const spacing = spacingFor(particles);
if (engine === "Meniscus") {
  await warmUp();
  parentPort?.postMessage(measureScene(damBreakScene(spacing), frames));
} else {
  // Its warm-up is a smaller dam break, as ours is.
  const simulate = await liquidFun();
  measure(simulate(0.05, iterations), 0.05, 120);
  const simulation = simulate(spacing, iterations);
  parentPort?.postMessage({ ...measure(simulation, spacing), iterations: simulation.iterations });
}
