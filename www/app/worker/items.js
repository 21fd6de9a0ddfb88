// Bodies, taps and drains, as things that can be selected.

import { describeBody, shapeCore, unitOf } from "../../lib/internal.js";
import { cross, length, minus, plus, snapped, turned } from "../vector.js";

/** @import { Shape, World } from "../../lib/index.js" */
/** @import { Command } from "./commands.js" */
/** @import { Pair, Point } from "../vector.js" */

/** @typedef {{ kind: "body" | "tap" | "drain", id: number }} Key */

/**
 * A thing as it is at one moment.
 * @typedef {object} Item
 * @property {Pair} center
 * @property {number} angle
 * @property {Pair[]} points Its outline runs through these, or around them.
 * @property {number} radius
 * @property {(offset: Pair, turn: number) => Command} moved From where it is now.
 * @property {Command} removal
 * @property {boolean} [isLoose] Whether it would fall, and can be pinned.
 * @property {boolean} [isPinned]
 * @property {string | null} [color] Only a body has one, which is `null` until it is given.
 */

/**
 * @param {World} world
 * @param {Key} key
 * @returns {Item}
 */
export function itemOf(world, { kind, id }) {
  const scale = unitOf(world.size);
  if (kind === "body") {
    const [{ position, angle }, { definition, points, radius }] = [world.body(id), describeBody(world, id)];
    return {
      ...{ center: position, angle, points, radius, removal: { type: "removeBody", id } },
      ...{ isLoose: definition.kind === "dynamic", isPinned: Boolean(definition.pin), color: definition.color ?? null },
      moved: (offset, turn) => ({
        type: "placeBody",
        id,
        position: snapped(plus(position, offset), scale),
        angle: angle + turn,
      }),
    };
  }
  if (kind === "tap") {
    const tap = world.tap(id);
    const angle = Math.atan2(tap.direction?.[1] ?? -1, tap.direction?.[0] ?? 0);
    const points = [plus(tap.position, turned([-0.03 * scale, 0], angle)), tap.position];
    return {
      ...{
        center: tap.position,
        angle: angle - Math.PI / 2,
        points,
        radius: (tap.width ?? 0.02 * scale) / 2 + 0.01 * scale,
      },
      removal: { type: "removeTap", id },
      moved(offset, turn) {
        const [position, direction] = [
          snapped(plus(tap.position, offset), scale),
          snapped(turned([1, 0], angle + turn), 1),
        ];
        return { type: "setTap", id, tap: { ...tap, position, direction } };
      },
    };
  }
  const drain = world.drain(id);
  const { points, radius } = shapeCore(drain.shape);
  const center = points.reduce((/** @type {Point} */ sum, point) => plus(sum, point, 1 / points.length), [0, 0]);
  return {
    ...{ center, angle: ("angle" in drain.shape && drain.shape.angle) || 0, points: [...points], radius },
    removal: { type: "removeDrain", id },
    moved(offset, turn) {
      const move = (/** @type {Pair} */ point) =>
        snapped(plus(plus(center, offset), turned(minus(point, center), turn)), scale);
      return { type: "setDrain", id, drain: { ...drain, shape: movedShape(drain.shape, move, turn) } };
    },
  };
}

/**
 * @param {Shape} shape
 * @param {(point: Pair) => number[]} move
 * @param {number} turn
 * @returns {Shape}
 */
export function movedShape(shape, move, turn) {
  switch (shape.type) {
    case "polygon":
      return { ...shape, points: shape.points.map(move) };
    case "capsule":
      return { ...shape, from: move(shape.from), to: move(shape.to) };
    case "circle":
      return { ...shape, center: move(shape.center) };
    default:
      return { ...shape, center: move(shape.center), angle: (shape.angle ?? 0) + turn };
  }
}

/**
 * Taps come first, then bodies, then drains. Of each, the newest.
 * @param {World} world
 * @param {Point} point
 * @param {number} reach
 * @returns {Key | undefined}
 */
export function pick(world, point, reach) {
  for (const radius of [reach / 100, reach]) {
    /** @type {(kind: Key["kind"], ids: number[]) => Key[]} */
    const keys = (kind, ids) => ids.map((id) => ({ kind, id })).reverse();
    const isHit = (/** @type {Key} */ key) => isWithin(itemOf(world, key), point, radius);
    const bodies = world.inside({ type: "circle", center: point, radius }).bodies;
    const key =
      keys("tap", world.taps()).find(isHit) ?? keys("body", bodies)[0] ?? keys("drain", world.drains()).find(isHit);
    if (key) return key;
  }
  return undefined;
}

/**
 * @param {Item} item
 * @param {Point} point
 * @param {number} reach
 */
function isWithin({ points, radius }, point, reach) {
  const sides = points.map((from, index) => [minus(from, point), minus(points[(index + 1) % points.length], point)]);
  const crossings = sides.filter(([a, b]) => a[1] > 0 !== b[1] > 0 && cross(a, b) > 0 === b[1] > a[1]);
  const distances = sides.map(([a, b]) => {
    const side = minus(b, a);
    const along = -(a[0] * side[0] + a[1] * side[1]) / length(side) ** 2 || 0;
    return length(plus(a, side, Math.max(0, Math.min(along, 1))));
  });
  return crossings.length % 2 === 1 || Math.min(...distances) <= radius + reach;
}
