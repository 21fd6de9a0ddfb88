// Materials, taps, drains and edits through the built package, and the page's way from pixels and particles to masks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { coverRows, detailOf, strengthOf, thresholdOf } from "../../www/app/masks.js";
import { liquidMasks } from "../../www/app/worker/liquid-masks.js";
import { init, World } from "../../www/lib/index.js";
import { memory } from "../../www/lib/instance.js";
import { Range } from "../../www/lib/render/range.js";

await init();

const box = (x0, y0, x1, y1) => ({ type: "box", center: [(x0 + x1) / 2, (y0 + y1) / 2], size: [x1 - x0, y1 - y0] });

test("a material is made, changed in part, used by name and read back", () => {
  const world = new World({ size: [2, 2], spacing: 0.1 });
  assert.equal(world.setMaterial({ name: "<tar>", viscosity: 500, color: "#123" }), 5);
  world.setMaterial({ name: "<tar>", density: 1100 });
  const { density, viscosity, color } = world.material("<tar>");
  assert.deepEqual([density, viscosity, color], [1100, 500, "#112233"]);
  world.addLiquid({ material: "<tar>", shape: box(0, 0, 1, 1) });
  assert.deepEqual([world.materialIndices()[0], ...world.colors().subarray(0, 4)], [5, 0x11, 0x22, 0x33, 255]);
  assert.equal(world.removeLiquid({ shape: box(0, 0, 0.5, 1), material: "water" }), 0);
  assert.equal(world.removeLiquid({ shape: box(0, 0, 0.5, 1) }), 50);
  for (let index = 6; index < 32; index++) world.setMaterial({ name: `own ${index}` });
  assert.throws(() => world.setMaterial({ name: "one more" }), /at most 32 materials/);
});

test("a material has a damping, which a scene keeps, and the pressure can be read", () => {
  const world = new World({ size: [1, 2], spacing: 0.025, liquids: [{ shape: box(0, 0, 1, 1) }] });
  assert.deepEqual([world.material("water").damping, world.material("honey").damping], [0.15, 0]);
  world.setMaterial({ name: "water", damping: 0 });
  assert.equal(new World(world.toScene()).material("water").damping, 0);
  assert.throws(() => world.setMaterial({ name: "water", damping: -1 }), /damping: must be from 0 to/);
  world.step(0.5);
  assert.ok(Math.abs(world.pressure([0.5, 0.4]) / (9810 * 0.6) - 1) < 0.01);
  assert.equal(world.pressure([0.5, 1.5]), 0);
});

test("a bad call says why and leaves the world as it was", () => {
  const world = new World({
    size: [2, 2],
    liquids: [{ shape: box(0, 0, 1, 1) }],
    bodies: [{ shape: box(1, 1, 2, 2) }],
  });
  const [tap, drain] = [world.addTap({ position: [1, 1], rate: 1 }), world.addDrain({ shape: box(0, 0, 1, 1) })];
  const before = world.toScene();
  const cases = [
    [() => world.setMaterial({ name: "oil", density: 900, viscosity: -1 }), /^viscosity: must be from 0 to/],
    [() => world.material("tea"), /^name: must be "water" or/],
    [() => world.setTap(tap, { position: [1, 1], rate: NaN }), /^rate: must be a finite number/],
    [() => world.tap(tap + 1), /^id: must be a tap in this world, got 2$/],
    [() => world.setDrain(drain, { shape: box(0, 0, 1, 1), material: "tea" }), /^material: must be/],
    [() => world.removeDrain("1"), /^id: must be a drain in this world, got "1"$/],
    [() => world.removeLiquid({ shape: box(0, 0, 1, 1), rate: 1 }), /^rate: unknown key/],
    [() => world.setGravity([0, -2000]), /^gravity: must be at most 1000/],
    [() => world.editTerrain({ op: "xor", shape: box(0, 0, 1, 1) }), /^op: must be "add" or "cut"/],
    [() => world.setBodyPose(1, [1, 1], Infinity), /^angle: must be a finite number/],
  ];
  for (const [call, message] of cases) assert.throws(call, (error) => message.test(error.message));
  assert.deepEqual(world.toScene(), before);
  assert.deepEqual([world.taps(), world.drains(), world.tap(tap).direction], [[tap], [drain], [0, -1]]);
});

