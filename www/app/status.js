// A short message over the tank.

import { byId } from "./dom.js";

/** Milliseconds for which news is shown: enough to read a line. A problem stays until it is dismissed. */
const NEWS_DURATION = 4000;

/** Milliseconds after which a press seems to have done nothing. */
const BUSY_DELAY = 500;

const box = byId("status", HTMLElement);
let [timer, warned] = [0, 0];

/** @param {string} text */
function show(text) {
  clearTimeout(timer);
  byId("status-text", HTMLElement).textContent = text;
  box.classList.toggle("shown", text !== "");
  box.classList.remove("problem");
}

export const dismiss = () => show("");

/** @param {string} text A message that no longer holds. Any other stays. */
export const withdraw = (text) => byId("status-text", HTMLElement).textContent === text && dismiss();

byId("status-close", HTMLButtonElement).addEventListener("click", dismiss);

/** @param {string} text */
export function tell(text) {
  // A warning that has only just been given is not to be talked over.
  if (box.classList.contains("problem") && performance.now() - warned < NEWS_DURATION) return;
  show(text);
  timer = window.setTimeout(dismiss, NEWS_DURATION);
}

/**
 * @param {string} text What went wrong.
 * @param {unknown} [error] Why.
 */
export function warn(text, error) {
  show(error === undefined ? text : `${text} ${error instanceof Error ? error.message : String(error)}`);
  box.classList.add("problem");
  warned = performance.now();
}

/**
 * Says what is going on, if it takes long enough to wonder.
 * @template T
 * @param {string} text
 * @param {Promise<T>} action
 */
export function whileBusy(text, action) {
  const waiting = setTimeout(() => show(text), BUSY_DELAY);
  return action.finally(() => {
    clearTimeout(waiting);
    withdraw(text);
  });
}

/**
 * Waits for something that the engine may refuse. If it does, this says why and gives `undefined`.
 * @template T
 * @param {Promise<T>} action
 */
export const attempt = (action) => action.catch((error) => void warn("That could not be done.", error));
