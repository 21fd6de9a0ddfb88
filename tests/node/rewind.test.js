// Rewind, as the sandbox's worker does it. That needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sceneOf } from "../../www/app/draft.js";
import { Service } from "../../www/app/worker/service.js";
import { Timeline } from "../../www/app/worker/timeline.js";
import { init, World } from "../../www/lib/index.js";

await init();

const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });
const DAM = { size: [4, 4], spacing: 0.1, liquids: [{ shape: box(1, 1, 2, 2) }] };
const CRATE = { shape: box(0, 0, 0.4, 0.4), position: [3, 3] };
const OIL = { position: [2, 3.5], rate: 0.8, material: "oil" };

/** A worker with a scene, and what a page would know of it. */
function open(scene = DAM) {
  const service = new Service();
  const { simulation, playback, edits, selection } = service;
  let draft;
  const news = () => service.news().changes.forEach((change) => (draft = change.draft ?? draft));
  edits.load({ scene }, { gallery: "test" });
  news();
  return {
    ...{ simulation, playback, edits, selection, news },
    play: (steps) => Array.from({ length: steps }, () => playback.step()),
    /** As a press of the button does. */
    rewind(seconds) {
      playback.seek(seconds);
      edits.commit();
      news();
    },
    hash: () => simulation.world.stateHash(),
    setUp: () => (news(), sceneOf(draft)),
    oil: (world = simulation.world) => world.measure(box(2, 2, 4, 4)).oil,
    past: () => [playback.past().span, playback.past().back].map((seconds) => Math.round(60 * seconds)),
  };
}

test("it goes back and forth to the bit, and playing on repeats what happened", () => {
  const { play, rewind, hash, past, simulation } = open({ ...DAM, bodies: [CRATE] });
  play(60);
  const earlier = hash();
  play(61);
  const present = hash();
  rewind(61 / 60);
  assert.deepEqual([hash(), simulation.steps, past()], [earlier, 60, [121, 61]]);
  rewind(0);
  assert.deepEqual([hash(), past()], [present, [121, 0]]);
  rewind(61 / 60);
  play(61);
  assert.deepEqual([hash(), past()], [present, [121, 0]]);
});

test("it reaches back ten seconds, and what is played on from there replaces what came after", () => {
  const { play, rewind, past, simulation } = open();
  play(900);
  rewind(99);
  assert.ok(simulation.steps > 290 && simulation.steps <= 300, `it went back to step ${simulation.steps}`);
  rewind(5);
  const [span, back] = past();
  simulation.run({ type: "blast", blast: { position: [1, 0.5], radius: 1, speed: 5 } });
  assert.deepEqual(past(), [span - back, 0]);
  rewind(0);
  assert.equal(simulation.steps, 600);
  assert.ok(Math.max(...simulation.world.velocities()) > 3);
});

test("it never goes past an edit, an undo or another scene", () => {
  const { play, rewind, past, edits, setUp, simulation } = open();
  const changes = [
    () => edits.apply({ type: "terrain", edit: { op: "add", shape: box(3, 3, 1, 0.5) } }),
    () => edits.apply({ type: "addBody", body: { shape: box(1, 3, 0.3, 0.3) } }),
    () => edits.apply({ type: "addLiquid", liquid: { shape: box(2, 3.5, 0.5, 0.5) } }),
    () => edits.undo(),
    () => edits.reset(),
  ];
  for (const change of changes) {
    play(20);
    change();
    edits.commit();
    const [before, steps] = [setUp(), simulation.steps];
    assert.deepEqual(past(), [0, 0], String(change));
    play(20);
    rewind(10);
    assert.deepEqual([simulation.steps, setUp()], [steps, before], String(change));
  }
});

test("it keeps the title, and what the sliders have set since", () => {
  const { play, rewind, edits, setUp, simulation } = open();
  play(20);
  edits.apply({ type: "gravity", gravity: [1, -3] });
  for (const change of [{ viscosity: 5 }, { density: 900 }]) {
    edits.apply({ type: "material", material: { name: "water", ...change } });
  }
  edits.retitle("Kept");
  play(20);
  const [before, settings] = [setUp(), simulation.settings()];
  rewind(10);
  assert.deepEqual([simulation.steps, simulation.settings(), setUp()], [0, settings, before]);
  assert.deepEqual([settings.gravity, settings.materials[0].viscosity, before.title], [[1, -3], 5, "Kept"]);
});

