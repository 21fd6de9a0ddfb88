// The cheap tier lights the liquid once for each texel, so that each pixel need only enlarge it, cut the surface and
// look up the backdrop. `gl/best-shader.js` does the same and more for each pixel.
//
// | image   | red                          | green           | blue | alpha                       |
// | ------- | ---------------------------- | --------------- | ---- | --------------------------- |
// | colour  | the lit colour               |                 |      | level                       |
// | effects | refraction right, ½ for none | refraction down | foam | how much the backdrop shows |

import { farReach, LEAN, LUMA, RELIEF, SHAFTS } from "./optics.js";

/** @import { Images, LiquidFields } from "./types.js" */

/** A texel whose level, and whose share of liquid close around, are both under this cannot be seen. */
const DRY = 0.12;

/** The colour and the effects of such a texel, and the effects of flat liquid, each as one word. */
const NO_LIQUID = 0x00c09040;
const NO_EFFECTS = 0x80008080;
const OPAQUE = 0x00008080;

const BYTE = 1 / 255;

/** Rays of daylight to a texel. With fewer, the slanting shafts show steps. */
const RAYS = 6;

/** @param {number} value */
const saturate = (value) => (value < 0 ? 0 : value > 1 ? 1 : value);

/** @type {(colours: Uint8Array, at: number) => number} */
const lumaAt = (colours, at) => LUMA[0] * colours[at] + LUMA[1] * colours[at + 1] + LUMA[2] * colours[at + 2];

/** @type {(red: number, green: number, blue: number, alpha: number) => number} Each from 0 to 1. */
const pack = (red, green, blue, alpha) =>
  (255.5 * saturate(red)) |
  ((255.5 * saturate(green)) << 8) |
  ((255.5 * saturate(blue)) << 16) |
  ((255.5 * saturate(alpha)) << 24);

export class TexelLighting {
  colours = new Uint8Array();
  effects = new Uint8Array();
  /** For the last colour and sheen: red, green and blue when deep, middling and shallow, and in a shaft of light. */
  #ramp = new Float64Array(12);

  /**
   * @param {LiquidFields} fields
   * @param {Images} images
   */
  light(fields, images) {
    if (this.colours.length !== fields.colours.length) {
      [this.colours, this.effects] = [0, 1].map(() => new Uint8Array(fields.colours.length));
    }
    new Int32Array(this.effects.buffer).fill(images.optics.isFlat ? OPAQUE : NO_EFFECTS);
    if (images.optics.isFlat) {
      this.colours.set(fields.colours);
      for (let at = 0; at < this.colours.length; at += 4) this.colours[at + 3] = 255.5 * saturate(fields.shapes[at]);
    } else {
      new Int32Array(this.colours.buffer).fill(NO_LIQUID);
      const shafts = shaftsOf(fields, images.unit, images.time);
      for (let row = 1; row < fields.rows - 1; row++) this.#shadeRow(row, fields, shafts, images);
    }
  }

