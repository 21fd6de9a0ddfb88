// The liquid in a world as a few masks, which are a hundredth the size of its particles and fill the same volume.

import { hexOf, NO_DYE, rowsOf } from "../masks.js";

/** @import { Liquid, Vec2, World } from "../../lib/index.js" */
/** @typedef {(id: number, speed: number, position: Vec2) => boolean} ParticleTest */

/** The most pixels of a shape along the world's longer side. A pool then still fits in a link. */
const COVER_PIXELS = 160;

/** The same for its dye, which takes six characters to a pixel and varies slowly. */
const DYE_PIXELS = 48;

/** How far, out of 255, a channel may be from its material's before it counts as dyed. Less would not show. */
const DYE_THRESHOLD = 12;

/** The most blurs that spread a material over enough pixels. Beads lie on one another, and need many. */
const MOST_BLURS = 60;

/** How near a mask's particles are brought to the liquid's, as a share of them. */
const COUNT_TOLERANCE = 0.005;

/** The most masks that are tried for that. Two or three are the rule. */
const MOST_TRIES = 6;

/**
 * One for each material, and no two overlap.
 * @param {World} world
 * @param {ParticleTest} isLeftOut
 * @param {(liquid: Liquid) => number} [countOf] The particles that a fill makes, less what lies in solids.
 * @returns {Liquid[]}
 */
export function liquidMasks(world, isLeftOut, countOf) {
  const { size, spacing } = world;
  const [positions, colors] = [world.positions(), world.colors()];
  const [coverGrid, dyeGrid] = [COVER_PIXELS, DYE_PIXELS].map((finest) => gridOf(world, positions, finest));
  const { width, height } = coverGrid;
  const perPixel = (size[0] * size[1]) / (width * height * spacing * spacing);
  const isTaken = new Uint8Array(width * height);
  return particlesByMaterial(world, isLeftOut).map(({ material, particles }) => {
    const densest = densestPixels(particles, coverGrid, isTaken, particles.length / perPixel);
    /** @type {(pixels: number, colors?: string[]) => Liquid} */
    const fill = (pixels, colors) => {
      const digits = new Array(width * height).fill("0");
      for (const pixel of densest.slice(0, pixels)) digits[pixel] = "f";
      const center = size.map((side) => side / 2);
      return { material, shape: { type: "mask", center, size, cover: rowsOf(digits, width), colors } };
    };
    const count = (/** @type {number} */ pixels) => countOf?.(fill(pixels)) ?? pixels * perPixel;
    const pixels = pixelsFor(particles.length, perPixel, count);
    for (const pixel of densest.slice(0, pixels)) isTaken[pixel] = 1;
    return fill(pixels, dyesOf(particles, dyeGrid, colors, world.material(material).color));
  });
}

/**
 * How many pixels hold so many particles, by the secant method.
 * @param {number} wanted
 * @param {number} perPixel In the open. Those at a mask's edge may lie partly in solids, and hold fewer.
 * @param {(pixels: number) => number} count
 */
function pixelsFor(wanted, perPixel, count) {
  let [pixels, last] = [Math.ceil(wanted / perPixel), { pixels: 0, count: 0 }];
  for (let tries = 0; tries < MOST_TRIES && pixels !== last.pixels; tries++) {
    const found = count(pixels);
    if (Math.abs(found - wanted) <= COUNT_TOLERANCE * wanted) break;
    const slope = Math.max((found - last.count) / (pixels - last.pixels), perPixel / 4);
    last = { pixels, count: found };
    pixels = Math.max(1, pixels + Math.round((wanted - found) / slope));
  }
  return pixels;
}

/**
 * The scarcest comes first, so that where two are mixed it is the plentiful one that makes way.
 * @param {World} world
 * @param {ParticleTest} isLeftOut
 */
function particlesByMaterial(world, isLeftOut) {
  const [ids, positions, velocities] = [world.particleIds(), world.positions(), world.velocities()];
  const sets = world.materialNames().map((material) => ({ material, particles: /** @type {number[]} */ ([]) }));
  world.materialIndices().forEach((index, particle) => {
    const speed = Math.hypot(velocities[2 * particle], velocities[2 * particle + 1]);
    const isKept = !isLeftOut(ids[particle], speed, [positions[2 * particle], positions[2 * particle + 1]]);
    if (isKept) sets[index].particles.push(particle);
  });
  return sets.filter(({ particles }) => particles.length > 0).sort((a, b) => a.particles.length - b.particles.length);
}

