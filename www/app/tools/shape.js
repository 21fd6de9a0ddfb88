// Draws a body: a box, a circle or a pinned paddle wheel by a drag, and a polygon by one loop or by a press at each corner.

import { shapeCore } from "../../lib/internal.js";
import { byId, checkedValue } from "../dom.js";
import { tell } from "../status.js";
import { cross, length, minus, plus, snapped } from "../vector.js";
import { paddleWheel } from "./props.js";

/** @import { Body, Shape } from "../../lib/index.js" */
/** @import { Point } from "../../lib/player/index.js" */
/** @import { JellyMaker } from "../jelly.js" */
/** @import { Tank } from "../tank.js" */
/** @import { Sketch } from "../sketch.js" */
/** @import { Editor } from "../editor/editor.js" */
/** @import { Tool } from "./toolbox.js" */

/** The least size of a shape, as a share of the screen unit. A shorter drag was meant as a press. */
const LEAST_SIZE = 0.015;

/** The size of a shape that a mere press makes, as a share of the world's unit. It is that of a dropped body. */
const DEFAULT_SIZE = 0.08;

/** The least side of a polygon, as a share of the screen unit. A finger can hit a corner that nearly. */
const LEAST_SIDE = 0.03;

/** A drawn loop closes itself at this many corners, since each costs the engine time. */
const MOST_CORNERS = 200;

/**
 * The shape that a drag spans.
 * @param {"box" | "circle" | "wheel"} type
 * @param {Point} from
 * @param {Point} to
 * @param {Tank} tank
 * @returns {Shape}
 */
export function spanned(type, from, to, { unit: scale, screenUnit }) {
  const span = minus(to, from);
  const isPress = length(span) < LEAST_SIZE * screenUnit;
  if (type === "wheel") return paddleWheel(from, isPress ? DEFAULT_SIZE * scale : length(span));
  if (type === "circle")
    return {
      type,
      center: snapped(from, scale),
      radius: snapped([isPress ? (DEFAULT_SIZE * scale) / 2 : length(span)], scale)[0],
    };
  const size = span.map((side) => (isPress ? DEFAULT_SIZE * scale : Math.max(Math.abs(side), LEAST_SIZE * screenUnit)));
  return { type, center: snapped(plus(from, span, 0.5), scale), size: snapped(size, scale) };
}

/**
 * @param {Sketch} sketch
 * @param {Shape} shape
 */
export function sketchShape(sketch, shape) {
  const { points, radius } = shapeCore(shape);
  sketch.polygon("flash", shape.type === "circle" ? [points[0]] : [...points], radius);
}

/**
 * A hand that draws a loop runs past its start. This is the part of a path up to where it first meets itself.
 * @param {Point[]} path
 */
export function firstLoop(path) {
  /** @type {(a: Point, b: Point, c: Point, d: Point) => boolean} */
  const parts = (a, b, c, d) => cross(minus(b, a), minus(c, a)) * cross(minus(b, a), minus(d, a)) < 0;
  for (let end = 3; end <= path.length; end++) {
    const [c, d] = [path[end - 1], path[end % path.length]];
    const start = path.findIndex(
      (a, at) => at < end - 2 && parts(a, path[at + 1], c, d) && parts(c, d, a, path[at + 1]),
    );
    if (start >= 0) return firstLoop(path.slice(start + 1, end));
  }
  return path;
}

/**
 * @param {Tank} tank
 * @param {Editor} editor
 * @param {JellyMaker} jelly
 * @returns {Tool}
 */
export function shapeTool(tank, editor, jelly) {
  /** @type {Point[]} */
  let corners = [];
  /** @type {Shape | undefined} */
  let dragged;

  /** @param {Shape} shape */
  const add = (shape) => {
    const { value } = byId("body-density", HTMLSelectElement);
    const pin = checkedValue("outline") === "wheel" ? {} : undefined;
    /** @type {Body} */
    const rigid = value === "0" ? { shape, kind: "static" } : { shape, density: Number(value), pin };
    editor.apply({ type: "addBody", body: value === "jelly" ? jelly.make(shape) : rigid });
    editor.commit();
  };
  const close = () => {
    const points = firstLoop(corners).map((corner) => snapped(corner, tank.unit));
    corners = [];
    if (points.length >= 3) add({ type: "polygon", points });
    else tell("A polygon needs three corners, and must not cross itself.");
  };
  /** @type {(a: Point, b: Point) => boolean} */
  const isNear = (a, b) => length(minus(a, b)) < LEAST_SIDE * tank.screenUnit;

  /** @param {Point} point */
  const pressPolygon = (point) => {
    const isOnEnd = corners.length > 0 && (isNear(point, corners[0]) || isNear(point, corners[corners.length - 1]));
    if (isOnEnd && corners.length >= 3) close();
    if (isOnEnd) return {};
    const count = corners.push(point);
    if (count === 1) tell("Press at each corner and then at the first, or draw a loop.");
    return {
      drag: (/** @type {Point} */ to) =>
        corners.length > 0 &&
        corners.length < MOST_CORNERS &&
        !isNear(to, corners[corners.length - 1]) &&
        corners.push(to),
      end: () => (corners.length >= count + 4 || corners.length === MOST_CORNERS) && close(),
    };
  };
  byId("outlines", HTMLElement).addEventListener("change", () => (corners = []));

  return {
    isQuiet: true,
    reset: () => ([corners, dragged] = [[], undefined]),
    takeBack: () => Boolean(corners.pop()),
    press(from) {
      const type = checkedValue("outline");
      if (type !== "box" && type !== "circle" && type !== "wheel") return pressPolygon(from);
      dragged = spanned(type, from, from, tank);
      return {
        drag: (to) => (dragged = spanned(type, from, to, tank)),
        end() {
          if (dragged) add(dragged);
          dragged = undefined;
        },
      };
    },
    preview(sketch, pointer) {
      if (dragged) sketchShape(sketch, dragged);
      if (corners.length === 0) return;
      sketch.lines("normal", [pointer ? [...corners, pointer] : corners]);
      sketch.dots("normal", corners.slice(0, 1), 7);
    },
  };
}
