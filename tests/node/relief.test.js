// The rays of the field's landscape, against small steps along them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Ray } from "../../www/app/inspect/relief-rays.js";
import { project, reliefOf, viewOf } from "../../www/app/inspect/relief.js";

const [COLUMNS, ROWS] = [7, 5];
const samples = Float32Array.from({ length: COLUMNS * ROWS }, (_, at) => 0.5 * Math.sin(at * at));
const relief = reliefOf({ columns: COLUMNS, rows: ROWS, cell: 0.5, samples });

const sample = (column, row) => relief.heights[row * COLUMNS + column];

function blend(x, y) {
  const [i, j] = [Math.min(x, COLUMNS - 1), Math.min(y, ROWS - 1)].map((at) => Math.max(0, Math.floor(at - 0.5)));
  const [u, v] = [x - 0.5 - i, y - 0.5 - j];
  const along = (row) => (1 - u) * sample(i, row) + u * sample(i + 1, row);
  return (1 - v) * along(j) + v * along(j + 1);
}

for (const [name, heightAt] of [
  ["patches", blend],
  ["blocks", (x, y) => sample(Math.floor(x), Math.floor(y))],
]) {
  test(`a ray ends where it first meets the ${name}, from any side`, () => {
    const ray = new Ray(relief, name === "patches");
    const isInGround = ([x, y, z]) =>
      x > 0 && x < COLUMNS && y > 0 && y < ROWS && z > relief.base && z < Math.min(heightAt(x, y), relief.top);
    for (let trial = 0; trial < 300; trial++) {
      const { eye } = viewOf(relief, { yaw: trial, pitch: 0.25 + (trial % 14) / 10 }, 100, 100);
      const target = [COLUMNS * ((0.618 * trial + 0.3) % 1), ROWS * ((0.414 * trial + 0.3) % 1), relief.base + 0.01];
      const direction = target.map((at, axis) => at - eye[axis]);
      const pointAt = (t) => eye.map((at, axis) => at + t * direction[axis]);
      assert.ok(ray.cast(eye, ...direction) && ray.face !== "none");
      assert.ok(isInGround(pointAt(ray.end + 1e-6)), `${trial} ends in the open`);
      for (let t = 0.5; t < ray.end - 1e-6; t += 1e-3) assert.ok(!isInGround(pointAt(t)), `${trial} passes through`);
    }
  });
}

test("terrain stands above the sea, and however it is turned, all of it is in the picture", () => {
  assert.ok(samples.every((distance, at) => distance * relief.heights[at] <= 0));
  for (let yaw = 0; yaw < 7; yaw += 0.3) {
    const view = viewOf(relief, { yaw, pitch: 0.25 + yaw / 6 }, 300, 200);
    relief.heights.forEach((height, at) => {
      const [x, y] = project(view, [(at % COLUMNS) + 0.5, Math.floor(at / COLUMNS) + 0.5, height]);
      assert.ok(x > 0 && x < 300 && y > 0 && y < 200);
    });
  }
});
