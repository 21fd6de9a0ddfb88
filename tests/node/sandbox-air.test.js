// Air in the sandbox's worker: its switch, and what keeps its pressure.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseDraft, sceneOf } from "../../www/app/draft.js";
import { Service } from "../../www/app/worker/service.js";
import { init, World } from "../../www/lib/index.js";

await init();

const ATMOSPHERE = 101_325;
const box = (left, bottom, right, top) => ({
  type: "box",
  center: [(left + right) / 2, (bottom + top) / 2],
  size: [right - left, top - bottom],
});

/** Inside the bell, which stands under 2 m of water. */
const CHAMBER = box(1.5, 1, 2.5, 1.6);
const BELL = {
  size: [4, 4],
  spacing: 0.04,
  bodies: [{ kind: "static", shapes: [box(1.3, 0.5, 1.5, 1.8), box(1.3, 1.6, 2.7, 1.8), box(2.5, 0.5, 2.7, 1.8)] }],
  liquids: [box(0, 0, 4, 0.9), box(0, 0.9, 1.4, 3), box(2.6, 0.9, 4, 3), box(1.4, 1.7, 2.6, 3)].map((shape) => ({
    shape,
  })),
  materials: [{ name: "water", damping: 3 }],
};
const PRESSURISED = { ...BELL, atmosphere: ATMOSPHERE, air: [{ point: [2, 1.3], pressure: ATMOSPHERE + 2.1 * 9810 }] };

function play(world, seconds) {
  for (let step = 0; step < 60 * seconds; step++) world.step(1 / 60);
  return world;
}

/** The share of the chamber that is under water. */
const floodedIn = (world) => (world.measure(CHAMBER).water ?? 0) / 0.6;

function open(scene) {
  const { simulation, edits } = new Service();
  edits.load({ scene }, { gallery: "bell" });
  let draft;
  /** As the browser would store it, and read it again. */
  const saved = () => {
    draft = edits.takeChanges().findLast((change) => change.draft)?.draft ?? draft;
    return sceneOf(parseDraft(JSON.stringify(draft)));
  };
  const edit = (command) => (edits.apply(command), edits.commit());
  return { simulation, edits, saved, edit, setAir: (atmosphere) => edit({ type: "atmosphere", atmosphere }) };
}

const SPONGE = { type: "removeLiquid", shape: { type: "circle", center: [0.5, 2.9], radius: 0.15 } };

test("a scene that names no atmosphere gets none, however it is edited", () => {
  const { simulation, saved, edit } = open(BELL);
  edit(SPONGE);
  assert.deepEqual([simulation.settings().atmosphere, saved().atmosphere, saved().air], [0, undefined, undefined]);
  assert.ok(floodedIn(play(simulation.world, 2)) > 0.9);
});

test("the switch goes on from the same moment, as a work of its own, and is undone exactly", () => {
  const { simulation, edits, setAir } = open(BELL);
  simulation.step();
  const [hash, count] = [simulation.world.stateHash(), simulation.world.particleCount];
  setAir(ATMOSPHERE);
  const { draft, origin } = edits.takeChanges().at(-1);
  assert.ok(origin.work);
  assert.deepEqual(
    [draft.scene.atmosphere, simulation.settings().atmosphere, simulation.steps, simulation.world.particleCount],
    [ATMOSPHERE, ATMOSPHERE, 1, count],
  );
  assert.ok(floodedIn(play(simulation.world, 2)) < 0.15);
  edits.undo();
  assert.deepEqual([simulation.world.stateHash(), simulation.settings().atmosphere], [hash, 0]);
  edits.redo();
  assert.equal(simulation.settings().atmosphere, ATMOSPHERE);
});

test("switched off, it leaves no pocket in the world, in the set-up or in what Reset goes back to", () => {
  const { simulation, edits, saved, edit, setAir } = open(PRESSURISED);
  play(simulation.world, 0.5);
  edit(SPONGE);
  assert.ok(saved().air);
  setAir(0);
  for (const world of [simulation.world, new World(saved()), new World(edits.moment())]) {
    assert.ok(floodedIn(play(world, 2)) > 0.9);
  }
  edits.reset();
  assert.deepEqual([saved().atmosphere, saved().air], [undefined, undefined]);
});

test("a pocket keeps its pressure through a link of the tank as it stands, a saved moment and another spacing", () => {
  const { simulation, edits, saved, edit } = open({ ...BELL, atmosphere: ATMOSPHERE });
  play(simulation.world, 4);
  edit(SPONGE);
  const pressure = simulation.world.pressure([2, 1.4]);
  assert.ok(pressure > 15_000, String(pressure));
  const worlds = [new World(saved()), new World(edits.moment())];
  edits.setParticleCount(9000);
  for (const world of [...worlds, simulation.world]) {
    // From the atmosphere's pressure, it would take several times as long to get there.
    world.step(1 / 60);
    assert.ok(Math.abs(world.pressure([2, 1.4]) / pressure - 1) < 0.15, `${world.pressure([2, 1.4])} for ${pressure}`);
  }
});

test("a start's own pockets come back with Reset, and are not mixed with a later moment's", () => {
  const { simulation, edits, saved, edit } = open(PRESSURISED);
  play(simulation.world, 0.5);
  edit(SPONGE);
  assert.equal(saved().air.length, 1);
  edits.reset();
  assert.deepEqual(saved().air, PRESSURISED.air);
});

test("after the switch, the set-up still knows its joints, a broken one among them", () => {
  const bodies = [1, 3].map((x) => ({ shape: box(x - 0.2, 2, x + 0.2, 2.4) }));
  const joints = [
    { type: "revolute", a: 0, b: null, anchor: [1, 2.4], breakForce: 1 },
    { type: "revolute", a: 1, b: null, anchor: [3, 2.4] },
  ];
  const { simulation, saved, edit, setAir } = open({ size: [4, 4], bodies, joints });
  assert.equal(play(simulation.world, 0.5).joints().length, 1);
  setAir(ATMOSPHERE);
  assert.deepEqual(saved().joints, joints);
  edit({ type: "removeJoint", id: simulation.world.joints()[0] });
  assert.deepEqual(saved().joints, [joints[0]]);
});
