// The palette's reacting materials, as the sandbox's worker adds them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sceneOf } from "../../www/app/draft.js";
import { REAGENTS } from "../../www/app/reagents.js";
import { Service } from "../../www/app/worker/service.js";
import { init, World } from "../../www/lib/index.js";

await init();

const [LAVA, ACID, POISON] = REAGENTS;
const BUILT_IN = ["water", "beads", "oil", "honey", "sand"];
const WHOLE = { type: "box", center: [2, 2], size: [4, 4] };

function open(more = {}) {
  const { simulation, edits } = new Service();
  edits.load({ scene: { size: [4, 4], spacing: 0.04, ...more } }, { work: "work" });
  edits.takeChanges();
  const saved = () => JSON.stringify(sceneOf(edits.takeChanges().findLast(({ draft }) => draft).draft));
  return { simulation, edits, saved };
}

/** The square metres of each material, five seconds after a blob of 0.5 m² was let fall on a bed of 2 m². */
function outcomeOf(reagent, bed) {
  const { simulation, edits } = open({
    liquids: [{ material: bed, shape: { type: "box", center: [2, 0.26], size: [4, 0.52] } }],
  });
  const { name } = edits.addReagent(reagent);
  simulation.world.addLiquid({ material: name, shape: { type: "circle", center: [2, 1], radius: 0.4 } });
  for (let step = 0; step < 300; step++) simulation.step();
  return simulation.world.measure(WHOLE);
}

test("water quenches lava to rock", () => {
  const { lava = 0, rock, water } = outcomeOf(LAVA, "water");
  assert.ok(rock > lava && Math.abs(rock + lava - 0.5) < 0.02 && water > 2, `${[lava, rock, water]}`);
});

test("acid eats several times its own area of sand, and stays about as much", () => {
  const { acid, sand = 0 } = outcomeOf(ACID, "sand");
  assert.ok(sand < 0.5 && acid > 0.25 && acid < 1, `${[acid, sand]}`);
});

test("poison spreads through a pool", () => {
  const { poison, water = 0 } = outcomeOf(POISON, "water");
  assert.ok(poison > 2.5 && water < 0.05, `${[poison, water]}`);
});

test("they follow the built-in materials, and last through a save, a reset and another particle count", () => {
  const { simulation, edits, saved } = open({ liquids: [{ shape: { type: "circle", center: [2, 1], radius: 1 } }] });
  for (const reagent of [...REAGENTS, LAVA]) edits.addReagent(reagent);
  const expected = [[...BUILT_IN, "lava", "rock", "acid", "poison"], REAGENTS.flatMap(({ reactions }) => reactions)];
  const chemistryOf = (world) => [world.materialNames(), world.reactions()];
  assert.deepEqual(chemistryOf(new World(saved())), expected);
  edits.reset();
  edits.setParticleCount(500);
  assert.deepEqual(chemistryOf(simulation.world), expected);
});

test("one is a single step to undo, and Rewind does not take it away", () => {
  const service = new Service();
  const { simulation, edits, playback } = service;
  edits.load({ scene: { size: [4, 4] } }, { work: "work" });
  const play = () => Array.from({ length: 30 }, () => playback.step());
  play();
  edits.addReagent(LAVA);
  play();
  playback.seek(5);
  assert.deepEqual(simulation.world.reactions(), LAVA.reactions);
  edits.undo();
  assert.deepEqual([simulation.world.materialNames(), service.news().settings.reactions], [BUILT_IN, []]);
  edits.redo();
  assert.deepEqual(simulation.world.reactions(), LAVA.reactions);
});

test("a scene's own material of that name is used as it is, whatever its case", () => {
  const { simulation, edits } = open({ materials: [{ name: "Lava", density: 900, color: "#123456" }] });
  const before = simulation.world.material("Lava");
  assert.deepEqual(edits.addReagent(LAVA), { name: "Lava", reused: ["Lava"] });
  assert.deepEqual(simulation.world.material("Lava"), before);
  assert.deepEqual(simulation.world.materialNames(), [...BUILT_IN, "Lava", "rock"]);
  assert.deepEqual(simulation.world.reactions()[0].between, ["Lava", "water"]);
});

test("a scene's own reaction between the two is not doubled", () => {
  const reactions = [{ between: ["water", "lava"], become: [null, "sand"], rate: 1 }];
  const { simulation, edits } = open({ materials: [{ name: "lava" }], reactions });
  edits.addReagent(LAVA);
  assert.deepEqual([simulation.world.reactions(), edits.takeChanges()], [reactions, []]);
});

test("a scene with no room for all of one gets none of it, and is told why", () => {
  const materials = Array.from({ length: 26 }, (_, index) => ({ name: `own ${index}` }));
  const { simulation, edits } = open({ materials });
  assert.throws(() => edits.addReagent(LAVA), /at most 32 materials\. This one has 31, and needs 2 more/);
  assert.deepEqual([simulation.world.materialNames().length, edits.takeChanges()], [31, []]);
  edits.addReagent(ACID);
  assert.throws(() => simulation.world.setMaterial({ name: "one too many" }), /32/);

  const reactions = Array(64).fill({ between: ["oil", "water"], become: ["oil", "oil"], rate: 1 });
  const busy = open({ reactions });
  assert.throws(() => busy.edits.addReagent(ACID), /at most 64 reactions/);
  assert.deepEqual(busy.simulation.world.materialNames(), BUILT_IN);
});
