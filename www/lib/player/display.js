// Checks a player's settings.

import { invalid } from "../errors.js";

/** @import { Camera, Display } from "./types.js" */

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

/** Metres. The engine's coordinates end here, and its smallest world is a thousand times the least height. */
const [FARTHEST, LEAST_HEIGHT] = [1e6, 1e-6];

/**
 * @param {Camera | null} camera
 * @returns {Readonly<Camera> | null} A copy.
 */
export function checkedCamera(camera) {
  if (camera === null) return null;
  if (typeof camera !== "object") throw invalid("camera", `must be { center, height } or null, got ${typeof camera}`);
  allowKeys("camera", camera, ["center", "height"]);
  const { center, height } = camera;
  /** @type {(number: unknown, least: number) => boolean} */
  const isWithin = (number, least) => typeof number === "number" && number >= least && number <= FARTHEST;
  if (center?.length !== 2 || ![center[0], center[1]].every((at) => isWithin(at, -FARTHEST))) {
    throw invalid("camera.center", `must be [x, y], each within ${FARTHEST} m, got ${String(center)}`);
  }
  if (!isWithin(height, LEAST_HEIGHT)) {
    throw invalid("camera.height", `must be from ${LEAST_HEIGHT} to ${FARTHEST} m, got ${String(height)}`);
  }
  return Object.freeze({ center: Object.freeze([center[0], center[1]]), height });
}
