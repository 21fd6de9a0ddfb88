// Fish through the package, and as the sandbox's worker keeps them. tests/physics/fish.rs has how they behave.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseDraft, sceneOf } from "../../www/app/draft.js";
import { Service } from "../../www/app/worker/service.js";
import { engineOf } from "../../www/lib/engines.js";
import { init, World } from "../../www/lib/index.js";
import { isAsleep, unitOf } from "../../www/lib/internal.js";

await init();

const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });
const POOL = { size: [4, 4], spacing: 0.05, liquids: [{ shape: box(2, 1, 4, 2) }] };
const AQUARIUM = { ...POOL, fish: [{ shape: box(1, 1, 1, 1), count: 20 }] };

const countIn = (world) => world.fish().length / 4;
const placesIn = (world) => world.fish().filter((_, index) => index % 4 < 2);

test("fish() lists them oldest first, as a copy or into `out`", () => {
  const world = new World(AQUARIUM);
  const before = world.fish();
  world.addFish({ shape: { type: "capsule", from: [3.5, 3], to: [2.5, 3], radius: 0.1 }, count: 1 });
  assert.deepEqual(world.fish().subarray(0, 80), before);
  assert.deepEqual(world.fish().subarray(80), Float32Array.of(3, 3, -0.6, 0));
  const out = new Float32Array(90).fill(7).subarray(2);
  const filled = world.fish(out);
  assert.deepEqual([filled, filled.buffer === out.buffer, out[84]], [world.fish(), true, 7]);
  assert.throws(() => world.fish(new Float32Array(83)), { message: "out: must hold at least 84 numbers, got 83" });
  assert.throws(() => world.fish([]), { message: "out: must be a Float32Array, got Array" });
  assert.deepEqual(new World(POOL).fish(), new Float32Array());
});

test("a bad school is refused by its cause, and changes nothing", () => {
  const world = new World(AQUARIUM);
  const [shape, before] = [box(1, 1, 1, 1), world.stateHash()];
  const whole = "count: must be a whole number from 0 to 10000, got";
  for (const [school, message] of [
    [undefined, /^school: must be an object/],
    [{ shape }, "count: is required"],
    [{ count: 1 }, "shape: is required"],
    [{ shape, count: 1.5 }, `${whole} 1.5`],
    [{ shape, count: -1 }, `${whole} -1`],
    [{ shape, count: 1e9 }, /^count: must be from 0 to 10/],
    [{ shape, count: 9981 }, "school: a world holds at most 10000 fish"],
    [{ shape: box(1, NaN, 1, 1), count: 1 }, /^shape\.center\[1\]: must be a finite number/],
    [{ shape, count: 1, color: "#f00" }, "color: unknown key; the keys are shape, count"],
  ]) {
    assert.throws(() => world.addFish(school), { message });
  }
  assert.equal(world.stateHash(), before);
  const fish = [6000, 6000].map((count) => ({ shape, count }));
  assert.throws(() => new World({ ...POOL, fish }), { kind: "limit", path: "fish" });
});

test("a snapshot keeps them bit for bit, and a scene keeps their places", () => {
  const [world, restored] = [new World(AQUARIUM), new World({ size: [1, 1] })];
  world.step(1);
  restored.restore(world.snapshot());
  for (const each of [world, restored]) each.step(2);
  assert.deepEqual([restored.fish(), restored.stateHash()], [world.fish(), world.stateHash()]);
  assert.deepEqual(placesIn(new World(JSON.stringify(world.toScene()))), placesIn(world));
  restored.restore(readFileSync(new URL("../fixtures/snapshot-1.bin", import.meta.url)));
  assert.equal(countIn(restored), 0);
});

test("a world with fish is never asleep for drawing", () => {
  const worlds = [POOL, AQUARIUM].map((scene) => new World(scene));
  for (const world of worlds) world.step(10);
  assert.deepEqual(worlds.map(isAsleep), [true, false]);
});

test("a fish is a 45th of the world's unit long, and at least four spacings", () => {
  const lengthIn = (size, spacing) => engineOf(new World({ size, spacing })).fish_length();
  assert.deepEqual([lengthIn([160, 9], 0.1), lengthIn([4, 4], 0.05)], [unitOf([160, 9]) / 45, 0.2]);
});

