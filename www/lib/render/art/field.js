// The distance field in grey, from the engine's own samples. Both sides of the surface fade with distance, and there is
// a step between them.

import { blankContext, flood } from "./brush.js";

/** @import { Scenery } from "../types.js" */
/** @import { Brush } from "./brush.js" */

/** @typedef {(far: number) => number} Ramp Grey out of 255, from −1 deep inside to 1 far outside. */

/** @type {Ramp} */
export const OUTSIDE = (far) => 96 + 130 * far;

/** @type {Ramp} */
export const INSIDE = (far) => 58 * (1 + far) ** 2;

/** Beyond the world. */
const VOID = "#0d1320";

/**
 * @param {Brush} brush
 * @param {Scenery["field"]} field
 * @param {boolean} filtered Bilinear, or else a block for each sample.
 * @param {Ramp} ramp
 */
export function paintField(brush, { samples, columns, cell }, filtered, ramp) {
  const { context, region, size } = brush;
  /** @type {(low: number, high: number, count: number) => number[]} The first sample in view, and how many are. */
  const span = (low, high, count) => {
    const first = Math.max(0, Math.min(Math.floor(low / cell) - 1, count - 1));
    return [first, Math.max(1, Math.min(Math.ceil(high / cell) + 1, count) - first)];
  };
  const [[left, width], [bottom, height]] = [
    span(region.left, region.right, columns),
    span(region.bottom, region.top, samples.length / columns),
  ];
  const [image, halfway] = [new ImageData(width, height), Math.max(...size) / 6];
  for (let at = 0; at < width * height; at++) {
    const distance = samples[(bottom + Math.floor(at / width)) * columns + left + (at % width)];
    image.data.fill(ramp(distance / (Math.abs(distance) + halfway)), 4 * at, 4 * at + 3)[4 * at + 3] = 255;
  }
  const small = blankContext(width, height);
  small.putImageData(image, 0, 0);

  flood(brush, VOID);
  context.save();
  context.beginPath();
  context.rect(0, 0, size[0], size[1]);
  context.clip();
  context.imageSmoothingEnabled = filtered;
  context.drawImage(small.canvas, left * cell, bottom * cell, width * cell, height * cell);
  context.restore();
}
