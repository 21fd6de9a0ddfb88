// Tells the liquid that a scene's taps have brought from what it began with, and what was poured or imported.

import { unitOf } from "../../lib/internal.js";
import { EARTH_GRAVITY, froudeSpeed, WATER_DENSITY } from "../physics.js";
import { length, minus } from "../vector.js";

/** @import { Vec2, World } from "../../lib/index.js" */
/** @import { ParticleTest } from "./liquid-masks.js" */

/** As a Froude number: a tap's liquid that is faster may be on its way. Honey leaves at twice this. */
const STREAM_SPEED = 0.08;

/** Seconds after which it has arrived, even by way of pegs. From then on its speed is a pool's sloshing. */
const STREAM_AGE = 4;

/** Spacings of water. Liquid under more pressure than that bears weight, and so has landed. */
const STREAM_HEAD = 1;

/**
 * Ids only grow, so every later particle has a higher one.
 * @param {World} world
 */
export const newestId = (world) => world.particleIds().reduce((most, id) => Math.max(most, id), -1);

export class Provenance {
  #newestAtStart;
  /** @type {Set<number>} */
  #added = new Set();

  constructor(newestAtStart = -1) {
    this.#newestAtStart = newestAtStart;
  }

  /**
   * The same for a world that has gone back, and will give the later ids anew.
   * @param {World} world
   */
  upTo(world) {
    const [earlier, newest] = [new Provenance(this.#newestAtStart), newestId(world)];
    earlier.#added = new Set([...this.#added].filter((id) => id <= newest));
    return earlier;
  }

  /**
   * Takes note of the particles that a fill or a step of pouring makes.
   * @template T
   * @param {World} world
   * @param {() => T} action
   * @param {Vec2[]} [spouts] Where is being poured. Particles that appear nearer to a tap are then that tap's.
   */
  watch(world, action, spouts) {
    const newest = newestId(world);
    const result = action();
    const [positions, taps] = [world.positions(), world.taps().map((id) => world.tap(id).position)];
    world.particleIds().forEach((id, index) => {
      if (id <= newest) return;
      const position = positions.subarray(2 * index, 2 * index + 2);
      const nearest = (/** @type {Vec2[]} */ points) => Math.min(...points.map((at) => length(minus(at, position))));
      if (!spouts || nearest(spouts) <= nearest(taps)) this.#added.add(id);
    });
    return result;
  }

  /**
   * The liquid in the streams of a world's taps. A scene that started with it would drop it beside the new stream.
   * @param {World} world
   * @returns {ParticleTest}
   */
  streams(world) {
    const rate = world.taps().reduce((sum, id) => sum + world.tap(id).rate, 0);
    const newestArrived = Math.max(this.#newestAtStart, newestId(world) - (STREAM_AGE * rate) / world.spacing ** 2);
    const leastSpeed = STREAM_SPEED * froudeSpeed(unitOf(world.size));
    const mostPressure = STREAM_HEAD * world.spacing * WATER_DENSITY * EARTH_GRAVITY;
    return (id, speed, position) =>
      id > newestArrived && speed > leastSpeed && !this.#added.has(id) && world.pressure(position) < mostPressure;
  }
}
