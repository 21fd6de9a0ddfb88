// The little vector arithmetic that the page needs.

/** @typedef {[number, number]} Point */
/** @typedef {ArrayLike<number>} Pair */

/**
 * `a` plus `factor` times `b`.
 * @param {Pair} a
 * @param {Pair} b
 * @returns {Point}
 */
export const plus = (a, b, factor = 1) => [a[0] + factor * b[0], a[1] + factor * b[1]];

/**
 * @param {Pair} a
 * @param {Pair} b
 */
export const minus = (a, b) => plus(a, b, -1);

/** @param {Pair} vector */
export const length = (vector) => Math.hypot(vector[0], vector[1]);

/**
 * @param {Pair} vector
 * @param {number} angle
 * @returns {Point}
 */
export const turned = (vector, angle) => [
  vector[0] * Math.cos(angle) - vector[1] * Math.sin(angle),
  vector[0] * Math.sin(angle) + vector[1] * Math.cos(angle),
];

/**
 * @param {Pair} a
 * @param {Pair} b
 */
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];

/**
 * @param {Pair} a
 * @param {Pair} b
 */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];

/** @param {number} share Held between 0 and 1. */
export const saturate = (share) => Math.max(0, Math.min(share, 1));

/**
 * The nearest point of a world of this size.
 * @param {Pair} point
 * @param {Pair} size
 * @returns {Point}
 */
export const clampedTo = (point, size) => [
  Math.max(0, Math.min(point[0], size[0])),
  Math.max(0, Math.min(point[1], size[1])),
];

/**
 * Whether a point is inside a world of this size, and not on its edge.
 * @param {Pair} point
 * @param {Pair} size
 */
export const isWithin = (point, size) => [0, 1].every((axis) => point[axis] > 0 && point[axis] < size[axis]);

/**
 * Rounds to about a thousandth of `scale` or finer, so that scenes stay short.
 * @param {Pair} numbers
 * @param {number} scale
 */
export const snapped = (numbers, scale) =>
  Array.from(numbers, (number) => Number(number.toFixed(Math.max(0, Math.min(3 - Math.floor(Math.log10(scale)), 20)))));
