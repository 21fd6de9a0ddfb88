// Soft bodies through the package, and the page's parts that make them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, World } from "../../pkg/index.js";
import { piecesOf } from "../../www/app/import/pieces.js";

await init();

const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });

function heightOf(world, id) {
  const heights = world.bodyOutlines(id)[0].filter((_, at) => at % 2);
  return Math.max(...heights) - Math.min(...heights);
}

test("softer jelly sags more, and a snapshot and a scene both keep its kind and stiffness", () => {
  const bodies = [1e4, 1e5].map((stiffness, at) => ({
    kind: "soft",
    stiffness,
    shape: box(1 + 2 * at, 0.5, 0.8, 0.4),
  }));
  const [world, copy] = [new World({ size: [4, 3], bodies }), new World({ size: [1, 1] })];
  world.step(0.3);
  copy.restore(world.snapshot());
  for (const each of [world, copy]) each.step(4);
  assert.equal(copy.stateHash(), world.stateHash());
  const [soft, firm] = world.bodies().map((id) => heightOf(world, id));
  assert.ok(soft < 0.39 && firm > 0.395 && firm < 0.4, `${soft} and ${firm}`);
  assert.deepEqual(
    new World(copy.toScene()).toScene().bodies.map(({ kind, stiffness }) => [kind, stiffness]),
    [
      ["soft", 1e4],
      ["soft", 1e5],
    ],
  );
});

test("rays and shapes find jelly as it stands, not as it was written", () => {
  const world = new World({ size: [4, 3], bodies: [{ kind: "soft", stiffness: 3e3, shape: box(2, 0.2, 0.8, 0.4) }] });
  world.step(5);
  const [[id], { point, body }] = [world.bodies(), world.raycast([2, 1], [2, 0])];
  assert.ok(body === id && point[1] < 0.37, String(point));
  const holds = (y) => world.inside({ type: "circle", center: [2, y], radius: 0.005 }).bodies.includes(id);
  assert.deepEqual([0.1, point[1], point[1] + 0.02].map(holds), [true, true, false]);
});

test("a word is parted into its letters, each in its place", () => {
  const cover = ["0000000000000000", ...Array(3).fill("0ffffff00ffff000"), ...Array(4).fill("0fff00000ffff0f0")];
  const word = { type: "mask", center: [2, 1], size: [1.6, 0.8], cover };
  const pieces = piecesOf(word);
  const world = new World({ size: [4, 3], bodies: pieces.map((shape) => ({ kind: "soft", shape })) });
  const found = [
    [1.45, 0.7],
    [1.8, 1.2],
    [2.3, 1],
    [1.8, 0.7],
    [2.65, 0.8],
  ].map((center) => world.inside({ type: "circle", center, radius: 0.01 }).bodies);
  // The speck at its end is left out.
  assert.deepEqual(found, [[1], [1], [2], [], []]);
});
