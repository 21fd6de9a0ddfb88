// Draws the taps and the drains.

import { shapePath } from "./paths.js";

/** @import { Scenery } from "./types.js" */

/**
 * @param {CanvasRenderingContext2D} context In the world's coordinates.
 * @param {Scenery} scenery
 */
export function drawTapsAndDrains(context, { size, drains, tapMouths: mouths }) {
  const unit = Math.max(...size) / 100;
  for (const shape of drains) drawDrain(context, shapePath(shape), unit);
  for (let at = 0; at < mouths.length; at += 5) drawTap(context, mouths.subarray(at, at + 5), unit);
}

/**
 * A dark opening behind a grating.
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {number} unit A hundredth of the world's longer side.
 */
function drawDrain(context, path, unit) {
  context.save();
  context.fillStyle = "rgb(4 8 16 / 0.85)";
  context.fill(path);
  context.strokeStyle = "#8496b3";
  context.lineWidth = 0.3 * unit;
  context.stroke(path);
  context.clip(path);
  context.beginPath();
  for (let x = 0; x < 100; x += 1.25) context.rect(x * unit, 0, 0.3 * unit, 100 * unit);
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