/**
 * Pixels over the world, and where among them a particle is, from the top left corner.
 * @typedef {{ width: number, height: number, placeOf: (particle: number) => [number, number] }} Grid
 */

/**
 * @param {World} world
 * @param {Float32Array} positions
 * @param {number} finest The most pixels along the longer side.
 * @returns {Grid}
 */
function gridOf({ size, spacing }, positions, finest) {
  const pixel = Math.max(2 * spacing, Math.max(...size) / finest);
  const [width, height] = size.map((side) => Math.ceil(side / pixel));
  /** @type {Grid["placeOf"]} */
  const placeOf = (particle) => [
    (positions[2 * particle] / size[0]) * width,
    (1 - positions[2 * particle + 1] / size[1]) * height,
  ];
  return { width, height, placeOf };
}

/**
 * The index of the pixel at a place, or of the nearest.
 * @param {Grid} grid
 * @param {number} x
 * @param {number} y
 */
const pixelAt = ({ width, height }, x, y) =>
  Math.max(0, Math.min(Math.floor(y), height - 1)) * width + Math.max(0, Math.min(Math.floor(x), width - 1));

/**
 * Each particle is shared bilinearly. Counted whole, a lattice would beat against the pixels, and a pool be wavy.
 * @param {number[]} particles
 * @param {Grid} grid
 * @returns {Float32Array}
 */
function densityOf(particles, grid) {
  const values = new Float32Array(grid.width * grid.height);
  for (const particle of particles) {
    const [x, y] = grid.placeOf(particle);
    const [right, lower] = [(x + 0.5) % 1, (y + 0.5) % 1];
    values[pixelAt(grid, x - 0.5, y - 0.5)] += (1 - right) * (1 - lower);
    values[pixelAt(grid, x + 0.5, y - 0.5)] += right * (1 - lower);
    values[pixelAt(grid, x - 0.5, y + 0.5)] += (1 - right) * lower;
    values[pixelAt(grid, x + 0.5, y + 0.5)] += right * lower;
  }
  return values;
}

/**
 * The free pixels in and around some particles, from the densest down.
 * @param {number[]} particles
 * @param {Grid} grid
 * @param {Uint8Array} isTaken
 * @param {number} wanted Pixels. It gives half as many again if it can, since some will lie in solids.
 */
function densestPixels(particles, grid, isTaken, wanted) {
  let values = densityOf(particles, grid);
  const free = [...values.keys()].filter((pixel) => !isTaken[pixel]);
  const reached = () => free.filter((pixel) => values[pixel] > 0);
  const enough = Math.min(1.5 * wanted, free.length);
  for (let blurs = 0; blurs < 1 || (reached().length < enough && blurs < MOST_BLURS); blurs++) {
    values = blurred(values, grid.width);
  }
  return reached().sort((a, b) => values[b] - values[a]);
}

/**
 * @param {Float32Array} values
 * @param {number} width
 */
function blurred(values, width) {
  return values.map((own, at) => {
    const [left, right] = [at % width > 0 ? values[at - 1] : own, (at + 1) % width > 0 ? values[at + 1] : own];
    return (2 * own + left + right + (values[at - width] ?? own) + (values[at + width] ?? own)) / 6;
  });
}

/**
 * @param {number[]} particles
 * @param {Grid} grid
 * @param {Uint8Array} colors
 * @param {string} plain
 */
function dyesOf(particles, grid, colors, plain) {
  const { width, height } = grid;
  const sums = Array.from({ length: width * height }, () => [0, 0, 0, 0]);
  for (const particle of particles) {
    const sum = sums[pixelAt(grid, ...grid.placeOf(particle))];
    for (let channel = 0; channel < 4; channel++) sum[channel] += colors[4 * particle + channel];
  }
  const own = [1, 3, 5].map((at) => parseInt(plain.slice(at, at + 2), 16));
  const pixels = sums.map((_, at) => {
    // The shape may reach a little past its particles.
    const sum = [0, width, -1, 1, -width].map((step) => sums[at + step]).find((sum) => sum?.[3] > 0);
    const color = sum?.slice(0, 3).map((channel) => (255 * channel) / sum[3]);
    return color?.some((channel, index) => Math.abs(channel - own[index]) > DYE_THRESHOLD) ? hexOf(color) : NO_DYE;
  });
  return pixels.some((pixel) => pixel !== NO_DYE) ? rowsOf(pixels, width) : undefined;
}
