// The calls for games through the package, and what holds for every call.

import assert from "node:assert/strict";
import { test } from "node:test";
import { collide, init, World } from "../../pkg/index.js";

await init();

const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height], angle: 0 });
const SCENE = { size: [4, 2], spacing: 0.05, liquids: [{ shape: box(1, 0.5, 2, 1) }] };

test("contact events are plain data, with null for the ground", () => {
  const world = new World({ size: [4, 2] });
  const id = world.addBody({ shape: { type: "circle", center: [1, 1], radius: 0.25 } });
  world.step(0.5);
  const [{ point, speed, ...landing }] = world.contactEvents();
  assert.deepEqual(landing, { type: "begin", a: id, b: null, normal: [0, -1] });
  assert.ok(Math.abs(point[1]) < 0.01 && Math.abs(speed - Math.sqrt(2 * 9.81 * 0.75)) < 0.2);
});

test("a sensor names every material, even one called __proto__", () => {
  const world = new World(SCENE);
  world.setMaterial({ name: "__proto__" });
  const amounts = world.measure(box(2, 1, 2, 2));
  assert.deepEqual(Object.keys(amounts), world.materialNames());
  assert.deepEqual([amounts.water.toFixed(6), amounts.oil, world.size, world.spacing], ["1.000000", 0, [4, 2], 0.05]);
});

test("a push needs a force or an acceleration, and an outline lies on the fill", () => {
  const world = new World({ ...SCENE, gravity: [0, 0], liquids: [{ shape: box(2, 1, 1, 1) }] });
  const [loop, ...others] = world.outlines("water");
  const across = loop.filter((_, index) => index % 2 === 0);
  assert.deepEqual([Math.min(...across).toFixed(2), Math.max(...across).toFixed(2), others], ["1.50", "2.50", []]);
  assert.deepEqual(world.outlines("oil"), []);
  assert.throws(() => world.outlines("lava"), { kind: "invalid", path: "material" });
  assert.throws(() => world.pushLiquid({ shape: box(2, 1, 4, 2) }), /push: must have a force or an acceleration/);
  world.pushLiquid({ shape: box(2, 1, 4, 2), acceleration: [0, 30] });
  world.step(0.01);
  assert.ok(Math.abs(world.velocities()[1] - 0.3) < 0.02);
});

test("an error has a kind and a path", () => {
  assert.throws(() => new World("{"), { kind: "syntax", path: "scene" });
  assert.throws(() => new World({ version: 9 }), { kind: "newer-version" });
  assert.throws(() => new World({ ...SCENE, maxParticles: 1 }), { kind: "limit", path: "liquids" });
  assert.throws(() => new World(SCENE).body(7), { kind: "stale-id", path: "id" });
});

test("numbers in JSON text are read to the last digit", () => {
  for (let index = 1; index < 300; index++) {
    const size = [1 + Math.sin(index) ** 2, Math.sqrt(index)];
    assert.deepEqual(new World(JSON.stringify({ size, field: 2 })).size, size);
  }
});

test("worlds do not feel each other", () => {
  const [alone, first, second] = [0, 1, 2].map(() => new World(SCENE));
  alone.step(1 / 60);
  first.stir({ position: [1, 0.5], velocity: [9, 0], radius: 1 });
  for (const world of [second, first]) world.step(1 / 60);
  assert.notEqual(first.stateHash(), alone.stateHash());
  first.free();
  assert.equal(second.stateHash(), alone.stateHash());
});

const shape = box(1, 1, 0.5, 0.5);
const pin = { point: [1, 1], speed: 1, torque: 1 };
const body = {
  shape,
  position: [3, 1],
  angle: 1,
  velocity: [1, 1],
  angularVelocity: 1,
  density: 9,
  friction: 1,
  restitution: 1,
  pin,
};
const tap = { position: [1, 1], rate: 1, direction: [1, 1], width: 1 };
const material = { name: "a", density: 99, viscosity: 1, friction: 1, tension: 1, restitution: 1, damping: 1 };
const liquid = { shape: { type: "capsule", from: [1, 1], to: [2, 1], radius: 0.1 }, velocity: [1, 1] };
const edit = {
  op: "add",
  shape: {
    type: "polygon",
    points: [
      [0, 0],
      [1, 0],
      [0, 1],
    ],
  },
};
const motor = { speed: 1, force: 1 };
const joint = { type: "prismatic", a: 1, b: 2, anchor: [1, 1], axis: [1, 0], translation: 0, limits: [0, 1], motor };
const FULL = {
  ...SCENE,
  gravity: [0, 1],
  field: 8,
  maxParticles: 9999,
  version: 1,
  terrain: [edit],
  bodies: [body, { kind: "kinematic", shape }],
  joints: [{ ...joint, a: 0, b: 1 }],
  taps: [tap],
  drains: [{ shape, rate: 1 }],
  fish: [{ shape, count: 1 }],
  materials: [material],
};

