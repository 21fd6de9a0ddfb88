// Joins two bodies, or a body and the world, by a hinge, a rope, a spring or a motor. `worker/joining.js` does the work.

import { byId, checkedValue } from "../dom.js";
import { attempt, tell } from "../status.js";
import { length, minus, plus, turned } from "../vector.js";
import { sketchOutline } from "./select.js";

/** @import { Sketch } from "../sketch.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Point } from "../vector.js" */
/** @import { JointKind, Refusal } from "../worker/joining.js" */
/** @import { MotorControls } from "./motor.js" */
/** @import { Tool } from "./toolbox.js" */

/** @type {Record<Refusal, (kind: JointKind) => string>} */
const REFUSALS = {
  "no body": (kind) => `A ${kind} needs a body, and there is none there. Drop or Shape makes one.`,
  "all fixed": (kind) => `That is fixed, so a ${kind} would do nothing. Join a body that can move.`,
  "same body": () => "Both ends are on the same body. Drag to another one, or to the background.",
  "too short": (kind) => `Drag from a body to where the ${kind} should end.`,
};

/** The preview's zigzag: its bends, and how far each is from the middle in pixels. */
const BENDS = 12;
const BEND_PIXELS = 6;

/** The radius of the preview's ring around a hinge, in pixels. It shows around a fingertip. */
const RING_PIXELS = 18;

const chosenKind = () => /** @type {JointKind} */ (checkedValue("joint") ?? "hinge");

/**
 * @param {Tank} tank
 * @param {MotorControls} motor
 * @returns {Tool}
 */
export function jointTool(tank, motor) {
  const { joining } = tank.worker;
  /** What the worker was last told to aim at. */
  let aimed = "";
  /**
   * Where the pointer is, while it is down.
   * @type {{ point: Point } | undefined}
   */
  let pressed;

  /** @param {Point | undefined} point */
  const aim = (point) => {
    const target = point ? `${chosenKind()} ${point} ${tank.screenUnit}` : "";
    if (target !== aimed) attempt(point ? joining.aim(chosenKind(), point, tank.screenUnit) : joining.clear());
    aimed = target;
  };
  const reset = () => aim((pressed = undefined));
  byId("joint-kinds", HTMLElement).addEventListener("change", reset);

  return {
    isQuiet: true,
    reset,
    press(point) {
      const [own, kind] = [(pressed = { point }), chosenKind()];
      // The worker forgets its aim after each joint, and at a rewind.
      aimed = "";
      aim(point);
      attempt(joining.press());
      return {
        drag: (to) => (own.point = to),
        async end() {
          if (pressed !== own) return;
          aim(own.point);
          pressed = undefined;
          const refusal = await attempt(joining.release(motor.newSpeed));
          if (refusal) tell(REFUSALS[refusal](kind));
        },
      };
    },
    preview(sketch, pointer) {
      const [kind, plan] = [chosenKind(), tank.report?.joining];
      aim(pressed?.point ?? pointer);
      motor.showForNew(kind === "motor");
      if (!plan || (!plan.isPressed && plan.outlines.length === 0)) return;
      const [style, [from, to]] = [plan.isRefused && plan.isPressed ? "inside" : "normal", plan.anchors];
      for (const outline of plan.outlines) sketchOutline(sketch, outline);
      if (kind === "rope") sketch.lines(style, [[from, to]]);
      else if (kind === "spring") sketch.lines(style, [zigzag(from, to, BEND_PIXELS / sketch.scale)]);
      else sketchHinge(sketch, style, from, kind === "motor" ? Math.sign(motor.newSpeed) : 0, pressed?.point);
      sketch.dots(style, plan.anchors, 5);
    },
  };
}

/** @type {(from: Point, to: Point, width: number) => Point[]} */
function zigzag(from, to, width) {
  const span = minus(to, from);
  if (length(span) === 0) return [from, to];
  const bends = Array.from({ length: BENDS }, (_, bend) =>
    plus(
      plus(from, span, (bend + 1.5) / (BENDS + 2)),
      turned(span, Math.PI / 2),
      ((-1) ** bend * width) / length(span),
    ),
  );
  return [from, ...bends, to];
}

/**
 * @param {Sketch} sketch
 * @param {string} style
 * @param {Point} anchor
 * @param {number} way 1 if a motor turns it anticlockwise, −1 if clockwise, and else 0.
 * @param {Point} [pointer] If it is down.
 */
function sketchHinge(sketch, style, anchor, way, pointer) {
  const radius = RING_PIXELS / sketch.scale;
  const top = plus(anchor, [0, radius]);
  sketch.circles(style, [[anchor, radius]]);
  if (way !== 0) sketch.arrow(style, top, plus(top, [-way * radius, 0]));
  if (pointer && length(minus(pointer, anchor)) > radius) sketch.lines(`core ${style}`, [[anchor, pointer]]);
}
