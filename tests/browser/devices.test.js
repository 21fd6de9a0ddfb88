// The page on a device that is slow, or short of memory.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { RING } from "./scenes.js";
import { useBrowser } from "./support.js";

/** Makes every step take at least so many microseconds a particle. */
const slowDown = (site, microseconds) =>
  site.inWorker((World, microseconds) => {
    const { step } = World.prototype;
    World.prototype.step = function (seconds) {
      const until = performance.now() + (this.particleCount * microseconds) / 1000;
      step.call(this, seconds);
      while (performance.now() < until);
    };
  }, microseconds);

describe("chromium on a slow device", () => {
  const visit = useBrowser("chromium");

  test("a gallery scene starts again with fewer particles, and so does the next", async (t) => {
    const site = await visit(t, { address: RING, paused: true, adapts: true });
    const written = await site.data("particles");
    await slowDown(site, 1.2);
    await site.click("Play");
    await site.page.waitForFunction(
      (written) => document.querySelector("canvas").dataset.particles < 0.6 * written,
      {},
      written,
    );
    assert.match(await site.text("#status-text"), /Fewer particles/);
    assert.equal(await site.kept(), undefined);
    await site.scene("dam-break");
    assert.ok((await site.data("particles")) < 0.6 * 40_000);
  });

  test("a visitor's own scene keeps its particles, and the page says that it runs slowly until it is paused", async (t) => {
    const site = await visit(t, { address: RING, paused: true, adapts: true });
    await site.click("Brush");
    await site.stroke([[5, 9.3]]);
    const count = await site.data("particles");
    await slowDown(site, 2.5);
    await site.click("Play");
    await site.until(1.3);
    assert.match(await site.text("#slow-motion"), /^Slow motion: [1-3]?\d% of real time$/);
    assert.equal(await site.data("particles"), count);
    await site.click("Pause");
    assert.equal(await site.text("#slow-motion"), "");
  });
});

describe("chromium with 32 MB for WebAssembly", () => {
  const visit = useBrowser("chromium", ["--js-flags=--wasm-max-mem-pages=512"]);

  test("running out says so, keeps the visitor's scene, and the page plays again with fewer particles", async (t) => {
    const site = await visit(t, { address: RING, paused: true });
    const choose = (count) =>
      site.page.$eval(
        "#count",
        (slider, count) => Object.assign(slider, { value: count }).dispatchEvent(new Event("change")),
        count,
      );
    await site.click("Brush");
    await site.stroke([
      [3, 7],
      [7, 7],
    ]);
    const { terrain } = await site.kept();
    await choose(150_000);
    await site.frames();
    await site.click("Play");
    await site.page.waitForSelector("#status.problem");
    assert.match(await site.text("#status-text"), /out of memory.*scene is safe/);
    assert.deepEqual((await site.kept()).terrain, terrain);
    await choose(10_000);
    await site.frames();
    await site.click("Play");
    await site.until(0.5);
    assert.deepEqual([(await site.kept()).terrain, await site.page.$("#failure:not([hidden])")], [terrain, null]);
  });
});
