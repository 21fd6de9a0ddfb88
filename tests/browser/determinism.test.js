// The same scene and commands give the same bits natively, in Node, in Chromium and in Firefox. In the default
// run this is all that Firefox does, so it also sees that the sandbox works there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";
import { replay, script } from "../determinism/script.js";
import { colourAt } from "./pixels.js";
import { SMALL_RING_LINK } from "./scenes.js";
import { useBrowser } from "./support.js";

const inNode = await replay(new URL("../../pkg/index.js", import.meta.url).href, script);

test("every step changes the hash", () => {
  const afterSteps = inNode.filter((_, index) => script.commands[index][0] === "step");
  assert.equal(new Set(afterSteps).size, afterSteps.length);
});

test("a native build agrees with Node after every command", () => {
  // With the crate's own examples and features, it shares the Rust tests' build, which takes minutes.
  const targets = "--package meniscus --package meniscus-replay --all-features --bins --examples";
  const command = `build --locked --quiet --profile test --message-format json ${targets}`.split(" ");
  const messages = execFileSync("cargo", command, { encoding: "utf8", maxBuffer: Infinity }).trim().split("\n");
  const { executable } = messages
    .map((line) => JSON.parse(line))
    .find((each) => each.target?.name === "meniscus-replay");
  const printed = execFileSync(executable, { input: JSON.stringify(script), encoding: "utf8" });
  assert.deepEqual(printed.trim().split("\n"), inNode);
});

for (const name of ["chromium", "firefox"]) {
  describe(name, () => {
    const visit = useBrowser(name);
    test("it agrees with Node after every command", async (t) => {
      const { page } = await visit(t, { paused: true });
      assert.deepEqual(await page.evaluate(replay, new URL("www/lib/index.js", page.url()).href, script), inNode);
    });

    if (name !== "firefox") return;

    test("the sandbox plays, draws, and keeps an edit", async (t) => {
      const site = await visit(t, { address: SMALL_RING_LINK });
      await site.until(0.2);
      await site.restart();
      const [red, , blue] = colourAt(await site.pixels(), 3.6, 2);
      assert.ok(blue > red + 90, `water is ${red} red and ${blue} blue`);
      await site.click("Shape");
      await site.stroke([[7, 7]]);
      assert.equal((await site.kept()).bodies.at(-1).shape.type, "box");
    });
  });
}
