// The key to the pressure and vorticity views.

import { legendOf } from "../lib/internal.js";
import { byId, element } from "./dom.js";
import { rounded } from "./slider.js";

/** @import { Display } from "../lib/player/index.js" */

const box = byId("legend", HTMLElement);
let shown = "";

/**
 * @param {Display["view"]} view
 * @param {number} range The reading at the end of the ramp.
 */
export function showLegend(view, range) {
  if (shown === `${view} ${range}`) return;
  shown = `${view} ${range}`;
  const channels = [...legendOf(view)].map((channel) => Math.round(255 * channel));
  box.hidden = channels.length === 0;
  const stops = channels.flatMap((_, at) => (at % 3 ? [] : `rgb(${channels.slice(at, at + 3)})`));
  box.style.setProperty("--ramp", `linear-gradient(90deg, ${stops})`);
  const pascals = range < 1000 ? `${rounded(range)} Pa` : `${rounded(range / 1000)} kPa`;
  const labels =
    view === "pressure" ? ["0", "Pressure", pascals] : [`↻ ${rounded(range)}/s`, "Vorticity", `↺ ${rounded(range)}/s`];
  box.replaceChildren(...labels.map((label) => element("span", [label])));
}
