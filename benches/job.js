// One run of the dam break, in a worker of its own so that its memory is its own.

import { parentPort, workerData } from "node:worker_threads";
import { COLUMN, measure } from "./dam-break.js";
import { liquidFun } from "./liquidfun.js";
import { meniscus } from "./meniscus.js";

/** @typedef {{ engine: "Meniscus" | "LiquidFun", particles: number, iterations?: number }} Job */
/** @typedef {ReturnType<typeof measure> & { iterations?: number }} Result */

const { engine, particles, iterations } = /** @type {Job} */ (workerData);
const spacing = COLUMN / Math.round(Math.sqrt(particles));
const simulation = engine === "Meniscus" ? await meniscus(spacing) : await liquidFun(spacing, iterations);
parentPort?.postMessage({ ...measure(simulation, spacing), iterations: Reflect.get(simulation, "iterations") });
