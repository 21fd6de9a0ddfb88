// What the site's own pages use of the GPU engine beyond its public entry. None of this is promised.

import { driverOf, open } from "./driver.js";
import { GpuWorld, newWorld, sceneOf } from "./world.js";

/** @import { Scene } from "../types.js" */

export { init } from "./init.js";
export { GpuWorld };

/**
 * A world on a device of its own, which times the phases of a step if its adapter can.
 * @type {(scene: Scene | string) => Promise<GpuWorld>}
 */
export const createTimed = (scene) => open(newWorld(), scene, true);

/**
 * Whether another step would have to wait for the device. It throws if that has failed.
 * @type {(world: GpuWorld) => boolean}
 */
export const isBehind = (world) => driverOf(world).isBehind();

/**
 * Queues a step at once, however far behind the device is.
 * @type {(world: GpuWorld, seconds: number) => void}
 */
export const queueStep = (world, seconds) => driverOf(world).queueStep(seconds);

/**
 * Waits until all that has been asked of a world is done.
 * @type {(world: GpuWorld) => Promise<void>}
 */
export const finish = async (world) => driverOf(world).ask((device, engine) => device.finish(engine));

/**
 * @typedef {object} Cost
 * @property {number} dispatches So far.
 * @property {number} moved Bytes so far, by the model in `src/liquid/gpu/traffic.rs`.
 * @property {number} atomics By the same.
 * @property {number} bytes On the device now.
 * @property {Float64Array} [milliseconds] In each phase so far, if those are timed.
 */

/**
 * What a world has cost its device.
 * @type {(world: GpuWorld) => Cost}
 */
export const costOf = (world) => driverOf(world).read((device) => device.cost());

/**
 * Destroys a world's device, and with it the liquid of all that share it.
 * @type {(world: GpuWorld) => void}
 */
export const loseDevice = (world) => driverOf(world).read((device) => device.handle().destroy());

/**
 * `toScene()` with one particle in every `stride`, and the same spacing. Only those leave the device.
 * @param {GpuWorld} world
 * @param {number} stride
 */
export const toThinnedScene = (world, stride) =>
  driverOf(world).withParticles(() => sceneOf(world), Math.max(1, Math.round(stride) || 1));
