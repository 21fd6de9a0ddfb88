// Puts in a tap, aimed by a drag, or a drain, spanned by one.

import { checkedValue } from "../dom.js";
import { length, minus, snapped } from "../vector.js";
import { streamOf } from "./pour.js";
import { sketchShape, spanned } from "./shape.js";

/** @import { Point } from "../../lib/player/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Palette } from "../palette.js" */
/** @import { Editor } from "../editor/editor.js" */
/** @import { Tool } from "./toolbox.js" */

/** The drag that gives a tap the speed of the pouring tool, as a share of the screen unit. A short flick aims it. */
const UNIT_DRAG = 0.08;

/**
 * @param {Tank} tank
 * @param {Editor} editor
 * @param {Palette} palette
 * @returns {Tool}
 */
export function tapTool(tank, editor, palette) {
  /** @type {[Point, Point] | undefined} */
  let shown;
  const isDrain = () => checkedValue("tap-or-drain") === "drain";

  /**
   * @param {Point} from
   * @param {Point} to
   */
  const tapOf = (from, to) => {
    const [stream, aim] = [streamOf(tank, palette), minus(to, from)];
    const boost = length(aim) / (UNIT_DRAG * tank.screenUnit);
    const [width, rate] = [stream.width / 2, (stream.rate / 2) * Math.max(boost, 1)].map((value) =>
      Number(value.toPrecision(3)),
    );
    return {
      ...stream,
      position: snapped(from, tank.unit),
      width,
      rate,
      ...(boost > 0.3 && { direction: snapped(aim, tank.unit) }),
    };
  };
  return {
    isQuiet: true,
    reset: () => (shown = undefined),
    press(from) {
      /** @type {[Point, Point]} */
      const span = (shown = [from, from]);
      return {
        drag: (to) => (span[1] = to),
        end() {
          if (!shown) return;
          shown = undefined;
          if (isDrain()) editor.apply({ type: "addDrain", drain: { shape: spanned("box", ...span, tank) } });
          else editor.apply({ type: "addTap", tap: tapOf(...span) });
          editor.commit();
        },
      };
    },
    preview(sketch) {
      if (!shown) return;
      if (isDrain()) return sketchShape(sketch, spanned("box", ...shown, tank));
      sketch.dots("normal", [shown[0]], 6);
      sketch.arrow("normal", ...shown);
    },
  };
}
