// Phones, keyboards, settings and failures, which only Chromium can be made to act out.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import axe from "axe-core";
import { colourAt, difference } from "./pixels.js";
import { SMALL_RING_LINK } from "./scenes.js";
import { DESKTOP, PHONE, useBrowser } from "./support.js";

describe("chromium", () => {
  const visit = useBrowser("chromium");

  test("a second finger stirs, once the first has been down for a while", async (t) => {
    const site = await visit(t, { viewport: PHONE, address: SMALL_RING_LINK, paused: true });
    const { touchscreen } = site.page;
    const effect = await site.effectOf(async () => {
      const first = await touchscreen.touchStart(...(await site.place(0.5, 9.5)));
      await new Promise((resolve) => setTimeout(resolve, 600));
      const second = await touchscreen.touchStart(...(await site.place(2.5, 2.3)));
      for (let x = 2.5; x < 7.5; x += 0.5) await second.move(...(await site.place(x, 2.3)));
      await second.end();
      await first.end();
    });
    assert.ok(effect > 0.03, `it changed ${effect} of the picture`);
  });

  test("a phone that is tilted to the right pours to the right", async (t) => {
    const site = await visit(t, { viewport: PHONE, paused: true });
    await site.give(
      "pool.json",
      JSON.stringify({
        size: [1, 1],
        spacing: 0.02,
        liquids: [{ shape: { type: "box", center: [0.5, 0.15], size: [1, 0.3] } }],
      }),
    );
    const sensor = await site.page.createCDPSession();
    await sensor.send("DeviceOrientation.setDeviceOrientationOverride", { alpha: 0, beta: 0, gamma: 60 });
    await site.click("Tilt");
    await site.frames(20);
    const picture = await site.pictureAt(6);
    assert.ok(colourAt(picture, 9, 8)[2] > colourAt(picture, 3, 1)[2] + 40);
    assert.equal((await site.kept()).gravity, undefined);
  });

  test("the keyboard stirs, pauses, steps and resets", async (t) => {
    const site = await visit(t, { address: SMALL_RING_LINK });
    const { keyboard } = site.page;
    // Past Undo and Redo.
    for (let presses = 0; presses < 3; presses++) await keyboard.press("Tab");
    await keyboard.press("Space");
    await keyboard.press("r");
    await keyboard.press("s");
    await site.frames();
    assert.equal(await site.data("time"), 0.0167);
    await keyboard.press("Space");
    const effect = await site.effectOf(async () => {
      await site.page.focus("canvas");
      await keyboard.down("ArrowRight");
      await site.frames(20);
      await keyboard.up("ArrowRight");
    });
    assert.ok(effect > 0.01, `it changed ${effect} of the picture`);
  });

  test("axe finds nothing against accessibility, in any tool, inspector or dialog", async (t) => {
    const site = await visit(t, { address: "?scene=boats" });
    await site.page.evaluate(axe.source);
    const inPanel = ["Pressure", "Field", "Broad phase"];
    for (const control of [
      "Pause",
      "Scenes",
      "More",
      "Pour",
      "Drop",
      "Brush",
      "Shape",
      "Tap",
      "Select",
      ...inPanel,
      "New",
      "Open",
      "Import",
      "Save",
      "Share",
      "GJK…",
    ]) {
      if (inPanel.includes(control)) await site.click("More");
      await site.click(control);
      const { violations } = await site.page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => [id, nodes[0].html]),
        [],
        control,
      );
      await site.page.keyboard.press("Escape");
    }
  });

  test("it starts paused for those who prefer reduced motion", async (t) => {
    const prepare = (page) => page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
    const site = await visit(t, { prepare, address: SMALL_RING_LINK });
    await site.frames(10);
    assert.equal(await site.data("time"), 0);
    await site.click("Play");
    await site.until(0.2);
  });

  test("a hidden tab waits, and goes on from where it was", async (t) => {
    const site = await visit(t, { address: SMALL_RING_LINK });
    await site.until(0.2);
    await site.page.evaluate(() => {
      window.times = [];
      document.addEventListener("visibilitychange", async () => {
        // A frame may be under way as the tab is left, and another is asked for as it comes back.
        if (!document.hidden) await new Promise(requestAnimationFrame);
        await window.answered();
        window.times.push(window.workerTime);
      });
    });
    const other = await site.secondTab();
    await other.click("Play");
    await other.until(1);
    await other.page.close();
    await site.page.bringToFront();
    await site.page.waitForFunction(() => window.times.length === 2);
    const [left, back] = await site.page.evaluate(() => window.times);
    assert.ok(back - left < 0.1, `it left at ${left} and came back at ${back}`);
    await site.until(back + 0.2);
  });

  test("a lost WebGL context is rebuilt, even while paused", async (t) => {
    const site = await visit(t, { paused: true });
    const before = await site.pixels();
    await site.page.$eval("canvas", async (canvas) => {
      const event = (type) => new Promise((resolve) => canvas.addEventListener(type, resolve));
      const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      extension.loseContext();
      await event("webglcontextlost");
      await new Promise(requestAnimationFrame);
      extension.restoreContext();
      await event("webglcontextrestored");
    });
    assert.equal(difference(before, await site.pixels(), 0), 0);
  });

  test("the 2D fallback draws the same picture as WebGL", async (t) => {
    const pictures = [];
    for (const hasWebGl of [true, false]) {
      const prepare = (page) =>
        page.evaluateOnNewDocument((hasWebGl) => {
          const { getContext } = HTMLCanvasElement.prototype;
          HTMLCanvasElement.prototype.getContext = function (kind, options) {
            return kind === "webgl2" && !hasWebGl ? null : getContext.call(this, kind, options);
          };
        }, hasWebGl);
      const site = await visit(t, {
        prepare,
        viewport: { ...DESKTOP, deviceScaleFactor: 1 },
        address: SMALL_RING_LINK,
        paused: true,
      });
      const liquid = await site.pictureAt(1.5);
      await site.click("Particles");
      const dots = await site.pixels();
      await site.click("Liquid");
      await site.scene("sandcastle");
      pictures.push([liquid, dots, await site.pictureAt(0.2)]);
    }
    for (const view of [0, 1, 2]) assert.ok(difference(pictures[0][view], pictures[1][view], 24) < 0.005);
  });

  const failures = [
    ["the engine", (_, site) => site.missing.add(".wasm"), /could not load its engine: .* answered 404/],
    ["a scene", (_, site) => site.missing.add("cove.json"), /cove\.json could not be loaded/],
    ["a module", (_, site) => site.missing.add("tank.js"), /Failed to fetch/],
    ["the worker", (_, site) => site.missing.add("worker/main.js"), /worker that runs it could not be loaded/],
    ["a module of the worker", (_, site) => site.missing.add("service.js"), /worker that runs it could not be loaded/],
    ["the first script", (_, site) => site.missing.add("boot.js"), /script failed to load/],
    [
      "SIMD",
      (page) => page.evaluateOnNewDocument(() => (WebAssembly.validate = () => false)),
      /needs WebAssembly with SIMD/,
    ],
  ];
  for (const [part, prepare, message] of failures) {
    test(`without ${part}, it shows a message`, async (t) => {
      const { page } = await visit(t, { prepare, broken: true });
      assert.match(await page.$eval("#failure", (notice) => notice.innerText), message);
    });
  }
});