  /**
   * @param {number} row
   * @param {LiquidFields} fields
   * @param {Float32Array} shafts
   * @param {Images} images
   */
  #shadeRow(row, { columns, rows, texel, isMixed, shapes, colours: owns, effects: flows }, shafts, { optics, unit }) {
    const colours = new Int32Array(this.colours.buffer, 4 * row * columns, columns);
    const effects = new Int32Array(this.effects.buffer, 4 * row * columns, columns);
    const ramp = this.#ramp;
    const below = 4 * columns;
    const firstRay = Math.round(RAYS * LEAN * (rows - row));
    const lens = 0.35 * farReach(unit, texel);
    let lastOwn = NaN;
    let lastSheen = NaN;
    for (let column = 1, at = row * below + 4; column < columns - 1; column++, at += 4) {
      const level = shapes[at];
      const near = shapes[at + 1];
      if (level < DRY && near < DRY) continue;
      const far = shapes[at + 2];
      const daylight = shapes[at + 3];
      const watery = owns[at + 3] * BYTE;
      const sheen = flows[at + 3];
      const gloss = saturate(2 * BYTE * sheen - 1);
      const grain = saturate(1 - 2 * BYTE * sheen);
      const own = owns[at] | (owns[at + 1] << 8) | (owns[at + 2] << 16) | (owns[at + 3] << 24);
      if (own !== lastOwn || sheen !== lastSheen) fillRamp(ramp, owns, at, optics.water, gloss, grain);
      lastOwn = own;
      lastSheen = sheen;

      // Toward the liquid, and about 1 long at its surface.
      const inX = 2.4 * (shapes[at + 5] - shapes[at - 3]);
      const inY = 2.4 * (shapes[at + below + 1] - shapes[at - below + 1]);
      const facing = 0.4 * inX + 0.92 * inY;
      const clearness = saturate(0.5 * daylight + 0.95 * (1 - far) + 0.2 * (1 - near));
      // A glint lies just under the surface that faces the light, and the far side glows with what has passed through.
      const under = gloss * saturate(1.3 - 8 * Math.abs(near - 0.74));
      const lit = saturate(facing);
      const glint = (0.4 * lit * lit * lit + 0.75 * under * saturate(2.2 * facing - 0.35)) * (1 - grain);
      const shaft = shafts[firstRay + RAYS * column] * far * 0.26 * (1 + watery) * (1 - gloss);
      const glow = (daylight * (shaft + 0.2 * gloss) + 0.45 * under * saturate(0.4 - 2 * facing)) * (1 - grain);
      const relief = isMixed ? RELIEF * BYTE * (lumaAt(owns, at + below) - lumaAt(owns, at - below)) : 0;
      const gain = (1 + relief + 0.3 * grain * facing) * (1 - glint);

      const stop = clearness < 0.5 ? 0 : 3;
      const past = clearness < 0.5 ? 2 * clearness : 2 * clearness - 1;
      colours[column] = pack(
        glint + gain * (ramp[stop] + (ramp[stop + 3] - ramp[stop]) * past + ramp[9] * glow),
        glint + gain * (ramp[stop + 1] + (ramp[stop + 4] - ramp[stop + 1]) * past + ramp[10] * glow),
        glint + gain * (ramp[stop + 2] + (ramp[stop + 5] - ramp[stop + 2]) * past + ramp[11] * glow),
        level,
      );
      const foam = flows[at + 2] * BYTE;
      effects[column] = pack(
        0.25 + 0.5 * BYTE * flows[at] + 0.1 * inX + lens * (shapes[at + 6] - shapes[at - 2]),
        0.25 + 0.5 * BYTE * flows[at + 1] + 0.1 * inY + lens * (shapes[at + below + 2] - shapes[at - below + 2]),
        0.8 * foam * (0.3 + 0.7 * foam),
        (0.3 + 0.7 * clearness) * (0.7 + 0.3 * watery) * (1 - 0.45 * gloss) * (1 - grain),
      );
    }
  }
}

/**
 * Light that has come far through a colour is darker, and purer.
 * @param {Float64Array} ramp
 * @param {Uint8Array} owns
 * @param {number} at
 * @param {number[]} water
 * @param {number} gloss
 * @param {number} grain
 */
function fillRamp(ramp, owns, at, water, gloss, grain) {
  const watery = owns[at + 3] * BYTE;
  const dyed = Math.max(1 - watery - grain, 0);
  for (let channel = 0; channel < 3; channel++) {
    const own = owns[at + channel] * BYTE;
    const pale = own + (Math.sqrt(own) - own) * (0.45 - 0.2 * gloss);
    ramp[channel] = watery * water[channel] + own * (dyed * (0.42 + 0.52 * own) + 0.56 * grain);
    ramp[3 + channel] = watery * water[3 + channel] + own * (dyed * (0.88 + 0.14 * own) + 0.66 * grain);
    ramp[6 + channel] = watery * water[6 + channel] + dyed * pale + 0.76 * grain * own;
    ramp[9 + channel] = pale + 0.25 * watery;
  }
}

/**
 * The strength of the daylight along each ray, from the one through the bottom left corner.
 * @param {LiquidFields} fields
 * @param {number} unit
 * @param {number} time
 */
function shaftsOf({ columns, rows, left, top, texel }, unit, time) {
  const first = left + LEAN * (top - rows * texel);
  const sums = new Float32Array(Math.ceil(RAYS * (columns + LEAN * rows)) + 1).fill(0.5);
  for (const [weight, crests, speed] of SHAFTS) {
    const [phase, step] = [(crests * first) / unit + speed * time, (crests * texel) / RAYS / unit];
    for (let ray = 0; ray < sums.length; ray++) sums[ray] += weight * Math.sin(phase + step * ray);
  }
  return sums.map((sum) => sum * sum * sum);
}
