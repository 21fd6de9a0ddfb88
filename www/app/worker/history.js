// The steps that can be undone and redone. Each holds a whole moment, so the oldest go when they grow too large.

const MOST_STEPS = 200;

/** In all. Each takes about 27 bytes. */
const MOST_PARTICLES = 4_000_000;

/** @template {{ particles: number }} Step */
export class History {
  /** @type {Step[]} */
  past = [];
  /** @type {Step[]} */
  future = [];

  /** @param {Step} step How things were before a change. */
  record(step) {
    this.future = [];
    this.past.push(step);
    const isTooMuch = () =>
      this.past.length > MOST_STEPS || this.past.reduce((sum, { particles }) => sum + particles, 0) > MOST_PARTICLES;
    while (this.past.length > 1 && isTooMuch()) this.past.shift();
  }
}
