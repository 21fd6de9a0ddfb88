// Draws terrain, and rubs it out.

import { engineOf } from "../../lib/engines.js";
import { byId } from "../dom.js";
import { length, minus, snapped } from "../vector.js";

/** @import { Point } from "../../lib/player/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Studio } from "../studio/studio.js" */
/** @import { Tool } from "./toolbox.js" */

/** A field with this many samples to the player's unit holds the thinnest stroke. */
const FIELD = 144;

/** A stroke is a chain of capsules, each at least this many radii long. */
const LINK = 0.7;

/**
 * @param {Tank} player
 * @param {Studio} studio
 * @param {"add" | "cut"} op
 * @returns {Tool}
 */
export function brushTool(player, studio, op) {
  const radius = () => (byId("brush-size", HTMLInputElement).valueAsNumber / 200) * player.unit;
  return {
    isQuiet: true,
    press(start) {
      const samples = Math.min(Math.ceil((FIELD * player.scale) / player.unit), 1024);
      if (player.scale / samples < 0.999 * engineOf(player.world).field_cell())
        studio.apply({ type: "field", samples });
      let [from, last] = [start, start];
      /** @param {Point} to */
      const reach = (to) => {
        const [[a, b], [size]] = [[from, to].map((end) => snapped(end, player.unit)), snapped([radius()], player.unit)];
        studio.apply({ type: "terrain", edit: { op, shape: { type: "capsule", from: a, to: b, radius: size } } });
        from = to;
      };
      reach(start);
      return {
        drag: (point) => length(minus((last = point), from)) > LINK * radius() && reach(point),
        end() {
          if (last !== from) reach(last);
          studio.commit();
        },
      };
    },
    preview: (sketch, pointer) => pointer && sketch.circles(op === "add" ? "flash" : "core", [[pointer, radius()]]),
  };
}
