// Bodies that joints tie together. A scene gives a joint's anchors with its bodies as they stand, so the bodies of an
// assembly and its joints are only ever moved, or written into the set-up, all at once.

import { describeBody, unitOf } from "../../lib/internal.js";
import { minus, plus, snapped, turned } from "../vector.js";

/** @import { Joint, Vec2 } from "../../lib/index.js" */
/** @import { AnyWorld } from "../../lib/internal.js" */
/** @import { Draft } from "../draft.js" */
/** @import { Pair } from "../vector.js" */
/** @import { Simulation } from "./simulation.js" */

/**
 * Where the rest of an assembly goes when one of its bodies is placed.
 * @typedef {object} Followers
 * @property {{ id: number, position: Vec2, angle: number }[]} bodies
 * @property {{ id: number, joint: Joint }[]} joints Those that hold it to the world.
 */

/** @param {Joint} joint */
export const endsOf = ({ a, b }) => (typeof b === "number" ? [a, b] : [a]);

/**
 * Some bodies, and all that are tied to them, directly or not.
 * @param {readonly Joint[]} joints
 * @param {number[]} bodies Named as the joints name them.
 */
export function assemblyOf(joints, bodies) {
  /** @type {Map<number, number[]>} */
  const neighbours = new Map();
  for (const ends of joints.map(endsOf)) {
    for (const end of ends) neighbours.set(end, ends.concat(neighbours.get(end) ?? []));
  }
  const found = new Set(bodies);
  for (const body of found) neighbours.get(body)?.forEach((other) => found.add(other));
  return found;
}

/**
 * @param {Joint} joint
 * @param {(point: Pair) => number[]} move
 * @param {number} turn
 * @returns {Joint}
 */
function movedJoint(joint, move, turn) {
  if (joint.type === "distance") return { ...joint, anchorA: move(joint.anchorA), anchorB: move(joint.anchorB) };
  if (joint.type === "prismatic") return { ...joint, anchor: move(joint.anchor), axis: turned(joint.axis, turn) };
  return { ...joint, anchor: move(joint.anchor) };
}

/**
 * Takes note of how a body's assembly stands, to carry it along as one rigid thing.
 * @param {AnyWorld} world
 * @param {number} id
 * @returns {(position: Pair, turn: number) => Followers} For that body's new place, and how far it has turned.
 */
export function followersOf(world, id) {
  const [all, center] = [world.joints().map((id) => ({ id, joint: world.joint(id) })), world.body(id).position];
  const members = assemblyOf(
    all.map(({ joint }) => joint),
    [id],
  );
  const bodies = [...members].slice(1).map((id) => ({ id, ...world.body(id) }));
  const joints = all.filter(({ joint }) => joint.b === null && members.has(joint.a));
  return (to, turn) => {
    const move = (/** @type {Pair} */ point) => plus(to, turned(minus(point, center), turn));
    return {
      bodies: bodies.map(({ id, position, angle }) => ({ id, position: move(position), angle: angle + turn })),
      joints: joints.map(({ id, joint }) => ({ id, joint: movedJoint(joint, move, turn) })),
    };
  };
}

/**
 * Each of the set-up's joints as it now stands, or nothing if it has broken.
 * @param {Simulation} simulation
 * @param {readonly Joint[]} written
 * @returns {(Joint | undefined)[]}
 */
export function standingJoints({ world, jointIds }, written) {
  const [alive, unit] = [new Set(world.joints()), unitOf(world.size)];
  return written.map(({ a, b }, index) =>
    alive.has(jointIds[index])
      ? { ...movedJoint(world.joint(jointIds[index]), (point) => snapped(point, unit / 10), 0), a, b }
      : undefined,
  );
}

/**
 * Has a body's assembly start as it now stands. None of it is play any more. A joint that has broken off it cannot be
 * written with its ends apart, so that one is lost.
 * @param {Draft} draft
 * @param {Simulation} simulation
 * @param {number} index Of the body.
 * @returns {{ draft: Draft, lost: number[] }} With the indices of such joints, which are still in it.
 */
export function withAssembly(draft, simulation, index) {
  const [{ scene, props = [] }, { world }] = [draft, simulation];
  const [ids, written] = [world.bodies(), scene.joints ?? []];
  const standing = standingJoints(simulation, written);
  const members = assemblyOf(
    standing.filter((joint) => joint !== undefined),
    [index],
  );
  const isOfIt = (/** @type {Joint} */ joint) => endsOf(joint).some((end) => members.has(end));
  const bodies = scene.bodies?.map((body, at) => (members.has(at) ? describeBody(world, ids[at]).definition : body));
  const joints = scene.joints?.map((joint, at) => (isOfIt(joint) && standing[at]) || joint);
  return {
    draft: {
      ...draft,
      scene: { ...scene, bodies, ...(joints && { joints }) },
      props: props.filter((prop) => !members.has(prop)),
    },
    lost: written.flatMap((joint, at) => (isOfIt(joint) && !standing[at] ? [at] : [])),
  };
}
