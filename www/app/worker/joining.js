// Works out the joint that a press or a drag would make. The bodies move meanwhile, so it is done beside the world.

import { bodiesIn, describeBody, GRAB_REACH, unitOf } from "../../lib/internal.js";
import { EARTH_GRAVITY, WATER_DENSITY } from "../physics.js";
import { clampedTo, length, minus, plus, snapped, turned } from "../vector.js";
import { endsOf } from "./assembly.js";
import { outlineOf } from "./items.js";

/** @import { Joint } from "../../lib/index.js" */
/** @import { AnyWorld } from "../../lib/internal.js" */
/** @import { Pair, Point } from "../vector.js" */
/** @import { Edits } from "./edits.js" */
/** @import { Simulation } from "./simulation.js" */

/** @typedef {"hinge" | "rope" | "spring" | "motor"} JointKind */

/** @typedef {"no body" | "all fixed" | "same body" | "too short"} Refusal */

/**
 * One end of a joint: a point of a body, or of the world.
 * @typedef {{ body?: number, point: Point }} End
 */

/** A spring bobs about once a second under whatever it holds, and takes several swings to settle. */
const SPRING = { frequency: 1.2, damping: 0.1 };

/** A motor's torque, in units of the weight of a square as wide as its body's radius, at that radius. */
const MOTOR_STRENGTH = 20;

/** The share of the reach, and the most of a body's radius, within which an anchor goes to the body's middle. */
const SNAP_SHARE = 0.5;

export class Joining {
  #simulation;
  #edits;
  /**
   * With the reach of a press in metres.
   * @type {{ kind: JointKind, point: Point, reach: number } | undefined}
   */
  #aim;
  /**
   * Where the pointer went down, and that place on its body, in the body's own coordinates.
   * @type {{ point: Point, end: End } | undefined}
   */
  #press;

  /**
   * @param {Simulation} simulation
   * @param {Edits} edits
   */
  constructor(simulation, edits) {
    this.#simulation = simulation;
    this.#edits = edits;
  }

  /**
   * @param {JointKind} kind
   * @param {Point} point Where the pointer is, pressed or not.
   * @param {number} screenUnit What the reach is sized by, as the view now is.
   */
  aim(kind, point, screenUnit) {
    this.#aim = { kind, point: clampedTo(point, this.#world.size), reach: GRAB_REACH * screenUnit };
  }

