// Fits the gallery's scenes to the device, and shows when the simulation runs slower than real time. A visitor's own
// scene, and a count that they chose, are never changed.

import { byId } from "./dom.js";
import { spacingOf } from "./draft.js";
import { SpeedMonitor } from "./speed-monitor.js";
import { attempt, tell } from "./status.js";

/** @import { Scene } from "../lib/index.js" */
/** @import { Frame } from "../lib/player/index.js" */
/** @import { Tank } from "./tank.js" */

/** The least share of its particles that a scene is played with. With fewer, narrow places would clog. */
const LEAST_SHARE = 0.25;

/** Simulated seconds after which a scene is no longer started again, since the visitor is watching it. */
const LATEST_RESTART = 6;

export class ParticleBudget {
  #tank;
  #monitor = new SpeedMonitor();
  #badge = byId("slow-motion", HTMLElement);
  /** The share of a gallery scene's particles that this device can hold. */
  #share = 1;
  /**
   * The gallery's latest scene, as it was written and as it was fitted.
   * @type {{ written: Scene, scene: Scene } | undefined}
   */
  #fitted;
  /** Whether the worker has been asked to start the present world again. */
  #hasAsked = false;

  /** @param {Tank} tank */
  constructor(tank) {
    this.#tank = tank;
    document.addEventListener("visibilitychange", () => this.reset());
  }

  reset() {
    this.#monitor.reset();
    this.#hasAsked = false;
  }

  /**
   * A gallery scene with as many particles as the device can hold.
   * @param {Scene} written
   */
  fit(written) {
    this.#fitted = { written, scene: thinned(written, this.#share) };
    return this.#fitted.scene;
  }

  /** @param {Frame} frame */
  record(frame) {
    if (this.#tank.paused) this.reset();
    else this.#monitor.record(frame);
    const { speed, share } = this.#monitor;
    const words = speed < 1 ? `Slow motion: ${Math.max(5, 5 * Math.round(20 * speed))}% of real time` : "";
    if (this.#badge.textContent !== words) this.#badge.textContent = words;

    if (share < 1 && this.#share > LEAST_SHARE && this.#tank.time < LATEST_RESTART && !this.#hasAsked) {
      this.#hasAsked = true;
      attempt(this.#restart(Math.max(LEAST_SHARE, this.#share * share)));
    }
  }

  /** @param {number} share */
  async #restart(share) {
    const before = this.#fitted;
    if (!before) return;
    const scene = thinned(before.written, share);
    if (!(await this.#tank.worker.edits.replaceUntouched(before.scene, scene))) return;
    this.#share = share;
    if (this.#fitted === before) this.#fitted = { ...before, scene };
    tell("Fewer particles, so that this device keeps up. The Particle count slider changes that.");
  }
}

/**
 * @param {Scene} scene
 * @param {number} share Of its particles.
 * @returns {Scene}
 */
const thinned = (scene, share) =>
  share < 1 ? { ...scene, spacing: Number((spacingOf(scene) / Math.sqrt(share)).toPrecision(3)) } : scene;
