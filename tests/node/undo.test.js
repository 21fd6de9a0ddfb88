// Undo, as the sandbox's worker does it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Service } from "../../www/app/worker/service.js";
import { init } from "../../www/lib/index.js";

await init();

const POOL = { size: [4, 4], spacing: 0.1, liquids: [{ shape: { type: "box", center: [2, 0.5], size: [4, 1] } }] };

function open(work) {
  const { simulation, edits } = new Service();
  edits.load({ scene: POOL }, { work });
  const draw = (x) => {
    edits.apply({ type: "terrain", edit: { op: "add", shape: { type: "circle", center: [x, 3], radius: 0.3 } } });
    edits.commit();
  };
  return { simulation, edits, draw };
}

test("it never reaches into another work", () => {
  const { edits, draw } = open("keeper");
  draw(1);
  edits.load({ scene: POOL }, { work: "new" });
  draw(2);
  edits.takeChanges();
  for (let step = 0; step < 4; step++) edits.undo();
  const changes = edits.takeChanges().map(({ origin, canUndo }) => [origin.work, canUndo]);
  assert.deepEqual(changes, [["new", false]]);
});

test("a scene that is refused leaves the history as it was", () => {
  const { edits, draw } = open("keeper");
  draw(1);
  assert.throws(() => edits.load("{}", { work: "new" }), /size/);
  edits.undo();
  assert.equal(edits.takeChanges().at(-1).draft.scene, POOL);
});

test("a work that goes on under another key keeps that key through undo and redo", () => {
  const { edits, draw } = open("taken");
  [1, 2, 3].forEach(draw);
  edits.undo();
  edits.renameWork("taken", "copy");
  edits.takeChanges();
  for (const move of ["redo", "undo", "undo", "undo"]) edits[move]();
  assert.deepEqual(
    edits.takeChanges().map(({ origin }) => origin.work),
    Array(4).fill("copy"),
  );
});

test("after a run of blasts it takes those back, and not the edit before", () => {
  const { simulation, edits, draw } = open("work");
  draw(1);
  const before = simulation.world.stateHash();
  for (const x of [1, 3]) edits.blast({ position: [x, 0.5], radius: 1, speed: 5 });
  assert.notEqual(simulation.world.stateHash(), before);
  edits.undo();
  assert.equal(simulation.world.stateHash(), before);
});