test("going back past a drop takes it out of the set-up too, and Undo brings it back", () => {
  const { play, rewind, edits, selection, setUp, simulation } = open();
  play(20);
  edits.drop(1, { shape: CRATE.shape }, [3, 3]);
  play(20);
  const [withCrate, ids] = [setUp(), simulation.world.bodies()];
  selection.press(2, simulation.world.body(ids[0]).position);
  rewind(0.1);
  assert.deepEqual([setUp(), selection.outline()], [withCrate, undefined]);
  rewind(10);
  assert.deepEqual([setUp().bodies, simulation.world.bodies()], [undefined, []]);
  edits.undo();
  assert.deepEqual([setUp(), simulation.world.bodies()], [withCrate, ids]);
  edits.redo();

  // The next body has the first one's id, but is neither held nor selected.
  edits.apply({ type: "addBody", body: { ...CRATE, kind: "static" } });
  edits.commit();
  simulation.pull(1, [3, 3]);
  selection.remove();
  assert.deepEqual([simulation.world.bodies(), setUp().bodies.length, setUp().bodies[0].kind], [ids, 1, "static"]);
});

test("in the middle of a pour, the set-up has as much as had been poured by then", () => {
  const { play, rewind, edits, setUp, oil, simulation } = open();
  play(20);
  edits.apply({ type: "pour", holder: 1, tap: OIL });
  play(80);
  simulation.release(1);
  edits.commit();
  play(20);
  const all = oil();
  for (const [seconds, share] of [
    [1, 0.5],
    [10, 0],
    [0, 1],
  ]) {
    rewind(seconds);
    const [running, kept] = [oil(), oil(new World(setUp()))];
    assert.ok(
      Math.abs(running / all - share) < 0.05 && Math.abs(kept / all - share) < 0.15,
      `${running}, ${kept} of ${all}`,
    );
  }
  rewind(1);
  const half = oil();
  play(20);
  assert.equal(oil(), half);
});

test("going back past the sponge gives the set-up its liquid back", () => {
  const { play, rewind, edits, setUp, simulation } = open();
  play(20);
  edits.apply({ type: "removeLiquid", shape: box(2, 2, 4, 4) });
  edits.commit();
  play(20);
  assert.deepEqual(setUp().liquids, []);
  rewind(10);
  assert.deepEqual([setUp().liquids, simulation.world.particleCount], [DAM.liquids, 400]);
});

/** Runs a timeline with room for about `count` snapshots of a pool, for twenty seconds. */
function fill(count, scene = DAM) {
  const world = new World(scene);
  world.step(0.1);
  const [cap, buffers] = [count * world.snapshot().length, new Set()];
  const timeline = new Timeline(cap);
  for (let steps = 0; steps < 1200; steps++) {
    if (timeline.isDue(steps)) timeline.record(world, steps, undefined);
    assert.ok(timeline.bytes <= cap);
    if (timeline.first !== undefined) buffers.add(timeline.nearest(steps).bytes.buffer);
    world.step(1 / 60);
  }
  return { seconds: (1200 - (timeline.first ?? 1200)) / 60, buffers: buffers.size };
}

test("within its cap, a large world gets fewer snapshots, and then a shorter past", () => {
  const [roomy, tight, tiny, none] = [1000, 40, 6, 0.5].map((count) => fill(count));
  for (const { seconds } of [roomy, tight]) assert.ok(seconds >= 10 && seconds < 11, `${seconds} s`);
  assert.ok(tiny.seconds >= 3 && tiny.seconds < 7 && none.seconds === 0, `${tiny.seconds} and ${none.seconds} s`);
  // The second ten seconds use the buffers of the first.
  assert.ok(roomy.buffers < 160 && tight.buffers < 45, `${roomy.buffers} and ${tight.buffers} buffers`);
});

test("the cap holds while a tap fills the world", () => {
  assert.ok(fill(40, { ...DAM, taps: [OIL] }).seconds > 5);
});

test("with no memory for a snapshot, the world plays on without a past", () => {
  const { play, rewind, past, simulation } = open();
  play(20);
  simulation.world.snapshot = () => new ArrayBuffer(2 ** 53);
  play(20);
  rewind(10);
  assert.deepEqual([simulation.steps, past()], [40, [0, 0]]);
});
