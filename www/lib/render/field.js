// Draws the distance field from the engine's own samples: in grey, as terrain, and as a contour.

/** @import { Scenery } from "./types.js" */

/** Red, green and blue out of 255: the terrain, which is the page's own colour, its lit edge, and the zero contour. */
const ROCK = [13, 19, 32];
const ROCK_EDGE = [37, 50, 72];
const CONTOUR = [255, 216, 150];

/** How far into the terrain its edge is lit, as a share of the picture's longer side. Nothing else reaches as far. */
export const BEVEL = 1 / 28;

/** @param {number} value */
const unit = (value) => (value < 0 ? 0 : value > 1 ? 1 : value);

/** @param {number} far */
const insideGrey = (far) => 58 * (1 - far) ** 2;

export class FieldView {
  /** The side of a cell of the field, and the longer side of the whole picture, in pixels. */
  #cell;
  #longer;
  #width;
  #height;
  #filtered;
  /** The field at each pixel, in pixels, from the top row down. */
  #distances;

  /**
   * @param {Scenery} scenery
   * @param {number[]} whole The picture's width and height.
   * @param {number[]} part The left, top, width and height of what is to be drawn.
   * @param {boolean} filtered Bilinear, or else the nearest sample.
   */
  constructor({ size, field: { samples, columns, cell } }, whole, [left, top, width, height], filtered) {
    const perMetre = whole[0] / size[0];
    const across = stencils(whole[0], size[0] / cell, columns, filtered).slice(left, left + width);
    const up = stencils(whole[1], size[1] / cell, samples.length / columns, filtered)
      .reverse()
      .slice(top, top + height);
    this.#distances = new Float32Array(width * height);
    const line = new Float32Array(columns);
    up.forEach(([row, rise], y) => {
      for (let i = 0; i < columns; i++) {
        line[i] = (samples[row * columns + i] * (1 - rise) + samples[(row + 1) * columns + i] * rise) * perMetre;
      }
      for (let x = 0; x < width; x++) {
        const column = across[x][0];
        const past = across[x][1];
        this.#distances[y * width + x] = line[column] * (1 - past) + line[column + 1] * past;
      }
    });
    this.#cell = cell * perMetre;
    this.#longer = Math.max(...whole);
    this.#width = width;
    this.#height = height;
    this.#filtered = filtered;
  }

  /** Light outside and dark inside, with a step at the surface, and both fading with distance. */
  greyscale() {
    const image = new ImageData(this.#width, this.#height);
    this.#distances.forEach((distance, pixel) => {
      const far = this.#farness(distance);
      const solid = this.#solidity(distance);
      const grey = (1 - solid) * (96 + 130 * far) + solid * insideGrey(far);
      image.data[4 * pixel] = image.data[4 * pixel + 1] = image.data[4 * pixel + 2] = grey;
      image.data[4 * pixel + 3] = 255;
    });
    return image;
  }

  /** @param {{ grey: boolean, traced: boolean }} style Rock or the field's grey, with or without the contour. */
  terrain({ grey, traced }) {
    const image = new ImageData(this.#width, this.#height);
    const longer = this.#longer;
    const [bevel, shadow, halfLine] = [longer * BEVEL, longer / 45, Math.max(0.7, longer / 900)];
    this.#distances.forEach((distance, pixel) => {
      const solid = this.#solidity(distance);
      const shade = !grey && this.#filtered ? 0.3 * unit(1 - distance / shadow) ** 2 : 0;
      const line = traced ? this.#contour(pixel, halfLine) : 0;
      const alpha = 1 - (1 - shade) * (1 - solid) * (1 - line);
      if (alpha === 0) return;
      const edge = unit(1 + distance / bevel) ** 2;
      for (let channel = 0; channel < 3; channel++) {
        const rock =
          solid *
          (grey ? insideGrey(this.#farness(distance)) : ROCK[channel] + (ROCK_EDGE[channel] - ROCK[channel]) * edge);
        image.data[4 * pixel + channel] = (rock * (1 - line) + CONTOUR[channel] * line) / alpha;
      }
      image.data[4 * pixel + 3] = 255 * alpha;
    });
    return image;
  }

  /**
   * How much of a pixel is inside the terrain.
   * @param {number} distance
   */
  #solidity(distance) {
    return this.#filtered ? unit(0.5 - distance) : Number(distance < 0);
  }

  /**
   * From 0 at the surface toward 1 far from it.
   * @param {number} distance
   */
  #farness(distance) {
    return Math.abs(distance) / (Math.abs(distance) + this.#longer / 6);
  }

  /**
   * How much of a pixel the line along the zero contour covers.
   * @param {number} pixel
   * @param {number} halfLine Half the line's width, in pixels.
   */
  #contour(pixel, halfLine) {
    const [distances, width] = [this.#distances, this.#width];
    const distance = distances[pixel];
    if (Math.abs(distance) > 2 * (halfLine + 1) + (this.#filtered ? 0 : this.#cell)) return 0;
    const [reach, x] = [Math.round(halfLine), pixel % width];
    const [left, right] = [distances[pixel - Math.min(reach, x)], distances[pixel + Math.min(reach, width - 1 - x)]];
    const [above, below] = [distances[pixel - reach * width] ?? distance, distances[pixel + reach * width] ?? distance];
    if (!this.#filtered) return Number([left, right, above, below].some((other) => other < 0 !== distance < 0));
    const slope = Math.hypot(right - left, below - above) / (2 * reach);
    return unit(halfLine + 0.5 - Math.abs(distance) / Math.max(slope, 1e-6));
  }
}

/**
 * For each pixel along an axis: the sample before it, and how far it lies toward the next.
 * @param {number} pixels
 * @param {number} cells The world's side, in cells.
 * @param {number} samples
 * @param {boolean} filtered
 */
function stencils(pixels, cells, samples, filtered) {
  return Array.from({ length: pixels }, (_, pixel) => {
    const exact = ((pixel + 0.5) / pixels) * cells - 0.5;
    const at = filtered ? exact : Math.round(exact);
    const before = Math.max(0, Math.min(Math.floor(at), samples - 2));
    return [before, at - before];
  });
}
