// The key to the pressure and vorticity views.

import { legendOf } from "../lib/internal.js";
import { byId, element } from "./dom.js";
import { rounded } from "./slider.js";

/** @import { Display } from "../lib/player/index.js" */

const box = byId("legend", HTMLElement);
let shown = "";
/** @type {string[]} */
let stops = [];

/**
 * @param {Display["view"]} view
 * @param {number} range The reading at the end of the ramp.
 */
export function showLegend(view, range) {
  if (shown === `${view} ${range}`) return;
  shown = `${view} ${range}`;
  const channels = [...legendOf(view)].map((channel) => Math.round(255 * channel));
  box.hidden = channels.length === 0;
  stops = channels.flatMap((_, at) => (at % 3 ? [] : `rgb(${channels.slice(at, at + 3)})`));
  box.style.setProperty("--ramp", `linear-gradient(90deg, ${stops})`);
  const pascals = range < 1000 ? `${rounded(range)} Pa` : `${rounded(range / 1000)} kPa`;
  const labels =
    view === "pressure" ? ["0", "Pressure", pascals] : [`↻ ${rounded(range)}/s`, "Vorticity", `↺ ${rounded(range)}/s`];
  box.replaceChildren(...labels.map((label) => element("span", [label])));
}

/**
 * Paints it where it is in the window, if it is shown.
 * @param {CanvasRenderingContext2D} context
 */
export function paintLegend(context) {
  if (box.hidden) return;
  const [{ x, y, width, height }, style] = [box.getBoundingClientRect(), getComputedStyle(box)];
  const [inset, band] = [style.paddingLeft, style.paddingTop].map(parseFloat);
  context.fillStyle = style.backgroundColor;
  context.fillRect(x, y, width, height);
  const ramp = context.createLinearGradient(x + inset, 0, x + width - inset, 0);
  stops.forEach((stop, index) => ramp.addColorStop(index / (stops.length - 1), stop));
  context.fillStyle = ramp;
  context.fillRect(x + inset, y + band / 2, width - 2 * inset, 0.4 * band);
  context.font = `${style.fontSize} ${style.fontFamily}`;
  Object.assign(context, { fillStyle: style.color, textBaseline: "middle" });
  for (const label of box.children) {
    const place = label.getBoundingClientRect();
    context.fillText(label.textContent ?? "", place.x, place.y + place.height / 2);
  }
}
