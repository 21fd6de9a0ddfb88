// A block of the field's samples as a solid relief, and the view of it in perspective. Lengths are in cells, with the
// origin at the block's lower left corner at sea level, and z up.

/** @typedef {[number, number, number]} Vector */

/**
 * @typedef {object} Relief
 * @property {number} columns
 * @property {number} rows
 * @property {Float32Array} heights Row by row, each at the middle of its cell.
 * @property {number} rise The height for each metre of distance. It is negative, so that terrain is land.
 * @property {number} base The level of its underside.
 * @property {number} top That of its highest point, or of the sea.
 */

/**
 * @typedef {object} View
 * @property {Vector} eye
 * @property {Vector} right
 * @property {Vector} up
 * @property {Vector} forward
 * @property {number} focal In pixels.
 * @property {[number, number]} middle The pixel that is straight ahead.
 */

/** The most that it measures from its lowest point to its highest, as a share of its longer side. More would hide the rest. */
const MOST_RELIEF = 0.22;

/** The thickness of the ground under its lowest point, as the same share. */
const BASE = 0.01;

/** From the eye to its middle, in diagonals. Nearer would distort it. */
const EYE_DISTANCE = 1.7;

/** The share of the picture's width or height that it takes. */
const FILL = 0.98;

/**
 * @param {{ columns: number, rows: number, cell: number, samples: Float32Array }} block
 * @returns {Relief}
 */
export function reliefOf({ columns, rows, cell, samples }) {
  // The outer half cell carries on the slope, which a distance limits to 1.
  const least = samples.reduce((a, b) => Math.min(a, b - cell), 0);
  const most = samples.reduce((a, b) => Math.max(a, b + cell), 0);
  const side = Math.max(columns, rows);
  const rise = -Math.min(1 / cell, (MOST_RELIEF * side) / (most - least));
  const heights = samples.map((distance) => rise * distance);
  return { columns, rows, heights, rise, base: rise * most - BASE * side, top: rise * least };
}

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * A view in which all of it fills a picture.
 * @param {Relief} relief
 * @param {{ yaw: number, pitch: number }} turn Radians: around it from its lower side, and up from the horizon.
 * @param {number} width Pixels.
 * @param {number} height
 * @returns {View}
 */
export function viewOf({ columns, rows, base, top }, { yaw, pitch }, width, height) {
  const [sin, cos, distance] = [Math.sin(yaw), Math.cos(yaw), EYE_DISTANCE * Math.hypot(columns, rows)];
  /** @type {Vector[]} */
  const [right, up, forward] = [
    [cos, sin, 0],
    [-sin * Math.sin(pitch), cos * Math.sin(pitch), Math.cos(pitch)],
    [-sin * Math.cos(pitch), cos * Math.cos(pitch), -Math.sin(pitch)],
  ];
  const [x, y, z] = [columns / 2, rows / 2, (base + top) / 2].map((at, axis) => at - distance * forward[axis]);
  /** @type {View} */
  const unit = { eye: [x, y, z], right, up, forward, focal: 1, middle: [0, 0] };
  const corners = [0, columns].flatMap((x) =>
    [0, rows].flatMap((y) => [base, top].map((z) => project(unit, [x, y, z]))),
  );
  const [across, down] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const [left, far, upper, lower] = [Math.min(...across), Math.max(...across), Math.min(...down), Math.max(...down)];
  const focal = FILL * Math.min(width / (far - left), height / (lower - upper));
  return { ...unit, focal, middle: [(width - focal * (left + far)) / 2, (height - focal * (upper + lower)) / 2] };
}

/**
 * The pixel at which a point is seen.
 * @param {View} view
 * @param {Vector} point
 * @returns {[number, number]}
 */
export function project({ eye, right, up, forward, focal, middle }, [x, y, z]) {
  /** @type {Vector} */
  const ray = [x - eye[0], y - eye[1], z - eye[2]];
  const scale = focal / dot(ray, forward);
  return [middle[0] + scale * dot(ray, right), middle[1] - scale * dot(ray, up)];
}
