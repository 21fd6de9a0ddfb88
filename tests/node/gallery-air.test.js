// The gallery's scenes of trapped air. Each does its trick within ten seconds, and does not without air.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, World } from "../../pkg/index.js";

await init();

const both = (name) => [name, `upright/${name}`];
const NO_AIR = { atmosphere: 0, air: undefined };

/** With the quarter of its particles that a slow device plays. */
function open(name, changes = {}) {
  const scene = JSON.parse(readFileSync(new URL(`../../www/scenes/${name}.json`, import.meta.url), "utf8"));
  return { scene, world: new World({ ...scene, spacing: 2 * scene.spacing, ...changes }) };
}

/** A reading after each quarter of a second. */
const record = (world, seconds, read) =>
  Array.from({ length: 4 * seconds }, () => {
    for (let step = 0; step < 15; step++) world.step(1 / 60);
    return read();
  });

const areaIn = (world, shape) => Object.values(world.measure(shape)).reduce((sum, area) => sum + area, 0);

/** The share of a disc that is liquid. */
const wetnessAt = (world, center, radius) =>
  areaIn(world, { type: "circle", center, radius }) / (Math.PI * radius ** 2);

/** The box around the last body of a name. */
function boundsOf(world, name) {
  const id = world.bodies().findLast((id) => world.body(id).name === name);
  const points = world.bodyOutlines(id).flatMap((loop) => Array.from(loop).flat());
  const ranges = [0, 1]
    .map((axis) => points.filter((_, at) => at % 2 === axis))
    .map((all) => [Math.min(...all), Math.max(...all)]);
  return {
    type: "box",
    center: ranges.map(([low, high]) => (low + high) / 2),
    size: ranges.map(([low, high]) => high - low),
  };
}

for (const name of both("diving-bell")) {
  test(`${name} takes its air to the bottom, where the sea squeezes it`, () => {
    const sunk = (changes) => {
      const { scene, world } = open(name, changes);
      record(world, 10, () => {});
      // In a flooded bell, it would be where the air is looked for.
      world.removeBody(world.bodies().find((id) => world.body(id).name === "ball"));
      record(world, 1, () => {});
      const { center, size } = boundsOf(world, "bell");
      const at = (share) => [center[0], center[1] + (share - 0.5) * size[1]];
      const depth = scene.liquids[0].shape.size[1] - at(0.2)[1];
      const [crown, mouth] = [0.6, 0.06].map((share) => wetnessAt(world, at(share), 0.06 * size[1]));
      return { depth, crown, mouth, head: world.pressure(at(0.6)) / 9810 };
    };
    const { depth, crown, mouth, head } = sunk();
    assert.ok(depth > 3.5 && crown < 0.1 && mouth > 0.5, `${[depth, crown, mouth]}`);
    assert.ok(Math.abs(head / depth - 1) < 0.25, `${head} m of water at ${depth} m`);
    assert.ok(sunk(NO_AIR).crown > 0.8);
  });
}

for (const name of both("bottle")) {
  test(`${name} empties slowly, as bubbles rise through it`, () => {
    const { world } = open(name);
    const bottle = boundsOf(world, "bottle");
    const [full, [x, y], [width, height]] = [areaIn(world, bottle), bottle.center, bottle.size];
    const hasBubble = () =>
      [-0.15, -0.075, 0, 0.075, 0.15].some((aside) => {
        const wetness = [-0.15, -0.1, -0.05, 0, 0.05, 0.1, 0.15, 0.2].map((up) =>
          wetnessAt(world, [x + aside * width, y + up * height], 0.05 * width),
        );
        return wetness.some((share, at) => share < 0.3 && wetness.slice(at).some((above) => above > 0.8));
      });
    const readings = record(world, 10, () => ({ left: areaIn(world, bottle) / full, hasBubble: hasBubble() }));
    const [early, late] = [readings[15].left, readings.at(-1).left];
    assert.ok(early > 0.6 && late < early - 0.1, `${early} after 4 s, and ${late} after 10 s`);
    assert.ok(readings.filter(({ hasBubble }) => hasBubble).length >= 4);

    const { world: airless } = open(name, NO_AIR);
    assert.ok(record(airless, 4, () => areaIn(airless, bottle) / full).at(-1) < 0.4);
  });
}

for (const name of both("pythagorean-cup")) {
  test(`${name} empties itself once it is overfilled`, () => {
    /** The least that is left after the pour, as a share of what it began with, which is under the siphon's crest. */
    const leftIn = (changes) => {
      const { world } = open(name, changes);
      const cup = boundsOf(world, "cup");
      const start = areaIn(world, cup);
      return Math.min(...record(world, 10, () => areaIn(world, cup) / start));
    };
    const [withAir, without] = [leftIn(), leftIn(NO_AIR)];
    assert.ok(withAir < 0.6 && without > 0.95, `${withAir} with air, and ${without} without`);
  });
}

test("the Pythagorean cup that is not overfilled keeps its wine", () => {
  const { scene, world } = open("pythagorean-cup");
  const half = { type: "box", center: [0, scene.size[1] / 2], size: scene.size };
  const start = areaIn(world, half);
  assert.ok(record(world, 5, () => areaIn(world, half)).every((area) => area > 0.98 * start));
});

for (const name of both("herons-fountain")) {
  test(`${name} throws a jet above all its water, with no tap`, () => {
    const heightsOf = (changes) => {
      const { scene, world } = open(name, changes);
      assert.equal(scene.taps, undefined);
      const top = () => world.positions().reduce((most, value, at) => (at % 2 ? Math.max(most, value) : most), 0);
      const start = top();
      return record(world, 8, () => top() - start).slice(4);
    };
    const [withAir, without] = [Math.min(...heightsOf()), Math.max(...heightsOf(NO_AIR))];
    assert.ok(withAir > 1 && without < 0.5, `${withAir} m with air, and ${without} m without`);
  });
}
