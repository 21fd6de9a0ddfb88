// Sends a value that can change faster than the worker acts on it, such as a slider's. Only the latest waits its turn.

/** @template T */
export class LatestOnly {
  #send;
  /** @type {{ value: T } | undefined} */
  #waiting;
  #underWay = 0;

  /** @param {(value: T) => Promise<unknown>} send It must not reject. */
  constructor(send) {
    this.#send = send;
  }

  /** Whether the worker has yet to answer one. */
  get isBusy() {
    return this.#underWay > 0;
  }

  /** @param {T} value */
  set(value) {
    this.#waiting = { value };
    if (!this.isBusy) this.flush();
  }

  /** Sends the one that waits at once, so that it comes before whatever is sent next. */
  flush() {
    if (!this.#waiting) return;
    const { value } = this.#waiting;
    this.#waiting = undefined;
    this.#underWay++;
    this.#send(value).then(() => --this.#underWay || this.flush());
  }
}
