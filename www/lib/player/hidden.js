// The bodies that a program draws itself. They belong to their world, so they stay hidden under another player.

/** @import { AnyWorld } from "../private-calls.js" */

/** Ids of bodies that are gone are forgotten once there are this many, since a snapshot may bring the latest back. */
const MOST_STALE = 256;

/** @type {WeakMap<AnyWorld, ReadonlySet<number>>} */
const hiddenByWorld = new WeakMap();

/** @type {ReadonlySet<number>} */
const NONE = new Set();

/**
 * It is the same set until one is hidden or shown.
 * @param {AnyWorld} world
 */
export const hiddenBodies = (world) => hiddenByWorld.get(world) ?? NONE;

/**
 * @param {AnyWorld} world
 * @param {number} id
 * @param {boolean} isHidden
 */
export function setHidden(world, id, isHidden) {
  // The world's own check of the id.
  world.body(id);
  const [before, bodies] = [hiddenBodies(world), world.bodies()];
  if (before.has(id) === isHidden) return;
  const ids = new Set(before.size > bodies.length + MOST_STALE ? bodies.filter((each) => before.has(each)) : before);
  if (isHidden) ids.add(id);
  else ids.delete(id);
  hiddenByWorld.set(world, ids);
}
