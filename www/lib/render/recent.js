// A cache that forgets what has not been asked for lately.

/** Frames for which something is kept after its last use. */
const LIFE = 40;

/** @template Key, Value */
export class RecentlyUsed {
  /** @type {Map<Key, { value: Value, used: number }>} */
  #entries = new Map();
  #frame = 0;
  #dispose;

  /** @param {(value: Value) => void} [dispose] */
  constructor(dispose) {
    this.#dispose = dispose;
  }

  /**
   * @param {Key} key
   * @param {() => Value} make
   */
  get(key, make) {
    const entry = this.#entries.get(key) ?? { value: make(), used: 0 };
    entry.used = this.#frame;
    this.#entries.set(key, entry);
    return entry.value;
  }

  /** Call once a frame, or with a `life` of 0 to forget all. */
  sweep(life = LIFE) {
    this.#frame++;
    for (const [key, { value, used }] of this.#entries) {
      if (this.#frame - used <= life) continue;
      this.#entries.delete(key);
      this.#dispose?.(value);
    }
  }
}
