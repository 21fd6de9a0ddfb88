// The probe on the landscape: its four samples, a plumb line to sea level that is as long as the distance, and the normal.

import { figure } from "../dom.js";
import { length, minus, plus, turned } from "../vector.js";
import { project } from "./relief.js";

/** @import { Pair } from "../vector.js" */
/** @import { Block, Probe } from "./landscape.js" */
/** @import { Relief, View } from "./relief.js" */

/** As in sketch.css, so that each mark is the one over the tank. */
const CORNER_COLORS = ["#ffd896", "#7df0b2", "#ff8fa8", "#bba6ff"];
const [NORMAL_COLOR, PROBE_COLOR, HALO_COLOR] = ["#ffd896", "#fff", "#0d1320"];

/** The normal's length, as a share of the relief's longer side. */
const NORMAL_LENGTH = 0.18;

/**
 * @param {CanvasRenderingContext2D} context In CSS pixels.
 * @param {View} view
 * @param {Relief} relief
 * @param {Block} block
 * @param {Probe} probe
 * @param {{ filtered: boolean, isMeasured: boolean }} manner
 */
export function drawProbe(
  context,
  view,
  relief,
  block,
  { point, samples, distance, normal },
  { filtered, isMeasured },
) {
  /** @type {(at: Pair, distance: number) => Pair} */
  const seen = (at, distance) =>
    project(view, [at[0] / block.cell - block.column, at[1] / block.cell - block.row, relief.rise * distance]);
  // On blocks, it stands on the one of the nearest sample.
  const level = filtered ? distance : samples.reduce((a, b) => (b.weight > a.weight ? b : a)).value;
  const [foot, afloat] = [seen(point, level), seen(point, 0)];
  Object.assign(context, { lineCap: "round", lineJoin: "round" });

  samples.forEach(({ at, value }, corner) => dot(context, seen(at, value), 2.2, CORNER_COLORS[corner]));
  line(context, [foot, afloat], 1.25, PROBE_COLOR);
  dot(context, afloat, 1.75, PROBE_COLOR);
  if (isMeasured) {
    const tip = seen(plus(point, normal, NORMAL_LENGTH * Math.max(block.columns, block.rows) * block.cell), level);
    const back = minus(foot, tip);
    const barbs = [0.45, -0.45].map((angle) => plus(tip, turned(back, angle), Math.min(9 / length(back), 0.5)));
    line(context, [foot, tip, barbs[0], tip, barbs[1]], 2.25, NORMAL_COLOR);
    label(context, `${figure(level)} m`, [afloat[0], Math.min(foot[1], afloat[1], tip[1]) - 12]);
  }
  dot(context, foot, 3.5, PROBE_COLOR);
}

/** @type {(context: CanvasRenderingContext2D, points: Pair[], width: number, color: string) => void} */
function line(context, points, width, color) {
  context.beginPath();
  for (const point of points) context.lineTo(point[0], point[1]);
  Object.assign(context, { lineWidth: width + 2, strokeStyle: HALO_COLOR }).stroke();
  Object.assign(context, { lineWidth: width, strokeStyle: color }).stroke();
}

/** @type {(context: CanvasRenderingContext2D, at: Pair, radius: number, color: string) => void} */
function dot(context, at, radius, color) {
  context.beginPath();
  context.arc(at[0], at[1], radius, 0, 2 * Math.PI);
  Object.assign(context, { lineWidth: 2, strokeStyle: HALO_COLOR }).stroke();
  Object.assign(context, { fillStyle: color }).fill();
}

/** @type {(context: CanvasRenderingContext2D, text: string, at: Pair) => void} */
function label(context, text, at) {
  Object.assign(context, { font: "600 12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  const [half, width] = [context.measureText(text).width / 2 + 2, context.canvas.width / context.getTransform().a];
  const [x, y] = [Math.max(half, Math.min(at[0], width - half)), Math.max(8, at[1])];
  Object.assign(context, { lineWidth: 3.5, strokeStyle: HALO_COLOR }).strokeText(text, x, y);
  Object.assign(context, { fillStyle: PROBE_COLOR }).fillText(text, x, y);
}
