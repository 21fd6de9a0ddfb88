// A pyramid and a chain, in Meniscus and in Rapier's wasm, taking turns.

import RAPIER from "@dimforge/rapier2d-compat";
import { FRAME, FRAMES } from "../www/bench/dam-break.js";
import { warmUp } from "../www/bench/meniscus.js";
import { World } from "../www/lib/index.js";

/** @typedef {{ center: number[], size: number[], density: number }} Box */
/** @typedef {{ boxes: Box[], hinges: number[][] }} Layout Hinge n ties box n to the one before it, or the first to the world. */
/** @typedef {{ step: () => void, poses: () => number[][], free: () => void }} Simulation */

const SIZE = [30, 30];
const ROUNDS = 3;
const TURN = 10;

/** @type {(rows: number) => Layout} */
const pyramid = (rows) => ({
  hinges: [],
  boxes: Array.from({ length: rows }, (_, row) =>
    Array.from({ length: rows - row }, (_, column) => ({
      center: [5 + 0.55 * (column + row / 2), 0.25 + 0.5 * row],
      size: [0.5, 0.5],
      density: 500,
    })),
  ).flat(),
});

/**
 * It starts level, and its last link is `ratio` times as heavy as the others.
 * @type {(links: number, ratio: number) => Layout}
 */
const chain = (links, ratio) => ({
  hinges: Array.from({ length: links }, (_, link) => [15 + 0.4 * link, 20]),
  boxes: Array.from({ length: links }, (_, link) => ({
    center: [15.2 + 0.4 * link, 20],
    size: [0.4, 0.1],
    density: link === links - 1 ? 500 * ratio : 500,
  })),
});

/** @type {(layout: Layout) => Simulation} */
function inMeniscus({ boxes, hinges }) {
  const world = new World({
    size: SIZE,
    bodies: boxes.map(({ center, size, density }) => ({
      density,
      restitution: 0,
      shape: { type: "box", center, size },
    })),
    joints: hinges.map((anchor, a) => ({ type: "revolute", a, b: a > 0 ? a - 1 : null, anchor })),
  });
  const bodies = () => world.bodies().map((id) => world.body(id));
  return {
    step: () => world.step(FRAME),
    poses: () => bodies().map(({ position, angle }) => [...position, angle]),
    free: () => world.free(),
  };
}

/** @type {(layout: Layout) => Simulation} With its default settings. */
function inRapier({ boxes, hinges }) {
  const world = new RAPIER.World({ x: 0, y: -9.81 });
  const ground = world.createRigidBody(RAPIER.RigidBodyDesc.fixed());
  world.createCollider(RAPIER.ColliderDesc.cuboid(SIZE[0], 1).setTranslation(0, -1), ground);
  const bodies = boxes.map(({ center: [x, y], size: [width, height], density }) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y));
    world.createCollider(RAPIER.ColliderDesc.cuboid(width / 2, height / 2).setDensity(density), body);
    return body;
  });
  hinges.forEach(([x, y], link) => {
    const pair = [bodies[link - 1] ?? ground, bodies[link]];
    const [one, other] = pair.map((body) => ({ x: x - body.translation().x, y: y - body.translation().y }));
    world.createImpulseJoint(RAPIER.JointData.revolute(one, other), pair[0], pair[1], true).setContactsEnabled(false);
  });
  return {
    step: () => world.step(),
    poses: () => bodies.map((body) => [body.translation().x, body.translation().y, body.rotation()]),
    free: () => world.free(),
  };
}

/**
 * In metres: how far the top of a pyramid has sunk, or the widest gap between two links of a chain.
 * @type {(layout: Layout, poses: number[][]) => number}
 */
function errorOf({ boxes, hinges }, poses) {
  if (hinges.length === 0) return Math.abs(boxes[boxes.length - 1].center[1] - poses[poses.length - 1][1]);
  /** @type {(link: number, side: number) => number[]} */
  const end = (link, side) => {
    const [[x, y, angle], reach] = [poses[link], (side * boxes[link].size[0]) / 2];
    return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
  };
  const gaps = hinges.map((anchor, link) => {
    const [here, there] = [end(link, -1), link > 0 ? end(link - 1, 1) : anchor];
    return Math.hypot(here[0] - there[0], here[1] - there[1]);
  });
  return Math.max(...gaps);
}

/**
 * Each turn's quickest time counts.
 * @param {Layout} layout
 * @param {number} frames
 */
function takeTurns(layout, frames) {
  const results = [inMeniscus, inRapier].map((build) => ({
    build,
    error: 0,
    turns: Array(frames / TURN).fill(Infinity),
  }));
  for (let round = 0; round < ROUNDS; round++) {
    const simulations = results.map(({ build }) => build(layout));
    for (let turn = 0; turn < frames / TURN; turn++) {
      simulations.forEach(({ step, poses }, which) => {
        const [result, start] = [results[which], performance.now()];
        for (let frame = 0; frame < TURN; frame++) step();
        result.turns[turn] = Math.min(result.turns[turn], performance.now() - start);
        result.error = Math.max(result.error, errorOf(layout, poses()));
      });
    }
    simulations.forEach(({ free }) => free());
  }
  return results.map(({ turns, error }) => ({ milliseconds: turns.reduce((sum, time) => sum + time) / frames, error }));
}

/** Meniscus's result, and then Rapier's, for each scene. */
export async function compareWithRapier() {
  await Promise.all([warmUp(), RAPIER.init()]);
  takeTurns(pyramid(10), FRAMES);
  takeTurns(chain(30, 1), FRAMES);
  return {
    "A pyramid of 210, until it sleeps": takeTurns(pyramid(20), 30),
    "The same for 8 s": takeTurns(pyramid(20), FRAMES),
    "A chain of 30": takeTurns(chain(30, 1), FRAMES),
    "The same with an end of 20 links": takeTurns(chain(30, 20), FRAMES),
  };
}
