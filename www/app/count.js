// The slider for the number of particles. It follows those in the tank, which taps and drains change.

import { byId } from "./dom.js";
import { formatCount } from "./readout.js";
import { wireSlider } from "./slider.js";
import { tell, warn } from "./status.js";

/** @import { Editor } from "./editor/editor.js" */
/** @import { Tank } from "./tank.js" */

/** A count within this share of the one that was asked for needs no word. */
const NEAR = 0.02;

/** Milliseconds between changes of its own, so that it can be read. */
const PERIOD = 500;

export class CountSlider {
  #tank;
  /** Whether the visitor has hold of it, or the world has yet to follow it. */
  #isAhead = false;
  #set = wireSlider("count", formatCount, () => (this.#isAhead = true));
  #shown = { count: NaN, since: -Infinity };

  /**
   * @param {Tank} tank
   * @param {Editor} editor
   */
  constructor(tank, editor) {
    this.#tank = tank;
    const input = byId("count", HTMLInputElement);
    let requests = 0;
    input.addEventListener("change", async () => {
      const [wanted, request] = [input.valueAsNumber, ++requests];
      this.#isAhead = true;
      await editor.setParticleCount(wanted).then(
        (count) => explain(count, wanted),
        (error) => warn("This scene cannot have that many particles.", error),
      );
      if (request === requests) this.#letGo();
    });
    // One that is put back where it was sends no change.
    input.addEventListener("blur", () => this.#letGo());
  }

  /** Call when the world is a new one. */
  reset() {
    this.#shown = { count: NaN, since: -Infinity };
  }

  /** @param {{ now: number }} frame */
  record({ now }) {
    const count = this.#tank.particleCount;
    if (this.#isAhead || count === this.#shown.count) return;
    if (!this.#tank.paused && now - this.#shown.since < PERIOD) return;
    this.#shown = { count, since: now };
    this.#set(count);
  }

  #letGo() {
    this.#isAhead = false;
    this.reset();
  }
}

/**
 * @param {number} count
 * @param {number} wanted
 */
function explain(count, wanted) {
  if (count === 0) return tell("There is no liquid to count yet. Pour some, or let a tap run.");
  if (Math.abs(count / wanted - 1) < NEAR) return;
  const limit = count < wanted ? "at most" : "no fewer than";
  tell(`This much liquid can be ${limit} about ${formatCount(Number(count.toPrecision(2)))} particles.`);
}
