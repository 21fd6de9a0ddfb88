// Joints and compound bodies in the sandbox's worker: making, selecting and moving them, and keeping them in the set-up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseDraft, sceneOf } from "../../www/app/draft.js";
import { PROPS } from "../../www/app/tools/props.js";
import { Service } from "../../www/app/worker/service.js";
import { init, World } from "../../www/lib/index.js";
import { sag } from "../../www/lib/internal.js";

await init();

const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });
const BLANK = { size: [4, 4], spacing: 0.05 };
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const assertAt = (point, expected, metres = 0.005) =>
  assert.ok(apart(point, expected) <= metres, `${point} is not at ${expected}`);

/** A crate on the floor, and two links that start level and swing from the world at 1, 3. */
const CHAIN = {
  ...BLANK,
  bodies: [{ shape: box(3.5, 0.2, 0.4, 0.4) }, { shape: box(1.4, 3, 0.8, 0.2) }, { shape: box(2.2, 3, 0.8, 0.2) }],
  joints: [
    { type: "revolute", a: 1, b: null, anchor: [1, 3], limits: [-2, 0.1] },
    { type: "revolute", a: 2, b: 1, anchor: [1.8, 3] },
  ],
};

/** A weight whose rope snaps at once, and then a pendulum that holds. */
const SNAPPING = {
  ...BLANK,
  bodies: [{ shape: box(1, 2, 0.4, 0.4) }, { shape: box(3, 3, 0.3, 0.3) }],
  joints: [
    { type: "distance", a: 0, b: null, anchorA: [1, 2], anchorB: [1, 3], rope: true, breakForce: 10 },
    { type: "distance", a: 1, b: null, anchorA: [3, 3], anchorB: [2.5, 3.5] },
  ],
};

function open(scene) {
  const service = new Service();
  const { simulation, edits, selection, joining, playback } = service;
  let [draft, sideEffect] = [];
  const hear = () => {
    for (const change of service.news().changes) [draft, sideEffect] = [change.draft ?? draft, change.sideEffect];
  };
  edits.load({ scene }, { work: "test" });
  hear();
  const play = (seconds) => Array.from({ length: 60 * seconds }, () => playback.step());
  return {
    ...{ simulation, edits, selection, joining, playback, play },
    world: () => simulation.world,
    kept: () => (hear(), JSON.parse(JSON.stringify(sceneOf(parseDraft(JSON.stringify(draft)))))),
    sideEffect: () => (hear(), sideEffect),
    join(kind, from, to = from) {
      joining.aim(kind, from, 4);
      joining.press();
      joining.aim(kind, to, 4);
      return joining.release(2);
    },
    select(from, to = from) {
      selection.press(1, from);
      selection.drag(1, to);
      selection.release(1);
    },
    pour() {
      edits.apply({ type: "pour", holder: 1, tap: { position: [0.3, 0.6], rate: 0.2 } });
      play(0.3);
      simulation.release(1);
      edits.commit();
    },
  };
}

/** Where a point that a body was written with now is. */
function carried(world, id, center, [x, y]) {
  const { position, angle } = world.body(id);
  const [dx, dy, cos, sin] = [x - center[0], y - center[1], Math.cos(angle), Math.sin(angle)];
  return [position[0] + cos * dx - sin * dy, position[1] + sin * dx + cos * dy];
}

/** That a scene's last two bodies are the links of `CHAIN`, still end to end and within their limits after a swing. */
function assertChainHolds(scene, anchor = [1, 3], lowest = -2) {
  const world = new World(scene);
  const [first, second] = world.bodies().slice(-2);
  for (let step = 0; step < 120; step++) {
    world.step(1 / 60);
    assertAt(carried(world, first, [1.4, 3], [1, 3]), anchor);
    assertAt(carried(world, first, [1.4, 3], [1.8, 3]), carried(world, second, [2.2, 3], [1.8, 3]));
    assert.ok(world.body(first).angle > lowest - 0.02);
  }
}

test("a hinge goes to the world, to a second body under it, or to the one that it is dragged to", () => {
  const tank = open({ ...CHAIN, joints: undefined });
  assert.equal(tank.join("hinge", [1.1, 3]), undefined);
  tank.join("hinge", [1.79, 3]);
  tank.join("hinge", [2.5, 3], [3.5, 0.3]);
  assert.deepEqual(tank.kept().joints, [
    { type: "revolute", a: 1, b: null, anchor: [1.1, 3], angle: 0 },
    { type: "revolute", a: 1, b: 2, anchor: [1.79, 3], angle: 0 },
    { type: "revolute", a: 2, b: 0, anchor: [2.5, 3], angle: 0 },
  ]);
});

