// Puts in a tap, aimed by a drag, or a drain, spanned by one.

import { checkedValue } from "../dom.js";
import { length, minus, snapped } from "../vector.js";
import { streamOf } from "./pour.js";
import { sketchShape, spanned } from "./shape.js";

/** @import { Point } from "../../lib/player/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Palette } from "../palette.js" */
/** @import { Studio } from "../studio/studio.js" */
/** @import { Tool } from "./toolbox.js" */

/** The drag that gives a tap the speed of the pouring tool, as a share of the player's unit. */
const DRAG = 0.08;

/**
 * @param {Tank} player
 * @param {Studio} studio
 * @param {Palette} palette
 * @returns {Tool}
 */
export function plumbTool(player, studio, palette) {
  /** @type {[Point, Point] | undefined} */
  let shown;
  const isDrain = () => checkedValue("fitting") === "drain";

  /**
   * @param {Point} from
   * @param {Point} to
   */
  const tapOf = (from, to) => {
    const [stream, aim] = [streamOf(player, palette), minus(to, from)];
    const boost = length(aim) / (DRAG * player.unit);
    const [width, rate] = [stream.width / 2, (stream.rate / 2) * Math.max(boost, 1)].map((value) =>
      Number(value.toPrecision(3)),
    );
    return {
      ...stream,
      position: snapped(from, player.unit),
      width,
      rate,
      ...(boost > 0.3 && { direction: snapped(aim, player.unit) }),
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
          if (isDrain()) studio.apply({ type: "addDrain", drain: { shape: spanned("box", ...span, player.unit) } });
          else studio.apply({ type: "addTap", tap: tapOf(...span) });
          studio.commit();
        },
      };
    },
    preview(sketch) {
      if (!shown) return;
      if (isDrain()) return sketchShape(sketch, spanned("box", ...shown, player.unit));
      sketch.dots("normal", [shown[0]], 6);
      sketch.arrow("normal", ...shown);
    },
  };
}