  /** Fixes one end where it is aimed. */
  press() {
    if (!this.#aim) return;
    const { body, point } = this.#endAt(this.#aim.point);
    const { position, angle } = body ? this.#world.body(body) : { position: [0, 0], angle: 0 };
    this.#press = { point: this.#aim.point, end: { body, point: turned(minus(point, position), -angle) } };
  }

  /**
   * Makes the joint, as one edit. A hinge or a motor takes the place of one that is there.
   * @param {number} speed A motor's, in radians per second.
   * @returns {Refusal | undefined}
   */
  release(speed) {
    const [aim, plan] = [this.#aim, this.#press && this.#plan()];
    this.clear();
    if (!aim || !plan || plan.refusal) return plan?.refusal;
    const [world, { ends }] = [this.#world, plan];
    const [a, b] = this.#isDynamic(ends[0].body) ? ends : [ends[1], ends[0]];
    const [anchorA, anchorB] = [a, b].map(({ point }) => snapped(point, unitOf(world.size) / 10));
    const bodies = { a: Number(a.body), b: b.body ?? null };
    /** @type {Joint} */
    const joint = isLink(aim.kind)
      ? {
          type: "distance",
          ...bodies,
          anchorA,
          anchorB,
          ...(aim.kind === "rope" ? { rope: true } : { spring: SPRING }),
        }
      : { type: "revolute", ...bodies, anchor: anchorA };
    if (joint.type === "revolute") {
      if (aim.kind === "motor") joint.motor = { speed, torque: torqueFor(world, joint.a, joint.anchor) };
      for (const id of hingesLike(world, joint, aim.reach)) this.#edits.apply({ type: "removeJoint", id });
    }
    this.#edits.apply({ type: "addJoint", joint });
    this.#edits.commit();
    return undefined;
  }

  clear() {
    this.#aim = this.#press = undefined;
  }

  /** What the page draws: the anchors, the outlines of the bodies, and whether letting go would join them. */
  preview() {
    const plan = this.#plan();
    if (!plan) return undefined;
    const bodies = new Set(plan.ends.flatMap(({ body }) => body ?? []));
    return {
      anchors: plan.ends.map(({ point }) => point),
      outlines: [...bodies].map((id) => outlineOf(this.#world, id)),
      isPressed: Boolean(this.#press),
      isRefused: Boolean(plan.refusal),
    };
  }

  get #world() {
    return this.#simulation.world;
  }

  /** @returns {{ ends: End[], refusal?: Refusal } | undefined} */
  #plan() {
    if (!this.#aim) return undefined;
    const [{ kind, point, reach }, first] = [this.#aim, this.#pressedEnd() ?? this.#endAt(this.#aim.point)];
    const isDrag = this.#press !== undefined && length(minus(point, this.#press.point)) > reach;
    /** @type {End[]} */
    let ends = [first, isDrag ? this.#endAt(point, first.body) : first];
    if (!isLink(kind)) {
      const other = isDrag ? ends[1].body : this.#bodiesNear(first.point).find((id) => id !== first.body);
      ends = [first, { body: other, point: first.point }];
    }
    const [one, other] = ends.map(({ body }) => body);
    if (one === undefined && (other === undefined || !isLink(kind))) return { ends, refusal: "no body" };
    if (!this.#isDynamic(one) && !this.#isDynamic(other)) return { ends, refusal: "all fixed" };
    if (isLink(kind) && (!isDrag || length(minus(ends[0].point, ends[1].point)) < SNAP_SHARE * reach))
      return { ends, refusal: "too short" };
    return { ends, refusal: one === other ? "same body" : undefined };
  }

  /** @returns {End | undefined} Wherever its body has taken it. */
  #pressedEnd() {
    const end = this.#press?.end;
    if (!end?.body) return end;
    const { position, angle } = this.#world.body(end.body);
    return { body: end.body, point: plus(position, turned(end.point, angle)) };
  }

  /**
   * @param {Point} point
   * @param {number} [taken] A body that counts only if the point is on it, and on no other.
   * @returns {End}
   */
  #endAt(point, taken) {
    const [world, near] = [this.#world, this.#bodiesNear(point)];
    const body = near.find((id) => id !== taken) ?? near.find((id) => bodiesWithin(world, point, 0).includes(id));
    if (body === undefined) return { point };
    // A wheel that is hinged a hair off its middle wobbles, or if it is pinned there, jams.
    const [x, y] = describeBody(world, body).definition.pin?.point ?? world.body(body).position;
    const snap = SNAP_SHARE * Math.min(2 * (this.#aim?.reach ?? 0), radiusAbout(world, body, [x, y]));
    return { body, point: length(minus(point, [x, y])) < snap ? [x, y] : point };
  }

  /**
   * Those that the point is on come first. Of each, the smallest is first, as a wheel is to its cart.
   * @param {Point} point
   */
  #bodiesNear(point) {
    const world = this.#world;
    const radius = (/** @type {number} */ id) => radiusAbout(world, id, world.body(id).position);
    const within = (/** @type {number} */ reach) =>
      bodiesWithin(world, point, reach).sort((one, other) => radius(one) - radius(other));
    return [...new Set([...within(0), ...within(SNAP_SHARE * (this.#aim?.reach ?? 0))])];
  }

  /** @param {number | undefined} body */
  #isDynamic(body) {
    return body !== undefined && describeBody(this.#world, body).definition.kind === "dynamic";
  }
}

/** @param {JointKind} kind */
const isLink = (kind) => kind === "rope" || kind === "spring";

/**
 * Joints hold no jelly, so that is passed over.
 * @type {(world: AnyWorld, center: Point, reach: number) => number[]}
 */
const bodiesWithin = (world, center, reach) =>
  bodiesIn(world, { type: "circle", center, radius: Math.max(reach, world.spacing / 100) }).filter(
    (id) => describeBody(world, id).definition.kind !== "soft",
  );

/** @type {(world: AnyWorld, body: number, center: Pair) => number} */
function radiusAbout(world, body, center) {
  const { loops, radius } = outlineOf(world, body);
  return loops.flat().reduce((most, point) => Math.max(most, length(minus(point, center))), 0) + radius;
}

/** @type {(world: AnyWorld, body: number, anchor: Pair) => number} */
function torqueFor(world, body, anchor) {
  // A motor is never sized for less than water, since it may have to paddle.
  const density = Math.max(describeBody(world, body).definition.density ?? 0, WATER_DENSITY);
  return Number((MOTOR_STRENGTH * density * EARTH_GRAVITY * radiusAbout(world, body, anchor) ** 3).toPrecision(2));
}

/**
 * The ids of the hinges between the same bodies, within reach of this one.
 * @param {AnyWorld} world
 * @param {Joint & { type: "revolute" }} hinge
 * @param {number} reach
 */
const hingesLike = (world, hinge, reach) =>
  world.joints().filter((id) => {
    const other = world.joint(id);
    const isOfSameBodies = String(endsOf(other).sort()) === String(endsOf(hinge).sort());
    return isOfSameBodies && other.type === "revolute" && length(minus(other.anchor, hinge.anchor)) < reach;
  });
