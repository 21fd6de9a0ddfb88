// What a reload, a file or a link starts with, as the sandbox's worker keeps it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseDraft, sceneOf } from "../../www/app/draft.js";
import { fromFragment, toFragment } from "../../www/app/editor/link.js";
import { paddleWheel, PROPS } from "../../www/app/tools/props.js";
import { Service } from "../../www/app/worker/service.js";
import { init, World } from "../../www/lib/index.js";
import { bodyOverlaps } from "../../www/lib/internal.js";

await init();

const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });
const BLANK = { size: [4, 4], spacing: 0.04 };
const [HELLO, WORLD] = [box(2, 2.4, 2.4, 0.6), box(2.3, 2.6, 2.4, 0.6)];
const gallery = (name) => JSON.parse(readFileSync(new URL(`../../www/scenes/${name}.json`, import.meta.url), "utf8"));

const assertNear = (value, expected, share, what = "") =>
  assert.ok(Math.abs(value - expected) <= share * Math.abs(expected), `${what} ${value} is not near ${expected}`);
const deepest = (world) => Math.max(0, ...bodyOverlaps(world));

/** A worker with a scene, and what a visitor does there. */
function open(scene = BLANK) {
  const { simulation, edits } = new Service();
  let [draft, sideEffect] = [];
  const hear = () => {
    for (const change of edits.takeChanges()) [draft, sideEffect] = [change.draft ?? draft, change.sideEffect];
  };
  const play = (seconds) => Array.from({ length: 60 * seconds }, () => simulation.step());
  edits.load({ scene }, { work: "test" });
  return {
    ...{ simulation, edits, play },
    edit: (command) => (edits.apply(command), edits.commit()),
    pour(tap, seconds) {
      edits.apply({ type: "pour", holder: 1, tap });
      play(seconds);
      simulation.release(1);
      edits.commit();
    },
    drop(body, point) {
      const outcome = edits.drop(1, body, point);
      simulation.release(1);
      return outcome;
    },
    sideEffect: () => (hear(), sideEffect),
    kept: () => (hear(), sceneOf(parseDraft(JSON.stringify(draft)))),
    reloaded() {
      return new World(this.kept());
    },
  };
}

test("a word that has fallen falls again, as long as nothing takes its place", () => {
  const tank = open();
  tank.edit({ type: "addLiquid", liquid: { shape: HELLO } });
  tank.play(2);
  tank.edit({ type: "terrain", edit: { op: "add", shape: box(2, 1.2, 1, 0.3) } });
  tank.drop(PROPS.crate(0.16), [1, 3.5]);
  assert.deepEqual(tank.kept().liquids, [{ shape: HELLO }]);
});

test("a second word in the place of a fallen one starts above its puddle, and so does Reset", () => {
  const tank = open();
  tank.edit({ type: "addLiquid", liquid: { shape: HELLO } });
  tank.play(4);
  tank.edit({ type: "addLiquid", liquid: { shape: WORLD } });
  assert.equal(tank.sideEffect(), "lost start");
  const [seen, shared] = [tank.simulation.world, tank.reloaded()];
  assertNear(shared.particleCount, seen.particleCount, 0.01);
  assert.deepEqual(tank.kept().liquids.at(-1), { shape: WORLD });
  assertNear(shared.measure(box(2, 0.5, 4, 1)).water, seen.measure(box(2, 0.5, 4, 1)).water, 0.05);
  tank.edits.reset();
  assert.equal(tank.simulation.world.particleCount, shared.particleCount);
});

test("terrain or a body in the place of fallen liquid takes none of it away, however little it covers", () => {
  for (const command of [
    { type: "terrain", edit: { op: "add", shape: HELLO } },
    { type: "terrain", edit: { op: "add", shape: box(2, 2.4, 0.3, 1) } },
    { type: "addBody", body: { shape: HELLO, kind: "static" } },
  ]) {
    const tank = open({ ...BLANK, liquids: [{ shape: HELLO }] });
    tank.play(3);
    tank.edit(command);
    assertNear(tank.reloaded().particleCount, tank.simulation.world.particleCount, 0.01, JSON.stringify(command));
  }
});

