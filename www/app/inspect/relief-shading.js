// Paints a relief as land in a sea, a ray for each pixel.

import { saturate } from "../vector.js";
import { Ray } from "./relief-rays.js";

/** @import { Relief, View } from "./relief.js" */

/** Red, green and blue at even steps: from the shore to the highest point, and from the shore to the deepest. */
const LAND = [
  [240, 216, 160],
  [150, 190, 104],
  [92, 156, 92],
  [122, 140, 96],
  [170, 152, 122],
  [232, 224, 208],
].flat();
const SEABED = [
  [150, 226, 226],
  [70, 176, 214],
  [40, 122, 192],
  [30, 78, 156],
].flat();

/** The cut face around it, at the shore and farthest from it. */
const ROCK = [
  [132, 108, 86],
  [66, 58, 62],
].flat();

const WATER = [44, 150, 216];

/** The share of what is behind that the sea's surface hides, and the most that deep water does. */
const SURFACE_OPACITY = 0.16;
const DEEP_OPACITY = 0.5;

/** The length of a path through water that hides half of that, as a share of the relief's longer side. */
const MURK = 0.2;

/** The light on a face that is turned from the sun, and what the sun adds to one that is turned to it. */
const AMBIENT = 0.48;
const SUNLIGHT = 0.66;

/** Half the widths of the shoreline and of the lines between patches, as shares of the picture's focal length. */
const SHORE_WIDTH = 0.0016;
const GRID_WIDTH = 0.0011;

/** The share of the light that those lines take. */
const GRID_SHADE = 0.24;

/**
 * @param {{ width: number, data: Uint8ClampedArray }} image Where there is nothing, it is left as it is.
 * @param {number} row
 * @param {Relief} relief
 * @param {View} view
 * @param {boolean} isFiltered
 */
export function paintRow({ width, data }, row, relief, { eye, right, up, forward, focal, middle }, isFiltered) {
  const ray = new Ray(relief, isFiltered);
  const murk = MURK * Math.max(relief.columns, relief.rows);
  const rise = (middle[1] - row - 0.5) / focal;
  const [aheadX, aheadY, dz] = forward.map((part, axis) => part + rise * up[axis]);
  // The sun stands over the viewer's left shoulder, however the relief is turned.
  const [sunX, sunY, sunZ] = [-0.6 * right[0] + 0.25 * right[1], -0.6 * right[1] - 0.25 * right[0], 0.76];
  // A block has its line on the landward side only.
  const shoreWidth = isFiltered ? SHORE_WIDTH : 2 * SHORE_WIDTH;
  const toSea = dz < 0 ? -eye[2] / dz : Infinity;
  for (let column = 0; column < width; column++) {
    const aside = (column + 0.5 - middle[0]) / focal;
    const dx = aheadX + aside * right[0],
      dy = aheadY + aside * right[1];
    if (!ray.cast(eye, dx, dy, dz)) continue;
    const { entry, end, face, slopeX, slopeY } = ray;
    const at = 4 * (row * width + column);
    const path = end - Math.max(entry, toSea);
    const water = path > 0 ? SURFACE_OPACITY + ((DEEP_OPACITY - SURFACE_OPACITY) * path) / (path + murk) : 0;
    if (face === "none") {
      data.set(WATER, at);
      data[at + 3] = 255 * water;
      continue;
    }

    const z = eye[2] + end * dz;
    let light;
    if (face === "top") {
      const slopeSquared = slopeX * slopeX + slopeY * slopeY;
      light = AMBIENT + SUNLIGHT * saturate((sunZ - sunX * slopeX - sunY * slopeY) / Math.sqrt(1 + slopeSquared));
      light *= 1 - GRID_SHADE * saturate(1 - ray.toEdge / (GRID_WIDTH * end));
    } else {
      light = AMBIENT + SUNLIGHT * saturate(face === "x" ? -sunX * Math.sign(dx) : -sunY * Math.sign(dy));
    }
    const isCut = face !== "top" && end === entry;
    const shore = face === "top" ? saturate(3 - (3 * ray.toShore) / (shoreWidth * end)) : 0;
    const ramp = isCut ? ROCK : z > 0 ? LAND : SEABED;
    const share = isCut ? (relief.top - z) / (relief.top - relief.base) : z / (z > 0 ? relief.top : relief.base);
    const stop = 0.999 * saturate(share) * (ramp.length / 3 - 1);
    const first = 3 * Math.floor(stop),
      blend = stop - Math.floor(stop);
    for (let channel = 0; channel < 3; channel++) {
      const ground = light * (ramp[first + channel] * (1 - blend) + ramp[first + 3 + channel] * blend);
      const seen = ground + (WATER[channel] - ground) * water;
      data[at + channel] = seen + (255 - seen) * shore;
    }
    data[at + 3] = 255;
  }
}