test("a rope's first end stays on its body while that falls, and either end may be the world's", () => {
  const tank = open({ ...BLANK, bodies: [{ shape: box(2, 3, 1, 0.2) }] });
  tank.joining.aim("rope", [2.4, 3], 4);
  tank.joining.press();
  tank.play(0.5);
  tank.joining.aim("rope", [3, 3.5], 4);
  const end = [2.4, tank.world().body(1).position[1]];
  assert.ok(end[1] < 2);
  assertAt(tank.joining.preview().anchors[0], end);
  tank.joining.release(0);
  tank.join("spring", [1, 3.5], [1.6, end[1]]);
  const [rope, spring] = new World(tank.kept()).toScene().joints;
  assertAt(rope.anchorA, end);
  assertAt(new World(tank.kept()).body(1).position, [2, end[1]]);
  assert.deepEqual([rope.rope, rope.b, rope.anchorB], [true, null, [3, 3.5]]);
  assert.deepEqual([spring.a, spring.b, spring.anchorB, spring.spring.frequency > 0], [0, null, [1, 3.5], true]);
});

test("what cannot be joined says why, and is no edit", () => {
  const scene = { ...BLANK, bodies: [{ shape: box(1, 1, 1, 1) }, { kind: "static", shape: box(3, 1, 1, 1) }] };
  const tank = open(scene);
  assert.equal(tank.join("hinge", [2, 3]), "no body");
  assert.equal(tank.join("rope", [2, 3], [3, 3]), "no body");
  assert.equal(tank.join("motor", [3, 1]), "all fixed");
  assert.equal(tank.join("spring", [0.7, 1], [1.3, 1]), "same body");
  assert.equal(tank.join("rope", [0.7, 1]), "too short");
  assert.deepEqual(tank.kept(), { version: 1, ...scene });
});

test("a motor takes a hinge's place at a wheel's middle, drives it under water, and can be reversed", () => {
  const wheel = { shapes: [box(2, 1, 1.2, 0.1), box(2, 1, 0.1, 1.2)] };
  const tank = open({ ...BLANK, bodies: [wheel], liquids: [{ shape: box(2, 1, 4, 2) }] });
  tank.join("hinge", [2.02, 1.01]);
  tank.join("motor", [1.98, 1.02]);
  tank.play(1);
  assert.ok(Math.abs(tank.world().body(1).angularVelocity - 2) < 0.01);
  tank.select([2, 1]);
  tank.selection.setMotorSpeed(-3);
  tank.edits.commit();
  tank.play(0.5);
  assert.ok(Math.abs(tank.world().body(1).angularVelocity + 3) < 0.01);
  assert.deepEqual(
    tank.kept().joints.map(({ anchor, motor }) => [anchor, motor.speed]),
    [[[2, 1], -3]],
  );
  tank.edits.undo();
  assert.deepEqual([tank.kept().joints[0].motor.speed, tank.world().toScene().joints[0].motor.speed], [2, 2]);
});

test("deleting a body takes its joints and shifts the others' indices, and undo brings all back", () => {
  const tank = open(CHAIN);
  tank.play(0.5);
  tank.select([3.5, 0.2]);
  tank.selection.remove();
  assertChainHolds(tank.kept());
  tank.select(tank.world().body(3).position);
  tank.selection.remove();
  assert.deepEqual(tank.kept().joints, [{ ...CHAIN.joints[0], a: 0 }]);
  tank.edits.undo();
  tank.edits.undo();
  assert.deepEqual(tank.kept(), { version: 1, ...CHAIN });
  tank.select(tank.world().joint(2).anchor);
  tank.selection.remove();
  assert.deepEqual(tank.kept().joints, CHAIN.joints.slice(0, 1));
});

test("a second press on a joint selects the body under it, and a slack rope is picked where it hangs", () => {
  const slack = { type: "distance", a: 0, b: null, anchorA: [1, 2], anchorB: [3, 2], rope: true, length: 3 };
  const tank = open({ ...BLANK, bodies: [{ shape: box(1, 2, 0.4, 0.4) }], joints: [slack] });
  const picked = (point) => (tank.select(point), tank.selection.outline());
  assert.equal(picked([2, 2]), undefined);
  assert.equal(picked([1, 2]).isLine, true);
  assert.equal(picked([1, 2]).canPin, true);
  assert.equal(picked([2, 1.02]).isLine, true);
});

test("a slack rope is drawn as long as it is, and a taut one straight", () => {
  for (const to of [
    [2, 0],
    [0.5, 1.5],
    [0, -1],
  ]) {
    const points = sag([0, 0], to, 3, [0, 1], 200);
    const total = points.slice(1).reduce((sum, point, at) => sum + apart(point, points[at]), 0);
    assert.ok(Math.abs(total - 3) < 0.03, String(total));
    assertAt(points.at(-1), to, 1e-9);
  }
  assert.deepEqual(sag([0, 0], [4, 0], 3, [0, 1], 2)[1], [2, 0]);
});

