// Turns the time between animation frames into fixed steps, so that every screen runs at one speed.

/** Seconds in a step. */
export const STEP = 1 / 60;

/** The most seconds that one frame makes up for. After a longer gap, the rest is dropped. */
const LONGEST_FRAME = 4 * STEP;

export class Clock {
  /** Seconds that the simulation is ahead of the screen: from 0 up to a step. */
  lead = 0;
  /** @type {number | undefined} */
  #last;

  /**
   * @param {number} now Milliseconds.
   * @returns {number} How many steps are due.
   */
  tick(now) {
    this.lead -= Math.max(0, Math.min((now - (this.#last ?? now)) / 1000, LONGEST_FRAME));
    this.#last = now;
    const steps = Math.max(0, Math.ceil(-this.lead / STEP - 1e-6));
    this.lead += steps * STEP;
    return steps;
  }

  /** Forgets the last frame, so that the time until the next one does not count. */
  rest() {
    this.#last = undefined;
  }
}
