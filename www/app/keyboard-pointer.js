// Stirring from the keyboard: while the canvas has the focus, the arrow keys move a pointer and Enter
// is its button. With Shift they move it slowly.

import { STIR_RADIUS } from "../lib/internal.js";

/** @import { Tank } from "./tank.js" */

/** @type {Record<string, [number, number] | undefined>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Canvas widths per millisecond: fast enough to stir, and slow enough to aim. */
const SPEED = 0.0007;

/** The share of that with Shift, at which the briefest press moves it about a pixel. */
const FINE_SHARE = 0.1;

export class KeyboardPointer {
  #marker;
  #tank;
  /** Shares of the canvas, from its bottom left corner. */
  #at = [0.35, 0.22];
  /** @type {Set<string>} */
  #held = new Set();
  #pressed = false;
  #isFine = false;
  /** When it last moved, in milliseconds. */
  #time = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} marker
   * @param {Tank} tank
   */
  constructor(canvas, marker, tank) {
    this.#marker = marker;
    this.#tank = tank;
    marker.style.width = `${200 * STIR_RADIUS}%`;
    this.#place();
    // A shortcut key is no reason to show it to someone who uses a pointer.
    canvas.addEventListener("pointerdown", () => marker.classList.add("resting"));
    canvas.addEventListener("blur", () => marker.classList.remove("resting"));
    canvas.addEventListener("keydown", (event) => {
      this.#isFine = event.shiftKey;
      if (WAYS[event.key] || event.key === "Enter") marker.classList.remove("resting");
      if (event.key === "Enter" && !event.repeat) {
        this.#pressed = true;
        tank.press("keys", this.#point);
      }
      if (!WAYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (this.#held.size === 0) {
        this.#time = event.timeStamp;
        tank.move("keys", this.#point, this.#time);
      }
      this.#held.add(event.key);
    });
    canvas.addEventListener("keyup", (event) => {
      // Even the briefest tap moves it a little.
      this.advance(Math.max(event.timeStamp, this.#time + 16));
      this.#isFine = event.shiftKey;
      this.#release([event.key]);
    });
    canvas.addEventListener("blur", () => this.#release([...this.#held, "Enter"]));
  }

  /** @param {number} now Milliseconds. */
  advance(now) {
    if (this.#held.size === 0 || now <= this.#time) return;
    const travel = SPEED * (this.#isFine ? FINE_SHARE : 1) * Math.min(now - this.#time, 100);
    this.#time = now;
    for (const key of this.#held) {
      this.#at = this.#at.map((at, axis) => Math.max(0, Math.min(at + (WAYS[key]?.[axis] ?? 0) * travel, 1)));
    }
    this.#tank.move("keys", this.#point, now);
    this.#place();
  }

  /** @param {string[]} keys */
  #release(keys) {
    for (const key of keys) this.#held.delete(key);
    if (keys.includes("Enter")) this.#pressed = false;
    if (!this.#pressed && (this.#held.size === 0 || keys.includes("Enter"))) this.#tank.lift("keys");
  }

  /** @returns {[number, number]} */
  get #point() {
    return [this.#at[0] * this.#tank.size[0], this.#at[1] * this.#tank.size[1]];
  }

  #place() {
    this.#marker.style.left = `${100 * this.#at[0]}%`;
    this.#marker.style.bottom = `${100 * this.#at[1]}%`;
  }
}