/** Arguments that every call accepts, with a number wherever it takes one. */
const CALLS = {
  step: [0.01],
  setMaterial: [material],
  setGravity: [[1, 1]],
  addLiquid: [liquid],
  removeLiquid: [{ shape }],
  addParticles: [{ positions: [1, 1], velocities: [1, 1] }],
  setParticles: [[1], { velocity: [1, 1] }],
  removeParticles: [[1]],
  addFish: [{ shape, count: 1 }],
  addTap: [tap],
  tap: [1],
  setTap: [1, tap],
  removeTap: [1],
  addDrain: [{ shape, rate: 1 }],
  drain: [1],
  drained: [1],
  setDrain: [1, { shape, rate: 1 }],
  removeDrain: [1],
  stir: [{ position: [1, 1], velocity: [1, 1], radius: 1, from: [0, 0], rate: 1 }],
  pushLiquid: [{ shape, force: [1, 1], acceleration: [1, 1] }],
  measure: [shape],
  blast: [{ position: [1, 1], radius: 1, speed: 1 }],
  editTerrain: [edit],
  distance: [[1, 1]],
  normal: [[1, 1]],
  pressure: [[1, 1]],
  inside: [shape],
  raycast: [[1, 1], [2, 2], { ignore: [1] }],
  addBody: [body],
  body: [1],
  setBodyVelocity: [1, [1, 1], 1],
  setBodyPose: [1, [1, 1], 1],
  moveBody: [2, [1, 1], 1],
  setBodyPin: [1, pin],
  applyForce: [1, [1, 1], [1, 1]],
  applyImpulse: [1, [1, 1], [1, 1]],
  removeBody: [1],
  bodyOutlines: [1],
  liquidLoad: [1],
  addJoint: [joint],
  joint: [1],
  setJoint: [1, joint],
  removeJoint: [1],
  material: ["oil"],
};

/** Every copy of `value` in which one number is not finite. */
function poisoned(value) {
  if (typeof value === "number") return [NaN, Infinity, -Infinity];
  if (typeof value !== "object") return [];
  const copy = () => (Array.isArray(value) ? [...value] : { ...value });
  return Object.entries(value).flatMap(([key, part]) =>
    poisoned(part).map((bad) => Object.assign(copy(), { [key]: bad })),
  );
}

const members = Object.entries(Object.getOwnPropertyDescriptors(World.prototype)).filter(
  ([name]) => name !== "constructor",
);

test("NaN or an infinity in any argument of any call is refused, and changes nothing", () => {
  const takeArrays = [
    "positions",
    "velocities",
    "materialIndices",
    "particleIds",
    "colors",
    "fish",
    "outlines",
    "snapshot",
    "restore",
  ];
  const needed = members.filter(([name, { value }]) => value?.length > 0 && !takeArrays.includes(name));
  assert.deepEqual(needed.map(([name]) => name).sort(), Object.keys(CALLS).sort());
  for (const [name, valid] of Object.entries(CALLS)) {
    const world = new World(FULL);
    const before = world.toScene();
    for (const bad of poisoned(valid)) assert.throws(() => world[name](...bad), /got (NaN|-?Infinity)$/, name);
    assert.deepEqual(world.toScene(), before, name);
    world[name](...valid);
  }
  for (const bad of poisoned(FULL)) assert.throws(() => new World(bad), /got (NaN|-?Infinity)$/);
  for (const bad of poisoned([shape, shape])) assert.throws(() => collide(...bad), /got (NaN|-?Infinity)$/);
});

test("after free, every other call says so", () => {
  const world = new World(SCENE);
  world.free();
  for (const [name, { value, get }] of members.filter(([name]) => name !== "free")) {
    assert.throws(() => (value ?? get).call(world), /this world has been freed/, name);
  }
});
