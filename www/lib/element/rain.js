// An obstacle that scrolls into the floor or the ceiling crushes the liquid in its way. This lets as much rain back in.

/** @import { World } from "../world.js" */

/** The radius of a drop, in spacings. One falls in each step. */
const DROP_RADIUS = 3;

/** Steps of this size across the world never bunch. */
const GOLDEN = 0.618034;

export class Rain {
  #world;
  #crushed;
  #amounts;
  /**
   * The particles that are missing, by material.
   * @type {Map<string, number>}
   */
  #owed = new Map();
  #time = 0;
  #across = 0;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
    this.#crushed = world.crushedCount;
    this.#amounts = this.#count();
  }

  /** @param {number} time Simulated seconds. Nothing falls unless they have passed. */
  follow(time) {
    const [world, amounts] = [this.#world, this.#count()];
    let crushed = world.crushedCount - this.#crushed;
    for (const [material, count] of amounts) {
      const lost = Math.max(0, Math.min((this.#amounts.get(material) ?? 0) - count, crushed));
      if (lost > 0) this.#owed.set(material, (this.#owed.get(material) ?? 0) + lost);
      crushed -= lost;
    }
    for (const [material, owed] of time > this.#time ? this.#owed : []) {
      const added = this.#drop(material, owed);
      amounts.set(material, (amounts.get(material) ?? 0) + added);
      if (added < owed) this.#owed.set(material, owed - added);
      else this.#owed.delete(material);
    }
    [this.#crushed, this.#amounts, this.#time] = [world.crushedCount, amounts, time];
  }

  #count() {
    const { size, spacing } = this.#world;
    const areas = this.#world.measure({ type: "box", center: [size[0] / 2, size[1] / 2], size });
    return new Map(Object.entries(areas).map(([material, area]) => [material, Math.round(area / spacing ** 2)]));
  }

  /**
   * @param {string} material
   * @param {number} most About how many particles it may have.
   * @returns {number} How many it had room for.
   */
  #drop(material, most) {
    const world = this.#world;
    const [radius, before] = [world.spacing * Math.min(DROP_RADIUS, Math.sqrt(most / Math.PI)), world.particleCount];
    this.#across = (this.#across + GOLDEN) % 1;
    const center = [this.#across * world.size[0], world.size[1] - DROP_RADIUS * world.spacing];
    try {
      world.addLiquid({ material, shape: { type: "circle", center, radius } });
    } catch (error) {
      // Taps have filled the world meanwhile, so nothing is missing any more.
      if (Reflect.get(Object(error), "kind") === "limit") return most;
      throw error;
    }
    return world.particleCount - before;
  }
}
