// Pours the chosen material from the pointer, and sponges it up again.

import { newHand } from "../../lib/player/grab.js";
import { tell } from "../status.js";
import { length } from "../vector.js";

/** @import { Point } from "../../lib/player/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Palette } from "../palette.js" */
/** @import { Studio } from "../studio/studio.js" */
/** @import { Tool } from "./toolbox.js" */

/** As shares of the player's unit: the width of the stream, and the radius of the sponge. */
const STREAM = 0.04;
const SPONGE = 0.05;

/** The stream's speed, over √(9.81 × the player's unit). Honey must come slowly to fold. */
const SPEED = { runny: 0.3, thick: 0.17 };

/** Beads take no room, so nothing else would stop them before the page does. */
const MOST_PARTICLES = 250_000;

/**
 * @param {Tank} player
 * @param {Palette} palette
 */
export function streamOf({ world, unit }, { choice }) {
  const speed = world.material(choice.material).viscosity > 100 ? SPEED.thick : SPEED.runny;
  const [width, direction] = [STREAM * unit, length(world.gravity()) > 0 ? world.gravity() : undefined];
  return { ...choice, direction, width, rate: width * speed * Math.sqrt(9.81 * unit) };
}

/**
 * @param {Tank} player
 * @param {Studio} studio
 * @param {Palette} palette
 * @returns {Tool}
 */
export const pourTool = (player, studio, palette) => ({
  press(position) {
    if (player.paused) return void tell("It is paused, so nothing pours. Press Play.");
    const hand = newHand();
    const release = () => player.run({ type: "release", hand });
    const pour = () => {
      if (player.world.particleCount < MOST_PARTICLES)
        return studio.apply({ type: "pour", hand, tap: { ...streamOf(player, palette), position } });
      tell("That is as many particles as this page pours.");
      return release();
    };
    pour();
    return {
      drag: (point) => (position = point),
      hold: pour,
      end() {
        release();
        studio.commit();
      },
    };
  },
});

/**
 * @param {Tank} player
 * @param {Studio} studio
 * @returns {Tool}
 */
export function spongeTool(player, studio) {
  /** @type {Set<{ at: Point }>} */
  const sponges = new Set();
  return {
    press(at) {
      const sponge = { at };
      const wipe = (to = sponge.at) => {
        studio.apply({
          type: "removeLiquid",
          shape: { type: "capsule", from: sponge.at, to, radius: SPONGE * player.unit },
        });
        sponge.at = to;
      };
      sponges.add(sponge);
      wipe();
      return {
        drag: wipe,
        hold: wipe,
        end() {
          sponges.delete(sponge);
          studio.commit();
        },
      };
    },
    draw: (sketch) =>
      sketch.circles(
        "flash",
        [...sponges].map(({ at }) => [at, SPONGE * player.unit]),
      ),
  };
}
