// Watches whether the device keeps up. It says so when the simulation runs slower than real time, and finds how many
// particles the device can hold.

import { STEP } from "../lib/internal.js";

/** @import { TankFrame } from "./tank.js" */

/** Milliseconds of frames in one measurement: longer than a splash. */
const WINDOW = 700;

/** Milliseconds that a step may take. With more, a splash or the copying of its frame would miss the next one. */
const SLOWEST_STEP = 13;

/** Milliseconds of a step to aim for when it takes more: half a frame, which leaves room for a splash. */
const TARGET_STEP = 8;

/** Milliseconds of a step up to which a device is given more particles. Another scene may cost three times as much. */
const AMPLE_STEP = 4;

/** The same, of a drawing. */
const AMPLE_DRAWING = 6;

/** The count grows as this power of the time, since finer particles also take more substeps. */
const GROWTH = 0.85;

/** Frames a second below which it has nothing to spare, wherever the time goes. */
const SMOOTH = 55;

/** Below this share of real time, slow motion can be seen. */
const SLOW_MOTION_BEGINS = 0.85;

/** Above this share of real time it is over. The gap keeps the notice from flickering. */
const SLOW_MOTION_ENDS = 0.95;

export class SpeedMonitor {
  /** The share of real time that it runs at, while that is slow. Otherwise 1. */
  speed = 1;
  /** The share of the present particles that the device can hold. It is 1 unless they are too many. */
  share = 1;
  /**
   * How many times the present particles it could hold with ease, once that is known.
   * @type {number | undefined}
   */
  room;
  #since = NaN;
  #frames = 0;
  #drawing = 0;
  #steps = 0;
  #stepping = 0;
  /** @type {{ speed: number, step: number, room: number }[]} */
  #windows = [];

  /** Forgets what it has seen, for a new world or after a rest. */
  reset() {
    [this.speed, this.share, this.room, this.#since, this.#windows] = [1, 1, undefined, NaN, []];
  }

  /** @param {TankFrame} frame */
  record({ now, steps, stepping, drawing }) {
    [this.#frames, this.#drawing] = [this.#frames + 1, this.#drawing + drawing];
    this.#steps += steps;
    this.#stepping += stepping;
    const elapsed = now - this.#since;
    if (elapsed < WINDOW) return;
    if (this.#steps > 0 && elapsed > 0) {
      const ease = Math.min(
        (AMPLE_STEP * this.#steps) / this.#stepping,
        (AMPLE_DRAWING * this.#frames) / this.#drawing,
      );
      const room = (1000 * this.#frames) / elapsed < SMOOTH ? 1 : ease ** GROWTH;
      const latest = { speed: (1000 * STEP * this.#steps) / elapsed, step: this.#stepping / this.#steps, room };
      this.#windows = [...this.#windows.slice(-2), latest];
      // One slow measurement may be a splash, a hiccup or a cold compiler, so the best of the last few counts.
      const speed = this.#windows.length < 2 ? 1 : Math.max(...this.#windows.slice(-2).map(({ speed }) => speed));
      const step = this.#windows.length < 3 ? 0 : Math.min(...this.#windows.map(({ step }) => step));
      this.speed = speed < (this.speed < 1 ? SLOW_MOTION_ENDS : SLOW_MOTION_BEGINS) ? speed : 1;
      this.share = step > SLOWEST_STEP ? (TARGET_STEP / step) ** GROWTH : 1;
      if (this.#windows.length === 3) this.room = Math.min(...this.#windows.slice(1).map(({ room }) => room));
    }
    [this.#since, this.#steps, this.#stepping, this.#frames, this.#drawing] = [now, 0, 0, 0, 0];
  }
}
