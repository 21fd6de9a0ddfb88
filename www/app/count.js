// The slider for the number of particles. It follows those in the tank, which taps and drains change.

import { byId } from "./dom.js";
import { MOST_GPU_PARTICLES, MOST_PARTICLES } from "./limits.js";
import { formatCount } from "./readout.js";
import { wireSlider } from "./slider.js";
import { tell, warn, whileBusy } from "./status.js";

/** @import { Editor } from "./editor/editor.js" */
/** @import { Scale } from "./slider.js" */
/** @import { Tank } from "./tank.js" */

/** A count within this share of the one that was asked for needs no word. */
const NEAR = 0.02;

/** Milliseconds between changes of its own, so that it can be read. */
const PERIOD = 500;

/** The slider's last quarter is the GPU's, where each place stands for this many times the particles. */
const GPU_STRIDE = (MOST_GPU_PARTICLES - MOST_PARTICLES) / 128_000;

/** @type {Scale} */
const SCALE = {
  toValue: (position) => Math.max(position, MOST_PARTICLES + GPU_STRIDE * (position - MOST_PARTICLES)),
  toPosition: (count) => Math.min(count, MOST_PARTICLES + (count - MOST_PARTICLES) / GPU_STRIDE),
};

export class CountSlider {
  #tank;
  /** Whether the visitor has hold of it, or the world has yet to follow it. */
  #isAhead = false;
  #set = wireSlider("count", formatCount, () => (this.#isAhead = true), SCALE);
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
      const [wanted, request] = [SCALE.toValue(input.valueAsNumber), ++requests];
      this.#isAhead = true;
      const change = editor.setParticleCount(wanted);
      await (wanted > MOST_PARTICLES ? whileBusy("Trying the GPU…", change) : change).then(
        // If the GPU would not take them, that has been said.
        (count) => (count === 0 || wanted <= MOST_PARTICLES || tank.isOnGpu) && explain(count, wanted),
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
