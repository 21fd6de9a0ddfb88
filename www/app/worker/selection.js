// The selected body, joint, tap or drain. It is kept beside the world, so that a command always meets what the press
// before it picked, however far the page has run ahead.

import { GRAB_REACH, unitOf } from "../../lib/internal.js";
import { clampedTo, cross, dot, isWithin, length, minus, plus, turned } from "../vector.js";
import { itemOf, pick } from "./items.js";

/** @import { Point } from "../vector.js" */
/** @import { Command } from "./commands.js" */
/** @import { Edits } from "./edits.js" */
/** @import { Item, Key } from "./items.js" */
/** @import { Simulation } from "./simulation.js" */

/** How far the knob stands off the outline, as a share of the screen unit. A finger on it misses the item. */
const KNOB_DISTANCE = 0.06;

/** How far a press must move to be a drag, as a share of the screen unit. A tap trembles less. */
const DRAG_THRESHOLD = 0.008;

export class Selection {
  #simulation;
  #edits;
  /** @type {Key | undefined} */
  #key;
  /**
   * By holder, with each item as it was at the press.
   * @type {Map<number, { item: Item, moved: ReturnType<Item["grip"]>, from: Point, to: Point, isTurning: boolean, hasMoved: boolean }>}
   */
  #drags = new Map();
  /** @type {number | undefined} */
  #screenUnit;

  /**
   * @param {Simulation} simulation
   * @param {Edits} edits
   */
  constructor(simulation, edits) {
    this.#simulation = simulation;
    this.#edits = edits;
  }

  /** What the page draws of it, if there is one. */
  outline() {
    const item = this.#item();
    if (!item) return undefined;
    const { center, outline, color, motor, canPin = false, isPinned = false } = item;
    return { center, ...outline, color, motor, canPin, isPinned, knob: this.#knobOf(item) };
  }

  /** @param {number} metres What the reach, the knob and the start of a drag are sized by, as the view now is. */
  setScreenUnit(metres) {
    this.#screenUnit = metres;
  }

  clear() {
    this.#key = undefined;
    this.#drags.clear();
  }

  /**
   * Takes hold of the knob, or else selects what is at a point and takes hold of that.
   * @param {number} holder
   * @param {Point} point
   */
  press(holder, point) {
    const [before, reach] = [this.#item(), GRAB_REACH * this.#unit];
    const knob = before && this.#knobOf(before);
    const isTurning = knob !== undefined && length(minus(point, knob)) < 2 * reach;
    if (!isTurning) this.#key = pick(this.#simulation.world, point, reach, this.#key);
    const item = this.#item();
    if (item) this.#drags.set(holder, { item, moved: item.grip(), from: point, to: point, isTurning, hasMoved: false });
  }

  /**
   * Moves or turns what a holder has, as part of an edit.
   * @param {number} holder
   * @param {Point} point
   */
  drag(holder, point) {
    const drag = this.#drags.get(holder);
    if (!drag) return;
    const [{ item, moved, from }, { size }] = [drag, this.#simulation.world];
    const to = clampedTo(point, size);
    drag.hasMoved ||= length(minus(to, from)) > DRAG_THRESHOLD * this.#unit;
    // A loose body is put back at every frame, or it would fall from the pointer.
    if (!drag.hasMoved || (!item.isLoose && !item.outline.isLine && length(minus(to, drag.to)) === 0)) return;
    drag.to = to;
    const [a, b] = [minus(from, item.center), minus(to, item.center)];
    const turn = Math.atan2(cross(a, b), dot(a, b));
    this.#edits.apply(drag.isTurning ? moved([0, 0], turn) : moved(minus(to, from), 0));
  }

  /** @param {number} holder */
  release(holder) {
    this.#drags.delete(holder);
    this.#edits.commit();
  }

  /** @param {number} angle Radians, anticlockwise. */
  turn(angle) {
    this.#edit((item) => item.grip()([0, 0], angle));
  }

  togglePin() {
    if (this.#item()?.canPin) this.#edit((item, { id }) => ({ type: "pinBody", id, pin: item.isPinned ? null : {} }));
  }

  /** @param {string | null} color For the selected body, if it is one. `null` takes its colour away. */
  setColor(color) {
    if (this.#key?.kind === "body") this.#edit((_, { id }) => ({ type: "colorBody", id, color }));
  }

  /** @param {number} speed For the selected joint's motor, if it has one, as part of an edit. */
  setMotorSpeed(speed) {
    if (this.#item()?.motor && this.#key) this.#edits.apply({ type: "driveJoint", id: this.#key.id, speed });
  }

  remove() {
    this.#edit((item) => item.removal);
    this.clear();
  }

  get #unit() {
    return this.#screenUnit ?? unitOf(this.#simulation.world.size);
  }

  #item() {
    // A joint may break while it is selected.
    if (this.#key?.kind === "joint" && !this.#simulation.world.joints().includes(this.#key.id)) this.#key = undefined;
    return this.#key && itemOf(this.#simulation.world, this.#key);
  }

  /** @param {(item: Item, key: Key) => Command} command */
  #edit(command) {
    const item = this.#item();
    if (item && this.#key) this.#edits.apply(command(item, this.#key));
    this.#edits.commit();
  }

  /**
   * Above it, or to another side if that would be outside the world. A joint has none.
   * @param {Item} item
   */
  #knobOf({ center, angle, outline: { loops, radius, isLine } }) {
    if (isLine) return undefined;
    const [{ size }, points] = [this.#simulation.world, loops.flat()];
    const ways = [0, 2, 1, 3].map((quarter) => turned([0, 1], angle + (quarter * Math.PI) / 2));
    const knobs = ways.map((way) => {
      const extents = points.map((point) => dot(minus(point, center), way));
      return plus(center, way, Math.max(...extents) + radius + KNOB_DISTANCE * this.#unit);
    });
    return knobs.find((knob) => isWithin(knob, size)) ?? knobs[0];
  }
}
