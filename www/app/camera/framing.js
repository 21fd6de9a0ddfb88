// Which part of a world the window shows: how a world is fitted to it, and how far a visitor may stray from that.

import { unitOf } from "../../lib/internal.js";
import { clampedTo } from "../vector.js";

/** @import { Point } from "../vector.js" */

/**
 * @typedef {object} Framing
 * @property {Point} center The metres at the middle of the window.
 * @property {number} scale CSS pixels to a metre.
 */

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box CSS pixels, from the top left. */

/**
 * The window, and what lies over it.
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} barBottom Where the controls along the top end.
 * @property {Box} dock
 * @property {number} options How far above the dock the chosen tool's options reach.
 * @property {Box} [uncovered] What an open drawer leaves.
 */

/** The share of a world that may be cut off, at its top or its sides, so that it fills the window. */
const MOST_CROP = 0.15;

/** Up to this share, it is cut by the above and nearly fills it. A 16:9 world in a small laptop's browser needs 19%. */
const MOST_MISMATCH = 0.22;

/** The share of its size that a world is still shown at, if that keeps it clear of the controls. */
const LEAST_CLEAR_SCALE = 0.77;

/** A dock of this share of the window's width hides the whole floor, so the world rises with it and a tool's options. */
const SPANNING_DOCK = 0.85;

/** The share of a world's height that may still lie under that dock. The gallery's scenes have ground there. */
const FOOTING = 0.1;

/** The farthest view, as a share of the scale at which the whole world just fits. */
const LEAST_ZOOM = 0.5;

/** The nearest view has this share of the world's unit across the window's shorter side: about eight particles. */
const NEAREST = 1 / 25;

/**
 * @param {readonly number[]} size The world's, in metres.
 * @param {Layout} layout
 * @returns {Framing}
 */
export function fitted(size, layout) {
  const { width, height, dock, uncovered } = layout;
  const window = { left: 0, top: 0, right: width, bottom: height };
  const [inside, covering] = [containing(size, window), Math.max(width / size[0], height / size[1])];
  if (uncovered || 1 - inside / covering > MOST_MISMATCH) return whole(size, layout, uncovered ?? window);
  const scale = Math.min(covering, inside / (1 - MOST_CROP));
  const tall = size[1] * scale;
  const lifted = Math.min(Math.max(dock.top + FOOTING * tall, (1 - MOST_CROP) * tall), height);
  const floor = dock.right - dock.left > SPANNING_DOCK * width ? lifted - layout.options : height;
  return placing([size[0] / 2, 0], [width / 2, floor], scale, layout);
}

/**
 * All of a world, in the middle of an area, and clear of the controls where that costs little.
 * @param {readonly number[]} size
 * @param {Layout} layout
 * @param {Box} area
 */
function whole(size, layout, area) {
  /** @type {(box: Box, than: Box) => boolean} */
  const costsLittle = (box, than) => containing(size, box) >= LEAST_CLEAR_SCALE * containing(size, than);
  const aboveDock = { ...area, bottom: Math.min(area.bottom, layout.dock.top) };
  const clear = [{ ...aboveDock, top: layout.barBottom }, aboveDock].find((box) => costsLittle(box, area)) ?? area;
  // It makes way for a tool's options only if they would lie on it.
  const aboveOptions = { ...clear, bottom: layout.dock.top - layout.options };
  const floor = (clear.top + clear.bottom + size[1] * containing(size, clear)) / 2;
  const isUnder = layout.options > 0 && floor > aboveOptions.bottom;
  const box = isUnder && costsLittle(aboveOptions, clear) ? aboveOptions : clear;
  const middle = /** @type {Point} */ ([(box.left + box.right) / 2, (box.top + box.bottom) / 2]);
  return placing([size[0] / 2, size[1] / 2], middle, containing(size, box), layout);
}

/**
 * The scale at which a world just fits in a box, or in a pixel if there is no room at all.
 * @param {readonly number[]} size
 * @param {Box} box
 */
const containing = (size, { left, top, right, bottom }) =>
  Math.min(Math.max(right - left, 1) / size[0], Math.max(bottom - top, 1) / size[1]);

/**
 * The framing that shows a point at a place in the window.
 * @param {Point} point Metres.
 * @param {Point} place CSS pixels.
 * @param {number} scale
 * @param {Layout} layout
 * @returns {Framing}
 */
export const placing = ([x, y], [across, down], scale, { width, height }) => ({
  center: [x - (across - width / 2) / scale, y + (down - height / 2) / scale],
  scale,
});

/**
 * The metres at a place in the window.
 * @param {Framing} framing
 * @param {Point} place
 * @param {Layout} layout
 * @returns {Point}
 */
export const pointAt = ({ center: [x, y], scale }, [across, down], { width, height }) => [
  x + (across - width / 2) / scale,
  y - (down - height / 2) / scale,
];

/**
 * Where a point is in the window.
 * @param {Framing} framing
 * @param {Point} point
 * @param {Layout} layout
 * @returns {Point}
 */
export const placeOf = ({ center, scale }, [x, y], { width, height }) => [
  width / 2 + (x - center[0]) * scale,
  height / 2 - (y - center[1]) * scale,
];

/**
 * The part of the window that nothing floats over.
 * @param {Layout} layout
 * @returns {Box}
 */
export const clearPart = ({ width, barBottom, dock, options, uncovered }) => ({
  left: 0,
  top: barBottom,
  right: uncovered?.right ?? width,
  bottom: Math.min(dock.top - options, uncovered?.bottom ?? Infinity),
});

/**
 * @param {Layout} layout
 * @returns {Point}
 */
export function middleOf(layout) {
  const { left, top, right, bottom } = clearPart(layout);
  return [(left + right) / 2, (top + bottom) / 2];
}

/**
 * Zooms about one place and moves it to another, within limits: the middle of the view never leaves the world.
 * @param {Framing} framing
 * @param {{ from: Point, to: Point, factor: number }} move
 * @param {readonly number[]} size
 * @param {Layout} layout
 * @returns {Framing}
 */
export function moved(framing, { from, to, factor }, size, layout) {
  const { width, height } = layout;
  const least = Math.min(
    framing.scale,
    LEAST_ZOOM * containing(size, { left: 0, top: 0, right: width, bottom: height }),
  );
  const most = Math.max(framing.scale, Math.min(width, height) / (NEAREST * unitOf(size)));
  const scale = Math.max(least, Math.min(framing.scale * factor, most));
  const middle = middleOf(layout);
  const free = pointAt(placing(pointAt(framing, from, layout), to, scale, layout), middle, layout);
  return placing(clampedTo(free, size), middle, scale, layout);
}

/**
 * Part of the way from one framing to another. Every point travels straight across the window.
 * @param {Framing} from
 * @param {Framing} to
 * @param {number} share
 * @returns {Framing}
 */
export function between(from, to, share) {
  const [a, b] = [(1 - share) * from.scale, share * to.scale];
  const [x, y] = [0, 1].map((axis) => (a * from.center[axis] + b * to.center[axis]) / (a + b));
  return { center: [x, y], scale: a + b };
}
