// Draws terrain, and rubs it out.

import { byId } from "../dom.js";
import { length, minus, snapped } from "../vector.js";

/** @import { Point } from "../../lib/player/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Editor } from "../editor/editor.js" */
/** @import { Tool } from "./toolbox.js" */

/** A field with this many samples to the world's unit holds the thinnest stroke. */
const FIELD_SAMPLES = 144;

/** A stroke is a chain of capsules, each at least this many radii long. Shorter ones would look no smoother. */
const CAPSULE_LENGTH = 0.7;

/**
 * @param {Tank} tank
 * @param {Editor} editor
 * @param {"add" | "cut"} op
 * @returns {Tool}
 */
export function brushTool(tank, editor, op) {
  const radius = () => (byId("brush-size", HTMLInputElement).valueAsNumber / 200) * tank.unit;
  return {
    isQuiet: true,
    press(start) {
      editor.refineField(Math.min(Math.ceil((FIELD_SAMPLES * tank.scale) / tank.unit), 1024));
      let [from, last] = [start, start];
      /** @param {Point} to */
      const reach = (to) => {
        const [[a, b], [size]] = [[from, to].map((end) => snapped(end, tank.unit)), snapped([radius()], tank.unit)];
        editor.apply({ type: "terrain", edit: { op, shape: { type: "capsule", from: a, to: b, radius: size } } });
        from = to;
      };
      reach(start);
      return {
        drag: (point) => length(minus((last = point), from)) > CAPSULE_LENGTH * radius() && reach(point),
        end() {
          if (last !== from) reach(last);
          editor.commit();
        },
      };
    },
    preview: (sketch, pointer) => pointer && sketch.circles(op === "add" ? "flash" : "core", [[pointer, radius()]]),
  };
}
