// A small picture of how a scene starts.

import { drawStill } from "../../lib/internal.js";

/** @import { Scene } from "../../lib/index.js" */
/** @import { Display } from "../../lib/player/index.js" */
/** @import { Connection } from "../connection.js" */

/**
 * The canvas is marked `data-drawn` once it shows it. A scene that cannot be drawn leaves it blank.
 * @param {HTMLCanvasElement} canvas
 * @param {number} side Pixels along its longer side.
 * @param {Connection} worker
 * @param {Scene} scene
 * @param {Display} display
 */
export async function drawPreview(canvas, side, worker, scene, display) {
  const frame = await worker.firstFrame(scene, display.view).catch(() => undefined);
  if (!frame) return;
  [canvas.width, canvas.height] = scene.size.map((length) => Math.ceil((side * length) / Math.max(...scene.size)));
  drawStill(canvas, display, [frame]);
  canvas.toggleAttribute("data-drawn", true);
}
