// A native build for 64-bit ARM, under an emulator, gives the same bits as the wasm in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { replay, script } from "../determinism/script.js";

/** Rust brings this target's C library and a linker for it, so it needs no cross compiler. */
const TARGET = "aarch64-unknown-linux-musl";

test("ARM agrees with Node after every command", async () => {
  const settings = [`target.${TARGET}.linker="rust-lld"`, `target.${TARGET}.runner="qemu-aarch64"`];
  const command = ["run", "--locked", "--quiet", "--release", "--target", TARGET, "--package", "meniscus-replay"];
  const printed = execFileSync("cargo", [...command, ...settings.flatMap((setting) => ["--config", setting])], {
    input: JSON.stringify(script),
    encoding: "utf8",
  });
  const inNode = await replay(new URL("../../pkg/index.js", import.meta.url).href, script);
  assert.deepEqual(printed.trim().split("\n"), inNode);
});
