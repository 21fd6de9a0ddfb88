// Parts a mask into its connected pieces, such as the letters of a word.

import { snapped } from "../vector.js";

/** @import { Mask } from "../../lib/index.js" */

/** A piece with fewer pixels is a speck, and is left out. */
const LEAST_PIXELS = 24;

/** @param {string | undefined} digit Of a cover. */
const isInside = (digit) => digit !== undefined && digit >= "8";

/**
 * From left to right.
 * @param {Mask} mask An upright one.
 * @returns {Mask[]}
 */
export function piecesOf({ center, size, cover }) {
  const [columns, rows, taken] = [cover[0].length, cover.length, new Set()];
  /** @type {Mask[]} */
  const pieces = [];
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      if (!isInside(cover[row][column]) || taken.has(row * columns + column)) continue;
      const own = new Set([row * columns + column]);
      let [left, top, right, bottom] = [column, row, column, row];
      for (const pixel of own) {
        const [x, y] = [pixel % columns, Math.floor(pixel / columns)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
        taken.add(pixel);
        for (const step of [-1, 1]) {
          if (isInside(cover[y][x + step])) own.add(pixel + step);
          if (isInside(cover[y + step]?.[x])) own.add(pixel + step * columns);
        }
      }
      if (own.size < LEAST_PIXELS) continue;
      /** @type {(x: number, y: number) => string} */
      const digitAt = (x, y) => (isInside(cover[y]?.[x]) && !own.has(y * columns + x) ? "0" : (cover[y]?.[x] ?? "0"));
      // With the pixels around it, which say where its edge runs.
      const [width, height] = [right - left + 3, bottom - top + 3];
      const [across, down] = [size[0] / columns, size[1] / rows];
      const middle = [
        center[0] + ((left + right + 1 - columns) * across) / 2,
        center[1] - ((top + bottom + 1 - rows) * down) / 2,
      ];
      pieces.push({
        type: "mask",
        center: snapped(middle, height * down),
        size: snapped([width * across, height * down], height * down),
        cover: Array.from({ length: height }, (_, y) =>
          Array.from({ length: width }, (_, x) => digitAt(left - 1 + x, top - 1 + y)).join(""),
        ),
      });
    }
  }
  return pieces;
}
