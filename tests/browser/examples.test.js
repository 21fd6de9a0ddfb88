// The examples, the embed code and the benchmark page, as a visitor meets them.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { hostSite } from "../../tools/site.js";
import { spacingFor } from "../../www/bench/dam-break.js";
import { damBreakScene, measureScene, warmUp } from "../../www/bench/meniscus.js";
import { SMALL_RING_LINK } from "./scenes.js";
import { BROWSERS, useBrowser } from "./support.js";

const plays = (page) => page.waitForFunction(() => document.querySelector("meniscus-liquid").player?.time > 0.3);

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);
    const example = (t, path) => visit(t, { address: `examples/${path}`, ready: "h1" });

    test("the site links to the examples, and each of their links leads somewhere", async (t) => {
      const { page } = await visit(t, { address: SMALL_RING_LINK });
      await page.goto(await page.$eval('a[href="examples/"]', (link) => link.href));
      await plays(page);
      const links = await page.$$eval("a", (all) => all.map((link) => link.href));
      assert.ok(links.length >= 13);
      for (const link of links) assert.equal((await fetch(link)).status, 200, link);
    });

    test("the plain page plays", async (t) => {
      const { page } = await example(t, "plain.html");
      await plays(page);
      assert.ok(await page.$eval("meniscus-liquid", ({ world }) => world.particleCount > 5000));
    });

    test("the background's words fall to the water and float there", async (t) => {
      const { page } = await example(t, "background/");
      await page.waitForFunction(() => document.querySelector("meniscus-liquid").player?.time > 3);
      const heights = await page.$$eval("span", (words) =>
        words.map((word) => word.getBoundingClientRect().bottom / innerHeight),
      );
      assert.ok(heights.length === 3 && heights.every((height) => height > 0.55 && height < 0.9), String(heights));
    });

    test("the worker's outlines arrive and move", async (t) => {
      const { page } = await example(t, "worker/");
      await page.waitForFunction(() => document.getElementById("water").getBBox().width > 3.9);
      assert.ok(await page.$eval("#oil", (path) => path.getBBox().width > 1));
    });

    test("embed code plays the scene on another site, whatever its title holds", async (t) => {
      const site = await visit(t, { paused: true, address: "?scene=boats" });
      const title = "</script><img src=x><!--";
      await site.click("Particles");
      await site.click("Share");
      await site.page.type("#share-title", `${title}\t`);
      await site.click("Copy embed code");
      const code = await (
        await site.page.waitForFunction(() => document.getElementById("embed-code").value)
      ).jsonValue();

      const folder = mkdtempSync(join(tmpdir(), "meniscus-"));
      writeFileSync(join(folder, "index.html"), `<!doctype html><meta charset="utf-8">${code}`);
      const elsewhere = await hostSite(folder);
      t.after(() => [elsewhere.close(), rmSync(folder, { recursive: true })]);
      const page = await site.page.browserContext().newPage();
      await page.goto(elsewhere.url);
      await plays(page);
      const found = await page.$eval("meniscus-liquid", ({ world, player }) => [
        world.toScene().title,
        player.display.view,
        document.images.length,
      ]);
      assert.deepEqual([found[0].endsWith(title), found[1], found[2]], [true, "particles", 0]);
    });

    test("the benchmark page measures, plots, ends in the same state as Node, and can be stopped", async (t) => {
      const site = await visit(t, { address: "benchmark.html", ready: "#start" });
      await site.click("Run the benchmark");
      await site.page.waitForSelector("#rows td");
      await site.page.$eval("#start", (button) => button.textContent === "Stop" && button.click());
      assert.match(await site.text("#rows tr"), /^10,000\d+\.\d\d ms/);
      await site.page.$eval("#plot", (plot) => plot.decode());
      await warmUp();
      assert.equal(await site.text("#hash"), measureScene(damBreakScene(spacingFor(10_000))).hash);
      assert.equal(await site.text("#start"), "Run it again");
    });
  });
}
