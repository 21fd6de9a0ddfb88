// The little vector arithmetic that the drawings need.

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
 * Rounds to about a thousandth of `scale` or finer, so that scenes stay short.
 * @param {Pair} numbers
 * @param {number} scale
 */
export const snapped = (numbers, scale) =>
  Array.from(numbers, (number) => Number(number.toFixed(Math.max(0, Math.min(3 - Math.floor(Math.log10(scale)), 20)))));
