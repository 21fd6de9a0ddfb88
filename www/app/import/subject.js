// A picture, cut to what is in it and ready to be a mask.

import { boundsOf, coverRows, hexOf, rowsOf, strengthOf, thresholdOf } from "./masks.js";
import { blankCanvas } from "./pictures.js";

/** The most pixels along the longer side of a mask, and in all of its cover and of its colours. */
const SIDE = 384;
const PIXELS = { cover: 40_000, colors: 5000 };

/**
 * @param {CanvasImageSource} source
 * @param {number[]} box
 * @param {number} most Pixels.
 */
function resampled(source, [left, top, width, height], most) {
  const scale = Math.min(SIDE / Math.max(width, height), Math.sqrt(most / (width * height)));
  const context = blankCanvas(width * scale, height * scale);
  context.drawImage(source, left, top, width, height, 0, 0, context.canvas.width, context.canvas.height);
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

export class Subject {
  /** The threshold that suits it. */
  threshold;
  #levels;
  #colors;

  /** @param {CanvasRenderingContext2D} context It throws if there is nothing in it. */
  constructor(context) {
    const { width, height } = context.canvas;
    const whole = strengthOf(context.getImageData(0, 0, width, height));
    if (!whole) throw new Error("There is nothing in it: it is all one colour, or all transparent.");
    this.threshold = thresholdOf(whole);
    const [left, top, across, down] = boundsOf(whole, this.threshold / 2);
    const margin = Math.ceil(0.02 * Math.max(across, down));
    const [x, y] = [Math.max(left - margin, 0), Math.max(top - margin, 0)];
    const box = [x, y, Math.min(left + across + margin, width) - x, Math.min(top + down + margin, height) - y];

    // The levels are scaled as a picture of their own, so that the background stays the one that was found.
    const [grey, image] = [blankCanvas(width, height), new ImageData(width, height)];
    whole.values.forEach((value, pixel) =>
      image.data.fill(255 * value, 4 * pixel, 4 * pixel + 3).fill(255, 4 * pixel + 3, 4 * pixel + 4),
    );
    grey.putImageData(image, 0, 0);
    const small = resampled(grey.canvas, box, PIXELS.cover);
    const values = Float32Array.from({ length: small.width * small.height }, (_, pixel) => small.data[4 * pixel] / 255);
    this.#levels = { width: small.width, height: small.height, values };
    this.#colors = resampled(context.canvas, box, PIXELS.colors);
  }

  /** Its width over its height. */
  get aspect() {
    return this.#levels.width / this.#levels.height;
  }

  /**
   * @param {number} threshold
   * @param {boolean} inverted
   */
  cover(threshold, inverted) {
    return coverRows(this.#levels, threshold, { inverted });
  }

  /** Where it is transparent, it has no dye. */
  colors() {
    const { width, height, data } = this.#colors;
    const pixels = Array.from({ length: width * height }, (_, at) =>
      data[4 * at + 3] > 8 ? hexOf(data.subarray(4 * at, 4 * at + 3)) : "------",
    );
    return rowsOf(pixels, width);
  }
}
