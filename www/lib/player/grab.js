// Takes hold of a body, and pulls it after the pointer.

import { change, isAlive } from "../engines.js";

/** @import { World } from "../world.js" */
/** @import { Gesture, Point } from "./types.js" */

/** How near a press must be to a body, as a share of the world's unit. */
export const GRASP = 0.02;

let lastHand = 0;

/** A number by which the engine knows a pointer's hold. */
export const newHand = () => ++lastHand;

/**
 * @param {World} world
 * @param {Point} point
 * @param {number} reach Metres.
 * @returns {Gesture | undefined} Nothing if there is no body to hold.
 */
export function grab(world, point, reach) {
  const hand = newHand();
  /** @type {(target: Point, reach: number) => boolean} */
  const pull = (target, reach) => change(world, (engine) => engine.grab(hand, ...target, reach));
  if (!pull(point, reach)) return undefined;
  return {
    drag: (target) => pull(target, 0),
    end: () => isAlive(world) && change(world, (engine) => engine.release(hand)),
  };
}
