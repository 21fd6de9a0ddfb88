// The shapes that the GJK inspector plays with, and its examples.

import { cross, minus, plus, turned } from "../vector.js";

/** @import { Shape } from "../../lib/index.js" */
/** @import { Point } from "../vector.js" */

/** @typedef {{ kind: string, position: Point, angle: number }} Figure */

/**
 * Each is an anticlockwise core and a radius around it.
 * @type {Record<string, { core: number[][], radius: number }>}
 */
const KINDS = {
  box: {
    core: [
      [-1, -0.75],
      [1, -0.75],
      [1, 0.75],
      [-1, 0.75],
    ],
    radius: 0,
  },
  triangle: {
    core: [
      [-1.1, -0.7],
      [1.2, -0.5],
      [-0.1, 1.2],
    ],
    radius: 0,
  },
  pentagon: {
    core: [
      [-0.7, -1],
      [0.8, -0.9],
      [1.2, 0.4],
      [0, 1.2],
      [-1.2, 0.3],
    ],
    radius: 0,
  },
  circle: { core: [[0, 0]], radius: 0.9 },
  capsule: {
    core: [
      [-0.9, 0],
      [0.9, 0],
    ],
    radius: 0.5,
  },
};

/**
 * @param {string} kind
 * @param {number} x
 * @param {number} y
 * @returns {Figure}
 */
const at = (kind, x, y, angle = 0) => ({ kind, position: [x, y], angle });

/** @type {Record<string, [Figure, Figure]>} */
export const EXAMPLES = {
  apart: [at("pentagon", -0.5, -1.4, 0.2), at("triangle", 0.3, 1.3, 0.5)],
  overlapping: [at("pentagon", -0.6, -0.4, 0.2), at("box", 0.5, 0.5, 0.6)],
  round: [at("capsule", -0.7, -0.7, 0.5), at("circle", -0.2, 0.7)],
  touching: [at("box", -1, -0.25), at("box", 1, 0.25)],
  edge: [at("box", -0.4, 0), at("box", 0.4, 0)],
};

/** @param {Figure} figure */
export const outlineOf = ({ kind, position, angle }) => ({
  core: KINDS[kind].core.map((point) => plus(position, turned(point, angle))),
  radius: KINDS[kind].radius,
});

/**
 * @param {Figure} figure
 * @returns {Shape}
 */
export function shapeOf(figure) {
  const { core, radius } = outlineOf(figure);
  return radius > 0
    ? { type: "capsule", from: core[0], to: core[core.length - 1], radius }
    : { type: "polygon", points: core };
}

/**
 * The whole of B + A or B − A, for the picture only: GJK itself never builds it.
 * @param {Figure[]} figures
 * @param {1 | -1} sign
 */
export function minkowski(figures, sign) {
  const [a, b] = figures.map(outlineOf);
  const points = b.core.flatMap((onB) => a.core.map((onA) => plus(onB, onA, sign)));
  return { core: convexHull(points), radius: a.radius + b.radius };
}

/**
 * Anticlockwise, by the monotone chain.
 * @param {Point[]} points
 */
function convexHull(points) {
  if (points.length === 1) return points;
  /** @param {Point[]} sorted */
  const half = (sorted) => {
    /** @type {Point[]} */
    const chain = [];
    for (const point of sorted) {
      while (chain.length > 1) {
        const [before, last] = chain.slice(-2);
        if (cross(minus(last, before), minus(point, last)) > 1e-12) break;
        chain.pop();
      }
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const sorted = [...points].sort((p, q) => p[0] - q[0] || p[1] - q[1]);
  return [...half(sorted), ...half(sorted.reverse())];
}
