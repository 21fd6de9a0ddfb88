// What lies behind the liquid, in each theme.

import { addOval, chance, eachCell, faded, flood, glow, mixed, noise, withStops } from "./brush.js";

/** @import { Brush } from "./brush.js" */

/**
 * @param {Brush} brush
 * @param {string[]} colours From the world's floor to its ceiling.
 */
const sky = (brush, colours) =>
  flood(brush, withStops(brush.context.createLinearGradient(0, 0, 0, brush.size[1]), colours));

/**
 * What hills, trees and clouds are sized by: the world's height, within bounds. Seen from far off they grow with the
 * unit, or there would be no end of them.
 * @param {Brush} brush
 */
const heightOfLandscape = ({ size, unit }) => Math.min(Math.max(size[1], unit / 40), 0.6 * unit);

/**
 * Fills from a line across the region to its bottom or its top.
 * @param {Brush} brush
 * @param {number} step Metres between the line's points.
 * @param {(x: number) => number} heightAt
 * @param {number} base
 */
function fillRidge({ context, region: { left, right } }, step, heightAt, base) {
  context.beginPath();
  context.moveTo(left - step, base);
  for (let index = Math.floor(left / step); index < right / step + 1; index++) {
    context.lineTo(index * step, heightAt(index * step));
  }
  context.lineTo(right + step, base);
  context.fill();
}

/**
 * Sharp crests from 0 to 1, with smaller ones on them.
 * @type {(at: number, seed: number) => number}
 */
const crags = (at, seed) =>
  [0.62, 0.25, 0.09, 0.04].reduce(
    (sum, weight, octave) => sum + weight * (1 - Math.abs(2 * noise(at * 2.3 ** octave, seed + octave) - 1)),
    0,
  );

/**
 * @param {Brush} brush
 * @param {(y: number) => number} brightnessAt
 */
function stars({ context, region, unit }, brightnessAt) {
  const apart = unit / 34;
  context.fillStyle = "#fff6e6";
  eachCell(region, [apart, apart], (left, bottom, random) => {
    const [x, y] = [left + apart * random(0), bottom + apart * random(1)];
    const brightness = brightnessAt(y) * (0.25 + 0.75 * random(2));
    if (brightness <= 0 || random(4) < 0.35) return;
    context.globalAlpha = Math.min(brightness, 1);
    context.beginPath();
    addOval(context, x, y, unit * (0.0004 + 0.0009 * random(3) ** 4));
    context.fill();
  });
  context.globalAlpha = 1;
}

/**
 * A glazed wall, lit from above. Its tiles are the cells of the field, or groups of them if those are tiny.
 * @param {Brush} brush
 */
export function tiles(brush) {
  const { context, region, unit, cell, size } = brush;
  const tile =
    cell > unit / 16 ? cell / 2 ** Math.ceil(Math.log2((16 * cell) / unit)) : cell * Math.ceil(unit / 48 / cell);
  const joint = unit / 520;
  flood(brush, "#35507a");
  eachCell(region, [tile, tile], (x, y, random) => {
    // No two tiles of a real wall have quite the same glaze.
    context.fillStyle = mixed("#1b2c4a", random(1) > 0.93 ? "#28567a" : "#243a5e", random(0));
    context.fillRect(x + joint / 2, y + joint / 2, tile - joint, tile - joint);
    context.fillStyle = "#9cc4ff12";
    context.fillRect(x + joint / 2, y + tile - 1.5 * joint, tile - joint, joint);
  });
  glow(context, [0.4 * size[0], size[1], 0.9 * Math.max(...size)], "#78b4ff", 0.22);
}

/**
 * Rows of stalactites and stalagmites, darker the nearer they are, before a far light.
 * @param {Brush} brush
 */
