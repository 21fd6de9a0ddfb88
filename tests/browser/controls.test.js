// Every control does something, or says why not.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { box, linkTo } from "./scenes.js";
import { useBrowser } from "./support.js";

const ROCK = await linkTo({ size: [4, 4], spacing: 0.05, terrain: [{ op: "add", shape: box(1, 1, 2, 2) }] });

const slide = (site, selector, value) =>
  site.page
    .$eval(
      selector,
      (slider, value) => {
        slider.value = value;
        for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type, { bubbles: true }));
      },
      value,
    )
    .then(() => site.frames());

/** Keeps every message in `window.said`, since news goes by itself. */
const prepare = (page) =>
  page.evaluateOnNewDocument(() => {
    window.said = [];
    addEventListener("DOMContentLoaded", () => {
      const text = document.getElementById("status-text");
      new MutationObserver(() => window.said.push(text.textContent)).observe(text, { childList: true });
    });
  });

const untilSaid = (site, words) =>
  site.page.waitForFunction((words) => window.said.some((text) => text.includes(words)), {}, words);

describe("chromium", () => {
  const visit = useBrowser("chromium");

  test("Pour works under the field inspector, and nothing is put inside the terrain without a word", async (t) => {
    const site = await visit(t, { address: ROCK, prepare });
    await site.click("Pour");
    await site.click("Field");
    await site.hold(7, 7, 0.2);
    assert.ok((await site.data("particles")) > 0);
    for (const [tool, words] of [
      ["Pour", "Nothing pours inside"],
      ["Tap", "A tap is inside"],
      ["Drop", "no room"],
    ]) {
      await site.click(tool);
      await site.stroke([[2, 2]]);
      await untilSaid(site, words);
    }
  });

  test("a scene's file that never comes is waited for in words, and then given up", async (t) => {
    const site = await visit(t, { address: ROCK, paused: true, prepare });
    await site.page.evaluate(() => {
      const clock = new AbortController();
      AbortSignal.timeout = () => clock.signal;
      window.runOut = () => clock.abort();
      window.fetch = (_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject));
    });
    await site.clickOn('[href="?scene=boats"]');
    await untilSaid(site, "Opening the scene…");
    await site.page.evaluate(() => window.runOut());
    await untilSaid(site, "did not send boats.json");
    assert.equal(new URL(site.page.url()).hash, ROCK);
  });

  test("a weightless scene keeps its direction through Reset, and the next scene does not", async (t) => {
    const site = await visit(t, { address: "?scene=drops", paused: true, prepare });
    await slide(site, "#gravity-angle", 90);
    await untilSaid(site, "no gravity to turn");
    await site.click("Reset");
    assert.equal(await site.text("#gravity-angle-value"), "90°");
    await site.scene("drops");
    assert.equal(await site.text("#gravity-angle-value"), "0°");
  });

  test("the particle count follows what a tap brings, and says when it cannot be had", async (t) => {
    const scene = { size: [4, 4], spacing: 0.02, taps: [{ position: [2, 1], rate: 0.2 }] };
    const site = await visit(t, { address: await linkTo(scene), paused: true, prepare });
    await slide(site, "#count", 4000);
    await untilSaid(site, "no liquid");
    await site.pictureAt(1);
    assert.equal(await site.text("#count-value"), String(await site.data("particles")));
    await slide(site, "#count", 4000);
    assert.ok(Math.abs((await site.data("particles")) - 4000) < 200);
    await slide(site, "#count", 150_000);
    await untilSaid(site, "at most about 18,000 particles");
  });

  test("Shape draws a paddle wheel on a pin, and with Shift an arrow key moves the pointer finely", async (t) => {
    const site = await visit(t, { address: ROCK, paused: true });
    await site.click("Shape");
    await site.click("Wheel");
    await site.stroke([[7, 7]]);
    const [{ shape, pin }] = (await site.kept()).bodies;
    assert.deepEqual([shape.points.length, pin], [32, {}]);

    // Both halves of a press are sent at once, so that it is the briefest whatever the machine is doing.
    const { width } = await site.worldBox();
    const travel = (shiftKey) =>
      site.page.$eval(
        "#tank",
        (tank, shiftKey) => {
          const left = () => (parseFloat(document.getElementById("keyboard-pointer").style.left) * innerWidth) / 100;
          const events = ["keydown", "keyup"].map((type) => new KeyboardEvent(type, { key: "ArrowRight", shiftKey }));
          const from = left();
          for (const event of events) tank.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: 1 }));
          return left() - from;
        },
        shiftKey,
      );
    const [coarse, fine] = [await travel(false), await travel(true)].map((pixels) => (100 * pixels) / width);
    assert.ok(coarse > 1 && fine > 0 && fine < 0.2, `${coarse}% and ${fine}%`);
  });
});
