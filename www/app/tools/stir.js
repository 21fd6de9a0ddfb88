// The tool that stirs, or pulls a body on a tether.

import { engineOf } from "../../lib/engines.js";
import { grab, GRASP } from "../../lib/player/grab.js";

/** @import { Tank } from "../tank.js" */
/** @import { Tool } from "./toolbox.js" */

/**
 * @param {Tank} player
 * @returns {Tool}
 */
export const stirTool = (player) => ({
  press: (point) => grab(player.world, point, GRASP * player.unit),
  draw(sketch) {
    const ends = engineOf(player.world).tethers();
    for (let at = 0; at < ends.length; at += 4) {
      sketch.lines("tether", [[ends.subarray(at, at + 2), ends.subarray(at + 2, at + 4)]]);
      sketch.dots("tether", [ends.subarray(at, at + 2)]);
    }
  },
});