export function cavern(brush) {
  const { context, region, unit, size } = brush;
  const tall = Math.min(size[1], 0.7 * unit);
  sky(brush, ["#16222e", "#21424c", "#1a2c38"]);
  glow(context, [0.56 * size[0], 0.55 * size[1], 0.55 * Math.max(...size)], "#7fe6c8", 0.62);
  ["#244c54", "#1c3843", "#152530"].forEach((colour, layer) => {
    const reachAt = (/** @type {number} */ x, /** @type {number} */ seed) => {
      const at = (x / unit) * (30 - 7 * layer);
      const spike = (1 - Math.abs(2 * (at - Math.floor(at)) - 1)) ** 1.7 * chance(Math.floor(at), seed) ** 2;
      return tall * ((0.17 - 0.065 * layer) * (0.5 + noise((4 * x) / unit, seed)) + 0.22 * spike);
    };
    // Their tips are lost in the haze.
    const haze = mixed(colour, "#4d9c93", 0.5 - 0.16 * layer);
    context.fillStyle = withStops(context.createLinearGradient(0, 0, 0, size[1]), [colour, haze, haze, colour]);
    fillRidge(brush, unit / 700, (x) => size[1] - reachAt(x, layer), region.top + unit);
    fillRidge(brush, unit / 700, (x) => 0.9 * reachAt(x, layer + 7), region.bottom - unit);
  });
  eachCell(region, [unit / 11, unit / 11], (x, y, random) => {
    if (random(0) < 0.55) return;
    const [place, radius] = [
      [x + (unit / 11) * random(1), y + (unit / 11) * random(2)],
      unit * (0.003 + 0.006 * random(3)),
    ];
    glow(context, [...place, radius], "#c8ffd9", 0.75);
  });
}

/**
 * Mountains in the haze of a low sun.
 * @param {Brush} brush
 */
export function dusk(brush) {
  const { context, region, unit, size } = brush;
  const [tall, horizon] = [heightOfLandscape(brush), 0.5 * size[1]];
  sky(brush, ["#ffd9a0", "#ffd9a0", "#ffcf94", "#ffbd85", "#f58a7c", "#a85a92", "#523f86", "#232a5e"]);
  stars(brush, (y) => 3.6 * (y / size[1] - 0.72));
  const sun = [0.64 * size[0], horizon + 0.115 * tall];
  glow(context, [...sun, 0.75 * tall], "#ff9d78", 0.55);
  glow(context, [...sun, 0.2 * tall], "#fff2cf", 1);
  context.fillStyle = "#fff8e2";
  context.beginPath();
  addOval(context, sun[0], sun[1], 0.062 * tall);
  context.fill();
  eachCell(region, [unit / 3.5, tall / 13], (x, y, random) => {
    const rise = (y - horizon) / (size[1] - horizon);
    if (rise < 0.25 || rise > 0.8 || random(0) < 0.62) return;
    context.fillStyle = faded(mixed("#ffd2ae", "#d987ab", rise), 0.3);
    context.beginPath();
    for (const part of [1, 2, 3]) {
      const [along, length] = [x + unit * (0.1 * random(part) + 0.035 * part), unit * (0.04 + 0.06 * random(part + 4))];
      addOval(context, along, y + 0.008 * tall * part, length, 0.007 * tall);
    }
    context.fill();
  });
  ["#d9829a", "#a6608f", "#6f4783", "#43336b"].forEach((colour, layer) => {
    const foot = horizon - (0.09 + 0.095 * layer) * tall;
    const haze = [mixed(colour, "#ffc49c", 0.42 - 0.09 * layer), colour];
    context.fillStyle = withStops(context.createLinearGradient(0, foot - 0.04 * tall, 0, foot + 0.17 * tall), haze);
    const heightAt = (/** @type {number} */ x) =>
      foot + 0.21 * tall * crags((x / unit) * (3.4 - 0.4 * layer), 10 * layer + 3);
    fillRidge(brush, unit / 400, heightAt, region.bottom - unit);
    if (layer === 3) pines(brush, heightAt, 0.05 * tall);
  });
}

/**
 * @param {Brush} brush
 * @param {(x: number) => number} heightAt Of the ground.
 * @param {number} tallest
 */
