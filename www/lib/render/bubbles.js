// Finds the air that liquid encloses, and lights it as bubbles: a pale film that thickens toward the rim, with a
// highlight. Every tier lays this image over the backdrop, under the liquid.
//
// The share of liquid far around is an exponential blur. Beside one surface it falls by e in each reach, so there
//
//     enclosure = far − reach × |∇far|
//
// is 0, and elsewhere it comes from liquid on opposite sides. Each connected component of air that has some is a bubble
// by as much as its perimeter is liquid. So one that touches a wall stays a bubble, and the gap between two drops is none.

import { farReach } from "./optics.js";

/** @import { Optics } from "./optics.js" */
/** @import { LiquidFields } from "./types.js" */

/** The enclosure below which air is open, and that at which the film is whole. A bubble two reaches in radius has the first. */
export const OPEN = 0.1;
export const ENCLOSED = 0.36;

/** The share of its perimeter that is liquid where a component starts to show, and where it shows in full. */
export const LEAST_WETTED = 0.66;
export const WETTED = 0.86;

/** The share of liquid far around at which a perimeter starts to count, and counts in full. An arching jet has less. */
export const THIN_WALL = 0.3;
export const THICK_WALL = 0.45;

/** The areas, in square reaches, between which a component fades from a bubble to a chamber of plain air. */
export const BUBBLE_AREA = 14;
export const CHAMBER_AREA = 22;

/** Air with more liquid than this close around is a hidden body's place. */
export const MOST_NEAR = 0.9;

/** The film's opacity in the middle and at the rim, and the share of the way to white that it goes there. */
export const MIDDLE_OPACITY = 0.62;
export const RIM_OPACITY = 0.92;
export const RIM_PALLOR = 0.5;

/** Its opacity in the middle before a light backdrop, which needs no lightening. Air would look like pale liquid. */
export const SHEER_OPACITY = 0.15;

/** The way from a bubble's middle to its highlight, to the right and downward. */
export const LIGHT = [-0.6, -0.8];

/** Texels to each side from which the slope of `far` is taken. The fields' empty border is wider. */
export const SPAN = 2;

/** @type {(low: number, high: number, value: number) => number} */
function smoothstep(low, high, value) {
  const share = Math.max(0, Math.min((value - low) / (high - low), 1));
  return share * share * (3 - 2 * share);
}

export class Bubbles {
  #image = new Uint8Array();
  /** For each texel of enclosed air. It is made negative once that is in a component, and is 0 for any other. */
  #enclosures = new Float32Array();
  /** The texels of one component. */
  #members = new Int32Array();
  #middleOpacity = MIDDLE_OPACITY;

