// Turns the paths of pointers into calls of `stir`.
//
// A path is cut into chords by the time of its events, never by frames. Each chord drags for as long
// as the pointer took over it, so the effect is the same at any frame rate or rate of events.

import { STEP } from "./clock.js";

/** @import { Stir } from "../types.js" */
/** @typedef {{ at: [number, number], time: number }} Sample A place in the world, and milliseconds. */

/** Milliseconds. A shorter chord would have a noisy speed. */
const SHORTEST_CHORD = 8;

/** Milliseconds. A longer gap between events was a rest and then a move. */
const LONGEST_CHORD = 50;

/** Per second: how firmly a pointer drags. Liquid takes up most of its speed within a step. */
const STIR_RATE = 70;

/** As a share of the world's unit. It is a little wider than a finger on a phone. */
export const STIR_RADIUS = 0.06;

/** The most chords that wait for a step: two seconds of one pointer's. Older ones are dropped. */
const BACKLOG = 256;

/**
 * A world's longer side, or less in a world so narrow that tools of that size would fill it.
 * @param {Iterable<number>} size
 */
export const unitOf = (size) => Math.min(Math.max(...size), 3 * Math.min(...size));

export class Strokes {
  /** @type {Map<number | string, { anchor: Sample, latest: Sample }>} */
  #pointers = new Map();
  /** @type {{ stir: Stir, time: number }[]} */
  #chords = [];
  #radius;
  #topSpeed;

  /** @param {number} scale The world's unit, in metres. */
  constructor(scale) {
    this.#radius = STIR_RADIUS * scale;
    // A flick across the screen is far faster than anything that gravity would do in this world.
    this.#topSpeed = 2.5 * Math.sqrt(9.81 * scale);
  }

  /**
   * @param {number | string} id Which pointer.
   * @param {Sample} sample
   */
  move(id, sample) {
    const pointer = this.#pointers.get(id) ?? { anchor: sample, latest: sample };
    this.#pointers.set(id, pointer);
    pointer.latest = sample;
    if (sample.time - pointer.anchor.time >= SHORTEST_CHORD) this.#cut(pointer);
  }

  /**
   * Ends a path, so that the pointer's next place is not joined to it.
   * @param {number | string} id
   */
  lift(id) {
    const pointer = this.#pointers.get(id);
    if (pointer) this.#cut(pointer);
    this.#pointers.delete(id);
  }

  /**
   * Removes and returns the strokes made up to `time`.
   * @param {number} time Milliseconds.
   */
  take(time) {
    for (const pointer of this.#pointers.values()) {
      if (time - pointer.latest.time > LONGEST_CHORD) this.#cut(pointer);
    }
    const due = this.#chords.filter((chord) => chord.time <= time);
    this.#chords = this.#chords.filter((chord) => chord.time > time);
    return due.map((chord) => chord.stir);
  }

  /**
   * The same for one of a frame's steps, which takes the strokes of its own share of the frame.
   * @param {number} now The frame's start, in milliseconds.
   * @param {number} stepsAfter How many follow it in the frame.
   */
  takeForStep(now, stepsAfter) {
    return this.take(stepsAfter === 0 ? Math.max(now, performance.now()) : now - stepsAfter * STEP * 1000);
  }

  /** @param {{ anchor: Sample, latest: Sample }} pointer */
  #cut(pointer) {
    const { anchor, latest } = pointer;
    pointer.anchor = latest;
    const [dx, dy] = [latest.at[0] - anchor.at[0], latest.at[1] - anchor.at[1]];
    const length = Math.hypot(dx, dy);
    if (!(length > 0)) return;
    const seconds = Math.max(SHORTEST_CHORD, Math.min(latest.time - anchor.time, LONGEST_CHORD)) / 1000;
    const perMetre = Math.min(1 / seconds, this.#topSpeed / length);
    const velocity = [dx * perMetre, dy * perMetre];
    const stir = {
      from: anchor.at,
      position: latest.at,
      velocity,
      radius: this.#radius,
      rate: (STIR_RATE * seconds) / STEP,
    };
    if (this.#chords.push({ stir, time: latest.time }) > BACKLOG) this.#chords.shift();
  }
}
