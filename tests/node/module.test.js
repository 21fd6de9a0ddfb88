// The wasm file that users download.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const wasm = readFileSync(new URL("../../pkg/wasm/meniscus_bg.wasm", import.meta.url));

test("the wasm is at most 620 kB gzipped", (t) => {
  const { length } = gzipSync(wasm);
  t.diagnostic(`${Math.round(length / 1000)} kB gzipped`);
  assert.ok(length <= 620_000, `${length} bytes`);
});

const threaded = readFileSync(new URL("../../pkg/threads/wasm/meniscus_bg.wasm", import.meta.url));
const gpu = readFileSync(new URL("../../pkg/gpu/wasm/meniscus_bg.wasm", import.meta.url));

test("it keeps the files that a panic names, and no path of the machine that built it", () => {
  assert.ok(wasm.includes("src/geometry/tree.rs") && wasm.includes("index out of bounds"));
  for (const path of [
    fileURLToPath(new URL("../../src", import.meta.url)),
    `${homedir()}/.cargo`,
    `${homedir()}/.rustup`,
  ]) {
    assert.ok(![wasm, threaded, gpu].some((module) => module.includes(path)), path);
  }
});
