// A picture, cut to what is in it and ready to be a mask.

import { boundsOf, hexOf, NO_DYE, rowsOf, strengthOf, thresholdOf } from "../masks.js";
import { blankCanvas, scaled } from "./pictures.js";

/** @import { Levels } from "../masks.js" */

/** The most pixels along the longer side of a mask. The field is never raised further. */
const SIDE = 384;

/** The most pixels in its cover, so that a scene with it still fits in a link. */
const COVER_PIXELS = 40_000;

/** The most pixels in its colours, which take six characters each. */
const COLOUR_PIXELS = 5000;

/**
 * The size that a box is brought to.
 * @param {number[]} box
 * @param {number} most Pixels.
 */
function sizeFor([, , width, height], most) {
  const scale = Math.min(SIDE / Math.max(width, height), Math.sqrt(most / (width * height)));
  return [width, height].map((side) => Math.max(1, Math.round(side * scale)));
}

export class Subject {
  /** The threshold that suits it. */
  threshold;
  #context;
  #whole;
  /** @type {Map<boolean, { levels: Levels, colors: string[] }>} */
  #parts = new Map();

  /** @param {CanvasRenderingContext2D} context It throws if there is nothing in it. */
  constructor(context) {
    const whole = strengthOf(context.getImageData(0, 0, context.canvas.width, context.canvas.height));
    if (!whole) throw new Error("There is nothing in it: it is all one colour, or all transparent.");
    this.#context = context;
    this.#whole = whole;
    this.threshold = thresholdOf(whole);
  }

  /**
   * The box around the subject, or the whole picture at a threshold low enough to take in more.
   * @param {number} threshold
   */
  partAt(threshold) {
    const isWhole = threshold < this.threshold / 2;
    const part = this.#parts.get(isWhole) ?? this.#cut(isWhole ? -1 : this.threshold / 2);
    this.#parts.set(isWhole, part);
    return part;
  }

  /** @param {number} threshold */
  #cut(threshold) {
    const { width, height } = this.#whole;
    const [left, top, across, down] = boundsOf(this.#whole, threshold);
    const margin = Math.ceil(0.02 * Math.max(across, down));
    const [x, y] = [Math.max(left - margin, 0), Math.max(top - margin, 0)];
    const box = [x, y, Math.min(left + across + margin, width) - x, Math.min(top + down + margin, height) - y];

    const [columns, rows] = sizeFor(box, COLOUR_PIXELS);
    const { data } = scaled(this.#context.canvas, box, columns, rows).getImageData(0, 0, columns, rows);
    // Where it is transparent, it has no dye.
    const dyes = Array.from({ length: data.length / 4 }, (_, at) =>
      data[4 * at + 3] > 8 ? hexOf(data.subarray(4 * at, 4 * at + 3)) : NO_DYE,
    );
    return { levels: shrunk(this.#whole, box), colors: rowsOf(dyes, columns) };
  }
}

/**
 * A box of the levels, at the size of a mask. A line that grows too thin to reach its own level is raised to it again.
 * @param {Levels} whole
 * @param {number[]} box
 * @returns {Levels}
 */
function shrunk(whole, box) {
  const [grey, image] = [blankCanvas(whole.width, whole.height), new ImageData(whole.width, whole.height)];
  whole.values.forEach((value, pixel) =>
    image.data.fill(255 * value, 4 * pixel, 4 * pixel + 3).fill(255, 4 * pixel + 3, 4 * pixel + 4),
  );
  grey.putImageData(image, 0, 0);
  const [width, height] = sizeFor(box, COVER_PIXELS);
  const { data } = scaled(grey.canvas, box, width, height).getImageData(0, 0, width, height);
  const means = Float32Array.from({ length: width * height }, (_, pixel) => data[4 * pixel] / 255);

  const peaks = new Float32Array(means);
  for (let y = 0; y < box[3]; y++) {
    for (let x = 0; x < box[2]; x++) {
      const at = Math.floor((y * height) / box[3]) * width + Math.floor((x * width) / box[2]);
      peaks[at] = Math.max(peaks[at], whole.values[(box[1] + y) * whole.width + box[0] + x]);
    }
  }
  const around = [-width, 0, width].flatMap((row) => [row - 1, row, row + 1]);
  /** @type {(values: Float32Array, at: number) => number} */
  const highest = (values, at) => around.reduce((most, step) => Math.max(most, values[at + step] ?? 0), 0);
  const values = means.map((mean, at) => {
    const loss = highest(peaks, at) / (highest(means, at) + 1e-3);
    return mean > 0.08 && loss > 1.3 && highest(means, at) < 0.7 ? Math.min(mean * Math.min(1.5 * loss, 6), 1) : mean;
  });
  return { width, height, values };
}
