// An obstacle that scrolls into the floor or the ceiling crushes the liquid in its way. This lets as much rain back in,
// of the same material and colour, from the highest place that has room.

/** @import { World } from "../world.js" */

/**
 * Missing particles of one material and about one colour.
 * @typedef {object} Debt
 * @property {string} material
 * @property {string} color
 * @property {number} count Below zero when the last drop was a little too large.
 */

/** The radius of a full drop, in spacings: about 28 particles, which still fall like rain. */
const DROP_RADIUS = 3;

/** That of the smallest, in spacings. A circle wider than the diagonal of a lattice's cell always holds a particle. */
const LEAST_RADIUS = 0.75;

/** The most drops that are tried in a frame. Each costs a pass over the particles. */
const MOST_TRIES = 4;

/** Colours whose channels agree in these bits rain back as one, so that a blend of dyes makes few debts. */
const COLOR_MASK = 0xf0f0f0;

/** Steps of this share of the world's width never bunch. */
const GOLDEN = 0.618034;

export class Rain {
  #world;
  #census;
  /** @type {Map<string, Debt>} */
  #debts = new Map();
  #time = 0;
  /** Where the last drop was tried, as a share of the world's width. */
  #across = 0;
  /** How many drops' heights below the ceiling the next is tried. It sinks where there is no room, and rises again. */
  #row = 0;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
    this.#census = takeCensus(world);
  }

  /** Whether any liquid has yet to fall. */
  get isDue() {
    return [...this.#debts.values()].some(({ count }) => count > 0);
  }

  /** @param {number} time Simulated seconds. Nothing falls unless they have passed. */
  follow(time) {
    const crushed = this.#world.crushedCount - this.#census.crushed;
    if (crushed > 0) this.#noteLosses(crushed);
    // The world has been restored to a time before.
    if (crushed < 0) this.#debts.clear();
    if (time !== this.#time) this.#fall();
    [this.#census, this.#time] = [takeCensus(this.#world, this.#census), time];
  }

  /** @param {number} crushed How many of the particles that are gone were crushed, and not drained. */
  #noteLosses(crushed) {
    const [{ ids, materials, colors }, world] = [this.#census, this.#world];
    const [alive, names] = [new Set(world.particleIds()), world.materialNames()];
    for (let at = 0; at < ids.length && crushed > 0; at++) {
      if (alive.has(ids[at])) continue;
      const [material, rgb] = [
        names[materials[at]],
        (colors[4 * at] << 16) | (colors[4 * at + 1] << 8) | colors[4 * at + 2],
      ];
      const key = `${material} ${rgb & COLOR_MASK}`;
      const debt = this.#debts.get(key) ?? { material, color: `#${rgb.toString(16).padStart(6, "0")}`, count: 0 };
      this.#debts.set(key, debt);
      debt.count++;
      crushed--;
    }
  }

  /** A full drop's worth. */
  #fall() {
    let left = Math.PI * DROP_RADIUS ** 2;
    for (let tries = 0; tries < MOST_TRIES && left > 0; tries++) {
      const [key, debt] = [...this.#debts].find(([, { count }]) => count > 0) ?? [];
      if (!key || !debt) return;
      const added = this.#drop(debt);
      [debt.count, left] = [debt.count - added, left - added];
      this.#row = added > 0 ? Math.max(0, this.#row - 1) : this.#row + 1;
      // To the back of the queue.
      this.#debts.delete(key);
      this.#debts.set(key, debt);
    }
  }

  /**
   * @param {Debt} debt
   * @returns {number} How many particles it had room for.
   */
  #drop({ material, color, count }) {
    const world = this.#world;
    const [{ size, spacing, particleCount }, height] = [world, 2 * DROP_RADIUS * world.spacing];
    const radius = spacing * Math.min(DROP_RADIUS, Math.max(LEAST_RADIUS, Math.sqrt(count / Math.PI)));
    this.#across = (this.#across + GOLDEN) % 1;
    this.#row %= Math.ceil(size[1] / height);
    const center = [this.#across * size[0], size[1] - (this.#row + 0.5) * height];
    try {
      // Liquid without dye goes on following its material's colour.
      const dye = color === world.material(material).color ? undefined : color;
      world.addLiquid({ material, color: dye, shape: { type: "circle", center, radius } });
    } catch (error) {
      // Taps have filled the world meanwhile, or it has been restored as one without this material.
      if (Reflect.get(Object(error), "kind") === "limit" || !world.materialNames().includes(material)) return count;
      throw error;
    }
    return world.particleCount - particleCount;
  }
}

/** @typedef {{ crushed: number, ids: Uint32Array, materials: Uint8Array, colors: Uint8Array }} Census */

/**
 * What each particle is, for when it is gone.
 * @param {World} world
 * @param {Census} [last] Its arrays are used again if they are long enough.
 * @returns {Census}
 */
function takeCensus(world, last) {
  const spare = last && last.ids.length >= world.particleCount ? last : undefined;
  return {
    crushed: world.crushedCount,
    ids: world.particleIds(spare?.ids),
    materials: world.materialIndices(spare?.materials),
    colors: world.colors(spare?.colors),
  };
}
