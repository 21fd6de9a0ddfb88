// The built package, as a program would use it.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as meniscus from "../../pkg/index.js";

const { init, World } = meniscus;
await init();

const box = (x0, y0, x1, y1) => ({ type: "box", center: [(x0 + x1) / 2, (y0 + y1) / 2], size: [x1 - x0, y1 - y0] });
const SCENE = {
  size: [4, 4],
  spacing: 0.1,
  terrain: [{ op: "add", shape: box(-9, -9, 9, 0.5) }],
  liquids: [
    { shape: box(0, 1, 1, 2), velocity: [2, 0] },
    { material: "beads", shape: box(3, 3, 3.5, 3.5) },
  ],
};
const snapshot = (world) => [world.positions(), world.velocities(), world.particleIds(), world.bodies()];

test("the package exports its promised names and no others", () => {
  assert.deepEqual(Object.keys(meniscus), ["World", "collide", "init"]);
});

test("an object and its JSON text give the same world, bit for bit", () => {
  const worlds = [new World(SCENE), new World(JSON.stringify(SCENE))];
  for (const world of worlds) world.step(1);
  assert.deepEqual(snapshot(worlds[0]), snapshot(worlds[1]));
});

test("the particle arrays agree with one another", () => {
  const world = new World(SCENE);
  const [positions, velocities, materials] = [world.positions(), world.velocities(), world.materialIndices()];
  assert.equal(world.particleCount, 125);
  assert.equal(new Set(world.particleIds()).size, 125);
  assert.deepEqual(world.materialNames(), ["water", "beads", "oil", "honey", "sand"]);
  materials.forEach((material, i) => {
    assert.deepEqual([positions[2 * i] > 3, velocities[2 * i]], material === 1 ? [true, 0] : [false, 2]);
  });
});

test("an array is a copy that outlives steps, growth of the memory and the world", () => {
  const world = new World(SCENE);
  const positions = world.positions();
  const before = [...positions];
  world.step(0.5);
  new World({ size: [4, 4], spacing: 0.004, liquids: [{ shape: box(0, 0, 4, 4) }] }).free();
  world.free();
  assert.deepEqual([...positions], before);
});

test("`out` is filled in place, and must be long enough and of the right type", () => {
  const world = new World(SCENE);
  const out = new Float32Array(300).fill(-1);
  const filled = world.positions(out);
  assert.deepEqual([filled.buffer === out.buffer, filled.length, out[250]], [true, 250, -1]);
  assert.deepEqual(filled, world.positions());
  assert.throws(() => world.velocities(new Float32Array(249)), /^Error: out: must hold at least 250 numbers, got 249$/);
  assert.throws(() => world.particleIds(out), /^Error: out: must be a Uint32Array, got Float32Array$/);
});

test("an empty world steps and gives empty arrays", () => {
  const world = new World({ size: [1, 1] });
  world.step(10);
  assert.deepEqual([world.positions().length, world.materialIndices().length, world.crushedCount], [0, 0, 0]);
});

test("distance and normal read the field, from arrays or typed arrays", () => {
  const world = new World(SCENE);
  assert.equal(world.distance([2, 0.25]), -0.25);
  assert.deepEqual(world.normal(new Float32Array([2, 3])), [0, 1]);
});

test("stir and addLiquid act on the world", () => {
  const world = new World({ size: [4, 4], gravity: [0, 0], spacing: 0.1 });
  world.addLiquid({ shape: box(1, 1, 2, 2), material: undefined });
  world.stir({ from: [1, 1.5], position: [2, 1.5], velocity: [0, 3], radius: 9, rate: 1000 });
  world.step(1 / 60);
  assert.equal(world.particleCount, 100);
  assert.ok(world.velocities().every((speed, i) => Math.abs(speed - (i % 2) * 3) < 0.01));
});

test("bodies are listed oldest first, and a stale id throws for ever", () => {
  const world = new World({ ...SCENE, bodies: [{ kind: "static", name: "<b>ledge</b>", shape: box(2, 2, 3, 2.5) }] });
  const added = world.addBody({ kind: "static", shape: box(0, 3, 1, 4), angle: 0.5, position: [2, 3] });
  const [first, second] = world.bodies();
  assert.equal(second, added);
  assert.equal(world.body(first).name, "<b>ledge</b>");
  assert.deepEqual(world.body(added), {
    name: undefined,
    position: [2, 3],
    angle: 0.5,
    velocity: [0, 0],
    angularVelocity: 0,
  });
  world.removeBody(added);
  assert.notEqual(world.addBody({ kind: "static", shape: box(0, 3, 1, 4) }), added);
  for (const call of [() => world.body(added), () => world.removeBody(added), () => world.body(first + 0.5)]) {
    assert.throws(call, /id: must be a body in this world/);
  }
});

