// Moving bodies, area effects, queries and `collide`, through the built package.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { collide, init, World } from "../../pkg/index.js";

await init();

const square = (x, y, side = 1) => ({ type: "box", center: [x, y], size: [side, side] });
const weightless = (...bodies) => new World({ size: [8, 8], gravity: [0, 0], spacing: 0.1, bodies });
const assertNear = (found, expected, tolerance = 1e-6) =>
  [found]
    .flat()
    .forEach((part, i) => assert.ok(Math.abs(part - [expected].flat()[i]) <= tolerance, `${found} is not ${expected}`));

for (const { name, a, b, distance, tolerance, overlapping } of JSON.parse(
  readFileSync(new URL("convex-cases.json", import.meta.url)),
)) {
  test(`collide: ${name}`, () => {
    for (const found of [collide(a, b), collide(b, a)]) {
      assertNear(found.distance, distance, tolerance);
      assertNear(Math.hypot(...found.normal), 1);
      assertNear(
        found.pointB,
        found.pointA.map((at, axis) => at + found.distance * found.normal[axis]),
      );
      assert.equal(found.overlapping, overlapping ?? found.distance < 0);
    }
  });
}

test("collide gives plain data, and its errors say which shape is wrong", () => {
  const found = collide(square(0, 0, 2), { type: "circle", center: [4, 0], radius: 1 });
  assert.deepEqual(found, { overlapping: false, distance: 2, normal: [1, 0], pointA: [1, 0], pointB: [3, 0] });
  assert.throws(() => collide(square(0, 0), square(0, 0, -1)), {
    message: "b.size[0]: must be greater than 0, got -1",
  });
  assert.throws(() => collide({ type: "circle" }, square(0, 0)), { message: "a.center: is required" });
});

test("a body is dynamic unless it says otherwise", () => {
  const world = new World({ size: [8, 8], bodies: [{ shape: square(4, 6) }] });
  world.step(0.5);
  assertNear(world.body(world.bodies()[0]).velocity, [0, -9.81 / 2]);
});

test("velocity, impulses and forces move a body, and a spin that is not given is kept", () => {
  const world = weightless({ shape: square(4, 4), angularVelocity: 2 });
  const [id] = world.bodies();
  world.setBodyVelocity(id, [1, 0]);
  world.applyImpulse(id, [0, 500]);
  world.applyForce(id, [-500, 0]);
  world.step(0.5);
  assertNear([...world.body(id).velocity, world.body(id).angularVelocity], [0.5, 1, 2]);
  world.setBodyVelocity(id, [0, 0], 0);
  const [x, y] = world.body(id).position;
  world.applyImpulse(id, [0, 500 / 6], [x + 1, y]);
  assertNear(world.body(id).angularVelocity, 1);
});

test("a pin holds a body to a motor's turn until it is taken out", () => {
  const world = weightless({ shape: square(5, 4) });
  const [id] = world.bodies();
  world.setBodyPin(id, { point: [4, 4], speed: Math.PI / 2 });
  world.step(1);
  assertNear(world.body(id).position, [4, 5]);
  world.setBodyPin(id, null);
  world.step(1);
  assertNear(world.body(id).position, [4 - Math.PI / 2, 5]);
});

test("blast, inside and raycast", () => {
  const world = weightless({ shape: square(6, 4) });
  const [id] = world.bodies();
  world.addLiquid({ shape: square(2, 2) });
  assert.deepEqual(world.inside(square(4, 4, 8)), { particles: world.particleIds(), bodies: [id] });
  const hit = world.raycast([0, 4], [8, 4]);
  assertNear([...hit.point, ...hit.normal, hit.distance, hit.body], [5.5, 4, -1, 0, 5.5, id]);
  assert.equal(world.raycast([0, 7], [8, 7]), null);
  world.blast({ position: [4.5, 4], radius: 2, speed: 6 });
  assertNear(world.body(id).velocity, [3, 0]);
});

test("a bad call on a body says why, and changes nothing", () => {
  const world = weightless({ shape: square(2, 2), velocity: [1, 0] }, { kind: "kinematic", shape: square(6, 6) });
  const [id, kinematic] = world.bodies();
  const before = world.body(id);
  const calls = [
    [() => world.setBodyVelocity(id, [0, 0], NaN), "angularVelocity: must be a finite number, got NaN"],
    [
      () => world.setBodyVelocity(id, [2000, 0], 0),
      "velocity: must be at most 1000 m/s, got 2000; if that is in pixels, divide it and every length by the pixels per metre",
    ],
    [() => world.setBodyVelocity(99, [0, 0], 0), "id: must be a body in this world, got 99"],
    [() => world.applyImpulse(id, [1, 0], [1]), "point: must be two numbers, [x, y], got a list of 1"],
    [() => world.applyForce(kinematic, [1, 0]), `id: must be a dynamic body, but ${kinematic} is kinematic`],
    [() => world.setBodyPin(id), "pin: must be an object, got undefined"],
    [() => world.addBody({ kind: "static", shape: square(1, 1), pin: {} }), "pin: is only for a dynamic body"],
    [() => world.blast({ position: [2, 2], radius: 1, speed: -1 }), "speed: must be from 0 to 1000, got -1"],
    [() => world.raycast([0, 0]), "to: must be two numbers, [x, y], got undefined"],
  ];
  for (const [call, message] of calls) assert.throws(call, { name: "Error", message });
  assert.deepEqual([world.body(id), world.bodies().length], [before, 2]);
});
