// Takes hold of a body, and pulls it after the pointer.

import { engineOf } from "../../lib/engines.js";
import { newHand } from "./toolbox.js";

/** @import { Gesture, Player, Point } from "../../lib/player/player.js" */
/** @import { Tool } from "./toolbox.js" */

/** How near a press must be to a body, as a share of the player's unit. */
export const REACH = 0.02;

/**
 * @param {Player} player
 * @param {Point} target
 * @param {number} reach As a share of the player's unit.
 * @returns {Gesture | undefined} Nothing if there is no body to hold.
 */
export function grab(player, target, reach) {
  const hand = newHand();
  if (!player.run({ type: "grab", hand, target, reach: reach * player.unit })) return undefined;
  return {
    drag: (target) => player.run({ type: "grab", hand, target, reach: 0 }),
    end: () => player.run({ type: "release", hand }),
  };
}

/**
 * @param {Player} player
 * @returns {Tool}
 */
export const stirTool = (player) => ({
  press: (point) => grab(player, point, REACH),
  draw(sketch) {
    const ends = engineOf(player.world).tethers();
    for (let at = 0; at < ends.length; at += 4) {
      sketch.lines("tether", [[ends.subarray(at, at + 2), ends.subarray(at + 2, at + 4)]]);
      sketch.dots("tether", [ends.subarray(at, at + 2)]);
    }
  },
});
