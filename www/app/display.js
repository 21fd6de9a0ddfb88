// The view and the three checkboxes.

import { byId, checkedValue } from "./dom.js";

/** @import { Display } from "../lib/player/index.js" */
/** @import { Tank } from "./tank.js" */

const TOGGLES = /** @type {const} */ (["surface", "field", "filtered"]);

/** @returns {Display} */
export function readDisplay() {
  const [surface, field, filtered] = TOGGLES.map((key) => byId(`show-${key}`, HTMLInputElement).checked);
  return { view: /** @type {Display["view"]} */ (checkedValue("view")), surface, field, filtered };
}

/**
 * @param {Tank} tank
 * @returns {(display: Display) => void} Sets the controls, and the tank with them.
 */
export function wireDisplay(tank) {
  for (const input of document.querySelectorAll("[data-display] input")) {
    input.addEventListener("change", () => tank.setDisplay(readDisplay()));
  }
  return (display) => {
    byId(`view-${display.view}`, HTMLInputElement).checked = true;
    for (const key of TOGGLES) byId(`show-${key}`, HTMLInputElement).checked = display[key];
    tank.setDisplay(display);
  };
}
