// The static bodies.

import { outline } from "../paths.js";
import { colourOf, shaded, withStops } from "./brush.js";

/** @import { Region } from "../types.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Style } from "./themes.js" */

/** @typedef {{ path: Path2D, colour?: string, box: Region }} Obstacle */

/** The width of the bevel, as a share of the unit. */
const BEVEL = 0.003;

/**
 * Those that are in view, or near enough to cast a shadow into it.
 * @param {Brush} brush
 * @param {Float64Array} numbers The scenery's outlines.
 * @param {ReadonlySet<number>} hidden
 * @returns {Obstacle[]}
 */
export function obstaclesIn({ region, unit }, numbers, hidden) {
  const obstacles = [];
  for (let at = 0; at < numbers.length; at += 4 + 2 * numbers[at + 3]) {
    const [id, colour, radius, count] = numbers.subarray(at, at + 4);
    const points = numbers.subarray(at + 4, at + 4 + 2 * count);
    const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
      const along = points.filter((_, index) => index % 2 === axis);
      return [Math.min(...along) - radius, Math.max(...along) + radius];
    });
    const gap = Math.max(left - region.right, region.left - right, bottom - region.top, region.bottom - top);
    if (gap > 0.05 * unit || hidden.has(id)) continue;
    obstacles.push({ path: outline(radius, points), colour: colourOf(colour), box: { left, bottom, right, top } });
  }
  return obstacles;
}

/**
 * @param {Brush} brush
 * @param {Style} style
 * @param {Obstacle} obstacle
 */
export function paintObstacle({ context, unit, pixel }, style, { path, colour, box }) {
  const ends = colour ? [shaded(colour, 0.14), shaded(colour, -0.12)] : style.obstacle;
  const fill = style.isFlat
    ? (colour ?? ends[1])
    : withStops(context.createLinearGradient(0, box.top, 0, box.bottom), ends);
  // With a hairline, so that the thinnest plate still shows.
  Object.assign(context, { fillStyle: fill, strokeStyle: fill, lineWidth: pixel, lineJoin: "round" });
  context.fill(path);
  context.stroke(path);
  const bevel = Math.min(BEVEL * unit, 0.12 * (box.top - box.bottom), 0.12 * (box.right - box.left));
  if (style.isFlat || bevel < 0.5 * pixel) return;
  context.save();
  context.clip(path);
  for (const [shade, way] of /** @type {const} */ ([
    ["#ffffff70", 1],
    ["#1c0c2450", -1],
  ])) {
    context.save();
    context.translate(0.25 * way * bevel, -0.6 * way * bevel);
    Object.assign(context, { strokeStyle: shade, lineWidth: 1.2 * bevel });
    context.stroke(path);
    context.restore();
  }
  Object.assign(context, { strokeStyle: style.hasGlow ? "#ffffff" : style.edge, lineWidth: 0.7 * bevel });
  context.stroke(path);
  context.restore();
}
