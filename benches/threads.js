// The dam break on several threads, beside the plain engine in the same process.

import { availableParallelism } from "node:os";
import { spacingFor } from "../www/bench/dam-break.js";
import { damBreakScene } from "../www/bench/meniscus.js";
import * as plain from "../www/lib/index.js";
import * as threaded from "../www/lib/threads/index.js";
import { takeTurns } from "./turns.js";

/** The counts of threads that this machine has cores for. */
export const THREAD_COUNTS = [2, 4, 8, 16].filter((count) => count <= availableParallelism());

/** @param {number} threads */
export async function measureThreads(threads) {
  await Promise.all([plain.init(), threaded.init(undefined, { threads })]);
  return [10_000, 200_000].map((particles) => {
    const [alone, shared] = takeTurns([plain, threaded], damBreakScene(spacingFor(particles)));
    // The Karp–Flatt metric: the serial share that Amdahl's law needs for this speed-up. It takes in every overhead.
    const serial = (threads * (shared / alone) - 1) / (threads - 1);
    return { particles, alone, shared, serial, onEight: 1 / (serial + (1 - serial) / 8) };
  });
}
