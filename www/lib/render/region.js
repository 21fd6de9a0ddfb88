// Rectangles of a world.

/** @import { LiquidFields, Region } from "./types.js" */

/**
 * @param {readonly number[]} size
 * @returns {Region}
 */
export const wholeOf = ([right, top]) => ({ left: 0, bottom: 0, right, top });

/**
 * @param {LiquidFields} fields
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
