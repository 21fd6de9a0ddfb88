// Draws without WebGL: the pass of `gl/cheap-shader.js`, worked out per pixel where there is liquid.

import {
  CLEARNESS,
  FOAM,
  GLARE,
  HAZE,
  INK,
  LEVEL_SLOPE,
  REFRACTION,
  RIM,
  RIM_DEPTH,
  RIM_GAIN,
  SEE_THROUGH,
} from "./optics.js";
import { placeIn, regionOf, sidesOf, wholeOf } from "./region.js";
import { TexelLighting } from "./texel-lighting.js";

/** @import { Layers } from "./layers.js" */
/** @import { Images, LiquidFields, Region, Stamp } from "./types.js" */

export class CanvasRenderer {
  isSoftware = true;
  canUnpack = false;
  #context;
  /** @type {Layers | undefined} */
  #layers;
  /**
   * For one view at the canvas's size: the backdrop, and the frame, which is worked on premultiplied.
   * @type {{ view: string, backdrop: ImageData, frame: ImageData } | undefined}
   */
  #pixels;
  #lighting = new TexelLighting();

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
  draw(images) {
    if (!this.#layers) return;
    const [context, layers, { liquid, region }] = [this.#context, this.#layers, images];
    const { width, height } = context.canvas;
    const view = `${width} ${height} ${Object.values(region)}`;
    if (this.#pixels?.view !== view) {
      context.clearRect(0, 0, width, height);
      this.#lay(layers.backdrop.canvas, layers.region, region);
      this.#pixels = { view, backdrop: context.getImageData(0, 0, width, height), frame: new ImageData(width, height) };
    }
    const { backdrop, frame } = this.#pixels;
    frame.data.set(backdrop.data);
    if (liquid) {
      this.#lighting.light(liquid, images);
      shadeLiquid(frame, liquid, this.#lighting, images, layers.isSeeThrough ? undefined : backdrop.data);
    }
    if (images.dots.length > 0) layDots(frame.data, images.paintDots());
    if (layers.isSeeThrough) scaleColours(frame.data, (alpha) => 255 / alpha);
    context.putImageData(frame, 0, 0);
    if (images.dotImage) this.#lay(images.dotImage.bitmap, images.dotImage.region, region);
    if (layers.isSeeThrough) this.#clearAround(placeIn(wholeOf(images.size), region));
    this.#stamp(images.fish);
    this.#lay(layers.foreground.canvas, layers.region, region);
    this.#stamp(images.bodies);
  }

  /**
   * @param {CanvasImageSource} canvas
   * @param {Region} own What it shows.
   * @param {Region} view
   */
  #lay(canvas, own, view) {
    const [{ width, height }, [across, down, left, top]] = [this.#context.canvas, placeIn(own, view)];
    this.#context.drawImage(canvas, left * width, top * height, across * width, down * height);
  }

  /** @param {number[]} place That of the world. No ground hides what reaches past its edges. */
  #clearAround([across, down, left, top]) {
    const [context, { width, height }] = [this.#context, this.#context.canvas];
    context.clearRect(0, 0, Math.max(left, 0) * width, height);
    context.clearRect(0, 0, width, Math.max(top, 0) * height);
    context.clearRect((left + across) * width, 0, 1e9, height);
    context.clearRect(0, (top + down) * height, width, 1e9);
  }

  /** @param {Stamp[]} stamps */
  #stamp(stamps) {
    for (const { canvas, matrix } of stamps) {
      const [a, b, c, d, e, f] = matrix;
      this.#context.setTransform(a, b, c, d, e, f);
      this.#context.drawImage(canvas, 0, 0, 1, 1);
    }
    this.#context.resetTransform();
  }
}

/**
 * @param {ImageData} frame
 * @param {LiquidFields} liquid
 * @param {TexelLighting} lit
 * @param {Images} images
 * @param {Uint8ClampedArray} [backdrop] Unless the page shows through.
 */
function shadeLiquid({ width, height, data }, liquid, lit, images, backdrop) {
  const { columns, rows } = liquid;
  const [{ region, unit }, { exposure, ink }] = [images, images.optics];
  const [colours, allEffects] = [words(lit.colours), words(lit.effects)];
  const [lineColours, lineEffects, lineBubbles] = [0, 1, 2].map(() => new Int32Array(columns + 1));
  const [pixels, bubbles] = [words(data), backdrop && images.bubbles && words(images.bubbles)];
  const perMetre = width / sidesOf(region)[0];
  const [sharpness, bend] = [(perMetre * liquid.texel) / LEVEL_SLOPE, (REFRACTION * unit * perMetre) / 255];
  const [scaleX, scaleY, left, top] = placeIn(region, regionOf(liquid));
  const [across, downs] = [texelPlaces(width, columns, scaleX, left), texelPlaces(height, rows, scaleY, top)];
  for (let y = 0; y < height; y++) {
    const down = downs[y];
    const [above, below] = [(down >> 8) * columns, Math.min((down >> 8) + 1, rows - 1) * columns];
    for (let i = 0; i < columns; i++) {
      lineColours[i] = blend(colours[above + i], colours[below + i], down & 255);
      lineEffects[i] = blend(allEffects[above + i], allEffects[below + i], down & 255);
      if (bubbles) lineBubbles[i] = blend(bubbles[above + i], bubbles[below + i], down & 255);
    }
    for (let x = 0; x < width; x++) {
      const texel = across[x] >> 8;
      const body = blend(lineColours[texel], lineColours[texel + 1], across[x] & 255);
      const depth = (body >>> 24) / 255 - 0.5;
      const cover = Math.min(0.5 + depth * sharpness, 1);
      if (cover < 1 && (lineBubbles[texel] | lineBubbles[texel + 1]) !== 0) {
        const film = blend(lineBubbles[texel], lineBubbles[texel + 1], across[x] & 255);
        pixels[y * width + x] = under(pixels[y * width + x], film);
      }
      if (cover <= 0) continue;

      const effect = blend(lineEffects[texel], lineEffects[texel + 1], across[x] & 255);
      const seenX = Math.max(0, Math.min((x + 0.5 + ((effect & 255) - 127.5) * bend) | 0, width - 1));
      const seenY = Math.max(0, Math.min((y + 0.5 + (((effect >> 8) & 255) - 127.5) * bend) | 0, height - 1));
      const pixel = 4 * (y * width + x);
      const seen = 4 * (seenY * width + seenX);
      const rim = Math.max(0, Math.min(1 - depth / RIM_DEPTH, 1));
      const clear = (effect >>> 24) / 255;
      const foam = ((effect >> 16) & 255) / 255;
      const line = rim * rim * Math.min(clear * RIM_GAIN, RIM);
      const opacity = backdrop ? 1 : 1 - clear * SEE_THROUGH;
      const gain = backdrop ? exposure / (1 + (GLARE * backdrop[seen + 1] * exposure) / 255) : 0;
      for (let channel = 0; channel < 3; channel++) {
        const own = (body >> (8 * channel)) & 255;
        const white = 255 * FOAM[channel];
        const through = backdrop ? backdrop[seen + channel] * gain * (own / 255 + HAZE) - own * CLEARNESS : 0;
        let wet = Math.min(own + through * clear, 255) * opacity;
        wet += (white - wet) * foam;
        wet += (white + (own * INK - white) * ink - wet) * line;
        data[pixel + channel] += (wet - data[pixel + channel]) * cover;
      }
      if (!backdrop) data[pixel + 3] = 255 * (1 - (1 - opacity) * (1 - foam) * (1 - line)) * cover;
    }
  }
}

/**
 * @param {Uint8ClampedArray} frame
 * @param {Uint8Array} dots
 */
function layDots(frame, dots) {
  const [below, above] = [words(frame), words(dots)];
  for (let pixel = 0; pixel < above.length; pixel++) {
    if (above[pixel] !== 0) below[pixel] = under(below[pixel], above[pixel]);
  }
}

/**
 * One premultiplied RGBA word under another. An opaque one stays so.
 * @type {(below: number, above: number) => number}
 */
const under = (below, above) => (blend(below, 0, (above >>> 24) + 1) + above) | (below >>> 24 === 255 ? 0xff000000 : 0);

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
 * Where each pixel along an axis lies among the texels, in 256ths.
 * @param {number} pixels
 * @param {number} texels
 * @param {number} scale The share of the texels that the pixels span.
 * @param {number} offset The share that lies before them.
 */
const texelPlaces = (pixels, texels, scale, offset) =>
  Int32Array.from({ length: pixels }, (_, pixel) => {
    const place = (((pixel + 0.5) / pixels) * scale + offset) * texels - 0.5;
    return Math.floor(256 * Math.max(0, Math.min(place, texels - 1)));
  });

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
