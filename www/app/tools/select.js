// Selects a body, a joint, a tap or a drain, and moves, turns, pins, colours or deletes it. `worker/selection.js` does
// the work.

import { newHolder } from "../../lib/internal.js";
import { ColorChoice } from "../color-choice.js";
import { byId } from "../dom.js";
import { attempt } from "../status.js";
import { length, minus } from "../vector.js";

/** @import { Sketch } from "../sketch.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Outline } from "../worker/items.js" */
/** @import { MotorControls } from "./motor.js" */
/** @import { Tool } from "./toolbox.js" */

/** Radians that one press of a button turns by. Six make a right angle. */
const TURN = Math.PI / 12;

/** What the picker starts from for a body with no colour of its own: that of wood. */
const UNCOLORED = "#c98f55";

/** The radius of the ring around a selected joint's anchor, in pixels. */
const RING_PIXELS = 13;

/**
 * @param {Sketch} sketch
 * @param {Outline} outline
 */
export function sketchOutline(sketch, { loops, radius, isLine }) {
  for (const points of loops) {
    if (isLine) {
      sketch.lines("normal", [points]);
      for (const end of new Set([points[0], points[points.length - 1]]))
        sketch.polygon("flash", [end], RING_PIXELS / sketch.scale);
    } else {
      const isDisc = radius > 0 && length(minus(points[0], points[1])) === 0;
      sketch.polygon("flash", isDisc ? [points[0]] : points, radius);
    }
  }
}

/**
 * Each colour is an edit, so only the one that the picker ends on is sent.
 * @param {Tank} tank
 */
function colorChoiceFor({ worker: { selection } }) {
  /** @type {string | null | undefined} */
  let picked;
  const send = () => {
    if (picked !== undefined) attempt(selection.setColor(picked));
    picked = undefined;
  };
  return new ColorChoice("body-color", (color) => (picked = color), send);
}

/**
 * @param {Tank} tank
 * @param {MotorControls} motor
 * @returns {Tool}
 */
export function selectTool(tank, motor) {
  const { selection } = tank.worker;
  const actions = {
    "turn-left": () => selection.turn(TURN),
    "turn-right": () => selection.turn(-TURN),
    pin: () => selection.togglePin(),
    delete: () => selection.remove(),
  };
  const buttons = Object.entries(actions).map(([id, action]) => {
    const button = byId(id, HTMLButtonElement);
    button.addEventListener("click", () => {
      tank.lift();
      attempt(action());
    });
    return button;
  });
  const pin = byId("pin", HTMLButtonElement);
  const color = colorChoiceFor(tank);
  let mayHaveSelected = false;
  let screenUnit = 0;
  const followZoom = () =>
    screenUnit === tank.screenUnit || attempt(selection.setScreenUnit((screenUnit = tank.screenUnit)));

  return {
    isQuiet: true,
    reset() {
      if (mayHaveSelected) attempt(selection.clear());
      mayHaveSelected = false;
    },
    press(point) {
      const holder = newHolder();
      const place = () => attempt(selection.drag(holder, point));
      mayHaveSelected = true;
      followZoom();
      attempt(selection.press(holder, point));
      return {
        drag: (to) => (point = to),
        hold: place,
        end() {
          place();
          attempt(selection.release(holder));
        },
      };
    },
    preview(sketch) {
      const item = tank.report?.selection;
      for (const button of buttons) button.toggleAttribute("disabled", !item || (button === pin && !item.canPin));
      const isPinned = String(Boolean(item?.isPinned));
      if (pin.getAttribute("aria-pressed") !== isPinned) pin.setAttribute("aria-pressed", isPinned);
      color.show(item?.color, UNCOLORED, item?.color !== undefined);
      motor.showForSelected(item?.motor);
      if (!item) return;
      followZoom();
      sketchOutline(sketch, item);
      if (!item.knob) return;
      sketch.lines("core", [[item.center, item.knob]]);
      sketch.dots("normal", [item.knob], 8);
    },
  };
}