test("many small strokes cannot eat a fill unnoticed, and Reset still goes back to it", () => {
  const tank = open({ ...BLANK, field: 128, liquids: [{ shape: HELLO }] });
  const count = tank.simulation.world.particleCount;
  tank.play(3);
  for (let x = 1; x < 3; x += 0.25) {
    tank.edit({ type: "terrain", edit: { op: "add", shape: box(x, 2.4, 0.16, 0.16) } });
    assertNear(tank.reloaded().particleCount, count, 0.03);
  }
  tank.edits.reset();
  assert.deepEqual(tank.kept().liquids, [{ shape: HELLO }]);
});

test("bodies that were dropped, drawn or drawn over on one spot start apart", () => {
  const crate = { shape: box(2, 3, 0.3, 0.3) };
  for (const add of [
    (tank) => tank.drop(PROPS.crate(0.16), [2, 3]),
    (tank) => tank.edit({ type: "addBody", body: crate }),
    (tank, turn) =>
      tank.edit(turn < 2 ? { type: "addBody", body: crate } : { type: "terrain", edit: { op: "add", ...crate } }),
  ]) {
    const tank = open();
    for (let turn = 0; turn < 3; turn++) {
      add(tank, turn);
      tank.play(1.5);
    }
    assert.equal(tank.reloaded().bodies().length, tank.simulation.world.bodies().length);
    assert.ok(deepest(tank.reloaded()) < 0.05, String(add));
    tank.edits.reset();
    assert.ok(deepest(tank.simulation.world) < 0.05, String(add));
  }
});

test("a body that is pinned where liquid began takes none of it away", () => {
  const steel = { shape: box(2, 3, 0.8, 0.7), density: 7800 };
  const tank = open({ ...BLANK, bodies: [steel], liquids: [{ shape: box(2, 0.4, 1, 0.8) }] });
  tank.play(4);
  tank.edit({ type: "pinBody", id: tank.simulation.world.bodies()[0], pin: {} });
  assertNear(tank.reloaded().particleCount, tank.simulation.world.particleCount, 0.03);
});

test("Reset keeps a beginning that has lost only a layer, or that has more than is left in the tank", () => {
  const layers = [{ shape: box(2, 2.8, 1, 0.2), material: "oil" }, { shape: HELLO }];
  for (const [drains, shape] of [
    [[], box(2, 2.8, 1, 0.2)],
    [[{ shape: box(2, 0, 4, 1) }], box(2, 2.4, 2, 1)],
  ]) {
    const tank = open({ ...BLANK, field: 128, liquids: layers, drains });
    tank.play(3);
    tank.edit({ type: "terrain", edit: { op: "add", shape } });
    tank.edits.reset();
    assert.deepEqual(tank.kept().liquids, layers);
  }
});

test("what a tap has brought is kept when the tap is deleted", () => {
  const tank = open({ ...BLANK, taps: [{ position: [2, 2], rate: 0.5 }] });
  tank.play(3);
  tank.edit({ type: "removeTap", id: tank.simulation.world.taps()[0] });
  assertNear(tank.reloaded().particleCount, tank.simulation.world.particleCount, 0.02);
});

test("a pour keeps all that was poured, and nothing of a tap's stream", () => {
  const tank = open({ ...BLANK, taps: [{ position: [1, 3.8], rate: 0.3 }] });
  // The ids of a pour that is undone go to the tap's particles.
  tank.pour({ position: [3, 3.5], rate: 0.4 }, 1.5);
  tank.edits.undo();
  tank.play(0.6);
  tank.pour({ position: [3, 3.5], rate: 0.4 }, 0.4);
  const [seen, shared] = [tank.simulation.world, tank.reloaded()];
  const [stream, poured] = [box(1, 2.3, 1, 3.4), box(3, 3, 1, 2)];
  assert.ok(seen.measure(stream).water > 0.15);
  assert.equal(shared.measure(stream).water, 0);
  assertNear(shared.measure(poured).water, seen.measure(poured).water, 0.3);
  tank.edits.reset();
  assert.equal(tank.simulation.world.particleCount, 0);
});

test("a pour keeps the pool that a tap has filled", () => {
  for (const [rate, seconds] of [
    [0.1, 30],
    [0.5, 6],
  ]) {
    const tank = open({ ...BLANK, taps: [{ position: [1, 1.2], rate }] });
    tank.play(seconds);
    tank.pour({ position: [3, 2], rate: 0.4 }, 0.2);
    assertNear(tank.reloaded().particleCount, tank.simulation.world.particleCount, 0.1);
  }
});

