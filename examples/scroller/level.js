// The road: ten screens of 8 m, and all that lies on it.

import { box, capsule, circle } from "../common/shapes.js";

/** @import { Body, Scene, Vec2, World } from "../../www/lib/index.js" */

/** Metres. */
export const [LENGTH, HEIGHT] = [80, 9];
/** Where the road ends. */
export const HOME = [77.6, 4];

/** The ground's height along the road, as x and y. It is eased from each point to the next. */
// prettier-ignore
const PROFILE = [
  [-1, 4.7], [3.4, 4.6], [4.6, 2.6], [8, 2.1], [12.4, 2.5], [13.4, 4.2], [16.5, 4], [20, 4], // a pool
  [23.5, 4.7], [27.5, 3.75], [29, 3.75], [32, 4.3], [36, 4.3], // a hill and a dip
  [36.9, 2.9], [40.1, 2.9], [41, 4.3], [43, 4.3], // the river under the bridge
  [47, 5], [53, 4], [56.4, 4.2], [56.8, 3.3], [57.8, 3.3], [58.2, 4.1], // a run-up, and lava to leap
  [60.5, 4], [62, 4], [64, 4.4], [65.2, 2.6], [68.5, 2.2], [72.6, 2.7], [73.6, 4.2], [76, 4], [81, 4], // the lake
];

/** @type {Vec2[]} */
const surface = PROFILE.slice(1).flatMap(([x, y], index) => {
  const [fromX, fromY] = PROFILE[index];
  const shares = Array.from({ length: 12 }, (_, at) => (at + 1) / 12);
  return shares.map((share) => [fromX + (x - fromX) * share, fromY + (y - fromY) * share ** 2 * (3 - 2 * share)]);
});

/** A cliff that hangs into the pool, so that the only way on is under it. */
// prettier-ignore
const OVERHANG = [
  [3, 10], [5.2, 7.9], [6.3, 7.2], [6.8, 6.1], [7.3, 5.5], [7.5, 4.4], [7.9, 3.6], [8.3, 3.35], [8.7, 3.55],
  [9.1, 4.5], [9.2, 5.3], [9.9, 6.2], [10.3, 7.3], [11.6, 8], [13.5, 10],
];

/** What throws the cart over the lava. */
// prettier-ignore
const RAMP = [[53, 4], [54.2, 4.12], [55.3, 4.37], [56.45, 4.75], [56.7, 3.6]];

/** @type {(x: number, y: number) => Body} */
const star = (x, y) => {
  const corners = Array.from({ length: 10 }, (_, at) => [(at * Math.PI) / 5, at % 2 ? 0.09 : 0.19]);
  const points = corners.map(([angle, radius]) => [x + radius * Math.sin(angle), y + radius * Math.cos(angle)]);
  return { name: "star", kind: "kinematic", collides: [], color: "#ffd84a", shape: { type: "polygon", points } };
};

/** @type {(x: number, y: number) => Body} */
const crate = (x, y) => ({ shape: box(x, y, 0.36, 0.36), density: 260 });

// prettier-ignore
const STARS = [[4.3, 4.7], [8.3, 2.6], [12.4, 4.9], [23.5, 5.5], [38.5, 4.9], [47, 5.9], [57.3, 5.7], [66, 5.2], [69.5, 2.8]];
export const STAR_COUNT = STARS.length;

/** @type {Scene} */
export const SCENE = {
  size: [LENGTH, HEIGHT],
  spacing: 0.045,
  field: 800,
  look: { theme: "dusk" },
  materials: [{ name: "lava", density: 2500, viscosity: 300, color: "#ff3c0a" }],
  terrain: [
    { op: "add", shape: { type: "polygon", points: [[-1, -1], [-1, 4.7], ...surface, [81, -1]] } },
    { op: "add", shape: { type: "polygon", points: OVERHANG } },
    { op: "add", shape: { type: "polygon", points: RAMP } },
  ],
  liquids: [
    { shape: box(9, 2.9, 11, 1.8) },
    { shape: box(38.5, 3.3, 5, 1.1) },
    { shape: box(57.3, 3.5, 1.8, 0.6), material: "lava" },
    { shape: box(69.5, 2.9, 11, 1.8) },
  ],
  fish: [6.5, 10.3, 38.5, 68].map((x) => ({ shape: capsule([x - 0.5, 3.2], [x + 0.5, 3.2], 0.2), count: 3 })),
  bodies: [
    { shape: circle(2.9, 4.9, 0.22), density: 60, restitution: 0.6 },
    { shape: circle(71, 4, 0.3), density: 60, restitution: 0.6 },
    crate(11, 4),
    ...[0, 1, 2, 3].map((row) => crate(61.4, 4.22 + 0.365 * row)),
    ...STARS.map(([x, y]) => star(x, y)),
  ],
};

/**
 * Hangs planks between two points of one height, each hinged to the last.
 * @param {World} world
 * @param {number} left
 * @param {number} right
 * @param {number} y
 */
export function addBridge(world, left, right, y) {
  const [count, sag] = [12, 0.22];
  /** @type {(index: number) => Vec2} */
  const hinge = (index) => [left + ((right - left) * index) / count, y - sag * Math.sin((Math.PI * index) / count)];
  /** @type {number | null} */
  let last = null;
  for (let index = 0; index < count; index++) {
    const shape = capsule(hinge(index), hinge(index + 1), 0.06);
    const plank = world.addBody({ shape, density: 900, friction: 1, collides: ["bodies", "liquid"] });
    world.addJoint({ type: "revolute", a: plank, b: last, anchor: hinge(index) });
    last = plank;
  }
  if (last !== null) world.addJoint({ type: "revolute", a: last, anchor: hinge(count) });
}
