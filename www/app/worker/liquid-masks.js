// The liquid in a world as a few masks, which are a hundredth the size of its particles and fill the same volume.

import { coverRows, hexOf, rowsOf } from "../masks.js";

/** @import { Liquid, World } from "../../lib/index.js" */

/** The most pixels of a shape along the world's longer side. A pool then still fits in a link. */
const COVER_PIXELS = 160;

/** The same for its dye, which takes six characters to a pixel and varies slowly. */
const DYE_PIXELS = 48;

/** How far, out of 255, a channel may be from its material's before it counts as dyed. Less would not show. */
const DYE_THRESHOLD = 12;

/**
 * @param {World} world
 * @param {(id: number) => boolean} isLeftOut
 * @returns {Liquid[]}
 */
export function liquidMasks(world, isLeftOut = () => false) {
  const ids = world.particleIds();
  const [size, spacing] = [world.size, world.spacing];
  const [positions, colors, indices] = [world.positions(), world.colors(), world.materialIndices()];
  /** @param {number} finest */
  const gridOf = (finest) => {
    const pixel = Math.max(2 * spacing, Math.max(...size) / finest);
    const [width, height] = size.map((side) => Math.ceil(side / pixel));
    /** @param {number} particle */
    const pixelOf = (particle) =>
      Math.min(Math.floor((1 - positions[2 * particle + 1] / size[1]) * height), height - 1) * width +
      Math.min(Math.floor((positions[2 * particle] / size[0]) * width), width - 1);
    return { width, height, pixelOf };
  };
  return world.materialNames().flatMap((material, index) => {
    const own = [...indices.keys()].filter((particle) => indices[particle] === index && !isLeftOut(ids[particle]));
    if (own.length === 0) return [];
    const cover = coverOf(own, gridOf(COVER_PIXELS), (own.length * spacing * spacing) / (size[0] * size[1]));
    const dyes = dyesOf(own, gridOf(DYE_PIXELS), colors, world.material(material).color);
    return { material, shape: { type: "mask", center: size.map((side) => side / 2), size, cover, colors: dyes } };
  });
}

/** @typedef {{ width: number, height: number, pixelOf: (particle: number) => number }} Grid */

/**
 * The densest pixels, as many as make up the particles' `share` of the world.
 * @param {number[]} particles
 * @param {Grid} grid
 * @param {number} share
 */
function coverOf(particles, { width, height, pixelOf }, share) {
  /** @type {Float32Array} */
  let values = new Float32Array(width * height);
  for (const particle of particles) values[pixelOf(particle)]++;
  const wanted = Math.min(Math.ceil(share * values.length), values.length - 1);
  let threshold = 0;
  // Beads lie on one another, so they take more blurs to spread over enough pixels.
  for (let blurs = 0; blurs < 2 || (threshold === 0 && blurs < 60); blurs++) {
    values = blurred(values, width);
    threshold = Float32Array.from(values).sort()[values.length - 1 - wanted];
  }
  // Just under it, since a level pool has whole rows of equal pixels.
  return coverRows({ width, height, values }, Math.max(threshold * 0.999, 1e-30), { soft: false });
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
function dyesOf(particles, { width, height, pixelOf }, colors, plain) {
  const sums = Array.from({ length: width * height }, () => [0, 0, 0, 0]);
  for (const particle of particles) {
    const sum = sums[pixelOf(particle)];
    for (let channel = 0; channel < 4; channel++) sum[channel] += colors[4 * particle + channel];
  }
  const own = [1, 3, 5].map((at) => parseInt(plain.slice(at, at + 2), 16));
  const pixels = sums.map((_, at) => {
    // The shape may reach a little past its particles.
    const sum = [0, width, -1, 1, -width].map((step) => sums[at + step]).find((sum) => sum?.[3] > 0);
    const color = sum?.slice(0, 3).map((channel) => (255 * channel) / sum[3]);
    return color?.some((channel, index) => Math.abs(channel - own[index]) > DYE_THRESHOLD) ? hexOf(color) : "------";
  });
  return pixels.some((pixel) => pixel !== "------") ? rowsOf(pixels, width) : undefined;
}
