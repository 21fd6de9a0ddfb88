// The bodies that a visitor can drop.

import { plus, snapped, turned } from "../vector.js";

/** @import { Body, Shape } from "../../lib/index.js" */

/**
 * @param {number} size
 * @param {number[][]} points
 * @returns {Shape}
 */
const polygon = (size, points) => ({ type: "polygon", points: points.map(([x, y]) => [x * size, y * size]) });

const BOAT = [
  [-2, 0.7],
  [-1.3, -0.45],
  [1.3, -0.45],
  [2, 0.7],
  [1.7, 0.7],
  [1.15, -0.18],
  [-1.15, -0.18],
  [-1.7, 0.7],
];
const STONE = [
  [-0.8, -0.3],
  [-0.2, -0.65],
  [0.65, -0.45],
  [0.8, 0.2],
  [0.2, 0.65],
  [-0.55, 0.45],
];

/** Half of a jelly that has been turned out of its mould, from the bottom up. */
const MOULD = [
  [1.2, -0.9],
  [1.05, -0.05],
  [0.88, 0.05],
  [0.74, 0.75],
  [0.5, 0.95],
];

/**
 * @param {number} size As for the props.
 * @returns {Shape}
 */
export const jellyMould = (size) => polygon(size, [...MOULD, ...MOULD.map(([x, y]) => [-x, y]).reverse()]);

/** A paddle wheel's blades, and their half width and the hub's radius as shares of its own. */
const BLADES = 8;
const BLADE_WIDTH = 0.06;
const HUB = 0.35;

/**
 * Liquid slips past a circle, and turns this.
 * @param {readonly number[]} center
 * @param {number} radius
 * @returns {Shape}
 */
export function paddleWheel(center, radius) {
  const blade = [
    [HUB, -BLADE_WIDTH],
    [1, -BLADE_WIDTH],
    [1, BLADE_WIDTH],
    [HUB, BLADE_WIDTH],
  ];
  const points = Array.from({ length: BLADES }, (_, index) =>
    blade.map((corner) => snapped(plus(center, turned(corner, (2 * Math.PI * index) / BLADES), radius), radius)),
  );
  return { type: "polygon", points: points.flat() };
}

/**
 * Each is made around the origin, at about `size` metres from its middle to its edge.
 * @type {Record<string, (size: number) => Body>}
 */
export const PROPS = {
  crate: (size) => ({ density: 450, shape: { type: "box", center: [0, 0], size: [1.7 * size, 1.4 * size] } }),
  ball: (size) => ({ density: 120, restitution: 0.65, shape: { type: "circle", center: [0, 0], radius: 0.85 * size } }),
  log: (size) => ({ density: 750, shape: { type: "capsule", from: [-size, 0], to: [size, 0], radius: 0.42 * size } }),
  boat: (size) => ({ density: 800, shape: polygon(size, BOAT) }),
  stone: (size) => ({ density: 2600, shape: polygon(size, STONE) }),
  steel: (size) => ({ density: 7800, shape: { type: "box", center: [0, 0], size: [1.1 * size, 1.1 * size] } }),
  wheel: (size) => ({ density: 500, shape: paddleWheel([0, 0], 2.5 * size), pin: {} }),
};
