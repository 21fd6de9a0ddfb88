// A world that is all asleep costs the page nearly nothing.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { toFragment } from "../../www/app/editor/link.js";
import { useBrowser } from "./support.js";

const POOL = { size: [4, 2], spacing: 0.04, liquids: [{ shape: { type: "box", center: [2, 0.48], size: [4, 0.96] } }] };

function countDrawings() {
  const { drawArrays } = WebGL2RenderingContext.prototype;
  window.drawings = 0;
  WebGL2RenderingContext.prototype.drawArrays = function (...given) {
    window.drawings++;
    drawArrays.apply(this, given);
  };
}

describe("chromium with a pool at rest", () => {
  const visit = useBrowser("chromium");
  const prepare = (page) => page.evaluateOnNewDocument(countDrawings);

  /** How many drawings there are while its clock runs on by half a second. */
  async function drawingsOf(page, time) {
    const [before, start] = await page.evaluate(`[drawings, ${time}]`);
    await page.waitForFunction(`${time} > ${start + 0.5}`);
    return (await page.evaluate("drawings")) - before;
  }

  test("the sandbox draws nothing while its clock runs on, until it is stirred", async (t) => {
    const site = await visit(t, { prepare, address: await toFragment(JSON.stringify(POOL)) });
    const time = 'Number(document.querySelector("canvas").dataset.time)';
    await site.page.waitForFunction(() => document.getElementById("frame-rate").textContent === "at rest");
    assert.equal(await drawingsOf(site.page, time), 0);
    await site.stroke([
      [1, 0.8],
      [3, 0.8],
    ]);
    assert.ok((await drawingsOf(site.page, time)) > 0);
  });

  test("nor does a player, until its world is changed", async (t) => {
    const { page } = await visit(t, { prepare, address: "benchmark.html", ready: "body" });
    await page.evaluate(async (scene) => {
      const [{ init, World }, { Player }] = await Promise.all(
        ["index", "player/index"].map((name) => import(`./www/lib/${name}.js`)),
      );
      await init();
      const canvas = document.body.appendChild(document.createElement("canvas"));
      window.player = new Player(canvas, new World(scene), { runsOffScreen: true });
    }, POOL);
    await page.waitForFunction("player.time > 3");
    assert.equal(await drawingsOf(page, "player.time"), 0);
    await page.evaluate("player.world.setGravity([1, -9])");
    assert.ok((await drawingsOf(page, "player.time")) > 0);
  });
});
