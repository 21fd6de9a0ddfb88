// A scene at any number of particles.

import { World } from "../lib/index.js";

/** @import { Scene } from "../lib/index.js" */

/**
 * The same scene with its spacing changed to give about `count` particles.
 * @param {Scene} scene
 * @param {number} count
 * @returns {Scene}
 */
export function withParticleCount(scene, count) {
  const world = new World(scene);
  const written = world.particleCount;
  world.free();
  const spacing = scene.spacing ?? Math.max(...scene.size) / 200;
  return { ...scene, spacing: spacing * Math.sqrt(written / count) };
}