/** A worker with a scene, and what a visitor does there. */
function open(scene = AQUARIUM) {
  const { simulation, playback, edits } = new Service();
  let [draft, sideEffect] = [];
  const hear = () => {
    for (const change of edits.takeChanges()) [draft, sideEffect] = [change.draft ?? draft, change.sideEffect];
  };
  const stored = () => (hear(), parseDraft(JSON.stringify(draft)));
  edits.load({ scene }, { work: "test" });
  return {
    ...{ simulation, playback, edits, stored },
    play: (seconds) => Array.from({ length: 60 * seconds }, () => playback.step()),
    edit: (command) => (edits.apply(command), edits.commit()),
    sideEffect: () => (hear(), sideEffect),
    /** In the tank, and after a reload. */
    counts: () => [simulation.world, new World(sceneOf(stored()))].map(countIn),
  };
}

test("a dropped school is in the set-up, until Undo or Reset takes it away", () => {
  const { edits, counts, simulation } = open();
  assert.equal(edits.dropFish([3, 3]), "dropped");
  assert.deepEqual(counts(), [32, 32]);
  const dropped = placesIn(simulation.world).subarray(40);
  assert.ok(dropped.every((at) => Math.abs(at - 3) <= 0.2));
  edits.undo();
  assert.deepEqual(counts(), [20, 20]);
  edits.redo();
  assert.deepEqual(counts(), [32, 32]);
  edits.reset();
  assert.deepEqual(counts(), [20, 20]);
});

test("Rewind takes a drop back, and Undo brings it again", () => {
  const { edits, playback, play, counts } = open();
  play(0.5);
  edits.dropFish([3, 3]);
  play(0.5);
  playback.seek(0.2);
  assert.deepEqual(counts(), [32, 32]);
  playback.seek(10);
  edits.commit();
  assert.deepEqual(counts(), [20, 20]);
  edits.undo();
  assert.deepEqual(counts(), [32, 32]);
});

test("a drop into a solid, or into a full tank, changes nothing", () => {
  const bodies = [{ kind: "static", shape: box(3, 3, 1, 1) }];
  const { edits, counts } = open({ ...POOL, bodies, fish: [{ shape: box(2, 1, 4, 2), count: 980 }] });
  const points = [
    [3, 3],
    [9, 9],
    [2.52, 3],
    [1, 3],
  ];
  assert.deepEqual(
    points.map((point) => edits.dropFish(point)),
    ["no room", "no room", "dropped", "too many"],
  );
  assert.deepEqual(counts(), [992, 992]);
});

test("a start as the tank stood has each fish where it was", () => {
  const { edits, edit, play, stored, simulation } = open();
  edits.dropFish([3, 3]);
  play(2);
  edit({ type: "removeLiquid", shape: box(2, 2, 1, 1) });
  const [seen, reloaded] = [simulation.world, new World(sceneOf(stored()))].map(placesIn);
  assert.equal(reloaded.length, 64);
  assert.ok(seen.every((at, index) => Math.abs(at - reloaded[index]) < 0.002));
});

test("the scene's own fish outlast every edit and a reload, and Reset still tells the dropped ones from them", () => {
  const changes = {
    "a buried school": ({ edit }) => edit({ type: "terrain", edit: { op: "add", shape: box(1, 1, 1.4, 1.4) } }),
    "a sponge": ({ edit }) => edit({ type: "removeLiquid", shape: box(2, 2, 4, 4) }),
    "a particle count": ({ edits }) => edits.setParticleCount(1500),
    "a particle count of a moment": ({ edits }) => edits.setParticleCount(1500),
    "a lost start": ({ edit, play, sideEffect }) => {
      for (let word = 0; word < 2; word++) {
        play(2);
        edit({ type: "addLiquid", liquid: { shape: box(2, 3.5, 2, 0.4) } });
      }
      assert.equal(sideEffect(), "lost start");
    },
  };
  for (const [name, change] of Object.entries(changes)) {
    const tank = open(name.endsWith("moment") ? new World(AQUARIUM).toScene() : AQUARIUM);
    tank.edits.dropFish([3, 3]);
    tank.play(0.5);
    change(tank);
    assert.deepEqual(tank.counts(), [32, 32], name);
    tank.edits.load(tank.stored(), { work: "reloaded" });
    tank.edits.reset();
    assert.deepEqual(tank.counts(), [20, 20], name);
  }
});