test("a bad argument throws an Error that says why, and changes nothing", () => {
  const [world, untouched] = [new World(SCENE), new World(SCENE)];
  const loop = { type: "circle" };
  loop.center = loop;
  const { proxy: revoked, revoke } = Proxy.revocable([], {});
  revoke();
  const stir = { position: [1, 1], velocity: [1, 0], radius: 1 };
  const reentrant = {
    get shape() {
      return world.step(1);
    },
  };
  const calls = [
    [() => world.step(), "seconds: must be a finite number, got undefined"],
    [() => world.step("1"), 'seconds: must be a finite number, got "1"'],
    [() => world.step(NaN), "seconds: must be a finite number, got NaN"],
    [() => world.step(-1), "seconds: must be from 0 to 10, got -1"],
    [() => world.step(1n), "seconds: must be a finite number, got a bigint"],
    [() => world.stir({ ...stir, radius: 0 }), "radius: must be greater than 0, got 0"],
    [() => world.stir({ ...stir, velocity: [Infinity, 0] }), "velocity[0]: must be a finite number, got Infinity"],
    [() => world.stir({ ...stir, rate: () => 1 }), "rate: must be a finite number, got a function"],
    [() => world.distance({ x: 1, y: 1 }), "point: must be two numbers, [x, y], got an object"],
    [() => world.distance(revoked), "point: threw an exception when it was read"],
    [() => world.normal(new Array(2 ** 32 - 1)), "point: must hold at most 1000000 values"],
    [() => world.addLiquid(null), "liquid: must be an object, got null"],
    [() => world.addLiquid({ shape: loop }), "liquid: must be nested at most 16 deep"],
    [() => world.addLiquid(reentrant), "liquid: threw an exception when it was read"],
    [() => world.addBody({ kind: "static", shape: box(1, 1, 1, 2) }), "shape.size[0]: must be greater than 0, got 0"],
    [() => new World(), "scene: must be an object, got undefined"],
    [() => new World("{"), "scene: not valid JSON: EOF while parsing an object at line 1 column 1"],
  ];
  for (const [call, message] of calls) assert.throws(call, { name: "Error", message });
  for (const each of [world, untouched]) each.step(0.1);
  assert.deepEqual(snapshot(world), snapshot(untouched));
});

test("what stands in for a scene by mistake is named, with the way to the scene", () => {
  const text = JSON.stringify(SCENE);
  const bytes = "bytes; decode them to text first, as with new TextDecoder().decode(bytes)";
  const cases = [
    [Buffer.from(text), bytes],
    [Buffer.alloc(2_000_000, " "), bytes],
    [new TextEncoder().encode(text).buffer, bytes],
    [Promise.resolve(SCENE), "a Promise; await it first"],
    [new URL("file:///scene.json"), "a URL; fetch or read it first, and pass its text"],
    [new Response(text), "a Response; await its text() first"],
    [new Map(Object.entries(SCENE)), "an instance of Map"],
  ];
  for (const [scene, got] of cases) {
    assert.throws(() => new World(scene), { kind: "invalid", message: `scene: must be an object, got ${got}` });
  }
  assert.throws(() => new World({ ...SCENE, liquids: [{ shape: Promise.resolve() }] }), {
    message: "liquids[0].shape: must be an object, got a Promise; await it first",
  });
});

test("a module or an instance of a class that has a scene's keys is a scene", async () => {
  class Level {
    size = [3, 4];
  }
  for (const scene of [new Level(), await import("data:text/javascript,export const size = [3, 4]")]) {
    assert.deepEqual(new World(scene).toScene().size, [3, 4]);
  }
});

test("what a getter throws is the cause of that error, and of no later one", () => {
  const thrown = new RangeError("no such level");
  const scene = {
    get size() {
      throw thrown;
    },
  };
  assert.throws(() => new World(scene), { message: "scene: threw an exception when it was read", cause: thrown });
  assert.throws(
    () => new World({}),
    (error) => !("cause" in error),
  );
});

test("keys that are not enumerable are skipped, as JSON skips them", () => {
  const observed = (object) => Object.defineProperty(object, "__ob__", { value: { value: object } });
  const world = new World(observed({ size: observed([3, 4]) }));
  world.addBody(observed({ shape: observed(box(1, 1, 2, 2)) }));
  assert.deepEqual([world.size, world.bodies().length], [[3, 4], 1]);
});

test("a freed world says so, and may be freed again", () => {
  const world = new World(SCENE);
  world.free();
  world.free();
  assert.throws(() => world.step(0), /has been freed/);
  assert.throws(() => world.particleCount, /has been freed/);
});
