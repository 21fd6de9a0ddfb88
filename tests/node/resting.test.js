// What the page sees of a world that is asleep.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, World } from "../../pkg/index.js";
import { FrameSource, grab, isAsleep } from "../../pkg/internal.js";

await init();

function sleepingBoat() {
  const world = new World({
    size: [1, 1],
    spacing: 0.02,
    materials: [{ name: "water", damping: 1 }],
    liquids: [{ shape: { type: "box", center: [0.5, 0.25], size: [1, 0.5] } }],
    bodies: [{ density: 500, shape: { type: "box", center: [0.5, 0.5], size: [0.5, 0.16] } }],
  });
  for (let second = 0; second < 120 && !isAsleep(world); second++) world.step(1);
  assert.ok(isAsleep(world));
  return world;
}

test("its steps change nothing, and give no new frame", () => {
  const world = sleepingBoat();
  const frames = new FrameSource(world);
  world.step(1 / 60);
  const hash = (frames.capture("liquid"), world.stateHash());
  world.step(1);
  assert.deepEqual([world.stateHash(), frames.hasNews("liquid"), frames.hasNews("speed")], [hash, false, true]);
});

test("a boat that is taken hold of wakes its pool in the same step", () => {
  const world = sleepingBoat();
  const before = world.positions();
  assert.ok(grab(world, 1, [0.5, 0.5], 0.1) && grab(world, 1, [0.5, 0.1], 0));
  world.step(1 / 60);
  assert.notDeepEqual(world.positions(), before);
});
