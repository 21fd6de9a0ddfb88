// From pixels to a mask: which of them are the subject, and where between them its edge runs.

/** @typedef {{ width: number, height: number, data: Uint8ClampedArray }} Picture RGBA, from the top. */
/** @typedef {{ width: number, height: number, values: Float32Array }} Levels */

/** A picture whose strongest pixel is weaker than this, out of 255, has nothing in it but a JPEG's noise. */
const LEAST_STRENGTH = 12;

/** A picture with this share of clear pixels has a transparent background. Rounded corners have fewer. */
const TRANSPARENT_SHARE = 0.02;

/** A pixel of a mask's colours that has none. */
export const NO_DYE = "------";

/**
 * @param {ArrayLike<string>} pixels
 * @param {number} width
 */
export const rowsOf = (pixels, width) =>
  Array.from({ length: pixels.length / width }, (_, row) =>
    Array.prototype.slice.call(pixels, row * width, (row + 1) * width).join(""),
  );

/**
 * In sixteen steps a channel, which keeps links short.
 * @param {ArrayLike<number>} color
 */
export const hexOf = (color) =>
  [0, 1, 2]
    .map((channel) =>
      Math.round(color[channel] / 17)
        .toString(16)
        .repeat(2),
    )
    .join("");

/**
 * How much each pixel is the subject, from 0 to 1: its opacity where the background is transparent, and
 * otherwise how far it is from the colour around the border. So light on dark is the same as dark on light.
 * @param {Picture} picture
 * @returns {Levels | undefined} Nothing if it is all background.
 */
export function strengthOf({ width, height, data }) {
  const alphas = Float32Array.from({ length: width * height }, (_, pixel) => data[4 * pixel + 3]);
  let values = alphas;
  if (alphas.filter((alpha) => alpha < 128).length < TRANSPARENT_SHARE * alphas.length) {
    const isBorder = (/** @type {number} */ pixel) =>
      (pixel + 1) % width < 2 || pixel < width || pixel >= alphas.length - width;
    const border = [...alphas.keys()].filter(isBorder);
    const background = [0, 1, 2].map(
      (channel) => Uint8Array.from(border, (pixel) => data[4 * pixel + channel]).sort()[border.length >> 1],
    );
    const apart = (/** @type {number} */ at) =>
      Math.hypot(data[at] - background[0], data[at + 1] - background[1], data[at + 2] - background[2]);
    values = alphas.map((alpha, pixel) => (apart(4 * pixel) / Math.sqrt(3)) * (alpha / 255));
  }
  const most = values.reduce((a, b) => Math.max(a, b));
  return most < LEAST_STRENGTH ? undefined : { width, height, values: values.map((value) => value / most) };
}

/**
 * A level that parts the subject from the background: half of the weakest level that many pixels share, so
 * that every colour of a logo counts and its edges lie where they were drawn. In a photo, Otsu's.
 * @param {Levels} levels
 */
export function thresholdOf({ values }) {
  const BINS = 32;
  const counts = new Array(BINS).fill(0);
  for (const value of values) counts[Math.min(Math.floor(value * BINS), BINS - 1)]++;
  const subject = values.length - counts[0] - counts[1];
  const flats = [...counts.keys()].filter((bin) => bin > 3 && counts[bin] > 0.12 * subject);
  if (flats.reduce((sum, bin) => sum + counts[bin], 0) > 0.5 * subject) return (flats[0] + 1) / BINS / 2;

  const all = counts.reduce((sum, count, bin) => sum + count * bin, 0);
  let [below, moment, best, threshold] = [0, 0, 0, 0.5];
  counts.forEach((count, bin) => {
    [below, moment] = [below + count, moment + count * bin];
    const spread = (all * below - moment * values.length) ** 2 / (below * (values.length - below));
    if (spread > best && below < values.length) [best, threshold] = [spread, (bin + 1) / BINS];
  });
  return threshold;
}

/**
 * The box around the pixels above a threshold, as left, top, width and height.
 * @param {Levels} levels
 * @param {number} threshold
 */
export function boundsOf({ width, height, values }, threshold) {
  let [left, top, right, bottom] = [width, height, 0, 0];
  values.forEach((value, pixel) => {
    if (value <= threshold) return;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
  });
  return [left, top, right - left, bottom - top];
}

/**
 * A mask's cover. Beside the edge it tells how far off that is, and elsewhere it is all or nothing.
 * @param {Levels} levels
 * @param {number} threshold
 * @param {{ inverted?: boolean }} [options]
 */
export function coverRows({ width, height, values }, threshold, { inverted = false } = {}) {
  const digits = Array.from(values, (value, pixel) => {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    const around = [x > 0 ? -1 : 0, x < width - 1 ? 1 : 0, y > 0 ? -width : 0, y < height - 1 ? width : 0].map(
      (step) => values[pixel + step],
    );
    const isInside = value >= threshold;
    // The steepest step across the edge, which the pixel on its other side also sees.
    const step = Math.max(...around.map((other) => (other >= threshold === isInside ? 0 : Math.abs(other - value))));
    const depth = step > 0 ? Math.min(Math.floor((8 * Math.abs(value - threshold)) / step), 7) : 7;
    return (isInside !== inverted ? 8 + depth : 7 - depth).toString(16);
  });
  return rowsOf(digits, width);
}

/**
 * The width in pixels of the narrow strokes and gaps of a cover: that which a tenth of its runs are under.
 * @param {readonly string[]} rows
 */
export function detailOf(rows) {
  const columns = [...rows[0]].map((_, x) => rows.map((row) => row[x]).join(""));
  const runs = [...rows, ...columns].flatMap(
    (line) => line.replace(/^[0-7]+|[0-7]+$/g, "").match(/[0-7]+|[89a-f]+/g) ?? [],
  );
  return Uint16Array.from(runs, (run) => run.length).sort()[Math.floor(runs.length / 10)] ?? Infinity;
}
