// Tiles of the canvas. Software WebGL runs both sides of every branch, so the only way to spare a pixel a shader is not
// to draw it. It draws the liquid's tiles, and those in which something has been that is no longer there.

import { DOT_BYTES } from "../painter.js";
import { placeIn, regionOf } from "../region.js";

/** @import { Images, Stamp } from "../types.js" */

/** The width and height of a tile, in pixels. Lower rows would make slivers of triangles, which are slow. */
const [ACROSS, DOWN] = [8, 16];

/** Liquid can show within a texel of one whose level is over this. */
const WET_LEVEL = 0.42;

export class Tiles {
  #size;
  #columns;
  #marks;

  /** @param {number[]} size The canvas's. No tile is marked. */
  constructor(size) {
    this.#size = size;
    this.#columns = Math.ceil(size[0] / ACROSS);
    this.#marks = new Uint8Array(this.#columns * Math.ceil(size[1] / DOWN));
  }

  /** @param {Images} images */
  markLiquid({ liquid, bubbles, region }) {
    if (!liquid) return;
    const [{ columns, rows, shapes }, [width, height]] = [liquid, this.#size];
    const [share, , left, top] = placeIn(regionOf(liquid), region);
    const [texel, x, y] = [(share * width) / columns, left * width, top * height];
    for (let row = 0; row < rows; row++) {
      for (let column = 0, start = 0; column <= columns; column++) {
        const at = 4 * (row * columns + column);
        if (column < columns && (shapes[at] > WET_LEVEL || bubbles?.[at + 3])) continue;
        if (column > start) {
          this.#mark(
            x + (start - 0.5) * texel,
            y + (row - 0.5) * texel,
            x + (column + 0.5) * texel,
            y + (row + 1.5) * texel,
          );
        }
        start = column + 1;
      }
    }
  }

  /** @param {Uint8Array} dots */
  markDots(dots) {
    const numbers = new Float32Array(dots.buffer, dots.byteOffset, dots.length / 4);
    for (let at = 0; at < numbers.length; at += DOT_BYTES / 4) {
      const reach = numbers[at + 4] + Math.abs(numbers[at + 2]) + Math.abs(numbers[at + 3]) + 2;
      // As `DOT_VERTEX` places it.
      const x = Math.max(0, Math.min(numbers[at], this.#size[0]));
      const y = Math.max(0, Math.min(numbers[at + 1], this.#size[1]));
      this.#mark(x - reach, y - reach, x + reach, y + reach);
    }
  }

  /** @param {Stamp[]} stamps */
  markStamps(stamps) {
    for (const { matrix } of stamps) {
      const [a, b, c, d, e, f] = matrix;
      const [x, y] = [e + (a + c) / 2, f + (b + d) / 2];
      const [across, down] = [(Math.abs(a) + Math.abs(c)) / 2, (Math.abs(b) + Math.abs(d)) / 2];
      this.#mark(x - across, y - down, x + across, y + down);
    }
  }

  /**
   * Those that are marked, as x and y from 0 to 1 and from the top down.
   * @param {Tiles} [except] Of the same size.
   */
  triangles(except) {
    const [columns, marks, [width, height]] = [this.#columns, this.#marks, this.#size];
    const [others, corners] = [except && except.#marks, /** @type {number[]} */ ([])];
    for (let row = 0; row < marks.length / columns; row++) {
      const [top, bottom] = [(row * DOWN) / height, ((row + 1) * DOWN) / height];
      for (let column = 0, start = 0; column <= columns; column++) {
        if (column < columns && marks[row * columns + column] && !others?.[row * columns + column]) continue;
        if (column > start) {
          const [left, right] = [(start * ACROSS) / width, (column * ACROSS) / width];
          corners.push(left, top, right, top, left, bottom, left, bottom, right, top, right, bottom);
        }
        start = column + 1;
      }
    }
    return corners;
  }

  /** @type {(left: number, top: number, right: number, bottom: number) => void} Pixels. */
  #mark(left, top, right, bottom) {
    const first = Math.max(0, Math.floor(left / ACROSS));
    const end = Math.min(this.#columns, Math.ceil(right / ACROSS));
    for (let row = Math.max(0, Math.floor(top / DOWN)); row * DOWN < Math.min(bottom, this.#size[1]); row++) {
      for (let column = first; column < end; column++) this.#marks[row * this.#columns + column] = 1;
    }
  }
}
