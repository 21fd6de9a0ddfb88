// `meniscus/gpu` where there is no WebGPU. `tests/browser/gpu.test.js` has the rest.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "meniscus";
import * as entry from "meniscus/gpu";

const { GpuWorld, init } = entry;

test("without WebGPU, a world is refused for that reason, though the module loads", async () => {
  const refusal = { kind: "unsupported", path: "gpu", message: /no WebGPU/ };
  await assert.rejects(GpuWorld.create({ size: [1, 1] }), refusal);
  await init();
  await assert.rejects(GpuWorld.create({ size: [1, 1] }), refusal);
  assert.throws(() => new GpuWorld({ size: [1, 1] }), /GpuWorld\.create/);
});

test("it has every member of World, and besides those only read", () => {
  const membersOf = (prototype) =>
    prototype === Object.prototype
      ? {}
      : { ...membersOf(Object.getPrototypeOf(prototype)), ...Object.getOwnPropertyDescriptors(prototype) };
  const [own, worlds] = [GpuWorld, World].map(({ prototype }) =>
    Object.entries(membersOf(prototype)).map(([name, { get }]) => (get ? name : `${name}()`)),
  );
  assert.deepEqual(own.sort(), [...worlds, "read()"].sort());
  assert.deepEqual(Object.keys(entry), ["GpuWorld", "init"]);
});
