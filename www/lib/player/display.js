// Checks a player's settings.

import { invalid } from "../errors.js";

/** @import { Display } from "./types.js" */

/** @type {Readonly<Display>} */
export const DEFAULT_DISPLAY = Object.freeze({ view: "liquid", surface: false, field: false, filtered: true });

export const VIEW_NAMES = /** @type {const} */ (["liquid", "particles", "pressure", "vorticity"]);
export const INTERACTIONS = /** @type {const} */ (["pointer", "page", "none"]);

/**
 * @template T
 * @param {string} name
 * @param {unknown} value
 * @param {readonly T[]} choices
 * @returns {T}
 */
export function oneOf(name, value, choices) {
  const choice = choices.find((choice) => choice === value);
  if (choice !== undefined) return choice;
  const [allowed, got] = [choices.map((choice) => JSON.stringify(choice)), JSON.stringify(value) ?? typeof value];
  throw invalid(name, `must be ${allowed.join(" or ")}, got ${got}`);
}

/**
 * @param {string} name
 * @param {object} settings
 * @param {string[]} keys
 */
export function allowKeys(name, settings, keys) {
  if (typeof settings !== "object" || settings === null) throw invalid(name, "must be an object");
  for (const key of Object.keys(settings)) oneOf(`a key of ${name}`, key, keys);
}

/**
 * @param {Readonly<Display>} display
 * @param {Partial<Display>} changes
 * @returns {Readonly<Display>}
 */
export function withChanges(display, changes) {
  allowKeys("display", changes, Object.keys(DEFAULT_DISPLAY));
  /** @param {"surface" | "field" | "filtered"} key */
  const toggle = (key) => oneOf(key, changes[key] ?? display[key], [true, false]);
  const view = oneOf("view", changes.view ?? display.view, VIEW_NAMES);
  return Object.freeze({ view, surface: toggle("surface"), field: toggle("field"), filtered: toggle("filtered") });
}
