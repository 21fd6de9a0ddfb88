// The live figures in the panel.

import { byId } from "./dom.js";

/** @import { TankFrame } from "./tank.js" */

/** Milliseconds over which the figures are averaged, so that they can be read. */
const PERIOD = 500;

/** @param {number} count */
export const formatCount = (count) => count.toLocaleString("en");

export class Readout {
  #particles = byId("particles", HTMLElement);
  #frameRate = byId("frame-rate", HTMLElement);
  #stepTime = byId("step-time", HTMLElement);
  #count = -1;
  #since = -Infinity;
  #frames = 0;
  #steps = 0;
  #stepping = 0;

  /** @param {number} count */
  showParticles(count) {
    if (count !== this.#count) this.#particles.textContent = formatCount(count);
    this.#count = count;
  }

  /**
   * @param {TankFrame} frame
   * @param {{ isAsleep: boolean, isOnGpu: boolean, threads: number }} [world]
   */
  record(
    { now, steps, stepping, isDrawn },
    { isAsleep, isOnGpu, threads } = { isAsleep: false, isOnGpu: false, threads: 1 },
  ) {
    if (isDrawn) this.#frames++;
    this.#steps += steps;
    this.#stepping += stepping;
    const elapsed = now - this.#since;
    if (elapsed < PERIOD) return;
    // A much longer period had the tab hidden, and says nothing of its speed.
    if (elapsed < 4 * PERIOD) {
      const rate = isAsleep ? "at rest" : `${Math.round((1000 * this.#frames) / elapsed)} fps`;
      this.#frameRate.textContent = this.#steps > 0 ? rate : "–";
      this.#stepTime.title = isOnGpu ? "" : threads > 1 ? `On ${threads} threads` : "On one thread";
      // Nothing waits for a step there, so its time is not known.
      if (isOnGpu) this.#stepTime.textContent = "on GPU";
      else if (this.#steps > 0) this.#stepTime.textContent = `${(this.#stepping / this.#steps).toFixed(1)} ms`;
    }
    this.#since = now;
    this.#frames = this.#steps = this.#stepping = 0;
  }
}
