// What every visitor gets: Chromium draws with WebGL2, and headless Firefox with the 2D fallback.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { colourAt, difference } from "./pixels.js";
import { RING, SMALL_RING_LINK } from "./scenes.js";
import { BROWSERS, useBrowser } from "./support.js";

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("it opens on the cove, in motion, with water in the pool", async (t) => {
      const site = await visit(t);
      await site.until(0.5);
      assert.ok(await site.page.$('[href="?scene=cove"][aria-current="true"]'));
      assert.ok((await site.data("particles")) >= 20_000);
      await site.page.waitForFunction(() =>
        /\d+ fps[^]*\d\.\d ms/.test(document.querySelector(".readout").textContent),
      );
      await site.restart();
      const picture = await site.pixels();
      const [water, air] = [colourAt(picture, 3.6, 2), colourAt(picture, 4.4, 8)];
      assert.ok(water[2] > water[0] + 90 && air[2] < air[0] + 40, `water is ${water} and air ${air}`);
    });

    test("moving the mouse stirs, with no button held", async (t) => {
      const site = await visit(t, { address: SMALL_RING_LINK, paused: true });
      const { mouse } = site.page;
      assert.equal(await site.effectOf(() => site.frames()), 0);
      const effect = await site.effectOf(async () => {
        for (let x = 2.5; x < 7.5; x += 0.25) {
          await mouse.move(...(await site.place(x, 2.3)));
          await site.frames(1);
        }
        await site.page.hover("#pause");
      });
      assert.ok(effect > 0.03, `it changed ${effect} of the picture`);
    });

    test("each checkbox and the view change the pixels while paused, and change them back", async (t) => {
      const site = await visit(t, { address: RING, paused: true });
      const states = await site.page.$$eval(".toggles [type=checkbox]", (boxes) =>
        boxes.map((box) => [box.labels[0].textContent.trim(), box.checked]),
      );
      assert.deepEqual(states, [
        ["Show Surface", true],
        ["Show Distance Field", false],
        ["Show Filtered", true],
      ]);
      const before = await site.pixels();
      for (const [on, off = on] of [...states.map(([label]) => [label]), ["Particles", "Liquid"]]) {
        await site.click(on);
        assert.ok(difference(before, await site.pixels()) > 0.005, on);
        await site.click(off);
        assert.equal(difference(before, await site.pixels(), 0), 0, off);
      }
      assert.equal(await site.data("time"), 0);
    });

    test("the unfiltered field is one grey block per sample, dark inside and light outside", async (t) => {
      const site = await visit(t, { address: RING, paused: true });
      await site.click("Show Distance Field");
      const cell = 10 / 32;
      const greys = (picture) => [2.15, 2.85, 3.15].map((column) => colourAt(picture, column * cell, 2.5 * cell)[0]);
      const smooth = greys(await site.pixels());
      await site.click("Show Filtered");
      const picture = await site.pixels();
      const blocks = greys(picture);
      assert.ok(smooth[0] < smooth[1] && blocks[0] === blocks[1] && blocks[1] < blocks[2], `${smooth} and ${blocks}`);
      assert.ok(
        colourAt(picture, 5, 5.9).every((grey) => grey < 64) && colourAt(picture, 5.8, 6.4).every((grey) => grey > 96),
      );
    });

    test("pause, step, reset, the scenes and the particle count do what they say", async (t) => {
      const site = await visit(t);
      await site.restart();
      await site.click("Step");
      assert.equal(await site.data("time"), 0.0167);
      for (const [scene, particles] of [
        ["classic", 10_000],
        ["dam-break", 40_000],
      ]) {
        await site.scene(scene);
        assert.deepEqual([await site.data("particles"), await site.data("time")], [particles, 0]);
      }
      await site.pressIn("#count", "Home");
      await site.click("Reset");
      assert.ok(Math.abs((await site.data("particles")) - 2000) < 100);
      await site.click("Play");
      await site.until(0.2);
    });

    test("it follows a resize while paused", async (t) => {
      const site = await visit(t, { address: RING, paused: true });
      const before = await site.canvasPixels();
      await site.page.setViewport({ width: 560, height: 900, deviceScaleFactor: 1 });
      await site.page.waitForFunction(
        (width) => {
          const canvas = document.querySelector("canvas");
          return canvas.width !== width && canvas.width === canvas.clientWidth;
        },
        {},
        before.width,
      );
      assert.ok(colourAt(await site.pixels(), 3.6, 2)[2] > 120);
    });
  });
}
