// The Rewind button and its slider, by mouse, finger and keyboard. `tests/node/rewind.test.js` has what they do to a scene.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { difference } from "./pixels.js";
import { box, linkTo } from "./scenes.js";
import { BROWSERS, PHONE, useBrowser } from "./support.js";

const address = await linkTo({ size: [4, 4], spacing: 0.08, liquids: [{ shape: box(1, 1, 2, 2) }] });

const untilBefore = (site, time) =>
  site.page.waitForFunction((time) => document.querySelector("canvas").dataset.time < time, {}, time);

/** Waits until it has stopped running backward. */
async function stopped(site) {
  await site.page.waitForSelector("#rewind:not(.running)");
  await site.frames();
}

/** Presses on a control at a share of its width, drags through any other shares, and lets go after `meanwhile`. */
async function pressOn(site, selector, shares, meanwhile) {
  const { x, y, width, height } = await site.page.$eval(selector, (control) => {
    control.scrollIntoView({ block: "center" });
    return control.getBoundingClientRect().toJSON();
  });
  await site.drag(
    shares.map((share) => [x + share * width, y + height / 2]),
    meanwhile,
  );
}

for (const [name, viewport] of [["chromium", PHONE], ...BROWSERS.map((name) => [name])]) {
  describe(`${name}${viewport ? ", by touch" : ""}`, () => {
    const visit = useBrowser(name);

    test("the slider goes back and forth, and the button goes back while it is held and then plays on", async (t) => {
      const site = await visit(t, { viewport, address, paused: true });
      await site.click("Particles");
      const start = await site.pixels();
      const present = await site.pictureAt(4);
      assert.equal(await site.text("#timeline-value"), "Now");

      await pressOn(site, "#timeline", [0.95, 0.7, 0.5]);
      const time = await site.data("time");
      assert.ok(Math.abs(time - 2) < 0.15, `it is at ${time}`);
      assert.equal(await site.text("#timeline-value"), `−${(4 - time).toFixed(1)} s`);
      assert.ok(difference(present, await site.pixels()) > 0.02);
      await pressOn(site, "#timeline", [0.5, 0.8, 1.05]);
      assert.deepEqual([await site.data("time"), difference(present, await site.pixels(), 0)], [4, 0]);

      await pressOn(site, "#rewind", [0.5], () => untilBefore(site, 0.01));
      await stopped(site);
      assert.deepEqual([await site.text("#pause"), difference(start, await site.pixels(), 0)], ["Play", 0]);

      await site.click("Play");
      await site.until(0.3);
      await pressOn(site, "#rewind", [0.5], () => untilBefore(site, 0.25));
      await stopped(site);
      await site.until(0.4);
      assert.deepEqual(
        [await site.text("#timeline-value"), await site.page.$eval("#timeline", (slider) => slider.value)],
        ["Now", "0"],
      );
    });

    if (viewport) return;

    test("every way of the keyboard goes back, and so does a screen reader's click", async (t) => {
      const site = await visit(t, { address, paused: true });
      const { page } = site;
      await site.click("Rewind");
      assert.match(await site.text("#status-text"), /Rewind goes no further/);
      await site.pictureAt(6);
      await page.focus("#timeline");
      for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
      await site.frames();
      assert.equal(await site.data("time"), 5.8);
      assert.equal(await page.$eval("#timeline", (slider) => slider.getAttribute("aria-valuetext")), "0.2 seconds ago");

      // However brief, a press goes back a second.
      await page.$eval("#rewind", (button) => button.click());
      await stopped(site);
      assert.equal(await site.data("time"), 4.8);
      for (const [selector, key] of [
        ["#rewind", " "],
        ["#rewind", "Enter"],
        ["#tank", "b"],
      ]) {
        await page.focus("#timeline");
        await page.keyboard.press("End");
        await site.frames();
        await page.focus(selector);
        await page.keyboard.down(key);
        await untilBefore(site, 4.8);
        await page.keyboard.up(key);
        await stopped(site);
        assert.equal(await site.text("#pause"), "Play", key);
      }
    });

    test("what is kept, saved and shown follows a rewind, which keeps a drawing and can be undone", async (t) => {
      const site = await visit(t, { address, paused: true });
      await site.pictureAt(0.5);
      await site.click("Brush");
      await site.stroke([[7, 7]]);
      await site.pictureAt(1);
      await site.click("Drop");
      await site.stroke([[3, 8]]);
      await site.pressIn("#gravity", "End");
      await site.pictureAt(1.5);
      const work = await site.kept();

      await site.page.focus("#timeline");
      await site.page.keyboard.press("Home");
      await site.frames();
      const [kept, moment] = [await site.kept(), JSON.parse(await site.download("This moment"))];
      assert.deepEqual([await site.data("time"), await site.text("#gravity-value")], [0.5, "30.0 m/s²"]);
      for (const { terrain, gravity, bodies = [] } of [kept, moment]) {
        assert.deepEqual([terrain, gravity, bodies], [work.terrain, [0, -30], []]);
      }
      await site.clickOn("#undo");
      assert.deepEqual(
        [await site.kept(), await site.data("time"), await site.text("#timeline-value")],
        [work, 1.5, "Now"],
      );
      assert.equal(work.bodies.length, 1);
    });
  });
}
