// What the studies have in common.

import { World } from "../../www/lib/index.js";

/** @import { Scene, Shape } from "../../www/lib/index.js" */
/** @typedef {[number, number][]} Curve */

/**
 * One comparison with theory or experiment, which is run at three spacings.
 * @typedef {object} Study
 * @property {string} name Of its plot's file, and of its place in the page.
 * @property {[string, string]} axes
 * @property {string} resolution What the number of particles is across.
 * @property {number[]} counts Each is twice the last.
 * @property {{ name: string, curve: Curve, isMeasured?: boolean }} reference
 * @property {(count: number) => { curve: Curve, figures: Record<string, string> }} run
 */

export const G = 9.81;
export const FRAME = 1 / 60;

/** Theory and the short experiments have no drag. */
export const UNDAMPED = [{ name: "water", damping: 0 }];

/** @type {(left: number, bottom: number, right: number, top: number) => Shape} */
export const rectangle = (left, bottom, right, top) => ({
  type: "box",
  center: [(left + right) / 2, (bottom + top) / 2],
  size: [right - left, top - bottom],
});

/**
 * A reading at the start of a scene, and after each frame.
 * @template T
 * @param {Scene} scene
 * @param {number} seconds
 * @param {(world: World) => T} read
 * @param {number} [steps] In each frame.
 * @returns {[number, T][]} With their times.
 */
export function record(scene, seconds, read, steps = 1) {
  const world = new World(scene);
  /** @type {[number, T][]} */
  const readings = [[0, read(world)]];
  for (let frame = 1; frame <= Math.ceil(seconds / FRAME); frame++) {
    for (let step = 0; step < steps; step++) world.step(FRAME / steps);
    readings.push([frame * FRAME, read(world)]);
  }
  world.free();
  return readings;
}

/**
 * Every x, or every y.
 * @param {Float32Array} pairs
 * @param {0 | 1} axis
 */
export const along = (pairs, axis) => pairs.filter((_, index) => index % 2 === axis);

/** @param {ArrayLike<number>} values */
export const mean = (values) => Array.from(values).reduce((sum, value) => sum + value, 0) / values.length;

/** @type {(curve: Curve, from: number, to: number) => number[]} */
export const between = (curve, from, to) => curve.filter(([x]) => x >= from && x <= to).map(([, y]) => y);

/** @type {(count: number, from: number, to: number, of: (x: number) => number) => Curve} */
export const sampled = (count, from, to, of) =>
  Array.from({ length: count }, (_, index) => from + ((to - from) * index) / (count - 1)).map((x) => [x, of(x)]);

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @type {(value: number, expected: number) => string} */
export const errorOf = (value, expected) => `${value < expected ? "−" : "+"}${percent(Math.abs(value / expected - 1))}`;
