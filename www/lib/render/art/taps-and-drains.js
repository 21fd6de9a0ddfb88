// Draws the taps and the drains.

import { shapePath } from "../paths.js";

/** @import { Region, Scenery } from "../types.js" */
/** @import { Brush } from "./brush.js" */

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
 * A steel spout that ends at the mouth.
 * @param {CanvasRenderingContext2D} context
 * @param {Float64Array} mouth
 * @param {number} unit
 */
function drawTap(context, [x, y, wayX, wayY, width], unit) {
  const half = width / 2 + 0.35 * unit;
  context.save();
  context.transform(wayX, wayY, -wayY, wayX, x, y);
  const steel = context.createLinearGradient(0, -half, 0, half);
  ["#5d6f8f", "#eef4fc", "#a5b5cf", "#4b5b79"].forEach((colour, stop) => steel.addColorStop(stop / 3, colour));
  context.fillStyle = steel;
  context.beginPath();
  context.roundRect(-4 * unit, -half, 3.6 * unit, 2 * half, 0.6 * unit);
  context.roundRect(-0.9 * unit, -half - 0.4 * unit, 1.3 * unit, 2 * half + 0.8 * unit, 0.3 * unit);
  context.fill();
  context.restore();
}
