// Particles by id, what drains take, rays and the terrain's outline, through the package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, World } from "../../pkg/index.js";

await init();

const rect = (left, bottom, right, top) => ({
  type: "box",
  center: [(left + right) / 2, (bottom + top) / 2],
  size: [right - left, top - bottom],
});
const pool = (spacing = 0.05) => new World({ size: [4, 2], spacing, liquids: [{ shape: rect(0, 0, 4, 1) }] });

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

test("particles are added from any list, changed and removed, and the arrays follow", () => {
  const world = new World({ size: [4, 2], spacing: 0.05 });
  const ids = world.addParticles({
    positions: [1, 1, 9, 1, 2, 1, 3, 1],
    velocities: new Float32Array([1, 0, 2, 0, 3, 0, 4, 0]),
    color: "#f00",
  });
  assert.deepEqual(ids, new Uint32Array([0, 1, 2]));
  assert.equal(world.removeParticles([1, 1, 77]), 1);
  assert.deepEqual([...world.positions(), ...world.velocities()], [1, 1, 3, 1, 1, 0, 4, 0]);
  assert.equal(world.setParticles(ids, { velocity: [0, 5] }), 2);
  assert.equal(world.setParticles([0], { material: "oil", color: null }), 1);
  assert.deepEqual(
    [...world.particleIds(), ...world.materialIndices(), ...world.velocities()],
    [2, 0, 0, 2, 0, 5, 0, 5],
  );
  const colors = Buffer.from(world.colors()).toString("hex");
  assert.equal(colors, `ff0000ff${world.material("oil").color.slice(1)}ff`);
  assert.equal(world.addLiquid({ shape: rect(0, 0, 0.5, 0.5) }), 100);
  assert.deepEqual([world.addParticles({ positions: [] }).length, world.removeParticles([])], [0, 0]);
});

test("lists of more than a million numbers go in bulk", () => {
  const [full, empty] = [pool(0.0019), new World({ size: [4, 2], spacing: 0.0019 })];
  const ids = empty.addParticles({ positions: full.positions(), velocities: full.velocities() });
  assert.ok(ids.length > 1_000_000 && ids.length === full.particleCount);
  assert.equal(empty.setParticles(ids, { material: "oil" }), ids.length);
  assert.equal(empty.removeParticles([...ids]), ids.length);
  assert.equal(empty.particleCount, 0);
  [full, empty].forEach((world) => world.free());
});

test("a call on a few ids costs no more among 250,000 particles than among 1,600", () => {
  const [few, many] = [pool(), pool(0.004)].map((world) => {
    world.step(1e-3);
    const batch = (first) => {
      for (let id = first; id < first + 100; id += 2) {
        world.removeParticles([id]);
        world.setParticles([id + 1], { material: "oil" });
      }
    };
    return Math.min(...[0, 100, 200, 300, 400, 500, 600].map((first) => timed(() => batch(first))));
  });
  // A pass over the particles would make it about a hundred times.
  assert.ok(many < 5 * few, `${many} ms against ${few}`);
});

test("bad input is refused by name, and changes nothing", () => {
  const world = pool();
  const before = world.stateHash();
  const add = (particles) => () => world.addParticles(particles);
  const cast = (options) => () => world.raycast([0, 0], [1, 1], options);
  for (const [call, path, kind = "invalid"] of [
    [add(), "particles"],
    [add({}), "positions"],
    [add({ positions: [1, 1, 1] }), "positions"],
    [add({ positions: [[1, 1]] }), "positions[0]"],
    [add({ positions: new Float32Array([1, NaN]) }), "positions[1]"],
    [add({ positions: new DataView(new ArrayBuffer(8)) }), "positions"],
    [add({ positions: new Array(2 ** 32 - 1) }), "positions", "limit"],
    [add({ positions: [1, 1], velocities: [] }), "velocities"],
    [add({ positions: [1, 1], velocities: [1e4, 0] }), "velocities[0]"],
    [add({ positions: [1, 1], material: "lava" }), "material"],
    [add({ positions: [1, 1], velocity: [1, 1] }), "velocity"],
    [() => world.removeParticles(3), "ids"],
    [() => world.removeParticles([1, -1]), "ids[1]"],
    [() => world.removeParticles([1.5]), "ids[0]"],
    [() => world.removeParticles([2 ** 32]), "ids[0]"],
    [() => world.removeParticles(new BigUint64Array(1)), "ids[0]"],
    [() => world.setParticles([1]), "edit"],
    [() => world.setParticles([1], { material: "oil", color: "red" }), "color"],
    [() => world.setParticles([1], { material: null }), "material"],
    [() => world.drained(1), "id", "stale-id"],
    [cast({ ignore: [7] }), "ignore[0]", "stale-id"],
    [cast({ ignore: [0.5] }), "ignore[0]"],
    [cast({ liquid: 1 }), "liquid"],
    [cast({ terrain: false }), "terrain"],
  ]) {
    assert.throws(call, { kind, path });
  }
  assert.equal(world.stateHash(), before);
});

test("what a drain has taken is keyed like a measure, and outlasts setDrain", () => {
  const world = pool();
  const drain = world.addDrain({ shape: rect(0, 0, 1, 1) });
  const inside = world.measure(rect(0, 0, 1, 1));
  world.step(1e-3);
  world.setDrain(drain, { shape: rect(0, 0, 1, 1), rate: 1 });
  assert.deepEqual(world.drained(drain), inside);
});

test("a hit names liquid or an edge only if it met one", () => {
  const world = pool();
  const body = world.addBody({ kind: "static", shape: rect(1, 1.4, 3, 1.5) });
  const cast = (options) => {
    const { point, normal, distance, ...what } = world.raycast([2, 2], [2, -1], options) ?? {};
    return [point?.[1].toFixed(3), normal?.[1].toFixed(3), distance?.toFixed(3), what];
  };
  assert.deepEqual(cast(), ["1.500", "1.000", "0.500", { body }]);
  assert.deepEqual(cast({ ignore: [body], liquid: true }), [
    "1.000",
    "1.000",
    "1.000",
    { body: null, material: "water" },
  ]);
  assert.deepEqual(cast({ ignore: [body], edges: true }), ["0.000", "1.000", "2.000", { body: null, edge: true }]);
  assert.deepEqual(cast({ ignore: [body], edges: false }), [undefined, undefined, undefined, {}]);
});

test("the terrain's outline follows a dig", () => {
  const world = new World({ size: [4, 2], field: 64, terrain: [{ op: "add", shape: rect(-9, -9, 9, 1.5) }] });
  world.editTerrain({ op: "cut", shape: { type: "circle", center: [2, 0.7], radius: 0.4 } });
  const [ground, cave, ...others] = world.terrainOutlines();
  assert.ok(ground instanceof Float32Array && cave.length > 20 && others.length === 0);
  for (let index = 0; index < cave.length; index += 2) {
    assert.ok(Math.abs(Math.hypot(cave[index] - 2, cave[index + 1] - 0.7) - 0.4) < 0.005);
  }
});
