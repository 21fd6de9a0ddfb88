// Bodies, joints, taps and drains, as things that can be selected.

import { bodiesIn, describeBody, sag, shapeCore, unitOf } from "../../lib/internal.js";
import { cross, dot, length, minus, plus, saturate, snapped, turned } from "../vector.js";
import { followersOf } from "./assembly.js";

/** @import { Shape } from "../../lib/index.js" */
/** @import { AnyWorld } from "../../lib/internal.js" */
/** @import { Command } from "./commands.js" */
/** @import { Pair, Point } from "../vector.js" */

/** @typedef {{ kind: "body" | "joint" | "tap" | "drain", id: number }} Key */

/**
 * @typedef {object} Outline
 * @property {Pair[][]} loops It runs through their points, or around them.
 * @property {number} radius
 * @property {boolean} [isLine] Whether it is a joint's, which is a point or a line, and encloses nothing.
 */

/**
 * A thing as it is at one moment.
 * @typedef {object} Item
 * @property {Pair} center
 * @property {number} angle
 * @property {Outline} outline
 * @property {() => (offset: Pair, turn: number) => Command} grip Gives what moves it from where it is now.
 * @property {Command} removal
 * @property {boolean} [isLoose] Whether it would fall.
 * @property {boolean} [canPin]
 * @property {boolean} [isPinned]
 * @property {string | null} [color] Only a body has one, which is `null` until it is given.
 * @property {{ speed: number, isLinear: boolean }} [motor] A joint's.
 */

/** The straight pieces of a rope's outline. */
const ROPE_PIECES = 16;

/** As a share of the world's unit: how far a tap's outline reaches behind its mouth, */
const TAP_LENGTH = 0.03;

/** the width that it is taken to have if it gives none, */
const TAP_WIDTH = 0.02;

/** and how far the outline stands off that. */
const TAP_MARGIN = 0.01;

/** The share of the reach within which a press picks a joint, and not the body under it. */
const JOINT_REACH = 0.7;

/**
 * @param {AnyWorld} world
 * @param {number} id A body's.
 * @returns {Outline}
 */
export function outlineOf(world, id) {
  const { definition, points, radius } = describeBody(world, id);
  if (definition.shape && definition.kind !== "soft") return { loops: [points], radius };
  const pairsOf = (/** @type {Float32Array} */ flat) =>
    Array.from({ length: flat.length / 2 }, (_, at) => [flat[2 * at], flat[2 * at + 1]]);
  return { loops: world.bodyOutlines(id).map(pairsOf), radius: 0 };
}

/**
 * @param {AnyWorld} world
 * @param {Key} key
 * @returns {Item}
 */
export const itemOf = (world, { kind, id }) =>
  ({ body: bodyItem, joint: jointItem, tap: tapItem, drain: drainItem })[kind](world, id);

/**
 * @param {AnyWorld} world
 * @param {number} id
 * @returns {Item}
 */
function bodyItem(world, id) {
  const [{ position, angle }, { definition }] = [world.body(id), describeBody(world, id)];
  const unit = unitOf(world.size);
  return {
    center: position,
    angle,
    outline: outlineOf(world, id),
    removal: { type: "removeBody", id },
    isLoose: definition.kind === "dynamic" || definition.kind === "soft",
    canPin: definition.kind === "dynamic" && !definition.fixedRotation,
    isPinned: Boolean(definition.pin),
    color: definition.color ?? null,
    grip() {
      const followers = followersOf(world, id);
      return (offset, turn) => {
        const to = snapped(plus(position, offset), unit);
        return { type: "placeBody", id, position: to, angle: angle + turn, followers: followers(to, turn) };
      };
    },
  };
}

/**
 * @param {AnyWorld} world
 * @param {number} id
 * @returns {Item}
 */
function tapItem(world, id) {
  const [tap, unit] = [world.tap(id), unitOf(world.size)];
  const angle = Math.atan2(tap.direction?.[1] ?? -1, tap.direction?.[0] ?? 0);
  const points = [plus(tap.position, turned([-TAP_LENGTH * unit, 0], angle)), tap.position];
  return {
    center: tap.position,
    angle: angle - Math.PI / 2,
    outline: { loops: [points], radius: (tap.width ?? TAP_WIDTH * unit) / 2 + TAP_MARGIN * unit },
    removal: { type: "removeTap", id },
    grip: () => (offset, turn) => {
      const position = snapped(plus(tap.position, offset), unit);
      return { type: "setTap", id, tap: { ...tap, position, direction: snapped(turned([1, 0], angle + turn), 1) } };
    },
  };
}

