// One dam break on the GPU, and then the same frames on the CPU. A software adapter is only counted, never timed.

import { findAdapter } from "../lib/internal.js";
import { FRAMES, mean, spacingFor, summary } from "./dam-break.js";
import { inspectOnGpu, runOnGpu } from "./gpu.js";
import { damBreakScene, measureScene, warmUp } from "./meniscus.js";

/**
 * @typedef {Awaited<ReturnType<typeof runOnGpu>>["counts"]} Counts
 * @typedef {Awaited<ReturnType<typeof timeBoth>>} Timed
 * @typedef {(Counts | Timed) & { adapter: string }} Comparison
 */

/** Frames that a software adapter runs. Each can take it seconds. */
const COUNTED_FRAMES = 2;

/** Frames that come before a timed run, in which the kernels are compiled and the GPU raises its clock. */
const WARM_UP_FRAMES = 30;

/** The most particles that the CPU engine holds. */
const CPU_LIMIT = 2_000_000;

/** Above this many particles, one core would need minutes for a whole run, so it stops after the first quarter. */
const CPU_WHOLE_RUN = 200_000;

/**
 * @param {number} particles
 * @param {(doing: string) => void} report Hears of each stage, in words that the count of particles can follow.
 * @returns {Promise<Comparison>}
 */
export async function compare(particles, report) {
  const adapter = await findAdapter();
  if (!adapter) throw new Error(whyNoAdapter());
  if (!adapter.isSoftware) return { adapter: adapter.name, ...(await timeBoth(particles, FRAMES, report)) };

  report("Counting the work of");
  const { counts } = await runOnGpu(damBreakScene(spacingFor(particles)), COUNTED_FRAMES);
  return { adapter: adapter.name, ...counts };
}

function whyNoAdapter() {
  if (!isSecureContext) return "WebGPU needs a page that is served over HTTPS, or from localhost.";
  if (!("gpu" in navigator)) return "this browser has no WebGPU.";
  return "this browser has WebGPU, but offers no adapter. It may be turned off, or the GPU's driver may be blocked.";
}

/**
 * @param {number} particles
 * @param {number} frames
 * @param {(doing: string) => void} report
 */
export async function timeBoth(particles, frames, report) {
  const scene = damBreakScene(spacingFor(particles));
  report("Timing the GPU with");
  await runOnGpu(scene, Math.min(frames, WARM_UP_FRAMES));
  const { times, counts } = await runOnGpu(scene, frames);
  report("Measuring the phases and the volume of");
  const onGpu = { ...counts, ...summary(times), ...(await inspectOnGpu(scene, frames)) };
  if (particles > CPU_LIMIT) return { ...onGpu, cpu: undefined };

  report("Timing the CPU with");
  await warmUp();
  const compared = particles > CPU_WHOLE_RUN ? Math.ceil(frames / 4) : frames;
  const { milliseconds } = measureScene(scene, compared);
  return { ...onGpu, cpu: { frames: compared, milliseconds, onGpu: mean(times.slice(0, compared)) } };
}
