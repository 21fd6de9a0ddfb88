// What all the artwork is drawn with. It is drawn in metres with y up, and only where it is in view.

/** @import { Region } from "../types.js" */

/**
 * A canvas, and the part of a world that it shows.
 * @typedef {object} Brush
 * @property {CanvasRenderingContext2D} context
 * @property {Region} region
 * @property {number} pixel Metres.
 * @property {number} unit The length that ornament is sized by: about the width of a screenful.
 * @property {number[]} size The world's.
 * @property {number} cell The side of a cell of the field.
 */

export const TURN = 2 * Math.PI;

/**
 * @param {number} width
 * @param {number} height
 * @param {boolean} [isInMemory] Whether it is kept off the GPU, to be read back or because there is none.
 */
export function blankContext(width, height, isInMemory = true) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: isInMemory });
  if (!context) throw new Error("this browser gave no 2D canvas to draw on");
  return context;
}

/**
 * Has a context draw in metres, so that a region fills its canvas.
 * @param {CanvasRenderingContext2D} context
 * @param {Region} region
 */
export function aim(context, { left, bottom, right, top }) {
  const [across, down] = [context.canvas.width / (right - left), context.canvas.height / (top - bottom)];
  context.setTransform(across, 0, 0, -down, -left * across, top * down);
}

/**
 * From 0 to 1, and always the same for the same whole numbers.
 * @type {(a: number, b?: number, c?: number) => number}
 */
export function chance(a, b = 0, c = 0) {
  let bits = Math.imul(a, 0x9e3779b1) ^ Math.imul(b, 0x85ebca77) ^ Math.imul(c + 1, 0xc2b2ae3d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Value noise from 0 to 1, which changes over about 1.
 * @type {(at: number, seed: number) => number}
 */
export function noise(at, seed) {
  const [whole, past] = [Math.floor(at), at - Math.floor(at)];
  const [from, to] = [chance(whole, seed), chance(whole + 1, seed)];
  return from + (to - from) * past * past * (3 - 2 * past);
}

/**
 * Visits the cells of a lattice that are in the region or next to it.
 * @param {Region} region
 * @param {number[]} sides A cell's width and height.
 * @param {(x: number, y: number, random: (which: number) => number, row: number) => void} visit With its lower left
 *   corner, and numbers from 0 to 1 of its own.
 */
export function eachCell({ left, bottom, right, top }, [width, height], visit) {
  for (let row = Math.floor(bottom / height) - 1; row <= top / height + 1; row++) {
    for (let column = Math.floor(left / width) - 1; column <= right / width + 1; column++) {
      visit(column * width, row * height, (which) => chance(column, row, which), row);
    }
  }
}

/**
 * @param {Brush} brush
 * @param {string | CanvasGradient} style
 */
export function flood({ context, region: { left, bottom, right, top } }, style) {
  context.fillStyle = style;
  context.fillRect(left, bottom, right - left, top - bottom);
}

/**
 * @param {CanvasGradient} gradient
 * @param {string[]} colours Evenly spaced along it.
 */
export function withStops(gradient, colours) {
  colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
  return gradient;
}

/**
 * A soft round light.
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} circle Its centre and radius.
 * @param {string} colour As `#rrggbb`.
 * @param {number} strength
 */
export function glow(context, [x, y, radius], colour, strength) {
  const stops = [1, 0.55, 0.26, 0.09, 0].map((share) => faded(colour, share * strength));
  context.fillStyle = withStops(context.createRadialGradient(x, y, 0, x, y, radius), stops);
  context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/**
 * Adds an ellipse to the path, apart from what is in it.
 * @type {(path: CanvasPath, x: number, y: number, across: number, up?: number, angle?: number) => void}
 */
export function addOval(path, x, y, across, up = across, angle = 0) {
  path.moveTo(x + across * Math.cos(angle), y + across * Math.sin(angle));
  path.ellipse(x, y, across, up, angle, 0, TURN);
}

/**
 * Red, green and blue from 0 to 1.
 * @param {string} colour As `#rrggbb`.
 */
export const channelsOf = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);

/** @param {number} share From 0 to 1. */
const hexOf = (share) =>
  Math.round(255 * share)
    .toString(16)
    .padStart(2, "0");

/**
 * @param {number} number As `0xrrggbb`, or −1 for none.
 */
export const colourOf = (number) => (number < 0 ? undefined : `#${number.toString(16).padStart(6, "0")}`);

/** @type {(colour: string, opacity: number) => string} */
export const faded = (colour, opacity) => colour + hexOf(opacity);

/** @type {(from: string, to: string, share: number) => string} */
export function mixed(from, to, share) {
  const ends = channelsOf(to);
  return `#${channelsOf(from)
    .map((channel, at) => hexOf(channel + (ends[at] - channel) * share))
    .join("")}`;
}

/**
 * Lighter toward 1, and darker toward −1.
 * @type {(colour: string, amount: number) => string}
 */
export const shaded = (colour, amount) => mixed(colour, amount > 0 ? "#fffaf0" : "#120c1c", Math.abs(amount));
