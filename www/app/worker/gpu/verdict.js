// Whether this device's GPU is to be used. Each check is dearer than the last, so nothing is downloaded without an adapter.

import { findAdapter } from "../../../lib/internal.js";
import { obstacleIn } from "./obstacles.js";

/** @import { Obstacle } from "./obstacles.js" */

/**
 * With the particles that the GPU can step in real time.
 * @typedef {{ obstacle: Obstacle } | { capacity: number, GpuRun: typeof import("./run.js").GpuRun }} Verdict
 */

/** How many times the CPU's particles the GPU must hold, to be worth what it lacks. */
export const LEAST_GAIN = 1.5;

/** Milliseconds for the download and both tests. Compiling the kernels may take many seconds, and a driver may hang. */
const PATIENCE = 30_000;

/** @returns {Promise<Verdict>} */
export function judgeGpu() {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve({ obstacle: { cause: "timeout" } }), PATIENCE);
    examine()
      .then(resolve, (error) => resolve({ obstacle: obstacleOfTest(error) }))
      .finally(() => clearTimeout(timer));
  });
}

/** @returns {Promise<Verdict>} */
async function examine() {
  const adapter = await findAdapter();
  if (!adapter) return { obstacle: { cause: "no WebGPU" } };
  if (adapter.isSoftware) return { obstacle: { cause: "software" } };
  const engine = await download().catch(() => undefined);
  if (!engine) return { obstacle: { cause: "download" } };
  if (!(await engine.passesSelfTest())) return { obstacle: { cause: "self-test" } };
  const { cpu, gpu } = await new engine.SpeedTest().capacities();
  return gpu >= LEAST_GAIN * cpu ? { capacity: gpu, GpuRun: engine.GpuRun } : { obstacle: { cause: "slow" } };
}

async function download() {
  const engine = await import("./engine.js");
  await engine.init();
  return engine;
}

/**
 * @param {unknown} error
 * @returns {Obstacle}
 */
const obstacleOfTest = (error) => ({ cause: obstacleIn(error)?.cause === "memory" ? "memory" : "self-test" });
