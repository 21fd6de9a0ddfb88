// Whether all that a scene starts with still has room there. An edit is made in the running world, where things have
// moved on, so it may take a place that is free now but not at the start.

import { bodyOverlaps, isOutOfMemory } from "../../lib/internal.js";
import { withTrial } from "./trial.js";

/** @import { Body, Liquid, Scene } from "../../lib/index.js" */

/** @typedef {Liquid | Body} Part */

/** How much deeper than it was made a body may lie in something, as a share of its thickness. Resting ones lie less. */
const MOST_OVERLAP = 0.1;

/**
 * @typedef {object} Room
 * @property {Map<Liquid, { now: number, asMade: number }>} fills The particles of each.
 * @property {boolean} bodies Whether none has come to lie in another, or in the terrain.
 */

export class RoomCheck {
  /**
   * The particles of each fill and the overlap of each body, before any edit took their room.
   * @type {WeakMap<Part, number>}
   */
  #asMade = new WeakMap();

  /**
   * @param {Liquid} liquid A new fill.
   * @param {number} count The particles that it has made in the running world.
   */
  noteFill(liquid, count) {
    this.#asMade.set(liquid, count);
  }

  /** Call when the field is another, since the terrain is then not quite where it was. */
  forget() {
    this.#asMade = new WeakMap();
  }

  /**
   * @param {Scene} before An edit.
   * @param {Scene} after
   * @returns {Room}
   */
  check(before, after) {
    const asMade = this.#asMade;
    if (partsOf(after).length === 0) return { fills: new Map(), bodies: true };
    try {
      if (partsOf(before).some((part) => !asMade.has(part))) {
        for (const [part, value] of measure({ ...before, field: after.field })) {
          if (!asMade.has(part)) asMade.set(part, value);
        }
      }
      const found = measure(after);
      return roomOf(after, (part) => ({ now: found.get(part) ?? 0, asMade: asMade.get(part) ?? 0 }));
    } catch (error) {
      // Any other refusal is of a start that has grown past a limit, and would never open again.
      return roomOf(isOutOfMemory(error) ? {} : { liquids: after.liquids }, () => ({ now: 0, asMade: 1 }));
    }
  }
}

/**
 * @param {Pick<Scene, "liquids" | "bodies">} scene
 * @param {(part: Part) => { now: number, asMade: number }} compare
 * @returns {Room}
 */
const roomOf = ({ liquids = [], bodies = [] }, compare) => ({
  fills: new Map(liquids.map((liquid) => [liquid, compare(liquid)])),
  bodies: bodies.map(compare).every(({ now, asMade }) => now <= asMade + MOST_OVERLAP),
});

/** @param {Scene} scene */
const partsOf = ({ liquids = [], bodies = [] }) => [...liquids, ...bodies];

/**
 * The particles of each fill and the overlap of each body. Each fill is dyed with its index, to tell them apart.
 * @param {Scene} scene
 * @returns {Map<Part, number>}
 */
function measure(scene) {
  const { liquids = [] } = scene;
  const dyed = liquids.map((liquid, index) => ({ ...liquid, color: `#${index.toString(16).padStart(6, "0")}` }));
  return withTrial({ ...scene, liquids: dyed }, (world) => {
    const [colors, counts] = [world.colors(), new Uint32Array(liquids.length)];
    for (let at = 0; at < colors.length; at += 4) counts[(colors[at] << 16) | (colors[at + 1] << 8) | colors[at + 2]]++;
    const values = [...counts, ...bodyOverlaps(world)];
    return new Map(partsOf(scene).map((part, index) => [part, values[index]]));
  });
}
