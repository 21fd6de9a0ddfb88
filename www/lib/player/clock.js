// Turns the time between animation frames into fixed steps, so that every screen runs at one speed.

/** Seconds in a step. */
export const STEP = 1 / 60;

/** The most steps that one frame makes up for, which keeps real time down to 15 frames a second. */
export const MOST_STEPS_PER_FRAME = 4;

/** Milliseconds of stepping after which a frame drops its other steps: slow motion beats a stuck picture. */
export const STEPPING_BUDGET = 20;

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
    this.lead -= Math.max(0, Math.min((now - (this.#last ?? now)) / 1000, MOST_STEPS_PER_FRAME * STEP));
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