/**
 * @param {AnyWorld} world
 * @param {number} id
 * @returns {Item}
 */
function drainItem(world, id) {
  const [drain, unit] = [world.drain(id), unitOf(world.size)];
  const { points, radius } = shapeCore(drain.shape);
  const center = points.reduce((/** @type {Point} */ sum, point) => plus(sum, point, 1 / points.length), [0, 0]);
  return {
    center,
    angle: ("angle" in drain.shape && drain.shape.angle) || 0,
    outline: { loops: [[...points]], radius },
    removal: { type: "removeDrain", id },
    grip: () => (offset, turn) => {
      const move = (/** @type {Pair} */ point) =>
        snapped(plus(plus(center, offset), turned(minus(point, center), turn)), unit);
      return { type: "setDrain", id, drain: { ...drain, shape: movedShape(drain.shape, move, turn) } };
    },
  };
}

/**
 * To move or turn it is to move or turn its bodies.
 * @param {AnyWorld} world
 * @param {number} id
 * @returns {Item}
 */
function jointItem(world, id) {
  const [joint, gravity] = [world.joint(id), world.gravity()];
  const up = length(gravity) > 0 ? plus([0, 0], gravity, -1 / length(gravity)) : [0, 1];
  const points =
    joint.type === "distance"
      ? sag(joint.anchorA, joint.anchorB, joint.rope ? Number(joint.length) : 0, up, joint.rope ? ROPE_PIECES : 1)
      : [joint.anchor];
  const motor = "motor" in joint ? joint.motor : undefined;
  return {
    center: points[0],
    angle: 0,
    outline: { loops: [points], radius: 0, isLine: true },
    motor: motor && { speed: motor.speed, isLinear: joint.type === "prismatic" },
    removal: { type: "removeJoint", id },
    grip: () => bodyItem(world, joint.a).grip(),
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
 * Joints come first, then taps, then bodies, then drains. Of each, the newest.
 * @param {AnyWorld} world
 * @param {Point} point
 * @param {number} reach
 * @param {Key} [selected] If it is the joint there, what lies under it is picked instead.
 * @returns {Key | undefined}
 */
export function pick(world, point, reach, selected) {
  /** @type {(kind: Key["kind"], ids: number[]) => Key[]} */
  const keys = (kind, ids) => ids.map((id) => ({ kind, id })).reverse();
  const [joint] = keys("joint", world.joints())
    .map((key) => ({ key, distance: distanceTo(itemOf(world, key).outline, point) }))
    .filter(({ distance }) => distance <= JOINT_REACH * reach)
    .sort((one, other) => one.distance - other.distance);
  if (joint && (selected?.kind !== "joint" || selected.id !== joint.key.id)) return joint.key;
  for (const radius of [reach / 100, reach]) {
    const isHit = (/** @type {Key} */ key) => distanceTo(itemOf(world, key).outline, point) <= radius;
    const bodies = bodiesIn(world, { type: "circle", center: point, radius });
    const key =
      keys("tap", world.taps()).find(isHit) ?? keys("body", bodies)[0] ?? keys("drain", world.drains()).find(isHit);
    if (key) return key;
  }
  return joint?.key;
}

/**
 * It is 0 or less inside.
 * @param {Outline} outline Of one loop.
 * @param {Point} point
 */
function distanceTo({ loops: [points], radius, isLine }, point) {
  const next = (/** @type {number} */ index) => points[index + 1] ?? points[isLine ? index : 0];
  const sides = points.map((from, index) => [minus(from, point), minus(next(index), point)]);
  const crossings = sides.filter(([a, b]) => a[1] > 0 !== b[1] > 0 && cross(a, b) > 0 === b[1] > a[1]);
  const distances = sides.map(([a, b]) => {
    const side = minus(b, a);
    const along = -dot(a, side) / length(side) ** 2 || 0;
    return length(plus(a, side, saturate(along)));
  });
  return !isLine && crossings.length % 2 === 1 ? 0 : Math.min(...distances) - radius;
}
