// A short message over the tank.

import { byId } from "./dom.js";

/** Milliseconds for which news is shown. A problem stays until it is dismissed. */
const LINGER = 4000;

const box = byId("status", HTMLElement);
let timer = 0;

/** @param {string} text */
function show(text) {
  clearTimeout(timer);
  byId("status-text", HTMLElement).textContent = text;
  box.classList.toggle("shown", text !== "");
  box.classList.remove("problem");
}

byId("status-close", HTMLButtonElement).addEventListener("click", () => show(""));

/** @param {string} text */
export function tell(text) {
  show(text);
  timer = window.setTimeout(() => show(""), LINGER);
}

/**
 * @param {string} text What went wrong.
 * @param {unknown} [error] Why.
 */
export function warn(text, error) {
  show(error === undefined ? text : `${text} ${error instanceof Error ? error.message : String(error)}`);
  box.classList.add("problem");
}