  /**
   * @param {LiquidFields} fields
   * @param {number} unit The world's.
   * @param {Optics} optics
   * @returns {Uint8Array | undefined} RGBA for each texel, premultiplied, if there is any bubble.
   */
  light(fields, unit, { ink }) {
    this.#middleOpacity = MIDDLE_OPACITY + (SHEER_OPACITY - MIDDLE_OPACITY) * ink;
    const count = fields.columns * fields.rows;
    if (this.#members.length !== count) {
      [this.#image, this.#enclosures] = [new Uint8Array(4 * count), new Float32Array(count)];
      this.#members = new Int32Array(count);
    }
    const reach = farReach(unit, fields.texel);
    this.#measure(fields, reach);
    const enclosures = this.#enclosures;
    let hasAny = false;
    for (let texel = 0; texel < count; texel++) {
      if (enclosures[texel] <= 0) continue;
      const { members, wetted } = this.#floodFill(texel, fields);
      const smallness = 1 - smoothstep(BUBBLE_AREA, CHAMBER_AREA, members.length / reach ** 2);
      const strength = smallness * smoothstep(LEAST_WETTED, WETTED, wetted);
      if (strength === 0) continue;
      if (!hasAny) this.#image.fill(0);
      hasAny = true;
      this.#paint(members, strength, smoothstep(WETTED, 1, wetted), fields);
    }
    return hasAny ? this.#image : undefined;
  }

  /**
   * @param {LiquidFields} fields
   * @param {number} reach
   */
  #measure({ shapes, columns, rows }, reach) {
    const [enclosures, aside, below] = [this.#enclosures.fill(0), 4 * SPAN, 4 * SPAN * columns];
    for (let row = SPAN; row < rows - SPAN; row++) {
      for (let texel = row * columns + SPAN, end = (row + 1) * columns - SPAN; texel < end; texel++) {
        const far = 4 * texel + 2;
        if (shapes[far] <= OPEN || shapes[far - 2] >= 0.5 || shapes[far - 1] > MOST_NEAR) continue;
        const right = shapes[far + aside] - shapes[far - aside];
        const down = shapes[far + below] - shapes[far - below];
        const enclosure = shapes[far] - (reach / (2 * SPAN)) * Math.sqrt(right * right + down * down);
        if (enclosure > OPEN) enclosures[texel] = enclosure;
      }
    }
  }

  /**
   * The component of a texel, and the share of its perimeter that is liquid. Neither sand nor a thin sheet counts.
   * @param {number} seed
   * @param {LiquidFields} fields
   */
  #floodFill(seed, { shapes, effects, columns }) {
    const [enclosures, members, steps] = [this.#enclosures, this.#members, [-1, 1, -columns, columns]];
    let [count, perimeter, wet] = [1, 0, 0];
    members[0] = seed;
    enclosures[seed] *= -1;
    for (let index = 0; index < count; index++) {
      for (let way = 0; way < 4; way++) {
        const texel = members[index] + steps[way];
        if (enclosures[texel] > 0) {
          members[count++] = texel;
          enclosures[texel] *= -1;
        } else if (enclosures[texel] === 0) {
          perimeter++;
          if (shapes[4 * texel] < 0.5) continue;
          wet += Math.min(effects[4 * texel + 3] / 127, 1) * smoothstep(THIN_WALL, THICK_WALL, shapes[4 * texel + 2]);
        }
      }
    }
    return { members: members.subarray(0, count), wetted: wet / perimeter };
  }

  /**
   * @param {Int32Array} members
   * @param {number} strength
   * @param {number} sealed From 0 to 1, as it has no opening.
   * @param {LiquidFields} fields
   */
  #paint(members, strength, sealed, fields) {
    const { shapes, columns } = fields;
    const steps = [-1, 1, -columns, columns];
    for (const texel of members) {
      // The film fades toward an opening, if there is one.
      const amount = strength * Math.max(smoothstep(OPEN, ENCLOSED, -this.#enclosures[texel]), sealed);
      this.#paintTexel(4 * texel, amount, fields);
      // It reaches under the liquid, whose edge is sharper than a texel.
      for (const step of steps) {
        if (shapes[4 * (texel + step)] >= 0.5) this.#paintTexel(4 * (texel + step), amount, fields);
      }
    }
  }

  /**
   * @param {number} at The index of its first channel.
   * @param {number} amount
   * @param {LiquidFields} fields
   */
  #paintTexel(at, amount, { shapes, colours, columns }) {
    // The share of liquid close around falls from a half at the rim, so it tells how far off that is, and which way.
    const near = shapes[at + 1];
    const right = shapes[at + 5] - shapes[at - 3];
    const down = shapes[at + 1 + 4 * columns] - shapes[at + 1 - 4 * columns];
    const facing = (LIGHT[0] * right + LIGHT[1] * down) / (Math.sqrt(right * right + down * down) + 1e-3);
    const band = smoothstep(0.05, 0.11, near) - smoothstep(0.26, 0.4, near);
    const highlight = amount * band * smoothstep(0.72, 0.92, facing);
    const rim = Math.min(2 * near, 1);
    const film = amount * (this.#middleOpacity + (RIM_OPACITY - this.#middleOpacity) * rim) * (1 - highlight);
    for (let channel = 0; channel < 3; channel++) {
      const pale = Math.sqrt(colours[at + channel] / 255);
      this.#image[at + channel] = 255 * (highlight + film * (pale + (1 - pale) * RIM_PALLOR * rim));
    }
    this.#image[at + 3] = 255 * (highlight + film);
  }
}
