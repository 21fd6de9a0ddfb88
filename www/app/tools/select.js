// Selects a body, a tap or a drain, and moves, turns, pins or deletes it.

import { byId } from "../dom.js";
import { cross, length, minus, plus, turned } from "../vector.js";
import { GRASP } from "../../lib/player/grab.js";
import { itemOf, pick } from "./items.js";

/** @import { Gesture, Point } from "../../lib/player/index.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Studio } from "../studio/studio.js" */
/** @import { Item, Key } from "./items.js" */
/** @import { Tool } from "./toolbox.js" */

/** As shares of the player's unit: how far the knob stands off, and how far a press must move to be a drag. */
const KNOB = 0.06;
const SLACK = 0.008;

/** What one press of a button turns by. */
const NOTCH = Math.PI / 12;

/**
 * @param {Tank} player
 * @param {Studio} studio
 * @returns {Tool}
 */
export function selectTool(player, studio) {
  /** @type {Key | undefined} */
  let selected;
  const current = () => selected && itemOf(player.world, selected);
  const buttons = ["turn-left", "turn-right", "pin", "delete"].map((id) => byId(id, HTMLButtonElement));
  const [left, right, pin, remove] = buttons;

  /** @param {Key} [key] */
  const select = (key) => {
    selected = key;
    const item = current();
    for (const button of buttons) button.disabled = !item || (button === pin && !item.isLoose);
    pin.setAttribute("aria-pressed", String(Boolean(item?.isPinned)));
  };
  /**
   * @param {HTMLButtonElement} button
   * @param {(item: Item, key: Key) => Parameters<Studio["apply"]>[0]} command
   */
  const wire = (button, command) =>
    button.addEventListener("click", () => {
      player.lift();
      const item = current();
      if (item && selected) studio.apply(command(item, selected));
      studio.commit();
      select(button === remove ? undefined : selected);
    });
  wire(left, (item) => item.moved([0, 0], NOTCH));
  wire(right, (item) => item.moved([0, 0], -NOTCH));
  wire(pin, (item, { id }) => ({ type: "pinBody", id, pin: item.isPinned ? null : {} }));
  wire(remove, (item) => item.removal);

  /**
   * Above it, or below if that would be outside the world.
   * @param {Item} item
   */
  const knobOf = ({ center, angle, points, radius }) => {
    const stalks = [0, 2, 1, 3].map((quarter) => turned([0, 1], angle + (quarter * Math.PI) / 2));
    const knobs = stalks.map((way) => {
      const extent = Math.max(
        ...points.map((point) => (point[0] - center[0]) * way[0] + (point[1] - center[1]) * way[1]),
      );
      return plus(center, way, extent + radius + KNOB * player.unit);
    });
    return knobs.find((knob) => knob.every((at, axis) => at > 0 && at < player.size[axis])) ?? knobs[0];
  };

  /**
   * @param {Item} item
   * @param {Point} from
   * @param {boolean} isTurning
   * @returns {Gesture}
   */
  const drag = (item, from, isTurning) => {
    const turnTo = (/** @type {Point} */ point) => {
      const [a, b] = [minus(from, item.center), minus(point, item.center)];
      return Math.atan2(cross(a, b), a[0] * b[0] + a[1] * b[1]);
    };
    let [to, isDrag, isDue] = [from, false, false];
    const place = () => {
      // A loose body is put back at every frame, or it would fall from the hand.
      if (isDue || (isDrag && item.isLoose))
        studio.apply(isTurning ? item.moved([0, 0], turnTo(to)) : item.moved(minus(to, from), 0));
      isDue = false;
    };
    return {
      drag(point) {
        to = [Math.max(0, Math.min(point[0], player.size[0])), Math.max(0, Math.min(point[1], player.size[1]))];
        isDue = isDrag ||= length(minus(to, from)) > SLACK * player.unit;
      },
      hold: place,
      end() {
        place();
        studio.commit();
      },
    };
  };

  return {
    isQuiet: true,
    reset: () => select(),
    press(point) {
      const before = current();
      if (before && length(minus(point, knobOf(before))) < 2 * GRASP * player.unit) return drag(before, point, true);
      select(pick(player.world, point, GRASP * player.unit));
      const item = current();
      return item ? drag(item, point, false) : {};
    },
    preview(sketch) {
      const item = current();
      if (!item) return;
      const isDisc = item.radius > 0 && length(minus(item.points[0], item.points[1])) === 0;
      sketch.polygon("flash", isDisc ? [item.points[0]] : item.points, item.radius);
      sketch.lines("core", [[item.center, knobOf(item)]]);
      sketch.dots("normal", [knobOf(item)], 8);
    },
  };
}
