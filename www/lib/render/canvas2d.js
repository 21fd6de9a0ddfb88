// Draws without WebGL: the pass of `shader.js`, worked out per pixel where there is liquid.

import {
  CLEARNESS,
  FOAM,
  GLARE,
  GLOW,
  LEVEL_SLOPE,
  REFRACTION,
  RIM,
  RIM_DEPTH,
  RIM_GAIN,
  SEE_THROUGH,
  TINT,
} from "./look.js";

/** @import { Layers } from "./layers.js" */
/** @import { Images } from "./types.js" */

export class CanvasRenderer {
  #context;
  /** @type {Layers | undefined} */
  #layers;
  /**
   * At the canvas's size: each layer, both together, and the frame. The last two are worked on premultiplied.
   * @type {{ backdrop: ImageData, foreground: ImageData, dry: ImageData, frame: ImageData } | undefined}
   */
  #pixels;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("canvas: gives neither a WebGL2 nor a 2D context; is something else drawing on it?");
    this.#context = context;
  }

  /** @param {Layers} layers */
  setLayers(layers) {
    this.#layers = layers;
    this.#pixels = undefined;
  }

  /** @param {Images} images */
  draw({ liquid, sprites }) {
    if (!this.#layers) return;
    const [{ width, height }, { isSeeThrough }] = [this.#context.canvas, this.#layers];
    if (this.#pixels?.frame.width !== width || this.#pixels.frame.height !== height) {
      const { backdrop, foreground } = this.#layers;
      this.#pixels = {
        backdrop: this.#flatten(backdrop),
        foreground: this.#flatten(foreground),
        dry: this.#flatten(backdrop, foreground),
        frame: new ImageData(width, height),
      };
      if (isSeeThrough) scaleColours(this.#pixels.dry.data, (alpha) => alpha / 255);
    }
    const { backdrop, foreground, dry, frame } = this.#pixels;
    frame.data.set(dry.data);
    if (liquid) shadeLiquid(frame, liquid, backdrop.data, foreground.data, isSeeThrough);
    if (sprites) laySprites(frame.data, sprites);
    if (isSeeThrough) scaleColours(frame.data, (alpha) => 255 / alpha);
    this.#context.putImageData(frame, 0, 0);
  }

  /** @param {CanvasRenderingContext2D[]} layers */
  #flatten(...layers) {
    const { width, height } = this.#context.canvas;
    this.#context.clearRect(0, 0, width, height);
    for (const layer of layers) this.#context.drawImage(layer.canvas, 0, 0, width, height);
    return this.#context.getImageData(0, 0, width, height);
  }
}

/**
 * @param {ImageData} frame
 * @param {NonNullable<Images["liquid"]>} liquid
 * @param {Uint8ClampedArray} backdrop
 * @param {Uint8ClampedArray} foreground
 * @param {boolean} isSeeThrough
 */
function shadeLiquid({ width, height, data }, { columns, rows, colour, effects }, backdrop, foreground, isSeeThrough) {
  const [colours, allEffects] = [words(colour), words(effects)];
  const [lineColours, lineEffects] = [new Int32Array(columns + 1), new Int32Array(columns + 1)];
  const sharpness = width / columns / LEVEL_SLOPE;
  const bend = (REFRACTION * Math.max(width, height)) / 255;
  const across = Int32Array.from({ length: width }, (_, x) => texelPlace(x, width, columns));
  for (let y = 0; y < height; y++) {
    const down = texelPlace(y, height, rows);
    const [above, below] = [(down >> 8) * columns, Math.min((down >> 8) + 1, rows - 1) * columns];
    for (let i = 0; i < columns; i++) {
      lineColours[i] = blend(colours[above + i], colours[below + i], down & 255);
      lineEffects[i] = blend(allEffects[above + i], allEffects[below + i], down & 255);
    }
    for (let x = 0; x < width; x++) {
      const texel = across[x] >> 8;
      const body = blend(lineColours[texel], lineColours[texel + 1], across[x] & 255);
      const depth = (body >>> 24) / 255 - 0.5;
      const cover = Math.min(0.5 + depth * sharpness, 1);
      if (cover <= 0) continue;

      const effect = blend(lineEffects[texel], lineEffects[texel + 1], across[x] & 255);
      const seenX = Math.max(0, Math.min((x + 0.5 + ((effect & 255) - 127.5) * bend) | 0, width - 1));
      const seenY = Math.max(0, Math.min((y + 0.5 + (((effect >> 8) & 255) - 127.5) * bend) | 0, height - 1));
      const pixel = 4 * (y * width + x);
      const seen = 4 * (seenY * width + seenX);
      const rim = Math.max(0, Math.min(1 - depth / RIM_DEPTH, 1));
      const clear = (effect >>> 24) / 255;
      const white = Math.min(((effect >> 16) & 255) / 255 + rim * rim * Math.min(clear * RIM_GAIN, RIM), 1);
      const shown = cover * (1 - foreground[pixel + 3] / 255);
      const dimmed = 1 / (1 + (backdrop[seen + 1] * GLARE) / 255);
      const opacity = isSeeThrough ? 1 - clear * SEE_THROUGH : 1;
      for (let channel = 0; channel < 3; channel++) {
        const own = (body >> (8 * channel)) & 255;
        const through = isSeeThrough ? 255 * GLOW[channel] : backdrop[seen + channel] * TINT[channel] * dimmed;
        const wet = (own + (through - own * CLEARNESS) * clear) * opacity;
        const change = wet + (255 * FOAM[channel] - wet) * white - backdrop[pixel + channel];
        data[pixel + channel] += change * shown;
      }
      if (isSeeThrough) data[pixel + 3] += 255 * (opacity + (1 - opacity) * white) * shown;
    }
  }
}

/**
 * @param {Uint8ClampedArray} frame
 * @param {Uint8Array} sprites
 */
function laySprites(frame, sprites) {
  const [below, above] = [words(frame), words(sprites)];
  for (let pixel = 0; pixel < above.length; pixel++) {
    const sprite = above[pixel];
    if (sprite !== 0)
      below[pixel] =
        (blend(below[pixel], 0, (sprite >>> 24) + 1) + sprite) | (below[pixel] >>> 24 === 255 ? 0xff000000 : 0);
  }
}

/**
 * To or from premultiplied alpha.
 * @param {Uint8ClampedArray} bytes
 * @param {(alpha: number) => number} factorOf
 */
function scaleColours(bytes, factorOf) {
  for (let at = 0; at < bytes.length; at += 4) {
    if (bytes[at + 3] === 0 || bytes[at + 3] === 255) continue;
    const factor = factorOf(bytes[at + 3]);
    for (let channel = 0; channel < 3; channel++) bytes[at + channel] *= factor;
  }
}

/** @param {Uint8Array | Uint8ClampedArray} bytes */
const words = (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);

/**
 * Where a pixel lies among the texels, in 256ths.
 * @param {number} pixel
 * @param {number} pixels
 * @param {number} texels
 */
const texelPlace = (pixel, pixels, texels) =>
  Math.floor(256 * Math.max(0, Math.min(((pixel + 0.5) / pixels) * texels - 0.5, texels - 1)));

/**
 * `share` 256ths of the way from one RGBA word to another, two channels at a time.
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
function blend(from, to, share) {
  const even = Math.imul(from & 0xff00ff, 256 - share) + Math.imul(to & 0xff00ff, share);
  const odd = Math.imul((from >>> 8) & 0xff00ff, 256 - share) + Math.imul((to >>> 8) & 0xff00ff, share);
  return ((even >>> 8) & 0xff00ff) | (odd & 0xff00ff00);
}
