// Takes hold of a body, and pulls it after the pointer.

import { isAlive } from "../engines.js";
import { grab, release } from "../private-calls.js";

/** @import { AnyWorld } from "../private-calls.js" */
/** @import { Gesture, Point } from "./types.js" */

/** How near a press must be to a body, as a share of the world's unit. It is about a fingertip on a phone. */
export const GRAB_REACH = 0.02;

let lastHolder = 0;

/** A number by which the engine knows what one press holds. */
export const newHolder = () => ++lastHolder;

/**
 * @param {AnyWorld} world
 * @param {Point} point
 * @param {number} reach Metres.
 * @returns {Gesture | undefined} Nothing if there is no body to hold.
 */
export function grabGesture(world, point, reach) {
  const holder = newHolder();
  if (!grab(world, holder, point, reach)) return undefined;
  return {
    drag: (target) => grab(world, holder, target, 0),
    end: () => isAlive(world) && release(world, holder),
  };
}
