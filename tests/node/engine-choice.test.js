// The sandbox's choice of an engine, as far as it needs no GPU. Node has no WebGPU.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseDraft, sceneOf, withSpacing } from "../../www/app/draft.js";
import { capacityOf } from "../../www/app/worker/gpu/capacity.js";
import { judgeGpu } from "../../www/app/worker/gpu/verdict.js";
import { Service } from "../../www/app/worker/service.js";
import { init, World } from "../../www/lib/index.js";

await init();

const POOL = { size: [4, 4], spacing: 0.1, liquids: [{ shape: { type: "box", center: [2, 0.5], size: [4, 1] } }] };
const NO_WEBGPU = { engine: "cpu", obstacle: { cause: "no WebGPU" } };

/** A worker, and a function that makes a request of it as the page would, and gives the news. */
function open() {
  const service = new Service();
  const ask = async (name, ...args) => {
    const [part, method] = name.split(".");
    await service.engineChoice.serve(name, () => service[part][method](...args));
    return service.news();
  };
  return { ...service, ask };
}

test("a scene that is meant for the GPU runs as it is written without one, and only such a scene says why", async () => {
  const { simulation, ask } = open();
  assert.deepEqual((await ask("edits.load", { scene: POOL, gpuSpacing: "auto" }, { gallery: "a" })).choice, NO_WEBGPU);
  assert.equal(simulation.world.particleCount, 400);
  assert.equal((await ask("playback.step")).choice, undefined);
  assert.deepEqual((await ask("edits.load", { scene: POOL }, { gallery: "b" })).choice, { engine: "cpu" });
});

test("a draft keeps its wish for the GPU through edits, storage and Reset, and its scene has none of it", async () => {
  const { edits, ask } = open();
  await ask("edits.load", { scene: POOL, gpuSpacing: "auto" }, { gallery: "a" });
  // This buries most of the pool, so the draft is made anew from the tank.
  await ask("edits.apply", { type: "terrain", edit: { op: "add", shape: { ...POOL.liquids[0].shape, size: [3, 1] } } });
  assert.equal((await ask("edits.commit")).changes.at(-1).sideEffect, "lost start");
  assert.deepEqual((await ask("edits.reset")).choice, NO_WEBGPU);
  const stored = parseDraft(JSON.stringify(edits.draft));
  assert.equal(stored.gpuSpacing, "auto");
  assert.equal(new World(JSON.stringify(sceneOf(stored))).spacing, POOL.spacing);
});

test("a count for the GPU leaves the scene's own spacing, and one for the CPU ends the wish", () => {
  const { edits } = open();
  edits.load({ scene: POOL }, { work: "a" });
  assert.equal(edits.setParticleCount(1_000_000, "gpu"), 1_000_000);
  assert.deepEqual([edits.draft.scene, edits.draft.gpuSpacing.toFixed(6)], [POOL, "0.002000"]);
  edits.setParticleCount(1600);
  assert.deepEqual([edits.draft.scene.spacing, edits.draft.gpuSpacing], [0.05, undefined]);
});

test("without a GPU, a count for one gives the CPU's most, and says why", async () => {
  const { simulation, ask } = open();
  await ask("edits.load", { scene: POOL }, { work: "a" });
  assert.deepEqual((await ask("engineChoice.setParticleCount", 1_000_000)).choice, NO_WEBGPU);
  assert.equal(simulation.world.particleCount, 1200 * 300);
});

test("a refusal on the CPU is the page's to hear, and is not tried again", async () => {
  const { engineChoice, ask } = open();
  await ask("edits.load", { scene: POOL }, { work: "a" });
  let calls = 0;
  const fail = () => Promise.reject(Object.assign(new Error(`call ${++calls}`), { kind: "out-of-memory" }));
  await assert.rejects(engineChoice.serve("frames.next", fail), /call 1/);
});

test("a driver that hangs is given up on", async (t) => {
  const own = Object.getOwnPropertyDescriptor(globalThis, "navigator");
  t.after(() => (own ? Object.defineProperty(globalThis, "navigator", own) : delete globalThis.navigator));
  const gpu = { requestAdapter: () => new Promise(() => {}) };
  Object.defineProperty(globalThis, "navigator", { value: { gpu }, configurable: true });
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const verdict = judgeGpu();
  t.mock.timers.tick(30_000);
  assert.deepEqual(await verdict, { obstacle: { cause: "timeout" } });
});

test("a full scene still opens at a finer spacing, and a limit that no engine needs is dropped", () => {
  const full = { ...POOL, maxParticles: 400 };
  for (const spacing of [0.037, 0.021]) {
    const scene = withSpacing(full, spacing);
    assert.ok(new World(scene).particleCount > 0.95 * scene.maxParticles);
  }
  assert.equal(withSpacing(full, 0.001).maxParticles, undefined);
  assert.equal(withSpacing({ ...POOL, maxParticles: 4_194_304 }, 0.5).maxParticles, undefined);
});

test("capacity is where a step takes 9 ms, and no count is tried after one that is too slow", async () => {
  const measure = async (timeOf) => {
    const tried = [];
    const capacity = await capacityOf([1e4, 1e5, 1e6], (count) => (tried.push(count), timeOf(count)));
    return { capacity: Math.round(capacity), most: tried.at(-1) };
  };
  assert.deepEqual(await measure((count) => 4 + count / 1e4), { capacity: 50_000, most: 1e5 });
  const [weak, strong] = [await measure(() => 90), await measure(() => 4.5)];
  assert.ok(weak.most === 1e4 && weak.capacity > 1000 && weak.capacity < 2000, JSON.stringify(weak));
  assert.ok(strong.capacity > 1.5e6 && strong.capacity < 2e6, JSON.stringify(strong));
});
