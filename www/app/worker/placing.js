// Finds a place for a new body or a new school where it lies in nothing else.

import { bodiesIn, describeBody, shapeCore, unitOf } from "../../lib/internal.js";
import { isWithin, length, minus, plus, snapped, turned } from "../vector.js";
import { movedShape } from "./items.js";

/** @import { Body, Shape, Vec2 } from "../../lib/index.js" */
/** @import { AnyWorld } from "../../lib/internal.js" */
/** @import { Pair, Point } from "../vector.js" */

/** Rings of places are tried this far apart, as a share of the body's reach, out to `RINGS` of them. */
const RING_STEP = 0.25;
const RINGS = 8;

/** Twelfths of a turn from straight up, in the order that they are tried. What is dropped on a thing belongs above it. */
const WAYS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6];

/** The points along each side of an outline that are held against the terrain. */
const SAMPLES_PER_SIDE = 6;

/** The radius of a dropped school, as a share of the world's unit. It is a little over two lengths of a fish. */
const SCHOOL_RADIUS = 0.05;

/**
 * Whether a point is in the terrain, or in a body that keeps liquid out.
 * @param {AnyWorld} world
 * @param {Vec2} point
 */
export const isSolid = (world, point) =>
  world.distance(point) < 0 ||
  bodiesIn(world, { type: "circle", center: point, radius: world.spacing / 100 }).some(
    (id) => describeBody(world, id).definition.collides?.includes("liquid") ?? true,
  );

/**
 * @param {AnyWorld} world
 * @param {Body} body Made around the origin.
 * @param {Point} wanted
 * @returns {{ body: Body, point: Point, reach: number } | undefined} With where the origin went, and how far from that
 *   it reaches. Nothing if there is no room nearby.
 */
export function withRoom(world, body, wanted) {
  const [{ points, radius }, unit] = [shapeCore(body.shape), unitOf(world.size)];
  const reach = Math.max(...points.map(length)) + radius;
  for (let ring = 0; ring <= RINGS; ring++) {
    for (const way of ring === 0 ? [0] : WAYS) {
      const point = plus(wanted, turned([0, 1], (way * Math.PI) / 6), ring * RING_STEP * reach);
      const shape = movedShape(body.shape, (/** @type {Pair} */ at) => snapped(plus(at, point), unit / 10), 0);
      if (isClear(world, shape)) return { body: { ...body, shape }, point, reach };
    }
  }
  return undefined;
}

/**
 * @param {AnyWorld} world
 * @param {Point} wanted
 * @returns {Shape | undefined} A circle there, unless solids cover its middle and all around that.
 */
export function schoolShape(world, wanted) {
  const [{ size }, unit] = [world, unitOf(world.size)];
  const [x, y, radius] = snapped([...wanted, SCHOOL_RADIUS * unit], unit);
  const places = [wanted, ...WAYS.map((way) => plus(wanted, turned([0, 1], (way * Math.PI) / 6), radius / 2))];
  const isOpen = (/** @type {Point} */ point) => isWithin(point, size) && !isSolid(world, point);
  return places.some(isOpen) ? { type: "circle", center: [x, y], radius } : undefined;
}

/**
 * @param {AnyWorld} world
 * @param {Shape} shape
 */
function isClear(world, shape) {
  const [{ points, radius }, { size }] = [shapeCore(shape), world];
  const outline = points.flatMap((from, index) => {
    const side = minus(points[(index + 1) % points.length], from);
    return Array.from({ length: SAMPLES_PER_SIDE }, (_, sample) => plus(from, side, sample / SAMPLES_PER_SIDE));
  });
  const isOpen = (/** @type {Point} */ point) =>
    point.every((at, axis) => at >= radius && at <= size[axis] - radius) && world.distance(point) >= radius;
  return outline.every(isOpen) && bodiesIn(world, shape).length === 0;
}
