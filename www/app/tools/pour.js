// Pours the chosen material from the pointer, and sponges it up again.

import { tell } from "../status.js";
import { length } from "../vector.js";
import { newHand } from "./toolbox.js";

/** @import { Player, Point } from "../../lib/player/player.js" */
/** @import { Palette } from "../palette.js" */
/** @import { Tool } from "./toolbox.js" */

/** As shares of the world's longer side: the width of the stream, and the radius of the sponge. */
const STREAM = 0.04;
const SPONGE = 0.05;

/** The stream's speed, over √(9.81 × the world's longer side). Honey must come slowly to fold. */
const SPEED = { runny: 0.3, thick: 0.17 };

/** Beads take no room, so nothing else would stop them before the page does. */
const MOST_PARTICLES = 250_000;

/**
 * @param {Player} player
 * @param {Palette} palette
 * @returns {Tool}
 */
export const pourTool = (player, palette) => ({
  press(position) {
    const hand = newHand();
    const end = () => player.run({ type: "release", hand });
    const pour = () => {
      if (player.particleCount >= MOST_PARTICLES) {
        tell("That is as many particles as this page pours.");
        return end();
      }
      const { world, scale } = player;
      const speed = world.material(palette.choice.material).viscosity > 100 ? SPEED.thick : SPEED.runny;
      const width = STREAM * scale;
      const direction = length(world.gravity()) > 0 ? world.gravity() : undefined;
      const rate = width * speed * Math.sqrt(9.81 * scale);
      return player.run({ type: "pour", hand, tap: { ...palette.choice, position, direction, width, rate } });
    };
    pour();
    return { drag: (point) => (position = point), hold: pour, end };
  },
});

/**
 * @param {Player} player
 * @returns {Tool}
 */
export function spongeTool(player) {
  /** @type {Set<{ at: Point }>} */
  const sponges = new Set();
  return {
    press(at) {
      const sponge = { at };
      const wipe = (to = sponge.at) => {
        player.run({
          type: "removeLiquid",
          shape: { type: "capsule", from: sponge.at, to, radius: SPONGE * player.scale },
        });
        sponge.at = to;
      };
      sponges.add(sponge);
      wipe();
      return { drag: wipe, hold: wipe, end: () => sponges.delete(sponge) };
    },
    draw: (sketch) =>
      sketch.circles(
        "flash",
        [...sponges].map(({ at }) => [at, SPONGE * player.scale]),
      ),
  };
}
