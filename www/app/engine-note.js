// Says when a scene runs on the GPU, and why one that was meant to does not: for a while over the tank, and for as
// long as it holds in the panel.

import { byId } from "./dom.js";
import { formatCount } from "./readout.js";

/** @import { Choice } from "./worker/engine-choice.js" */
/** @import { Obstacle } from "./worker/gpu/obstacles.js" */

/** Milliseconds for which it is over the tank: enough to read two lines while something else goes on. */
const DURATION = 8000;

const REASONS = {
  "no WebGPU": "This browser offers no WebGPU",
  software: "This browser's WebGPU has no graphics card behind it",
  download: "The GPU engine could not be downloaded",
  "self-test": "The GPU did not pass a quick check",
  slow: "This device's GPU would be little faster",
  timeout: "The GPU took too long to get ready",
  lost: "The GPU stopped working",
  memory: "The GPU ran out of memory",
};

/**
 * The page's names for what the engine's refusals speak of. Any other is shown as it is.
 * @type {[RegExp, string][]}
 */
const LACKS = [
  [/^granular/, "sand or other grains"],
  [/^viscosity/, "thick liquids"],
  [/^soft/, "jelly"],
  [/^(pressure in the|pockets of) air/, "air"],
];

/** @param {Obstacle} obstacle */
function reasonOf(obstacle) {
  if (obstacle.cause !== "unsupported") return REASONS[obstacle.cause];
  return `The GPU engine has no ${LACKS.find(([pattern]) => pattern.test(obstacle.lack))?.[1] ?? obstacle.lack}`;
}

/**
 * @param {Choice} choice
 * @param {number} particles
 */
function wordsFor({ engine, obstacle, hasMoved }, particles) {
  if (engine === "gpu") return `About ${formatCount(Number(particles.toPrecision(2)))} particles, on your GPU.`;
  if (!obstacle) return "";
  return `${reasonOf(obstacle)}, so ${hasMoved ? "your scene has moved to" : "this scene runs on"} the CPU, with fewer particles.`;
}

export class EngineNote {
  #note = byId("engine-note", HTMLElement);
  #timer = 0;

  /**
   * @param {Choice} choice
   * @param {number} particles
   */
  show(choice, particles) {
    const words = wordsFor(choice, particles);
    byId("tank", HTMLElement).dataset.engine = choice.engine;
    byId("engine-reason", HTMLElement).textContent = choice.obstacle ? words : "";
    this.#note.textContent = words;
    clearTimeout(this.#timer);
    if (words) this.#timer = window.setTimeout(() => (this.#note.textContent = ""), DURATION);
  }
}
