// Moves the camera by the wheel, by a drag with the middle or right button, and by two fingers. It hears each pointer
// before the tank does, and keeps from it those that it takes.

import { byId, checkedValue } from "../dom.js";
import { length, minus, plus } from "../vector.js";

/** @import { TentativeGesture } from "../../lib/internal.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Point } from "../vector.js" */
/** @import { Camera } from "./camera.js" */

/** The pixels of a wheel's turn that double the size: about three notches. */
const WHEEL_DOUBLING = 350;

/** The same for a pinch on a trackpad, which comes as a wheel with Ctrl, in small steps. */
const TRACKPAD_DOUBLING = 70;

/** The most that one event doubles by, since a wheel's notch with Ctrl held looks like a vast pinch. */
const MOST_DOUBLINGS = 0.5;

/** Pixels for each `deltaMode`: a pixel, a line and a page. */
const WHEEL_UNITS = [1, 33, 400];

/** Milliseconds for which a finger's tool waits, in case it is half of a pinch. Both halves land sooner. */
const PINCH_DELAY = 120;

/** Milliseconds after which a finger is plainly stirring, so that another stirs too. */
const STIRRING = 500;

/** @type {(event: MouseEvent) => Point} */
const placeOf = ({ clientX, clientY }) => [clientX, clientY];

export class CameraGestures {
  #tank;
  #camera;
  #abandonTool;
  #canvas = byId("tank", HTMLCanvasElement);
  /**
   * The fingers that the tank has, with when each landed, in milliseconds.
   * @type {Map<number, { place: Point, since: number }>}
   */
  #fingers = new Map();
  /**
   * The pointers that hold the view.
   * @type {Map<number, Point>}
   */
  #holds = new Map();
  /** Whether the press on its way to the tank is a finger's. */
  #isTouch = false;
  /**
   * Drops the press that waits, if one does.
   * @type {(() => void) | undefined}
   */
  #dropPress;

  /**
   * @param {Tank} tank
   * @param {Camera} camera
   * @param {() => void} abandonTool Ends a tool's gesture, and drops what it has not yet made.
   */
  constructor(tank, camera, abandonTool) {
    this.#tank = tank;
    this.#camera = camera;
    this.#abandonTool = abandonTool;
    const [stage, first] = [byId("stage", HTMLElement), { capture: true }];
    stage.addEventListener("pointerdown", (event) => this.#press(event), first);
    stage.addEventListener("pointermove", (event) => this.#move(event), first);
    stage.addEventListener("pointerup", (event) => this.#lift(event), first);
    stage.addEventListener("pointercancel", (event) => this.#lift(event), first);
    this.#canvas.addEventListener("pointerdown", () => (this.#isTouch = false));
    this.#canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.#canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /**
   * A finger's press waits a moment, so that a pinch leaves no mark. Any other begins at once.
   * @param {() => TentativeGesture | undefined} press
   * @returns {TentativeGesture | undefined}
   */
  unlessPinched(press) {
    if (!this.#isTouch || checkedValue("tool") === "stir") return press();
    /** @type {Point[] | undefined} */
    let path = [];
    /** @type {TentativeGesture | undefined} */
    let gesture;
    const drop = () => (path = this.#dropPress = undefined);
    const begin = () => {
      if (!path) return;
      gesture = press();
      for (const point of path) gesture?.drag?.(point);
      drop();
    };
    this.#dropPress = drop;
    setTimeout(begin, PINCH_DELAY);
    return {
      get isEmpty() {
        return !path && (!gesture || gesture.isEmpty);
      },
      drag: (point) => (path ? path.push(point) : gesture?.drag?.(point)),
      hold: () => gesture?.hold?.(),
      end() {
        begin();
        gesture?.end?.();
      },
    };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.target !== this.#canvas) return;
    const { pointerId, pointerType, button, timeStamp } = event;
    const isFinger = pointerType === "touch";
    const isStirring =
      checkedValue("tool") === "stir" && [...this.#fingers.values()].some(({ since }) => timeStamp - since > STIRRING);
    if (isFinger && this.#holds.size === 0 && (this.#fingers.size === 0 || isStirring)) {
      this.#fingers.set(pointerId, { place: placeOf(event), since: timeStamp });
      this.#isTouch = true;
    } else if (isFinger || button === 1 || button === 2) {
      event.stopPropagation();
      if (event.isTrusted) this.#canvas.setPointerCapture(pointerId);
      this.#takeFingers();
      this.#hold(pointerId, placeOf(event));
    }
  }

  #takeFingers() {
    if (this.#dropPress) this.#dropPress();
    else if (this.#fingers.size > 0) this.#abandonTool();
    for (const [id, { place }] of this.#fingers) this.#hold(id, place);
    this.#fingers.clear();
  }

  /**
   * @param {number} id
   * @param {Point} place
   */
  #hold(id, place) {
    this.#tank.lift(id);
    this.#holds.set(id, place);
    this.#canvas.classList.add("panning");
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (finger) finger.place = placeOf(event);
    if (!this.#holds.has(event.pointerId)) return;
    event.stopPropagation();
    const before = this.#grip();
    this.#holds.set(event.pointerId, placeOf(event));
    const after = this.#grip();
    this.#camera.drag(before.middle, after.middle, before.spread > 0 ? after.spread / before.spread : 1);
  }

  /** The middle of the pointers that hold the view, and how far they are from it in all. */
  #grip() {
    const places = [...this.#holds.values()];
    const middle = places.reduce((sum, place) => plus(sum, place, 1 / places.length), [0, 0]);
    return { middle, spread: places.reduce((sum, place) => sum + length(minus(place, middle)), 0) };
  }

  /** @param {PointerEvent} event */
  #lift({ pointerId }) {
    this.#fingers.delete(pointerId);
    this.#holds.delete(pointerId);
    if (this.#holds.size === 0) this.#canvas.classList.remove("panning");
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const [across, down] = [event.deltaX, event.deltaY].map((delta) => delta * WHEEL_UNITS[event.deltaMode]);
    const place = placeOf(event);
    if (Math.abs(across) > Math.abs(down)) return this.#camera.drag(place, minus(place, [across, 0]));
    const doublings = -down / (event.ctrlKey ? TRACKPAD_DOUBLING : WHEEL_DOUBLING);
    this.#camera.drag(place, place, 2 ** Math.max(-MOST_DOUBLINGS, Math.min(doublings, MOST_DOUBLINGS)));
  }
}
