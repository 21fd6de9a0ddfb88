// Soft bodies change their shape, so each has a canvas of its own, which is painted again whenever it has moved.

import { aim, blankContext, colourOf } from "./art/brush.js";
import { paintJelly } from "./art/jelly.js";
import { sidesOf } from "./region.js";

/** @import { View } from "./sprites.js" */
/** @import { Stamp } from "./types.js" */

/** A canvas's sides are multiples of this many pixels, so that a wobble seldom changes them. */
const SIZE_STEP = 32;

/** Pixels around the outline, for its rim. */
const MARGIN = 3;

export class Jellies {
  /**
   * In the order in which the last frame drew them, with what each shows.
   * @type {{ context: CanvasRenderingContext2D, revision: number, shown: string, stamp?: Stamp }[]}
   */
  #slots = [];
  #used = 0;

  /**
   * @param {Float64Array} numbers One soft body, as laid out in `src/raster/bodies.rs`.
   * @param {View} view
   * @returns {Stamp | undefined} Nothing if it is out of view.
   */
  stamp(numbers, view) {
    const slot = (this.#slots[this.#used++] ??= { context: blankContext(1, 1), revision: 0, shown: "" });
    const shown = `${Object.values(view.region)} ${view.width} ${view.unit} ${view.isFlat} ${Float32Array.from(numbers)}`;
    if (shown !== slot.shown)
      Object.assign(slot, { shown, stamp: paint(slot.context, ++slot.revision, numbers, view) });
    return slot.stamp;
  }

  /** Call once a frame, after its last stamp. */
  sweep() {
    this.#slots.length = this.#used;
    this.#used = 0;
  }
}

/** @param {Float64Array} numbers */
function loopsOf(numbers) {
  const [[x, y, cos, sin], loops] = [numbers, /** @type {number[][][]} */ ([])];
  for (let at = 12; at < numbers.length; at += 1 + 2 * numbers[at]) {
    loops.push(
      Array.from({ length: numbers[at] }, (_, corner) => {
        const [across, up] = [numbers[at + 1 + 2 * corner], numbers[at + 2 + 2 * corner]];
        return [x + cos * across - sin * up, y + sin * across + cos * up];
      }),
    );
  }
  return loops;
}

/**
 * Paints the part that is in view, on the picture's own pixels.
 * @param {CanvasRenderingContext2D} context
 * @param {number} revision
 * @param {Float64Array} numbers
 * @param {View} view
 * @returns {Stamp | undefined}
 */
function paint(context, revision, numbers, view) {
  const [loops, { region }, { canvas }] = [loopsOf(numbers), view, context];
  const [points, sides] = [loops.flat(), sidesOf(region)];
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [pixel, bottom, top] = [sides[0] / view.width, Math.min(...ys), Math.max(...ys)];
  const [[x, across], [y, down]] = [
    [Math.min(...xs) - region.left, Math.max(...xs) - region.left],
    [region.top - top, region.top - bottom],
  ].map(([from, to], axis) => {
    const first = Math.max(Math.floor(from / pixel) - MARGIN, 0);
    return [first, Math.min(to / pixel + MARGIN, sides[axis] / pixel) - first];
  });
  if (!(across > 0 && down > 0)) return undefined;
  const [width, height] = [across, down].map((side) => SIZE_STEP * Math.ceil(side / SIZE_STEP));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  const [left, upper] = [region.left + x * pixel, region.top - y * pixel];
  aim(context, { left, bottom: upper - height * pixel, right: left + width * pixel, top: upper });
  const jelly = { loops, colour: colourOf(numbers[6]), thickness: numbers[10] };
  paintJelly(context, jelly, { bottom, top }, { ...view, pixel });
  return { canvas, revision, matrix: [width, 0, 0, height, x, y] };
}
