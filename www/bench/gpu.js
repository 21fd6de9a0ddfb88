// The dam break in the GPU engine.

import { costOf, createTimed, finish, GpuWorld } from "../lib/gpu/internal.js";
import { FRAME, isSampled, mean, volumeError } from "./dam-break.js";
import { byPhase } from "./meniscus.js";

/** @import { Scene } from "../lib/index.js" */

/**
 * Runs a scene with no read-back but the engine's own, and counts what that takes.
 *
 * A step resolves when the one before it is done. So the time from one to the next is that of a frame on a device that
 * is kept busy, and the last frame ends when the device has finished.
 * @param {Scene} scene
 * @param {number} frames
 */
export async function runOnGpu(scene, frames) {
  const world = await GpuWorld.create(scene);
  try {
    const before = costOf(world);
    const ends = [performance.now()];
    await world.step(FRAME);
    while (ends.length <= frames) {
      await (ends.length < frames ? world.step(FRAME) : finish(world));
      ends.push(performance.now());
    }
    const after = costOf(world);
    /** @param {"dispatches" | "moved" | "atomics"} key */
    const eachFrame = (key) => (after[key] - before[key]) / frames;
    const work = { dispatches: eachFrame("dispatches"), moved: eachFrame("moved"), atomics: eachFrame("atomics") };
    return {
      times: ends.slice(1).map((end, frame) => end - ends[frame]),
      counts: { particles: world.particleCount, frames, ...work, bytes: after.bytes },
    };
  } finally {
    world.free();
  }
}

/**
 * Runs it for what would disturb the clock: the volume error, which takes read-backs, and the milliseconds a frame in
 * each phase, if the adapter has timestamps.
 * @param {Scene} scene
 * @param {number} frames
 */
export async function inspectOnGpu(scene, frames) {
  const world = await createTimed(scene);
  try {
    const before = costOf(world).milliseconds;
    const errors = [];
    for (let frame = 0; frame < frames; frame++) {
      await world.step(FRAME);
      if (isSampled(frame, frames)) errors.push(volumeError(await world.positions(), world.spacing));
    }
    await finish(world);
    const phases = costOf(world).milliseconds?.map((total, phase) => (total - (before?.[phase] ?? 0)) / frames);
    return { volume: mean(errors), phases: phases && byPhase(phases) };
  } finally {
    world.free();
  }
}
