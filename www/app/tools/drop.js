// Drops a body in. It is in the hand, so that it can be placed or thrown in the same gesture.

import { byId } from "../dom.js";
import { grab } from "./grab.js";
import { PROPS } from "./props.js";

/** @import { Player } from "../../lib/player/player.js" */
/** @import { Tool } from "./toolbox.js" */

/** The size of a prop, as a share of the world's longer side. */
const PROP = 0.04;

/** Dropping more than this removes the oldest. */
const MOST_DROPPED = 150;

/**
 * @param {Player} player
 * @returns {Tool}
 */
export function dropTool(player) {
  /** @type {number[]} */
  let dropped = [];
  return {
    reset: () => (dropped = []),
    press(position) {
      // A press on a body grabs it, so that a new one never appears inside another.
      const held = grab(player, position, 0);
      if (held || player.world.distance(position) < 0) return held;
      const oldest = dropped.length >= MOST_DROPPED ? dropped.shift() : undefined;
      if (oldest !== undefined) player.run({ type: "removeBody", id: oldest });
      const body = { ...PROPS[byId("prop", HTMLSelectElement).value](PROP * player.scale), position };
      dropped.push(Number(player.run({ type: "addBody", body })));
      return grab(player, position, PROP);
    },
  };
}