function pines({ context, region }, heightAt, tallest) {
  context.beginPath();
  for (let index = Math.floor((4 * region.left) / tallest) - 2; index < (4 * region.right) / tallest + 2; index++) {
    if (noise(index / 9, 5) * chance(index) < 0.2) continue;
    const [x, height] = [((index + chance(index, 1)) * tallest) / 4, tallest * (0.45 + 0.55 * chance(index, 2))];
    for (const tier of [0, 1, 2]) {
      const [y, half] = [heightAt(x) + height * (0.27 * tier - 0.1), height * (0.24 - 0.06 * tier)];
      context.moveTo(x - half, y);
      context.lineTo(x + half, y);
      context.lineTo(x, y + 0.56 * height);
    }
  }
  context.fill();
}

/**
 * Green hills under summer clouds.
 * @param {Brush} brush
 */
export function meadow(brush) {
  const { context, region, unit, size } = brush;
  const [tall, horizon] = [heightOfLandscape(brush), 0.52 * size[1]];
  sky(brush, ["#f6fbf0", "#f6fbf0", "#e4f5f7", "#b4e1f8", "#84c8f4"]);
  glow(context, [0.18 * size[0], 0.95 * size[1], 0.7 * tall], "#fffbe0", 0.9);
  eachCell(region, [unit / 3.6, tall / 6], (left, bottom, random) => {
    const [x, y] = [left + (unit / 6) * random(1), bottom + (tall / 8) * random(2)];
    if (y < horizon + 0.12 * tall || random(0) < 0.2) return;
    const puff = tall * (0.016 + 0.02 * random(3));
    context.fillStyle = withStops(context.createLinearGradient(0, y, 0, y + 1.6 * puff), ["#e2f1fb", "#ffffff"]);
    context.beginPath();
    [0.5, 0.85, 1.15, 0.8, 0.5].forEach((share, index) => {
      const radius = puff * share * (0.85 + 0.3 * random(4 + index));
      addOval(context, x + puff * index, y + radius, radius);
    });
    context.rect(x, y, 4 * puff, 0.6 * puff);
    context.fill();
  });
  ["#b9dde0", "#addbb8", "#9bd193", "#84c27a"].forEach((colour, layer) => {
    const foot = horizon - (0.05 + 0.1 * layer) * tall;
    const haze = [mixed(colour, "#f3f9dc", 0.45), colour];
    context.fillStyle = withStops(context.createLinearGradient(0, foot - 0.1 * tall, 0, foot + 0.14 * tall), haze);
    const heightAt = (/** @type {number} */ x) =>
      foot + 0.17 * tall * noise((x / unit) * (5.5 - 0.7 * layer), layer + 20);
    fillRidge(brush, unit / 400, heightAt, region.bottom - unit);
    if (layer === 1) pines(brush, heightAt, 0.04 * tall);
  });
}

/**
 * Graph paper.
 * @param {Brush} brush
 */
export function paper(brush) {
  const { context, region, unit, pixel } = brush;
  flood(brush, "#f8f3e6");
  for (const [apart, colour] of /** @type {const} */ ([
    [unit / 80, "#d9e2e0"],
    [unit / 16, "#b4c9d2"],
  ])) {
    const line = Math.max(unit / 1600, pixel);
    context.fillStyle = colour;
    for (let x = Math.floor(region.left / apart) * apart; x < region.right + line; x += apart) {
      context.fillRect(x - line / 2, region.bottom, line, region.top - region.bottom);
    }
    for (let y = Math.floor(region.bottom / apart) * apart; y < region.top + line; y += apart) {
      context.fillRect(region.left, y - line / 2, region.right - region.left, line);
    }
  }
}

/**
 * Stars and nebulae.
 * @param {Brush} brush
 */
export function neon(brush) {
  const { context, size } = brush;
  const reach = 0.5 * Math.max(...size);
  sky(brush, ["#120a2a", "#070616", "#04040e"]);
  glow(context, [0.22 * size[0], 0.3 * size[1], reach], "#c02ad8", 0.24);
  glow(context, [0.8 * size[0], 0.72 * size[1], reach], "#1f6bff", 0.24);
  stars(brush, () => 0.85);
}
