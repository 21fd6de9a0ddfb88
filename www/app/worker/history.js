// The steps that can be undone and redone. Each holds a snapshot, so the oldest go when they grow too large.

/** This bounds the drafts that the steps also hold, which are not counted in the bytes. */
const MOST_STEPS = 200;

/** Of all the snapshots: about 200 of the opening scene, and little enough for a phone. */
const MOST_BYTES = 128 * 2 ** 20;

/** @template {{ snapshot: Uint8Array }} Step */
export class History {
  /** @type {Step[]} */
  past = [];
  /** @type {Step[]} */
  future = [];

  /** @param {Step} step How things were before a change. */
  record(step) {
    this.future = [];
    this.past.push(step);
    const bytes = () => this.past.reduce((sum, { snapshot }) => sum + snapshot.length, 0);
    const isTooMuch = () => this.past.length > MOST_STEPS || bytes() > MOST_BYTES;
    while (this.past.length > 1 && isTooMuch()) this.past.shift();
  }
}
