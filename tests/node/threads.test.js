// `meniscus/threads` in Node. Each case runs in a process of its own, since the threads are started once.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

const lib = (file) => JSON.stringify(new URL(`../../pkg/${file}`, import.meta.url));

/** Runs `work`, and returns its result. The process must end by itself. */
function run(work, { given, before = "" } = {}) {
  const program = `
    import threads from "node:worker_threads";
    import { syncBuiltinESMExports } from "node:module";
    const workers = [];
    threads.Worker = class extends threads.Worker { constructor(...args) { super(...args); workers.push(this); } };
    syncBuiltinESMExports();
    ${before};
    const [plain, shared] = [await import(${lib("index.js")}), await import(${lib("threads/index.js")})];
    const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });
    const dam = (more) => ({ size: [4, 4], spacing: 0.008, liquids: [{ shape: box(1, 1, 2, 2), velocity: [5, 0] }], ...more });
    const attempt = async (call) => { try { await call(); return "done"; } catch (error) { return error.message; } };
    const file = (name) => new URL(name, ${lib("")});
    console.log(JSON.stringify(await (${work})({ plain, shared, workers, box, dam, attempt, file }, ${JSON.stringify(given)})));`;
  const options = { encoding: "utf8", timeout: 240_000, stdio: ["ignore", "pipe", "ignore"] };
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", program], options));
}

for (const threads of [1, 2, 3, 8]) {
  test(`${threads} threads give the bits of the plain engine, beside it in one program`, () => {
    const compare = async ({ plain, shared, workers, box, dam }, threads) => {
      await Promise.all([plain.init(), shared.init(undefined, { threads })]);
      const scene = dam({
        bodies: [{ shape: box(2.4, 0.2, 0.3, 0.3) }],
        taps: [{ position: [1, 2.1], rate: 0.1, material: "oil" }],
      });
      const worlds = [new plain.World(scene), new shared.World(scene)];
      for (const world of worlds) world.step(0.3);
      worlds[0].restore(worlds[1].snapshot());
      const third = new plain.World(scene);
      third.step(0.3);
      const hashes = new Set([...worlds, third].map((world) => world.stateHash()));
      return [worlds.map((world) => world.threadCount), workers.length, hashes.size];
    };
    assert.deepEqual(run(compare, { given: threads }), [[1, threads], threads - 1, 1]);
  });
}

test("it exports all that the plain entry does, and that works without the plain module", () => {
  const found = run(async ({ plain, shared, box, dam, attempt }) => {
    await shared.init(undefined, { threads: 2 });
    const world = new shared.World(dam({ title: "Ça coule" }));
    return [
      String(Object.keys(shared)) === String(Object.keys(plain)),
      shared.collide(box(0, 0, 1, 1), box(3, 0, 1, 1)).distance,
      world.toScene().title,
      world.positions().buffer instanceof ArrayBuffer,
      await attempt(() => world.step(-1)),
    ];
  });
  assert.deepEqual(found, [true, 2, "Ça coule", true, "seconds: must be from 0 to 10, got -1"]);
});

test("without shared memory, or given the plain module, it has one thread and says so", () => {
  const count = async ({ shared, workers, dam, file }, name) => {
    await shared.init(name && file(name), { threads: 4 });
    const world = new shared.World(dam());
    world.step(0.02);
    return [world.threadCount, workers.length];
  };
  assert.deepEqual(run(count, { before: "delete globalThis.SharedArrayBuffer" }), [1, 0]);
  assert.deepEqual(run(count, { given: "wasm/meniscus_bg.wasm" }), [1, 0]);
  assert.deepEqual(run(count, { given: "threads/wasm/meniscus_bg.wasm" }), [4, 3]);
});

test("a bad option or a missing file is refused by name, and a later call can succeed", () => {
  const found = run(async ({ shared, dam, attempt, file }) => [
    await attempt(() => shared.init(undefined, { threads: 0 })),
    await attempt(() => shared.init(undefined, { threads: "2" })),
    await attempt(() => shared.init(undefined, { thread: 2 })),
    (await attempt(() => shared.init(file("none.wasm"), { threads: 2 }))).replace(/: no such.*/, ""),
    await attempt(() => shared.init(undefined, { threads: 2 })),
    new shared.World(dam()).threadCount,
  ]);
  assert.deepEqual(found, [
    "options.threads: must be a whole number from 1 up, got 0",
    'options.threads: must be a whole number from 1 up, got "2"',
    "options.thread: is not an option; the only one is threads",
    "Meniscus could not load its engine: ENOENT",
    "done",
    2,
  ]);
});

test("a worker that dies between steps is an error, once, and costs no world", () => {
  const found = run(async ({ shared, workers, dam, attempt }) => {
    await shared.init(undefined, { threads: 3 });
    const world = new shared.World(dam());
    world.step(0.02);
    const before = world.stateHash();
    await workers[0].terminate();
    const refusal = await attempt(() => world.step(0.02));
    return [refusal, world.stateHash() === before, world.threadCount, await attempt(() => world.step(0.02))];
  });
  assert.match(found[0], /^step: a worker thread has died/);
  assert.deepEqual(found.slice(1), [true, 1, "done"]);
});

test("a worker that is ended without a word in the middle of a step is an error, and other worlds go on", () => {
  const found = run(async ({ shared, workers, dam, attempt }) => {
    await shared.init(undefined, { threads: 2 });
    const [world, other] = [new shared.World(dam()), new shared.World(dam())];
    world.step(0.1);
    workers[0].terminate();
    const outcomes = [await attempt(() => world.step(1))];
    await new Promise((resolve) => setTimeout(resolve, 500));
    outcomes.push(await attempt(() => other.step(0.02)));
    return [outcomes.filter((outcome) => /worker thread/.test(outcome)).length, await attempt(() => other.step(0.02))];
  });
  assert.deepEqual(found, [1, "done"]);
});
