// Keeps the calls on one world in order while some of them wait for the device.

export class Turns {
  /** @type {Promise<unknown> | undefined} The end of the last turn, unless that has come. */
  #last;

  get isBusy() {
    return this.#last !== undefined;
  }

  /**
   * Calls `work` at once, or else after all that came before.
   * @param {() => Promise<void> | void} work If it returns a Promise, its turn lasts until that settles.
   * @returns {Promise<void>}
   */
  async take(work) {
    const turn = this.#last ? this.#last.then(work) : work();
    if (!turn) return;
    const release = () => {
      if (this.#last === end) this.#last = undefined;
    };
    const end = (this.#last = turn.then(release, release));
    await turn;
  }
}
