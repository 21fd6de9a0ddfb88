// Rectangles of a world.

/** @import { FieldGrid, Region } from "./types.js" */

/**
 * @param {readonly number[]} size
 * @returns {Region}
 */
export const wholeOf = ([right, top]) => ({ left: 0, bottom: 0, right, top });

/**
 * @param {FieldGrid} fields
 * @returns {Region}
 */
export const regionOf = ({ left, top, columns, rows, texel }) => ({
  left,
  bottom: top - rows * texel,
  right: left + columns * texel,
  top,
});

/** @param {Region} region */
export const sidesOf = ({ left, bottom, right, top }) => [right - left, top - bottom];

/**
 * @param {Region} region
 * @param {number} share Of its size, on each side.
 * @returns {Region}
 */
export function grown(region, share) {
  const [across, up] = sidesOf(region).map((side) => share * side);
  return { left: region.left - across, bottom: region.bottom - up, right: region.right + across, top: region.top + up };
}

/** @type {(outer: Region, inner: Region) => boolean} */
export const contains = (outer, inner) =>
  outer.left <= inner.left && outer.bottom <= inner.bottom && outer.right >= inner.right && outer.top >= inner.top;

/**
 * Where one region lies in another, as shares of that and from the top down: its width, height, left and top.
 * @type {(inner: Region, outer: Region) => number[]}
 */
export function placeIn(inner, outer) {
  const [[width, height], [across, down]] = [sidesOf(inner), sidesOf(outer)];
  return [width / across, height / down, (inner.left - outer.left) / across, (outer.top - inner.top) / down];
}

/** @type {(one: Region, other: Region) => Region} */
export const union = (one, other) => ({
  left: Math.min(one.left, other.left),
  bottom: Math.min(one.bottom, other.bottom),
  right: Math.max(one.right, other.right),
  top: Math.max(one.top, other.top),
});

/**
 * @param {ArrayLike<number>} points x0, y0, x1, y1…
 * @param {number} margin
 * @returns {Region}
 */
export function around(points, margin) {
  const [xs, ys] = [0, 1].map((axis) => Array.from(points).filter((_, index) => index % 2 === axis));
  const [[left, bottom], [right, top]] = [
    [Math.min(...xs), Math.min(...ys)],
    [Math.max(...xs), Math.max(...ys)],
  ];
  return { left: left - margin, bottom: bottom - margin, right: right + margin, top: top + margin };
}

/**
 * @param {Region} region
 * @param {number} margin Metres.
 */
export const widened = ({ left, bottom, right, top }, margin) => around([left, bottom, right, top], margin);

/** @type {(one: Region, other: Region) => boolean} */
export const overlaps = (one, other) =>
  one.left <= other.right && other.left <= one.right && one.bottom <= other.top && other.bottom <= one.top;
