// Joints through the package, and beside Planck, which takes steps a hundredth as long and so stands for the truth.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as planck from "planck";
import { init, World } from "../../pkg/index.js";

await init();

const FRAME = 1 / 60;
const FINER = 100;
const box = (x, y, width, height) => ({ shape: { type: "box", center: [x, y], size: [width, height] }, group: "all" });
const vector = ([x, y]) => ({ x, y });

function inPlanck({ bodies, joints }) {
  const world = new planck.World({ gravity: { x: 0, y: -9.81 }, allowSleep: false });
  const ground = world.createBody();
  const made = bodies.map(({ shape: { center, size }, density = 500 }) => {
    const body = world.createDynamicBody(vector(center));
    body.createFixture(new planck.Box(size[0] / 2, size[1] / 2), { density, filterGroupIndex: -1 });
    return body;
  });
  for (const { type, a, b, anchor, axis, anchorA, anchorB, limits, motor, spring } of joints) {
    // Planck's angles and translations are of its second body relative to its first.
    const pair = [made[b] ?? ground, made[a]];
    const driven = { enableLimit: Boolean(limits), enableMotor: Boolean(motor), motorSpeed: motor?.speed ?? 0 };
    const [low, high] = limits ?? [0, 0];
    const hinge = { ...driven, lowerAngle: low, upperAngle: high, maxMotorTorque: motor?.torque ?? 0 };
    const slider = { ...driven, lowerTranslation: low, upperTranslation: high, maxMotorForce: motor?.force ?? 0 };
    const soft = { frequencyHz: spring?.frequency ?? 0, dampingRatio: spring?.damping ?? 0 };
    const build = {
      revolute: () => new planck.RevoluteJoint(hinge, ...pair, vector(anchor)),
      prismatic: () => new planck.PrismaticJoint(slider, ...pair, vector(anchor), vector(axis)),
      distance: () => new planck.DistanceJoint(soft, ...pair, vector(anchorB), vector(anchorA)),
    };
    world.createJoint(build[type]());
  }
  return { world, made };
}

/** The farthest that any body gets from its twin, and from where it started. */
function compare(scene, seconds) {
  const [ours, theirs] = [new World({ size: [10, 10], ...scene }), inPlanck(scene)];
  const advance = (steps) => Array.from({ length: steps }, () => theirs.world.step(FRAME / FINER, 30, 10));
  let [apart, travel] = [0, 0];
  // A symplectic Euler step from rest puts positions half a step ahead.
  advance(FINER / 2);
  for (let frame = 0; frame < seconds / FRAME; frame++) {
    ours.step(FRAME);
    advance(FINER);
    ours.bodies().forEach((id, index) => {
      const [[x, y], twin] = [ours.body(id).position, theirs.made[index].getPosition()];
      const [startX, startY] = scene.bodies[index].shape.center;
      apart = Math.max(apart, Math.hypot(x - twin.x, y - twin.y));
      travel = Math.max(travel, Math.hypot(x - startX, y - startY));
    });
  }
  ours.free();
  return { apart, travel };
}

const links = Array.from({ length: 6 }, (_, link) => link);
const ORACLE = {
  "a pendulum from the level": [
    { bodies: [box(6, 7, 2, 0.2)], joints: [{ type: "revolute", a: 0, b: null, anchor: [5, 7] }] },
    5,
  ],
  "a chain that hangs aslant": [
    {
      bodies: links.map((link) => box(5.1 + 0.2 * link, 7.7 - 0.6 * link, 0.3, 0.6)),
      joints: links.map((a) => ({ type: "revolute", a, b: a ? a - 1 : null, anchor: [5 + 0.2 * a, 8 - 0.6 * a] })),
    },
    3,
  ],
  "a slider that a weak motor takes to its limit, with a pendulum on it": [
    {
      bodies: [box(3, 7, 0.8, 0.6), box(3, 6, 0.3, 2)],
      joints: [
        {
          type: "prismatic",
          a: 0,
          b: null,
          anchor: [3, 7],
          axis: [1, 0],
          limits: [0, 2],
          motor: { speed: 1, force: 900 },
        },
        { type: "revolute", a: 1, b: 0, anchor: [3, 7] },
      ],
    },
    4,
  ],
  "a damped spring that swings": [
    {
      bodies: [box(6, 6, 0.6, 0.6)],
      joints: [
        { type: "distance", a: 0, b: null, anchorA: [6, 6], anchorB: [5, 8], spring: { frequency: 0.8, damping: 0.1 } },
      ],
    },
    5,
  ],
};

for (const [name, [scene, seconds]] of Object.entries(ORACLE)) {
  test(`${name} follows Planck's within 2% of its travel`, (t) => {
    const { apart, travel } = compare(scene, seconds);
    t.diagnostic(`${(1000 * apart).toFixed(1)} mm apart in ${travel.toFixed(2)} m`);
    assert.ok(travel > 1 && apart < 0.02 * travel, `${apart} m apart in ${travel} m`);
  });
}

