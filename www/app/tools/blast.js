// Sets off a blast.

import { froudeSpeed } from "../physics.js";
import { attempt } from "../status.js";

/** @import { Point } from "../../lib/player/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Tool } from "./toolbox.js" */

/** As a share of the world's unit. It empties part of a pool, not all. */
const RADIUS = 0.17;

/** As a Froude number. What flies straight up at that would rise a little more than the world's unit. */
const SPEED = 1.6;

/** Milliseconds for which its ring is seen: about as long as a blink. */
const FLASH = 260;

/**
 * @param {Tank} tank
 * @returns {Tool}
 */
export function blastTool(tank) {
  /** @type {{ position: Point, time: number } | undefined} */
  let flash;
  return {
    press(position) {
      const speed = SPEED * froudeSpeed(tank.unit);
      attempt(tank.worker.edits.blast({ position, radius: RADIUS * tank.unit, speed }));
      flash = { position, time: performance.now() };
      return {};
    },
    draw(sketch, now) {
      const age = flash ? Math.max((now - flash.time) / FLASH, 0) : 1;
      if (flash && age < 1) sketch.circles("flash", [[flash.position, RADIUS * tank.unit * Math.sqrt(age)]]);
    },
  };
}
