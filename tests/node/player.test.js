// The parts of the player that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, World } from "../../www/lib/index.js";
import { Clock, STEP } from "../../www/lib/player/clock.js";
import { Gestures } from "../../www/lib/player/gestures.js";
import { Resolution } from "../../www/lib/player/resolution.js";
import { Strokes } from "../../www/lib/player/strokes.js";

test("a pointer stirs even if its owner reuses one array for its place", () => {
  const [gestures, point] = [new Gestures([4, 4]), [0, 1]];
  for (let frame = 0; frame < 10; frame++) gestures.move("pad", Object.assign(point, [frame / 10]), 16 * frame, true);
  assert.equal(gestures.strokes.take(Infinity).length, 9);
});

test("every refresh rate takes sixty steps a second, and shows time evenly", () => {
  for (const rate of [24, 30, 59.94, 60, 90, 144, 240]) {
    const clock = new Clock();
    let steps = 0;
    for (let frame = 0; frame <= 10 * rate; frame++) {
      steps += clock.tick(5000 + (1000 * frame) / rate);
      assert.ok(Math.abs(steps * STEP - clock.lead - frame / rate) < 1e-6);
      assert.ok(clock.lead > -1e-6 && clock.lead < STEP);
    }
  }
});

test("a long gap is not made up for", () => {
  const clock = new Clock();
  clock.tick(0);
  assert.equal(clock.tick(60_000), 4);
  clock.rest();
  assert.equal(clock.tick(120_000), 0);
});

/** The momentum that beads take from one sweep at `speed`, reported `rate` times a second. */
function sweep(speed, rate) {
  const shape = { type: "box", center: [5, 5], size: [4, 1] };
  const world = new World({ size: [10, 10], gravity: [0, 0], liquids: [{ material: "beads", shape }] });
  const strokes = new Strokes(10);
  for (let event = 0; event / rate <= 6 / speed; event++) {
    strokes.move(1, { at: [1 + (speed * event) / rate, 5], time: (1000 * event) / rate });
  }
  strokes.lift(1);
  for (let time = 0; time < 6 / speed + 2 * STEP; time += STEP) {
    for (const stir of strokes.take(1000 * time)) world.stir(stir);
    world.step(STEP);
  }
  return world.velocities().reduce((sum, part) => sum + part) / world.particleCount;
}

test("a stroke follows the pointer's speed, whatever the rate of its events", async () => {
  await init();
  const usual = sweep(6, 60);
  for (const rate of [30, 125, 1000]) assert.ok(Math.abs(sweep(6, rate) / usual - 1) < 0.1, `at ${rate} Hz`);
  assert.ok(Math.abs(sweep(3, 60) / usual - 0.5) < 0.1);
});

test("fingers are kept apart, and a lifted or resting one does not stir", () => {
  const strokes = new Strokes(10);
  for (const time of [0, 10]) for (const id of [1, 2]) strokes.move(id, { at: [id, time / 100], time });
  assert.deepEqual(
    strokes.take(10).map((stir) => stir.velocity),
    [
      [0, 10],
      [0, 10],
    ],
  );
  strokes.lift(1);
  strokes.move(1, { at: [9, 9], time: 20 });
  strokes.move(2, { at: [2, 0.1], time: 20 });
  assert.deepEqual(strokes.take(1000), []);
});

/** The scale after `seconds` on a machine whose frame takes `cost(scale)` seconds. */
function settle(resolution, seconds, cost, stepping = 0) {
  for (let time = 0; time < seconds; time += cost(resolution.scale))
    resolution.record(cost(resolution.scale), stepping, 0.3);
  return resolution.scale;
}

test("the resolution falls until drawing keeps up, and comes back when it can", () => {
  const resolution = new Resolution();
  const lowered = settle(resolution, 10, (scale) => 0.08 * scale ** 2);
  assert.ok(lowered > 0.45 && lowered < 0.57);
  assert.equal(
    settle(resolution, 60, () => 1 / 60),
    1,
  );
});

test("the resolution stays when the simulation or power saving is what is slow", () => {
  assert.equal(
    settle(new Resolution(), 10, () => 0.05, 0.045),
    1,
  );
  assert.equal(
    settle(new Resolution(), 10, () => 1 / 30),
    1,
  );
});

test("the resolution is at its end only when its lowest is still too slow", () => {
  const isAtItsEnd = (cost) => {
    const resolution = new Resolution();
    settle(resolution, 10, cost);
    return resolution.isAtItsEnd;
  };
  assert.deepEqual([() => 0.06, (scale) => 0.08 * scale ** 2, () => 1 / 30].map(isAtItsEnd), [true, false, false]);
});
