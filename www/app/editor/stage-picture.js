// The tank as it is seen, for a picture or a video: the canvas, with the overlay and the legend over it.

import { byId } from "../dom.js";
import { paintLegend } from "../legend.js";

/**
 * Fills a context's canvas, or its middle if their proportions differ.
 * @param {CanvasRenderingContext2D} context
 */
export function paintStage(context) {
  const [tank, { width, height }] = [byId("tank", HTMLCanvasElement), context.canvas];
  const fit = Math.min(width / tank.width, height / tank.height);
  const [across, down] = [tank.width * fit, tank.height * fit];
  const box = tank.getBoundingClientRect();
  context.save();
  context.fillRect(0, 0, width, height);
  context.translate((width - across) / 2, (height - down) / 2);
  context.drawImage(tank, 0, 0, across, down);
  context.scale(across / box.width, down / box.height);
  for (const mark of byId("overlay", SVGSVGElement).children) paintMark(context, mark);
  context.translate(-box.x, -box.y);
  paintLegend(context);
  context.restore();
}

/**
 * A path or a label of a `Sketch`, as its styles have it.
 * @param {CanvasRenderingContext2D} context
 * @param {Element} mark
 */
function paintMark(context, mark) {
  const style = getComputedStyle(mark);
  const paintOf = (/** @type {string} */ paint) =>
    ({ none: "transparent", currentcolor: style.color })[paint.toLowerCase()] ?? paint;
  context.save();
  Object.assign(context, { fillStyle: paintOf(style.fill), strokeStyle: paintOf(style.stroke) });
  Object.assign(context, { lineWidth: parseFloat(style.strokeWidth), lineCap: "round", lineJoin: "round" });
  context.setLineDash(style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
  if (mark instanceof SVGTextElement) {
    const [text, x, y] = [mark.textContent ?? "", Number(mark.getAttribute("x")), Number(mark.getAttribute("y"))];
    context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  } else {
    const path = new Path2D(mark.getAttribute("d") ?? "");
    context.globalAlpha = Number(style.fillOpacity);
    context.fill(path);
    context.globalAlpha = 1;
    context.stroke(path);
  }
  context.restore();
}
