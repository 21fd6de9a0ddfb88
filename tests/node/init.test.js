// Loading the package. Each case runs in a worker of its own, because `init` works only once.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";

const pkg = new URL("../../pkg/", import.meta.url);

async function inWorker(code) {
  const program = `(async () => {
    const { init, World } = await import(${JSON.stringify(new URL("index.js", pkg))});
    const wasm = new URL(${JSON.stringify(new URL("wasm/meniscus_bg.wasm", pkg))});
    const bytes = require("node:fs").readFileSync(wasm);
    ${code};
    return new World({ size: [3, 4] }).distance([1, 1]);
  })().catch((error) => error.message).then((result) => require("node:worker_threads").parentPort.postMessage(result))`;
  return (await once(new Worker(program, { eval: true }), "message"))[0];
}

for (const source of ["", "wasm", "wasm.href", "bytes", "new WebAssembly.Module(bytes)", "new Response(bytes)"]) {
  test(`init(${source}) loads the engine`, async () => assert.equal(await inWorker(`await init(${source})`), 5));
}

test("calls that overlap load it once", async () => {
  assert.equal(await inWorker("await Promise.all([init(), init()]); await init('ignored')"), 5);
});

test("a world before init says what to do", async () => {
  assert.match(await inWorker(""), /await init\(\) first/);
});

test("a failure names its cause, and can be tried again", async () => {
  assert.match(await inWorker("await init('nowhere.wasm')"), /could not load its engine: .*nowhere\.wasm/);
  assert.equal(await inWorker("await init(bytes.subarray(0, 99)).catch(() => init())"), 5);
});

test("an engine without SIMD gets a plain message", async () => {
  assert.match(await inWorker("WebAssembly.validate = () => false; await init()"), /needs WebAssembly with SIMD/);
});
