// What the page does when the simulation fails. After running out of memory it starts the visitor's scene again, paused.

import { isOutOfMemory } from "../lib/internal.js";
import { warn } from "./status.js";

/** @import { Tank } from "./tank.js" */

export class Recovery {
  #tank;
  #pause;
  #giveUp;
  /** Whether no frame has been drawn since it started again. A failure then shows that starting again is no help. */
  #isUnproven = false;

  /**
   * @param {Tank} tank
   * @param {() => void} pause
   * @param {(error: unknown) => void} giveUp
   */
  constructor(tank, pause, giveUp) {
    this.#tank = tank;
    this.#pause = pause;
    this.#giveUp = giveUp;
  }

  /** Call after each frame. */
  record() {
    if (this.#tank.report) this.#isUnproven = false;
  }

  /** @param {unknown} error */
  async handle(error) {
    if (this.#isUnproven || !isOutOfMemory(error)) return this.#giveUp(error);
    this.#isUnproven = true;
    this.#pause();
    this.#tank.lift();
    try {
      await this.#tank.worker.edits.recover();
    } catch (second) {
      return this.#giveUp(second);
    }
    warn("The simulation ran out of memory. Your scene is safe, and is back at its start. Try a lower particle count.");
  }
}
