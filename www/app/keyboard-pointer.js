// Stirring from the keyboard: while the canvas has the focus, the arrow keys move a pointer and Enter
// is its button. With Shift they move it slowly. At the edge of the view, it pans.

import { STIR_RADIUS } from "../lib/internal.js";
import { ARROWS, hasModifier } from "./keys.js";
import { saturate } from "./vector.js";

/** @import { Camera } from "./camera/camera.js" */
/** @import { Tank } from "./tank.js" */
/** @import { Point } from "./vector.js" */

/** Screen units per millisecond: fast enough to stir, and slow enough to aim. */
const SPEED = 0.0007;

/** The share of that with Shift, at which the briefest press moves it about a pixel. */
const FINE_SHARE = 0.1;

export class KeyboardPointer {
  #marker;
  #tank;
  #camera;
  /** Shares of the world, from its bottom left corner. */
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
   * @param {Camera} camera
   */
  constructor(canvas, marker, tank, camera) {
    this.#marker = marker;
    this.#tank = tank;
    this.#camera = camera;
    // A shortcut key is no reason to show it to someone who uses a pointer.
    canvas.addEventListener("pointerdown", () => marker.classList.add("resting"));
    canvas.addEventListener("blur", () => marker.classList.remove("resting"));
    canvas.addEventListener("keydown", (event) => {
      this.#isFine = event.shiftKey;
      if (ARROWS[event.key] || event.key === "Enter") marker.classList.remove("resting");
      if ((ARROWS[event.key] || event.key === "Enter") && this.#held.size === 0) this.#comeIntoView();
      if (event.key === "Enter" && !event.repeat) {
        this.#pressed = true;
        tank.press("keys", this.#point);
      }
      if (!ARROWS[event.key] || hasModifier(event)) return;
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

  /** Where it is, if it shows. */
  get shownAt() {
    return this.#marker.getClientRects().length > 0 ? this.#point : undefined;
  }

  /** Call after each frame, since the view may have moved. */
  record() {
    if (document.activeElement?.id === "tank") this.#place();
  }

  /** @param {number} now Milliseconds. */
  advance(now) {
    if (this.#held.size === 0 || now <= this.#time) return;
    const { size, screenUnit } = this.#tank;
    const travel = SPEED * screenUnit * (this.#isFine ? FINE_SHARE : 1) * Math.min(now - this.#time, 100);
    this.#time = now;
    for (const key of this.#held) {
      this.#at = this.#at.map((at, axis) => saturate(at + ((ARROWS[key]?.[axis] ?? 0) * travel) / size[axis]));
    }
    this.#camera.reveal(this.#point);
    this.#tank.move("keys", this.#point, now);
    this.#place();
  }

  /** @param {string[]} keys */
  #release(keys) {
    for (const key of keys) this.#held.delete(key);
    if (keys.includes("Enter")) this.#pressed = false;
    if (!this.#pressed && (this.#held.size === 0 || keys.includes("Enter"))) this.#tank.lift("keys");
  }

  /** The view may have been moved away from it. */
  #comeIntoView() {
    this.#at = this.#camera.nearestInView(this.#point).map((at, axis) => saturate(at / this.#tank.size[axis]));
  }

  /** @returns {Point} */
  get #point() {
    return [this.#at[0] * this.#tank.size[0], this.#at[1] * this.#tank.size[1]];
  }

  #place() {
    const [[x, y], { left, bottom, right, top }] = [this.#point, this.#tank.region];
    Object.assign(this.#marker.style, {
      left: `${(100 * (x - left)) / (right - left)}%`,
      bottom: `${(100 * (y - bottom)) / (top - bottom)}%`,
      width: `${(200 * STIR_RADIUS * this.#tank.unit) / (right - left)}%`,
    });
  }
}
