// What each pointer is doing to a world: holding a gesture, or stirring.

import { Strokes, unitOf } from "./strokes.js";

/** @import { Gesture, Point } from "./types.js" */

/**
 * A gesture that may turn out to hold nothing, which a world in another thread cannot tell at once. Its pointer stirs
 * while `isEmpty` is true.
 * @typedef {Gesture & { isEmpty?: boolean }} TentativeGesture
 */

export class Gestures {
  strokes;
  /** @type {Map<number | string, TentativeGesture>} */
  #gestures = new Map();

  /** @param {number[]} size The world's. */
  constructor(size) {
    this.strokes = new Strokes(unitOf(size));
  }

  /**
   * @param {number | string} id
   * @param {TentativeGesture | undefined | void} gesture
   */
  press(id, gesture) {
    if (gesture) this.#gestures.set(id, gesture);
  }

  /**
   * @param {number | string} id
   * @param {Point} at
   * @param {number} time Milliseconds.
   * @param {boolean} stirs
   */
  move(id, at, time, stirs) {
    const gesture = this.#gestures.get(id);
    gesture?.drag?.(at);
    if (stirs && (!gesture || gesture.isEmpty === true)) this.strokes.move(id, { at: [at[0], at[1]], time });
  }

  hold() {
    for (const gesture of this.#gestures.values()) gesture.hold?.();
  }

  /** @param {number | string} [id] All that hold a gesture, unless given. */
  lift(id) {
    for (const each of id === undefined ? [...this.#gestures.keys()] : [id]) {
      const gesture = this.#gestures.get(each);
      this.#gestures.delete(each);
      gesture?.end?.();
      this.strokes.lift(each);
    }
  }
}
