// What the page does when a frame fails. After running out of memory it starts the visitor's scene again, paused.

import { isAlive } from "../lib/engines.js";
import { isShortage } from "../lib/errors.js";
import { warn } from "./status.js";

/** @import { Studio } from "./studio/studio.js" */
/** @import { Tank } from "./tank.js" */

/** Milliseconds. A second failure this soon shows that starting again does not help. */
const RELAPSE = 250;

/**
 * @param {Tank} player
 * @param {Studio} studio
 * @param {() => void} pause
 * @param {(error: unknown) => void} giveUp
 * @returns {(error: unknown) => void}
 */
export function recoverer(player, studio, pause, giveUp) {
  let last = -Infinity;
  return (error) => {
    const isRelapse = player.paused && performance.now() - last < RELAPSE && !isAlive(player.world);
    if (isRelapse || !isShortage(error)) return giveUp(error);
    try {
      studio.finish();
      player.unload();
      studio.replace(studio.draft);
    } catch (second) {
      return giveUp(second);
    }
    pause();
    last = performance.now();
    warn("The simulation ran out of memory. Your scene is safe, and is back at its start. Try a lower particle count.");
  };
}
