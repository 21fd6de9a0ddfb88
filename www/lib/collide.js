// GJK and EPA on two shapes, with no world around them.

import { guarded } from "./engines.js";

/** @import { Collision, Shape } from "./types.js" */

/**
 * The distance between two convex shapes, or the depth of their overlap.
 * @param {Shape} a
 * @param {Shape} b
 * @returns {Collision}
 */
export function collide(a, b) {
  return guarded(undefined, (bindings) => bindings.collide(a, b));
}
