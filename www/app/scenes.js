// The scenes that the picker offers, at any number of particles.

import { World } from "../lib/index.js";

/** @import { Scene } from "../lib/index.js" */

/**
 * @param {string} name A file in `www/scenes`, without its ending.
 * @returns {Promise<Scene>}
 */
export async function fetchScene(name) {
  const response = await fetch(new URL(`../scenes/${name}.json`, import.meta.url));
  if (!response.ok)
    throw new Error(`The scene ${name}.json could not be loaded: the server answered ${response.status}.`);
  return response.json();
}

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
