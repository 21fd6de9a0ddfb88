// Pours the chosen material from the pointer, and sponges it up again.

import { newHolder } from "../../lib/internal.js";
import { MOST_GPU_PARTICLES, MOST_PARTICLES } from "../limits.js";
import { froudeSpeed } from "../physics.js";
import { attempt, tell } from "../status.js";
import { length } from "../vector.js";

/** @import { Point } from "../../lib/player/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Palette } from "../palette.js" */
/** @import { Editor } from "../editor/editor.js" */
/** @import { Tool } from "./toolbox.js" */

/** The width of the stream, as a share of the world's unit. It is eight spacings in a scene that gives none. */
const STREAM_WIDTH = 0.04;

/** The radius of the sponge, as a share of the world's unit. It shows around a finger. */
const SPONGE_RADIUS = 0.05;

/** The stream's speed, as a Froude number. It fills a bowl in a few seconds. */
const STREAM_SPEED = 0.3;

/** The same for a thick liquid, which must come slowly to fold. */
const THICK_STREAM_SPEED = 0.17;

/** Pa·s above which a liquid counts as thick: between oil and honey. */
const THICK_VISCOSITY = 100;

const IN_SOLID = "Nothing pours inside something solid. Move into the open.";

/**
 * @param {Tank} tank
 * @param {Palette} palette
 */
export function streamOf({ settings: { gravity }, unit }, { choice, material }) {
  const speed = material.viscosity > THICK_VISCOSITY ? THICK_STREAM_SPEED : STREAM_SPEED;
  const [width, direction] = [STREAM_WIDTH * unit, length(gravity) > 0 ? gravity : undefined];
  return { ...choice, direction, width, rate: width * speed * froudeSpeed(unit) };
}

/**
 * @param {Tank} tank
 * @param {Editor} editor
 * @param {Palette} palette
 * @returns {Tool}
 */
export const pourTool = (tank, editor, palette) => ({
  press(position) {
    if (tank.paused) return void tell("It is paused, so nothing pours. Press Play.");
    attempt(tank.worker.simulation.isSolid(position)).then((isSolid) => isSolid && tell(IN_SOLID));
    const holder = newHolder();
    const release = () => attempt(tank.worker.simulation.release(holder));
    const pour = () => {
      if (tank.particleCount < (tank.isOnGpu ? MOST_GPU_PARTICLES : MOST_PARTICLES))
        return editor.apply({ type: "pour", holder, tap: { ...streamOf(tank, palette), position } });
      tell("That is as many particles as this page pours.");
      return release();
    };
    pour();
    return {
      drag: (point) => (position = point),
      hold: pour,
      end() {
        release();
        editor.commit();
      },
    };
  },
});

/**
 * @param {Tank} tank
 * @param {Editor} editor
 * @returns {Tool}
 */
export function spongeTool(tank, editor) {
  /** @type {Set<{ at: Point }>} */
  const sponges = new Set();
  return {
    press(at) {
      const sponge = { at };
      const wipe = (to = sponge.at) => {
        editor.apply({
          type: "removeLiquid",
          shape: { type: "capsule", from: sponge.at, to, radius: SPONGE_RADIUS * tank.unit },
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
          editor.commit();
        },
      };
    },
    draw: (sketch) =>
      sketch.circles(
        "flash",
        [...sponges].map(({ at }) => [at, SPONGE_RADIUS * tank.unit]),
      ),
  };
}
