// Draws the taps and the drains.

import { shapePath } from "../paths.js";
import { withStops } from "./brush.js";

/** @import { Region, Scenery } from "../types.js" */
/** @import { Brush } from "./brush.js" */

/** Across a pipe, from its top. */
const COPPER = ["#b9713f", "#ffe2b8", "#e39a58", "#c4773f", "#96522e", "#6b3824", "#8c4e2e"];

/**
 * @param {Brush} brush
 * @param {Scenery} scenery
 */
export function drawTapsAndDrains({ context, region, unit: whole }, { drains, tapMouths: mouths }) {
  const unit = whole / 100;
  for (const shape of drains) drawDrain(context, shapePath(shape), region, unit);
  for (let at = 0; at < mouths.length; at += 5) drawTap(context, mouths.subarray(at, at + 5), unit);
}

/**
 * A dark opening behind a grating.
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {Region} region
 * @param {number} unit A hundredth of the brush's.
 */
function drawDrain(context, path, { left, bottom, right, top }, unit) {
  context.save();
  context.fillStyle = "rgb(4 8 16 / 0.85)";
  context.fill(path);
  context.strokeStyle = "#8496b3";
  context.lineWidth = 0.3 * unit;
  context.stroke(path);
  context.clip(path);
  context.beginPath();
  for (let bar = Math.floor(left / unit); bar < right / unit; bar++)
    context.rect(bar * unit, bottom, 0.25 * unit, top - bottom);
  context.fillStyle = "#55668a";
  context.fill();
  context.restore();
}

/**
 * A length of pipe, with a flange at the mouth and another behind.
 * @param {CanvasRenderingContext2D} context
 * @param {Float64Array} mouth
 * @param {number} unit
 */
function drawTap(context, [x, y, wayX, wayY, width], unit) {
  const [half, length] = [width / 2 + 0.25 * unit, Math.max(4 * unit, Math.min(1.6 * width, 8 * unit))];
  context.save();
  context.transform(wayX, wayY, -wayY, wayX, x, y);
  Object.assign(context, { strokeStyle: "#1c2233", lineWidth: 0.16 * unit });
  for (const [start, long, proud] of [
    [-length, length, 0],
    [-length, 0.7 * unit, 0.3 * unit],
    [-0.8 * unit, 1.2 * unit, 0.45 * unit],
  ]) {
    // Its bright side is the one that faces up.
    const side = (half + proud) * (wayX < 0 ? -1 : 1);
    context.fillStyle = withStops(context.createLinearGradient(0, side, 0, -side), COPPER);
    context.beginPath();
    context.roundRect(start, -half - proud, long, 2 * (half + proud), 0.25 * unit);
    context.fill();
    context.stroke();
  }
  context.restore();
}