test("each material keeps its amount through pours and reloads, stirred together around terrain and bodies", () => {
  let scene = { ...gallery("ring"), spacing: 0.08 };
  for (const material of ["oil", "sand", "water", "beads"]) {
    const tank = open(scene);
    tank.pour({ position: [3, 7], rate: 1.5, width: 0.5, material }, 1.5);
    const [seen, shared] = [tank.simulation.world, tank.reloaded()].map((world) => world.measure(box(5, 5, 10, 10)));
    for (const name of Object.keys(seen)) assertNear(shared[name], seen[name], 0.015, `${material}: ${name}`);
    scene = tank.kept();
  }
});

test("a world that is as full as it may be opens again", () => {
  for (const maxParticles of [301, 302, 303, 304]) {
    const tank = open({ ...BLANK, maxParticles });
    tank.pour({ position: [2, 1], rate: 1 }, 3);
    assertNear(tank.reloaded().particleCount, maxParticles, 0.02);
  }
});

test("what the first release stored beside a scene still starts it", () => {
  const [own, poured] = [{ shape: HELLO }, { shape: box(2, 0.2, 4, 0.4), material: "oil" }];
  const stored = { saved: 1, scene: { ...BLANK, liquids: [own] }, props: [], poured: [poured] };
  const liquidsOf = (entry) => sceneOf(parseDraft(JSON.stringify(entry))).liquids;
  assert.deepEqual(liquidsOf(stored), [poured, own]);
  assert.deepEqual(liquidsOf({ ...stored, isWiped: true }), [poured]);
  assert.deepEqual(liquidsOf({ ...stored, poured: [], isWiped: true }), []);
});

test("the particle count is of what taps have brought, and says how far it could go", () => {
  for (const scene of [{ ...BLANK, taps: [{ position: [2, 1], rate: 0.5 }] }, gallery("honey-pegs")]) {
    const tank = open(scene);
    tank.play(3);
    assertNear(tank.edits.setParticleCount(5000), 5000, 0.001);
    assertNear(tank.simulation.world.particleCount, 5000, 0.05);
    assert.deepEqual(tank.kept().liquids, scene.liquids);
  }
  const puddle = open({ ...BLANK, liquids: [{ shape: box(2, 0.1, 0.4, 0.16) }] });
  assertNear(puddle.edits.setParticleCount(150_000), puddle.simulation.world.particleCount, 0.02);
  const dry = open();
  dry.play(1);
  assert.deepEqual([dry.edits.setParticleCount(5000), dry.simulation.steps], [0, 60]);
});

test("the particle count never leaves a start that is vast, or that will not open", () => {
  const scene = { ...BLANK, taps: [{ position: [2, 3.8], rate: 0.05 }], liquids: [{ shape: box(2, 1.6, 4, 3.2) }] };
  const drained = open({ ...scene, drains: [{ shape: box(2, 0, 4, 6) }] });
  drained.play(2);
  drained.edits.setParticleCount(20_000);
  assertNear(drained.reloaded().particleCount, 20_000, 0.02);

  const sponged = open(scene);
  sponged.edit({ type: "removeLiquid", shape: box(2, 2, 4, 3.8) });
  sponged.edits.setParticleCount(150_000);
  sponged.edits.reset();
  assertNear(sponged.simulation.world.particleCount, 400_000, 0.02);

  const capped = open({ ...scene, maxParticles: 9000 });
  capped.play(1);
  assert.throws(() => capped.edits.setParticleCount(20_000), /at most 9000/);
  assert.equal(capped.reloaded().particleCount, 8000);
});

test("what is dropped lies in nothing: not a second boat, a peg, the terrain or an edge", () => {
  const pegs = [1.7, 2, 2.3].map((x) => ({ kind: "static", shape: { type: "circle", center: [x, 2], radius: 0.04 } }));
  const tank = open({ ...BLANK, bodies: pegs, terrain: [{ op: "add", shape: box(0.5, 0.5, 2, 2) }] });
  for (const point of [
    [2, 3.3],
    [2, 3.3],
    [2.12, 2.03],
    [1.55, 1],
    [3.95, 0.05],
  ]) {
    assert.equal(tank.drop(PROPS.boat(0.16), point), "held", String(point));
  }
  assert.deepEqual([tank.simulation.world.bodies().length, deepest(tank.simulation.world)], [8, 0]);
  assert.equal(tank.drop(PROPS.boat(0.16), [0.3, 0.3]), "no room");
});

