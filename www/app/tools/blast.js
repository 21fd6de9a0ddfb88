// Sets off a blast.

/** @import { Point } from "../../lib/player/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Tool } from "./toolbox.js" */

/** As a share of the player's unit. */
const RADIUS = 0.17;

/** Milliseconds for which its ring is seen. */
const FLASH = 260;

/**
 * @param {Tank} player
 * @returns {Tool}
 */
export function blastTool(player) {
  /** @type {{ position: Point, time: number } | undefined} */
  let flash;
  return {
    press(position) {
      const speed = 1.6 * Math.sqrt(9.81 * player.unit);
      player.run({ type: "blast", blast: { position, radius: RADIUS * player.unit, speed } });
      flash = { position, time: performance.now() };
      return {};
    },
    draw(sketch, now) {
      const age = flash ? Math.max((now - flash.time) / FLASH, 0) : 1;
      if (flash && age < 1) sketch.circles("flash", [[flash.position, RADIUS * player.unit * Math.sqrt(age)]]);
    },
  };
}