test("a tap with a drain runs on in constant memory", () => {
  const taps = ["water", "sand", "beads"].map((material, at) => ({
    position: [0.5 + at / 2, 1.5],
    rate: 0.2,
    material,
    color: "#f00",
  }));
  const world = new World({ size: [2, 2], spacing: 0.04, taps, drains: [{ shape: box(0, 0, 2, 0.3) }] });
  // A step makes room for all that it could pour, on top of what there is. The second is the first to find any.
  [10, 10].forEach((seconds) => world.step(seconds));
  const [bytes, count] = [memory().byteLength, world.particleCount];
  for (let minute = 0; minute < 5 * 6; minute++) world.step(10);
  assert.equal(memory().byteLength, bytes);
  assert.ok(Math.abs(world.particleCount - count) < 30 && Math.max(...world.particleIds()) > 100_000);
});

test("silhouettes hold the volume, the place and the dye of each material", () => {
  const liquids = [
    { shape: box(0, 0, 1, 1), color: "#ff0000" },
    { shape: box(1, 0, 4, 1) },
    { material: "oil", shape: box(0, 1, 4, 1.4) },
    { material: "beads", shape: box(1, 2, 1.5, 2.5) },
  ];
  const world = new World({ size: [4, 3], liquids });
  world.step(0.3);
  const again = new World({ size: [4, 3], liquids: JSON.parse(JSON.stringify(liquidMasks(world, () => false))) });
  const census = (world) => {
    const [indices, colors] = [[...world.materialIndices()], world.colors()];
    return [
      ...[0, 1, 2].map((index) => indices.filter((each) => each === index).length),
      indices.filter((_, at) => colors[4 * at] > 250).length,
    ];
  };
  census(again).forEach((count, at) =>
    assert.ok(Math.abs(count / census(world)[at] - 1) < 0.08, `${census(again)} for ${census(world)}`),
  );
});

/** A picture of a disc of radius 20.3, with a soft edge. */
function disc(inside, outside) {
  const data = new Uint8ClampedArray(4 * 64 * 64);
  for (let pixel = 0; pixel < 64 * 64; pixel++) {
    const cover = Math.max(0, Math.min(0.5 + 20.3 - Math.hypot((pixel % 64) - 31.5, (pixel >> 6) - 31.5), 1));
    data.set(
      inside.map((channel, at) => outside[at] + (channel - outside[at]) * cover),
      4 * pixel,
    );
  }
  return { width: 64, height: 64, data };
}

test("a subject is found on any background, with its edge to a fraction of a pixel", () => {
  const pairs = [
    [
      [0, 0, 0, 255],
      [255, 255, 255, 255],
    ],
    [
      [255, 255, 255, 255],
      [10, 10, 30, 255],
    ],
    [
      [255, 255, 255, 255],
      [255, 255, 255, 0],
    ],
    [
      [200, 60, 60, 255],
      [60, 130, 60, 255],
    ],
  ];
  for (const [inside, outside] of pairs) {
    const levels = strengthOf(disc(inside, outside));
    for (const inverted of [false, true]) {
      const shape = {
        type: "mask",
        center: [32, 32],
        size: [64, 64],
        cover: coverRows(levels, thresholdOf(levels), { inverted }),
      };
      const world = new World({ size: [64, 64], field: 128, terrain: [{ op: "add", shape }] });
      for (let angle = 0; angle < 6; angle += 0.4) {
        const distance = world.distance([32 + 22 * Math.cos(angle), 32 + 22 * Math.sin(angle)]);
        assert.ok(Math.abs(distance - (inverted ? -1.7 : 1.7)) < 0.2, `${distance} for ${inside}`);
      }
    }
  }
  assert.equal(strengthOf(disc([9, 9, 9, 255], [9, 9, 9, 255])), undefined);
  assert.equal(strengthOf(disc([0, 0, 0, 0], [9, 200, 9, 0])), undefined);
  assert.equal(detailOf(Array(40).fill("00fff000fff00")), 3);
});

test("a legend ends on a round number, and does not flicker", () => {
  const range = new Range(1);
  const changes = Array.from({ length: 500 }, (_, frame) => range.record(frame % 2 ? 1200 : 1700)).filter(Boolean);
  assert.deepEqual([changes.length, range.value], [1, 5000]);
});