test("a boat that is carried by its rim stays level", () => {
  const { simulation, drop, play } = open();
  drop(PROPS.boat(0.16), [1, 2]);
  assert.ok(simulation.grab(1, [1.3, 2.1], 0.1));
  for (const point of [
    [3, 3],
    [1, 1],
    [3.5, 1],
  ]) {
    simulation.pull(1, point);
    const boat = () => simulation.world.body(simulation.world.bodies()[0]);
    for (let tenth = 0; tenth < 10; tenth++) {
      play(0.1);
      assert.ok(Math.abs(boat().angle) < 0.05, `it has turned by ${boat().angle}`);
    }
    assertNear(boat().position[0] + 0.3, point[0], 0.02);
  }
});

test("a pointer lifts a box that has fallen asleep, and it falls when let go after being held still", () => {
  const { simulation, play } = open({ ...BLANK, bodies: [{ shape: box(1, 0.2, 0.4, 0.4) }] });
  const body = () => simulation.world.body(simulation.world.bodies()[0]);
  play(1);
  assert.deepEqual(body().velocity, [0, 0]);
  assert.ok(simulation.grab(1, [1, 0.2], 0.1));
  simulation.pull(1, [1, 2]);
  play(4);
  assertNear(body().position[1], 2, 0.05);
  simulation.release(1);
  play(2);
  assertNear(body().position[1], 0.2, 0.01);
});

test("a tap turns a paddle wheel", () => {
  const wheel = { shape: paddleWheel([2, 2], 0.4), pin: {} };
  const { simulation, play } = open({ ...BLANK, bodies: [wheel], taps: [{ position: [2.3, 3], rate: 0.15 }] });
  play(3);
  assert.ok(simulation.world.body(simulation.world.bodies()[0]).angle < -Math.PI);
});

test("an edit that leaves a tap inside something says so", () => {
  const [tap, shape] = [{ position: [2, 2], rate: 0.1 }, box(2, 2, 1, 1)];
  const [addTap, addTerrain] = [
    { type: "addTap", tap },
    { type: "terrain", edit: { op: "add", shape } },
  ];
  for (const commands of [
    [addTerrain, addTap],
    [addTap, addTerrain],
    [{ type: "addBody", body: { shape } }, addTap],
  ]) {
    const tank = open();
    const said = commands.map((command) => (tank.edit(command), tank.sideEffect()));
    assert.deepEqual(said, [undefined, "buried tap"]);
  }
});

test("Fountain starts with all its water in its bowls", () => {
  for (const name of ["fountain", "upright/fountain"]) {
    const scene = gallery(name);
    const world = new World(scene);
    const positions = world.positions();
    const points = Array.from({ length: world.particleCount }, (_, at) => [positions[2 * at], positions[2 * at + 1]]);
    const pool = scene.liquids[0].shape;
    const high = points.filter(([, y]) => y > pool.center[1] + pool.size[1] / 2);
    assert.ok(high.length > 2000, `${name}: ${high.length}`);
    // Each bowl is less than 0.4 m deep.
    assert.equal(high.filter(([x, y]) => !world.raycast([x, y], [x, y - 0.4])).length, 0, name);
  }
});

test("a scene's reactions last through edits, undo and a link", async () => {
  const materials = [{ name: "lava", density: 2500 }];
  const reactions = [{ between: ["lava", "water"], become: ["sand", null], rate: 5 }];
  const tank = open({ ...BLANK, materials, reactions, liquids: [{ material: "lava", shape: box(2, 0.2, 4, 0.4) }] });
  for (const act of [
    () => tank.edit({ type: "terrain", edit: { op: "add", shape: box(2, 1.2, 1, 0.3) } }),
    () => tank.pour({ position: [0.5, 0.8], rate: 0.2 }, 1),
    () => tank.drop(PROPS.crate(0.16), [1, 3.5]),
    () => tank.edits.undo(),
    () => tank.edits.undo(),
    () => tank.edits.redo(),
  ]) {
    act();
    const shared = new World(await fromFragment(await toFragment(JSON.stringify(tank.kept()))));
    assert.deepEqual([tank.simulation.world.reactions(), shared.reactions()], [reactions, reactions]);
  }
});
