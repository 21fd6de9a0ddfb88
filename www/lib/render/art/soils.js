// What the ground is made of, in each theme. Each fills the whole region, and the open space is cut out afterwards.

import { addOval, chance, eachCell, faded, mixed, noise, shaded } from "./brush.js";

/** @import { Brush } from "./brush.js" */
/** @typedef {(brush: Brush, colour: string) => void} Soil */

/**
 * Blocks of stone in running bond.
 * @type {Soil}
 */
export function masonry({ context, region, unit }, colour) {
  const [width, height, joint] = [unit / 15, unit / 30, unit / 420];
  eachCell(region, [width, height], (x, y, random, row) => {
    const left = x - width * (0.5 * (row & 1) + 0.2 * chance(row));
    context.fillStyle = mixed(colour, "#7f9cd0", 0.06 + 0.14 * random(0));
    context.beginPath();
    context.roundRect(left + joint / 2, y + joint / 2, width - joint, height - joint, 1.5 * joint);
    context.fill();
    context.fillStyle = "#ffffff0c";
    context.fillRect(left + 1.5 * joint, y + height - 1.3 * joint, width - 3 * joint, 0.8 * joint);
  });
}

/**
 * Wavy strata, with pebbles and grit in them.
 * @type {Soil}
 */
export function earth({ context, region, unit }, colour) {
  const [thickness, step] = [unit / 26, unit / 120];
  const heightOf = (/** @type {number} */ stratum, /** @type {number} */ x) =>
    thickness * (stratum + 0.7 * noise((7 * x) / unit, stratum) + 1.6 * noise((2.2 * x) / unit, -1));
  const [first, last] = [Math.floor(region.left / step), Math.ceil(region.right / step)];
  for (let stratum = Math.floor(region.bottom / thickness) - 3; stratum < region.top / thickness; stratum++) {
    if (stratum & 1) continue;
    context.fillStyle = shaded(colour, chance(stratum) < 0.4 ? 0.07 : -0.12 - 0.14 * chance(stratum, 1));
    context.beginPath();
    for (let at = first; at <= last; at++) context.lineTo(at * step, heightOf(stratum, at * step));
    for (let at = last; at >= first; at--) context.lineTo(at * step, heightOf(stratum + 1, at * step));
    context.fill();
  }

  const apart = unit / 44;
  const [shadow, light] = [shaded(colour, -0.3), "#ffffff22"];
  eachCell(region, [apart, apart], (left, bottom, random) => {
    const [x, y] = [left + apart * random(0), bottom + apart * random(1)];
    const [radius, angle] = [apart * (0.05 + 0.34 * random(2) ** 4), random(3) - 0.5];
    /** @type {(style: string, rise: number, share: number) => void} */
    const pebble = (style, rise, share) => {
      context.fillStyle = style;
      context.beginPath();
      addOval(context, x, y + rise * radius, share * radius, 0.68 * share * radius, angle);
      context.fill();
    };
    if (radius < 0.07 * apart) return pebble(random(4) < 0.5 ? shadow : shaded(colour, 0.16), 0, 1);
    pebble(shadow, -0.2, 1.06);
    pebble(shaded(colour, 0.07 + 0.14 * random(4)), 0, 1);
    pebble(light, 0.2, 0.62);
  });
}

/**
 * @param {Brush} brush
 * @param {number} apart Metres between the lines.
 * @param {number[]} slants How far a line leans to the right as it rises by 1.
 */
function rule({ context, region: { left, bottom, right, top } }, apart, slants) {
  context.beginPath();
  for (const slant of slants) {
    const ends = [left - slant * bottom, left - slant * top, right - slant * bottom, right - slant * top];
    for (let line = Math.floor(Math.min(...ends) / apart); line <= Math.max(...ends) / apart; line++) {
      context.moveTo(line * apart + slant * bottom, bottom);
      context.lineTo(line * apart + slant * top, top);
    }
  }
  context.stroke();
}

/**
 * A draughtsman's section lines.
 * @type {Soil}
 */
export function hatching(brush, colour) {
  Object.assign(brush.context, { strokeStyle: shaded(colour, -0.42), lineWidth: brush.unit / 1100 });
  rule(brush, brush.unit / 85, [1]);
}

/**
 * A faint lattice of diamonds.
 * @type {Soil}
 */
export function lattice(brush) {
  Object.assign(brush.context, { strokeStyle: faded("#9a5cff", 0.2), lineWidth: brush.unit / 1000 });
  rule(brush, brush.unit / 26, [0.58, -0.58]);
}