test("a joint reads back as it was given, by id in calls and by index in scenes", () => {
  const world = new World({ size: [4, 4], bodies: [box(1, 1, 0.2, 0.2), box(2, 2, 0.2, 0.2), box(3, 2, 0.2, 0.2)] });
  const [first, a, b] = world.bodies();
  const joints = [
    { type: "revolute", a, b: null, anchor: [2, 3], angle: 0.5, limits: [0, 1], motor: { speed: 1, torque: 2 } },
    { type: "prismatic", a, b, anchor: [2, 2], axis: [0, 1], translation: 0.25, motor: { speed: 1, force: 2 } },
    { type: "distance", a, b, anchorA: [2, 2], anchorB: [3, 2], length: 2, rope: true, breakForce: 9 },
    { type: "weld", a: b, b: a, anchor: [2.5, 2] },
  ];
  const ids = joints.map((joint) => world.addJoint(joint));
  assert.deepEqual(world.joints(), ids);
  assert.deepEqual(
    ids.map((id) => world.joint(id)),
    joints,
  );
  world.removeBody(first);
  assert.deepEqual(
    world.toScene().joints.map(({ a, b }) => [a, b]),
    [
      [0, null],
      [0, 1],
      [0, 1],
      [1, 0],
    ],
  );
  world.removeJoint(ids[0]);
  world.setJoint(ids[3], { type: "weld", a, anchor: [2, 2], breakForce: 1 });
  world.step(FRAME);
  assert.deepEqual([world.brokenJoints(), world.joints()], [[ids[3]], ids.slice(1, 3)]);
});

test("a bad joint or body says what is wrong, and changes nothing", () => {
  const world = new World({ size: [4, 4], bodies: [box(1, 1, 0.2, 0.2)] });
  const [[a], before, { shape }] = [world.bodies(), world.stateHash(), box(2, 2, 1, 1)];
  const hinge = { type: "revolute", a, anchor: [1, 1] };
  const cases = [
    [
      () => world.addJoint({ ...hinge, type: "hinge" }),
      /^type: must be "revolute" or "prismatic" or "distance" or "weld"/,
    ],
    [() => world.addJoint({ ...hinge, a: "wheel" }), /^a: must be a body: its id in a call, or its index in a scene/],
    [() => world.addJoint({ ...hinge, b: 7 }), { kind: "stale-id", path: "b" }],
    [() => world.addJoint({ ...hinge, limits: [1] }), /^limits: must be two numbers, \[low, high\]/],
    [
      () => world.addJoint({ ...hinge, motor: { speed: 1, force: 2 } }),
      /^motor.force: unknown key; the keys are speed, torque/,
    ],
    [() => world.joint(1), /^id: must be a joint in this world, got 1/],
    [
      () => new World({ size: [1, 1], joints: [hinge] }),
      /^joints\[0\].a: must be the index of a body, of which there are 0/,
    ],
    [() => world.addBody({ shape, shapes: [shape] }), /^shapes: must not be given beside shape/],
    [() => world.addBody({ shapes: [] }), /^shapes: must be one shape or more/],
    [
      () => world.addBody({ shapes: [shape, { ...shape, size: [1, 0] }] }),
      /^shapes\[1\].size\[1\]: must be greater than 0/,
    ],
    [() => world.addBody({ shapes: Array(65).fill(shape) }), /^shapes: must have at most 64 entries/],
    [() => world.addBody({ shape, collides: ["water"] }), /^collides\[0\]: must be "liquid" or "bodies" or "terrain"/],
    [() => world.addBody({ shape, fixedRotation: 1 }), /^fixedRotation: must be true or false, got 1/],
  ];
  for (const [call, expected] of cases)
    assert.throws(call, expected instanceof RegExp ? { message: expected } : expected);
  assert.equal(world.stateHash(), before);
});

test("a body's keys come back from toScene, and its outlines and its load have the documented form", () => {
  const shapes = [box(1, 0.5, 0.5, 0.5).shape, box(2, 0.5, 0.5, 0.5).shape];
  const keys = { fixedRotation: true, gravityScale: 0, linearDamping: 1, angularDamping: 2, collides: [], group: "" };
  const world = new World({ size: [4, 2], bodies: [{ shapes, ...keys }] });
  const [id] = world.bodies();
  assert.deepEqual(world.toScene().bodies, [{ kind: "dynamic", shapes, position: [1.5, 0.5], ...keys }]);
  assert.deepEqual(
    world.bodyOutlines(id).map((loop) => [loop.constructor, loop.length]),
    Array(2).fill([Float32Array, 8]),
  );
  assert.deepEqual(world.liquidLoad(id), { force: [0, 0], torque: 0, submerged: 0 });
});