test("a dragged body takes its assembly and its anchors along, however long it is held", () => {
  const tank = open(CHAIN);
  tank.play(0.4);
  const from = tank.world().body(3).position;
  tank.selection.press(1, from);
  for (let frame = 0; frame < 60; frame++) {
    tank.playback.step();
    tank.selection.drag(1, [from[0] + 0.5, from[1] + 0.25]);
  }
  tank.selection.release(1);
  assertAt(tank.world().joint(1).anchor, [1.5, 3.25]);
  assertChainHolds(tank.kept(), [1.5, 3.25]);
  assert.deepEqual(tank.kept().bodies[0], CHAIN.bodies[0]);
});

test("a turned body turns its slider's rail", () => {
  const slider = { type: "prismatic", a: 0, anchor: [2, 2], axis: [1, 0], limits: [-1, 1] };
  const tank = open({ ...BLANK, bodies: [{ shape: box(2, 2, 1, 0.4) }], joints: [slider] });
  tank.select([2.4, 2]);
  tank.selection.turn(Math.PI / 2);
  const world = new World(tank.kept());
  world.step(2);
  assertAt(world.body(1).position, [2, 1]);
});

test("after a pour, a link starts with the joints as they stand, and Reset as they were written", () => {
  const tank = open(CHAIN);
  tank.pour();
  assert.ok(tank.kept().bodies[1].angle < -0.3);
  assertChainHolds(tank.kept());
  tank.edits.setParticleCount(500);
  assertChainHolds(tank.world().toScene());
  tank.edits.reset();
  assert.deepEqual([tank.kept().bodies, tank.kept().joints], [CHAIN.bodies, CHAIN.joints]);
});

test("a joint makes a dropped body part of the set-up, and Reset clears the drops before it", () => {
  const tank = open(BLANK);
  for (const x of [1, 3]) {
    tank.edits.drop(1, PROPS.crate(0.16), [x, 2]);
    tank.simulation.release(1);
  }
  tank.join("rope", [3, 2], [3, 3]);
  tank.edits.reset();
  tank.play(1);
  assert.deepEqual([tank.world().bodies(), tank.kept().joints[0].a], [[1], 0]);
  assertAt(tank.world().body(1).position, [3, 2]);
});

test("a joint that breaks stays in the set-up through other edits, and Rewind mends it", () => {
  const tank = open(SNAPPING);
  tank.select([1, 2.5]);
  tank.play(0.5);
  assert.deepEqual([tank.world().joints(), tank.selection.outline()], [[2], undefined]);
  tank.pour();
  assert.deepEqual([tank.kept().joints[0], tank.kept().bodies[0]], [SNAPPING.joints[0], SNAPPING.bodies[0]]);
  tank.playback.seek(10);
  tank.edits.commit();
  assert.deepEqual([tank.world().joints(), tank.kept().joints], [[1, 2], SNAPPING.joints]);
  tank.play(0.5);
  tank.select([2.5, 3.5]);
  tank.selection.remove();
  assert.deepEqual(tank.kept().joints, SNAPPING.joints.slice(0, 1));
});

test("moving what a joint has broken off loses that joint, and says so", () => {
  const tank = open(SNAPPING);
  tank.play(2);
  tank.select(tank.world().body(1).position, [0.5, 1]);
  assert.deepEqual([tank.sideEffect(), tank.kept().joints], ["lost joint", SNAPPING.joints.slice(1)]);
  tank.edits.undo();
  assert.deepEqual(tank.kept().joints, SNAPPING.joints);
});

test("a compound body is outlined whole, and keeps every key when it is moved and poured on", () => {
  const keys = {
    shapes: [box(1, 2, 0.4, 0.4), box(2, 2, 0.4, 0.4)],
    ...{ fixedRotation: true, gravityScale: 0.1, linearDamping: 1, angularDamping: 2 },
    ...{ collides: ["bodies", "terrain"], group: "crew" },
  };
  const tank = open({ ...BLANK, bodies: [keys] });
  assert.equal(tank.simulation.isSolid([1, 2]), false);
  tank.select([2, 2], [2.5, 2]);
  assert.equal(tank.selection.outline().loops.length, 2);
  assert.equal(tank.selection.outline().canPin, false);
  assertAt(tank.kept().bodies[0].position, [2, 2]);
  tank.pour();
  for (const [key, value] of Object.entries(keys)) assert.deepEqual(tank.kept().bodies[0][key], value, key);
});
