// The page and the worker that holds its world: how soon one shows what the other did, and what happens when the worker
// is slow or gone.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { takeOverFrames } from "./in-page.js";
import { difference } from "./pixels.js";
import { box, linkTo, SMALL_RING, SMALL_RING_LINK } from "./scenes.js";
import { useBrowser } from "./support.js";

/** Makes the next step last until the returned function is called: it ends when the site has no licence to give it. */
async function stall(site) {
  await site.inWorker((World) => {
    const { step } = World.prototype;
    World.prototype.step = function (seconds) {
      World.prototype.step = step;
      for (let isThere = true; isThere;) {
        const request = new XMLHttpRequest();
        request.open("HEAD", "../../../LICENSE", false);
        request.setRequestHeader("Cache-Control", "no-cache");
        request.send();
        isThere = request.status === 200;
      }
      step.call(this, seconds);
    };
  });
  return () => site.missing.add("LICENSE");
}

/** Clicks without waiting for the worker. */
async function clickNow(site, ...selectors) {
  for (const selector of selectors) await site.page.click(selector);
}

describe("chromium", () => {
  const visit = useBrowser("chromium");

  test("a stir shows in the second frame after the pointer has moved", async (t) => {
    const beads = {
      size: [4, 4],
      gravity: [0, 0],
      spacing: 0.1,
      liquids: [{ material: "beads", shape: box(2, 2, 2, 2) }],
    };
    const site = await visit(t, { address: await linkTo(beads) });
    await site.pixels();
    const path = await site.places([
      [4, 5],
      [5, 5],
    ]);
    const { x, y } = await (await site.page.$("#pause")).boundingBox();
    await site.page.evaluate(takeOverFrames);
    // Each frame waits for the worker, as on a device whose step fits in a frame.
    const tick = () =>
      site.page.$eval("canvas", async (canvas) => {
        await window.answered();
        window.tick();
        return canvas.toDataURL();
      });
    for (let frame = 0; frame < 5; frame++) await tick();
    const still = await tick();
    assert.ok((await tick()) === still);
    for (const place of [...path, [x, y]]) await site.page.mouse.move(...place);
    assert.deepEqual([(await tick()) === still, (await tick()) === still], [true, false]);
  });

  test("the page itself steps no world, and one buffer is handed back and forth", async (t) => {
    const site = await visit(t, { address: SMALL_RING_LINK, paused: true });
    await site.page.evaluate(async () => {
      const { World } = await import(new URL("www/lib/index.js", location.href));
      World.prototype.step = () => reportError(new Error("the page has stepped a world"));
    });
    await site.inWorker(async () => {
      const { prototype } = (await import("../../lib/internal.js")).FrameSource;
      const { capture } = prototype;
      self.uses = [];
      prototype.capture = function (view, buffer) {
        const frame = capture.call(this, view, buffer);
        self.uses.push({ given: buffer, used: frame.bytes.buffer });
        return frame;
      };
    });
    await site.click("Play");
    await site.until(0.3);
    const reuses = await site.inWorker(() =>
      self.uses.map(({ given, used }) => used === given && used.byteLength === 0),
    );
    assert.ok(reuses.length > 3 && reuses.every(Boolean), String(reuses));
  });

  test("while a step drags on, the controls answer, and what was done meanwhile follows in order", async (t) => {
    const scene = { size: [4, 4], bodies: [1, 3].map((x) => ({ kind: "static", shape: box(x, 1, 0.5, 0.5) })) };
    const site = await visit(t, { address: await linkTo(scene), paused: true, expected: /404/ });
    const { page } = site;
    await site.click("Select");
    await site.stroke([[2.5, 2.5]]);
    const before = await site.pixels();
    const resume = await stall(site);
    await site.page.$eval("#step", (button) => button.click());
    await clickNow(site, "#show-field");
    await page.$eval("canvas", () => new Promise(requestAnimationFrame));
    assert.ok(difference(before, await site.pixelsNow()) > 0.5);

    // The first body still shows as selected, but the key is for the one that was pressed since.
    await page.mouse.click(...(await site.place(7.5, 2.5)));
    await page.keyboard.press("Delete");
    await clickNow(site, "#tool-brush");
    await page.mouse.click(...(await site.place(5, 8)));
    await page.waitForSelector("#overlay .flash");
    await clickNow(site, "#open-panel", "#save");
    await page.waitForSelector("#save-dialog[open]");
    await clickNow(site, "#save-setup");
    assert.deepEqual([await site.data("time"), await page.evaluate(() => window.downloaded)], [0, undefined]);

    resume();
    const { bodies, terrain } = JSON.parse(await site.downloaded());
    assert.deepEqual([bodies, terrain[0].shape.from], [[scene.bodies[0]], [2, 3.2]]);
    await site.until(0.01);
  });

  test("a worker that fails is a message, and the scene can still be saved", async (t) => {
    const site = await visit(t, { address: SMALL_RING_LINK, paused: true, expected: /out of order/ });
    await site.click("Brush");
    await site.stroke([[3, 7]]);
    const work = await site.kept();
    await site.inWorker(() => void setTimeout(() => reportError(new Error("out of order"))));
    await site.page.waitForSelector("#failure:not([hidden])");
    assert.match(await site.text("#failure-reason"), /worker that runs it failed.*out of order.*Reload/);
    assert.deepEqual(JSON.parse(await site.download("The set-up")), work);
    assert.equal(await site.text("#status-text"), "");
  });

  test("a worker that falls silent is a message too, which goes if it answers after all", async (t) => {
    const site = await visit(t, { address: SMALL_RING_LINK, paused: true, expected: /404/ });
    await site.frames();
    const resume = await stall(site);
    await site.page.$eval("#step", (button) => {
      const wait = window.setTimeout;
      window.setTimeout = (action) => wait(action);
      button.click();
      window.setTimeout = wait;
    });
    await site.page.waitForSelector("#status.problem");
    assert.match(await site.text("#status-text"), /not answering.*save your scene and reload/);
    await clickNow(site, "#open-panel", "#save", "#save-setup");
    assert.equal(JSON.parse(await site.downloaded()).spacing, SMALL_RING.spacing);
    resume();
    await site.page.waitForSelector("#status:not(.shown)");
  });
});
