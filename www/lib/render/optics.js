// How the liquid takes the light, as far as the tiers share that, so that they look alike.

import { channelsOf } from "./art/brush.js";

/** @import { Style } from "./art/themes.js" */

/** The strongest refraction, as a share of the world's unit. More would tear the backdrop apart. */
export const REFRACTION = 0.06;

/** The share of its own colour that the clearest liquid gives up for the backdrop's. */
export const CLEARNESS = 0.5;

/** The backdrop is seen through the liquid's own colour, plus this much of every colour. */
export const HAZE = 0.12;

/** How much a bright part of the backdrop is held back, so that it does not wash the liquid out. */
export const GLARE = 0.8;

/** Red, green and blue from 0 to 1: white, with a trace of the water. */
export const FOAM = [0.94, 0.985, 1];

/** The depth of the bright line along the surface, in levels. That is about a texel. */
export const RIM_DEPTH = 0.26;

/** Before a light backdrop that line is dark: this share of the liquid's own colour. */
export const INK = 0.66;

/** The share of the way to its colour that the line goes. */
export const RIM = 0.7;

/** Its strength is at most this many times how clear the liquid is, so sand has none. */
export const RIM_GAIN = 1.7;

/** About how much the level changes across one texel at the surface. It sets the width of the edge. */
export const LEVEL_SLOPE = 0.33;

/** The share of the page that the clearest liquid lets through. Text shows, and it still reads as water. */
export const SEE_THROUGH = 0.45;

/** How light red, green and blue look. */
export const LUMA = [0.3, 0.55, 0.15];

/** How strongly swirls of colour are embossed, as if the lighter stood higher. */
export const RELIEF = 0.55;

/** How far a shaft of daylight leans to the right as it falls by 1. The engine's shadows lean as far. */
export const LEAN = 0.22;

/** The waves whose sum makes the shafts: the weight of each, and its radians in a unit and in a second. */
export const SHAFTS = [
  [0.22, 47, 0.7],
  [0.17, 83, -1.1],
  [0.11, 149, 1.7],
];

/**
 * How far the fields' "far around" reaches, in texels, as `src/raster/liquid_fields.rs` has it.
 * @type {(unit: number, texel: number) => number}
 */
export const farReach = (unit, texel) => Math.max((0.03 * unit) / texel, 3.4);

/**
 * @typedef {object} Optics
 * @property {number[]} water Red, green and blue when it is deep, middling and shallow.
 * @property {number} exposure The factor on the backdrop's light, so that liquid is as bright before any.
 * @property {number} ink From 0 to 1: how far the line along the surface is dark, to show against a light backdrop.
 * @property {boolean} isFlat Whether liquid is exactly its own colour.
 */

/**
 * @param {Style} style
 * @param {boolean} isChart
 * @returns {Optics}
 */
export const opticsOf = ({ water, brightness, isFlat }, isChart) => ({
  water: water.flatMap(channelsOf),
  exposure: 0.8 / (brightness + 0.1),
  ink: Math.max(0, Math.min(5 * (brightness - 0.55), 1)),
  isFlat: isFlat || isChart,
});
