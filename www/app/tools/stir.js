// The tool that stirs, or pulls a body on a tether.

import { GRAB_REACH } from "../../lib/internal.js";
import { holdGesture } from "./hold.js";

/** @import { Tank } from "../tank.js" */
/** @import { Tool } from "./toolbox.js" */

/**
 * @param {Tank} tank
 * @returns {Tool}
 */
export const stirTool = (tank) => ({
  press: (point) =>
    holdGesture(tank, (holder) => tank.worker.simulation.grab(holder, point, GRAB_REACH * tank.screenUnit)),
  draw(sketch) {
    const ends = tank.report?.tethers ?? new Float64Array();
    for (let at = 0; at < ends.length; at += 4) {
      sketch.lines("tether", [[ends.subarray(at, at + 2), ends.subarray(at + 2, at + 4)]]);
      sketch.dots("tether", [ends.subarray(at, at + 2)]);
    }
  },
});
