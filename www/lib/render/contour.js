// The outline of the open space, by marching squares over the field's own samples. Between them it follows the zero
// contour of the bilinear blend, which is the surface that the particles meet.

/** @import { Region, Scenery } from "./types.js" */

/** Pixels along a curve between two of its points. */
const CHORD = 6;

/** A square's corners, anticlockwise. Side k runs from corner k to the next. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/**
 * The samples around a region, with a ring of solid ones outside them so that every loop closes.
 * @param {Scenery["field"]} field
 * @param {Region} region
 * @param {boolean} filtered
 */
function windowOf({ samples, columns, cell }, { left, bottom, right, top }, filtered) {
  const rows = samples.length / columns;
  const index = (/** @type {number} */ at, /** @type {number} */ count) => Math.max(-1, Math.min(at, count));
  const [firstColumn, firstRow] = [
    index(Math.floor(left / cell) - 1, columns),
    index(Math.floor(bottom / cell) - 1, rows),
  ];
  const width = index(Math.ceil(right / cell), columns) - firstColumn + 3;
  const height = index(Math.ceil(top / cell), rows) - firstRow + 3;

  /** @type {(outer: number, inner: number) => number} One cell past the outermost sample. */
  const beyond = (outer, inner) => {
    const next = filtered ? 2 * outer - inner : outer;
    // Terrain that reaches the world's edge is one with the ground beyond it.
    return outer < 0 && outer + next < 0.1 * cell ? Math.min(next, -1e-6 * cell) : next;
  };
  /** @type {(column: number, row: number) => number} */
  const sample = (column, row) => {
    if (column < 0) return beyond(sample(0, row), sample(1, row));
    if (column === columns) return beyond(sample(column - 1, row), sample(column - 2, row));
    if (row < 0) return beyond(sample(column, 0), sample(column, 1));
    if (row === rows) return beyond(sample(column, row - 1), sample(column, row - 2));
    return samples[row * columns + column];
  };
  const values = new Float32Array(width * height).fill(-cell);
  for (let row = 1; row < height - 1; row++) {
    for (let column = 1; column < width - 1; column++) {
      values[row * width + column] = sample(firstColumn + column - 1, firstRow + row - 1);
    }
  }
  return { values, width, height, origin: [firstColumn - 0.5, firstRow - 0.5] };
}

/**
 * The points of the contour across one square, without the last, in the square's own coordinates.
 * @param {number[]} values At its corners.
 * @param {number[]} sides Where it comes in, and where it leaves.
 * @param {number} steps Into how many a curve as long as the square's side is cut. With 0, the samples are blocks.
 */
function crossing(values, sides, steps) {
  const [from, to] = sides.map((side) => {
    const next = (side + 1) % 4;
    const share = steps ? values[side] / (values[side] - values[next]) : 0.5;
    return CORNERS[side].map((at, axis) => at + (CORNERS[next][axis] - at) * share);
  });
  if (steps === 0) return [from, [0.5, 0.5]];
  const [base, twist] = [values[0], values[0] - values[1] + values[2] - values[3]];
  const slopes = [values[1] - base, values[3] - base];
  // A branch of a hyperbola: one coordinate is stepped along, and the other solved for.
  const axis = Number(Math.abs(to[1] - from[1]) > Math.abs(to[0] - from[0]));
  const count = Math.max(1, Math.ceil(steps * Math.abs(to[axis] - from[axis])));
  return Array.from({ length: count }, (_, step) => {
    const known = from[axis] + ((to[axis] - from[axis]) * step) / count;
    const solved = -(base + slopes[axis] * known) / (slopes[1 - axis] + twist * known);
    return step === 0 || !(solved >= 0 && solved <= 1) ? from : axis ? [solved, known] : [known, solved];
  });
}

/**
 * Closed loops with the open space on their left, as lists of points. They stay within the world, so they run along its
 * edges too, and are only right within the region.
 * @param {Pick<Scenery, "field" | "size">} scenery
 * @param {Region} region
 * @param {number} pixel Metres.
 * @param {boolean} filtered Bilinear, or else a block for each sample.
 */
export function openLoops({ field, size }, region, pixel, filtered) {
  const { values, width, height, origin } = windowOf(field, region, filtered);
  const steps = filtered ? Math.min(field.cell / pixel / CHORD, 64) : 0;
  /** @type {Map<number, { points: number[][], next: number }>} By the side that each comes in through. */
  const pieces = new Map();
  for (let at = 0; at < width * (height - 1) - 1; at++) {
    const isOpen = values[at] >= 0;
    if (
      values[at + 1] >= 0 === isOpen &&
      values[at + width] >= 0 === isOpen &&
      values[at + width + 1] >= 0 === isOpen
    ) {
      continue;
    }
    const corners = CORNERS.map(([right, up]) => values[at + right + up * width]);
    const [ids, square] = [
      [2 * at, 2 * at + 3, 2 * (at + width), 2 * at + 1],
      [at % width, Math.floor(at / width)],
    ];
    const opens = (/** @type {number} */ side) => corners[side % 4] < 0 && corners[(side + 1) % 4] >= 0;
    for (let side = 0; side < 4; side++) {
      if (corners[side] < 0 || corners[(side + 1) % 4] >= 0) continue;
      // At a saddle, the two open corners are joined if the blend is open between them.
      const isJoined = corners[side] * corners[(side + 2) % 4] > corners[(side + 1) % 4] * corners[(side + 3) % 4];
      const exit = (side + ((isJoined ? [1, 2, 3] : [3, 2, 1]).find((turn) => opens(side + turn)) ?? 0)) % 4;
      const points = crossing(corners, [side, exit], steps).map((point) =>
        point.map((past, axis) => Math.max(0, Math.min((origin[axis] + square[axis] + past) * field.cell, size[axis]))),
      );
      pieces.set(ids[side], { points, next: ids[exit] });
    }
  }

  const loops = [];
  for (let [id] of pieces) {
    const loop = [];
    for (let piece; (piece = pieces.get(id)); id = piece.next) {
      pieces.delete(id);
      loop.push(...piece.points);
    }
    loops.push(loop);
  }
  return loops;
}
