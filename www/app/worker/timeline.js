// Snapshots of the last ten seconds, within a cap on their memory.

import { STEP } from "../../lib/internal.js";

/** @import { World } from "../../lib/index.js" */

/** The steps that it reaches back over: ten seconds, which is several splashes. */
export const SPAN = Math.round(10 / STEP);

/** The most bytes of snapshots. It holds the opening scene's whole span, and is little enough for a phone. */
const MOST_BYTES = 96 * 2 ** 20;

/** The fewest steps between snapshots. Rewinding at double speed then shows 30 pictures a second. */
const LEAST_INTERVAL = 4;

/** The most steps between snapshots: a second. A world too large for that gets a shorter past instead. */
const MOST_INTERVAL = Math.round(1 / STEP);

/** A new buffer is this many times as long as its snapshot, so that a world that taps are filling can use it again. */
const GROWTH = 1.1;

/**
 * @template Note
 * @typedef {{ bytes: Uint8Array, steps: number, note: Note }} Entry
 */

/** @template Note What is kept with each snapshot. */
export class Timeline {
  /**
   * Oldest first, each at a later step than the last.
   * @type {Entry<Note>[]}
   */
  #entries = [];
  #mostBytes;
  /** Of the latest snapshot, in bytes. */
  #length = 0;

  constructor(mostBytes = MOST_BYTES) {
    this.#mostBytes = mostBytes;
  }

  /** The step of the oldest snapshot, if there is one. */
  get first() {
    return this.#entries.at(0)?.steps;
  }

  /** The memory that it holds. */
  get bytes() {
    return this.#entries.reduce((sum, { bytes }) => sum + bytes.buffer.byteLength, 0);
  }

  /**
   * Whether it is time for another. The larger they are, the fewer are taken, so that they still cover the span.
   * @param {number} steps
   * @param {boolean} [isAsleep] Then they are all alike, and the fewest will do.
   */
  isDue(steps, isAsleep = false) {
    const [last, room] = [this.#entries.at(-1), Math.floor(this.#mostBytes / (GROWTH * this.#length))];
    if (!last) return room > 0;
    // Two more than the intervals: the span's far end may fall between two, and the present is taken as well.
    const interval = isAsleep ? Infinity : SPAN / Math.max(room - 2, 1);
    return steps - last.steps >= Math.max(LEAST_INTERVAL, Math.min(interval, MOST_INTERVAL));
  }

  /**
   * Adds a snapshot in place of any from that step on. In a steady run, it takes the oldest one's buffer.
   * @param {World} world
   * @param {number} steps
   * @param {Note} note
   */
  record(world, steps, note) {
    const [entries, dropped, size] = [this.#entries, this.dropFrom(steps), Math.ceil(GROWTH * this.#length)];
    const hasOneTooMany = () => entries[1]?.steps <= steps - SPAN || this.bytes + size > this.#mostBytes;
    while (entries.length > 0 && hasOneTooMany()) dropped.push(...entries.splice(0, 1));
    const spare = dropped.map(({ bytes }) => bytes.buffer).find(({ byteLength }) => byteLength >= this.#length);
    const bytes = world.snapshot(new Uint8Array(spare ?? new ArrayBuffer(size)));
    this.#length = bytes.length;
    entries.push({ bytes, steps, note });
    while (this.bytes > this.#mostBytes) entries.shift();
  }

  /**
   * Removes and returns those from a step on.
   * @param {number} steps
   */
  dropFrom(steps) {
    const index = this.#entries.findIndex((entry) => entry.steps >= steps);
    return index < 0 ? [] : this.#entries.splice(index);
  }

  /**
   * @param {number} steps
   * @returns {Entry<Note> | undefined}
   */
  nearest(steps) {
    const apart = (/** @type {Entry<Note>} */ entry) => Math.abs(entry.steps - steps);
    return this.#entries.reduce((best, entry) => (apart(entry) < apart(best) ? entry : best), this.#entries[0]);
  }
}
