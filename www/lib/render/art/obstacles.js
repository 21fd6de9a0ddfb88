// The static bodies.

import { outline, staticBodiesOf } from "../paths.js";
import { around, overlaps, widened } from "../region.js";
import { colourOf, shaded, withStops } from "./brush.js";
import { REACH } from "./ground.js";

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
  const [near, bodies] = [widened(region, REACH * unit), [...staticBodiesOf(numbers)]];
  return bodies.flatMap(({ id, colour, radius, points }) => {
    const box = around(points, radius);
    return hidden.has(id) || !overlaps(box, near)
      ? []
      : { path: outline(radius, points), colour: colourOf(colour), box };
  });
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
