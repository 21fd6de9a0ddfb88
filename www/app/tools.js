// What a press on the tank does: grab a body, drop one in, or set off a blast.

import { byId, checkedValue } from "./dom.js";
import { PROPS } from "./props.js";

/** @import { Gesture, Player, Point } from "../lib/player/player.js" */
/** @import { Sketch } from "./sketch.js" */

/** As shares of the world's longer side: how near a press must be to a body, and the size of a prop and a blast. */
const REACH = 0.02;
const PROP = 0.04;
const BLAST = 0.17;

/** Dropping more than this removes the oldest. */
const MOST_DROPPED = 150;

/** Milliseconds for which a blast's ring is seen. */
const FLASH = 260;

export class Tools {
  #player;
  #picker = byId("prop", HTMLSelectElement);
  #lastHand = 0;
  /**
   * Where each hand that holds a body is.
   * @type {Map<number, Point>}
   */
  #hands = new Map();
  /** @type {number[]} */
  #dropped = [];
  /** @type {{ position: Point, time: number } | undefined} */
  #flash;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#picker.addEventListener("change", () => byId("tool-drop", HTMLInputElement).click());
  }

  /** Forgets the bodies of the last scene. */
  reset() {
    this.#dropped = [];
  }

  /**
   * @param {Point} point
   * @returns {Gesture | undefined} Nothing if the pointer should go on stirring.
   */
  press(point) {
    const tool = checkedValue("tool");
    if (tool === "blast") return this.#blast(point);
    // A press on a body grabs it, so that a new one never appears inside another.
    return this.#grab(point, tool === "drop" ? 0 : REACH) ?? (tool === "drop" ? this.#drop(point) : undefined);
  }

  /**
   * @param {Sketch} sketch
   * @param {number} now Milliseconds.
   */
  draw(sketch, now) {
    for (const [hand, target] of this.#hands) {
      const { held } = this.#player.run({ type: "grab", hand, target, reach: 0 });
      if (!held) continue;
      sketch.lines("tether", [[held, target]]);
      sketch.dots("tether", [held]);
    }
    const age = this.#flash ? (now - this.#flash.time) / FLASH : 1;
    if (this.#flash && age < 1)
      sketch.circles("flash", [[this.#flash.position, BLAST * this.#scale * Math.sqrt(Math.max(age, 0))]]);
  }

  get #scale() {
    return Math.max(...this.#player.size);
  }

  /**
   * @param {Point} target
   * @param {number} reach
   * @returns {Gesture | undefined}
   */
  #grab(target, reach) {
    const hand = ++this.#lastHand;
    if (!this.#player.run({ type: "grab", hand, target, reach: reach * this.#scale }).held) return undefined;
    this.#hands.set(hand, target);
    return {
      drag: (point) => this.#hands.set(hand, point),
      end: () => {
        this.#hands.delete(hand);
        this.#player.run({ type: "release", hand });
      },
    };
  }

  /**
   * The new body is in the hand, so that it can be placed or thrown in the same gesture.
   * @param {Point} position
   */
  #drop(position) {
    const player = this.#player;
    if (player.world.distance(position) < 0) return undefined;
    const oldest = this.#dropped.length >= MOST_DROPPED ? this.#dropped.shift() : undefined;
    if (oldest !== undefined) player.run({ type: "removeBody", id: oldest });
    const { id } = player.run({
      type: "addBody",
      body: { ...PROPS[this.#picker.value](PROP * this.#scale), position },
    });
    if (id !== undefined) this.#dropped.push(id);
    return this.#grab(position, PROP);
  }

  /** @param {Point} position */
  #blast(position) {
    const speed = 1.6 * Math.sqrt(9.81 * this.#scale);
    this.#player.run({ type: "blast", blast: { position, radius: BLAST * this.#scale, speed } });
    this.#flash = { position, time: performance.now() };
    return {};
  }
}
