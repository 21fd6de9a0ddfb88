// A world that is made only to be looked at.

import { World } from "../../lib/index.js";
import { FrameSource, STEP } from "../../lib/internal.js";

/** @import { Scene } from "../../lib/index.js" */
/** @import { WorldFrame } from "../../lib/internal.js" */

/**
 * @template T
 * @param {Scene} scene
 * @param {(world: World) => T} look
 */
export function withTrial(scene, look) {
  const world = new World(scene);
  try {
    return look(world);
  } finally {
    world.free();
  }
}

/**
 * @param {Scene} scene
 * @param {WorldFrame["view"]} view
 */
export const firstFrame = (scene, view) =>
  withTrial(scene, (world) => {
    // A chart has no readings until then.
    world.step(STEP);
    return new FrameSource(world).capture(view);
  });
