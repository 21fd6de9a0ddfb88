// The tools and the inspectors, in both browsers.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { colourAt, difference } from "./pixels.js";
import { SMALL_RING_LINK } from "./scenes.js";
import { BROWSERS, DESKTOP, useBrowser } from "./support.js";

const viewport = { ...DESKTOP, width: 1200, height: 800 };

/** Wood, as opposed to water, wall or air. */
const isWood = ([red, green, blue]) => red > 150 && red > green + 25 && green > blue + 25;

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("a crate is dropped, grabbed, carried and thrown", async (t) => {
      const site = await visit(t, { viewport, address: "?scene=classic", paused: true });
      const { mouse } = site.page;
      await site.pictureAt(3);
      await site.click("Drop");
      await mouse.click(...(await site.place(3, 7)));
      assert.ok(isWood(colourAt(await site.pixels(), 3, 7)));

      await site.click("Stir");
      await mouse.move(...(await site.place(3, 7)));
      await mouse.down();
      await mouse.move(...(await site.place(4, 8)), { steps: 4 });
      await site.frames();
      assert.ok(isWood(colourAt(await site.pictureAt((await site.data("time")) + 1), 4, 8)));
      assert.ok(await site.page.$("#overlay .tether"));

      // Let go in mid-swing, it flies on over the middle disc.
      await mouse.move(...(await site.place(4.6, 8)));
      await site.frames();
      await site.pictureAt((await site.data("time")) + 0.05);
      await mouse.up();
      const later = await site.pictureAt((await site.data("time")) + 0.3);
      assert.ok([5.2, 5.6, 6, 6.4].some((x) => isWood(colourAt(later, x, 7.5))));
      assert.equal(await site.page.$("#overlay .tether"), null);
    });

    test("a blast throws the water", async (t) => {
      const site = await visit(t, { viewport, address: SMALL_RING_LINK, paused: true });
      await site.click("Particles");
      const calm = await site.pictureAt(0.3);
      await site.click("Reset");
      await site.click("Blast");
      await site.page.mouse.click(...(await site.place(3.5, 2)));
      assert.ok(difference(calm, await site.pictureAt(0.3)) > 0.03);
    });

    test("the scenes with bodies run", async (t) => {
      const site = await visit(t, { viewport, paused: true });
      for (const scene of ["boats", "water-wheel", "wave-tank", "flood"]) {
        await site.scene(scene);
        assert.ok(difference(await site.pixels(), await site.pictureAt(0.5)) > 0.01, scene);
      }
    });

    test("the field inspector blends four samples, traces a step, and changes the resolution", async (t) => {
      const site = await visit(t, { viewport, address: SMALL_RING_LINK, paused: true });
      const { page } = site;
      await site.click("Field");
      const table = async () => {
        await site.frames();
        const cells = await page.$$eval("#stencil td", (cells) =>
          cells.map((cell) => parseFloat(cell.textContent.replace("−", "-"))),
        );
        return { blended: cells[8], sum: [0, 2, 4, 6].reduce((sum, i) => sum + (cells[i] * cells[i + 1]) / 100, 0) };
      };
      await page.mouse.move(...(await site.place(5.1, 7)));
      const { blended, sum } = await table();
      assert.ok(Math.abs(blended - 0.755) < 0.03 && Math.abs(sum - blended) < 0.03, `${blended} and ${sum}`);
      assert.equal(
        await page.$$eval("#overlay .sample, #overlay .distance, #overlay .normal", (marks) => marks.length),
        6,
      );

      await page.mouse.down();
      await page.mouse.move(...(await site.place(5.3, 5.7)), { steps: 3 });
      await page.mouse.up();
      await site.frames();
      assert.match(await site.text("#field-story"), /would end 0\.4\d m inside the terrain.*backtracked.*bounces/);
      assert.ok((await page.$("#overlay .backtrack")) && (await page.$("#overlay .bounce")));

      const before = await site.pixels();
      await site.pressIn("#samples", "Home");
      assert.ok(difference(before, await site.pixels()) > 0.01);
      assert.equal(await site.text("#samples-value"), "8×8");
      await site.click("Play");
      await site.pressIn("#samples", "End");
      await site.until(0.3);
      await site.frames();
      assert.equal(await site.text("#samples-value"), "256×256");
    });

    test("in a scene without terrain, the field's views and its inspector say that there is none", async (t) => {
      const site = await visit(t, { viewport, address: "?scene=galton", paused: true });
      for (const toggle of ["Show Surface", "Show Filtered"]) {
        await site.click(toggle);
        assert.match(await site.text("#status-text"), /this scene has none/, toggle);
        await site.page.$eval("#status-close", (button) => button.click());
      }
      await site.click("Field");
      await site.frames();
      assert.match(await site.text("#field-story"), /no terrain here/);
      assert.doesNotMatch(await site.text("#stencil"), /\d m/);
      assert.equal(await site.page.$("#overlay .distance, #overlay .normal"), null);
      await site.click("Broad phase");
      await site.frames();
      assert.match(await site.text("#broad-story"), /at least one can be pushed: 0\./);
    });

    test("the broad-phase view tells who touches whom", async (t) => {
      const site = await visit(t, { viewport, address: "?scene=boats", paused: true });
      await site.click("Broad phase");
      await site.pictureAt(4);
      const rows = await site.page.$$eval("#touch-table tr", (rows) =>
        rows.map((row) => [...row.cells].map((cell) => cell.title || cell.textContent)),
      );
      assert.deepEqual(
        [rows.length, rows[1][0], rows[1][2], rows[2][1], rows[1][4]],
        [8, "1 barge", "touching", "touching", "near"],
      );
      assert.match(await site.text("#broad-story"), /^7 bodies make 21 pairs/);
      for (const mark of ["bound", "pair", "contact"]) assert.ok(await site.page.$(`#overlay .${mark}`), mark);
    });

    test("the GJK inspector steps through each example to the right answer", async (t) => {
      const site = await visit(t, { viewport, paused: true });
      const { page } = site;
      await site.click("GJK…");
      const stories = {
        apart: /farthest.*no nearer.*They are 0\.51 apart/,
        overlapping: /surround the origin.*becomes a corner.*overlap by 0\.84/,
        round: /cores.*radii, 1\.40 together.*overlap by 0\.39/,
        touching: /only touch, which is not overlapping.*\(1\.00, 0\.00\)/,
        edge: /origin lies on the simplex.*becomes a corner.*overlap by 1\.20/,
      };
      for (const [example, story] of Object.entries(stories)) {
        await page.select("#gjk-preset", example);
        const [sentences, pictures] = [[], new Set()];
        do {
          await page.click("#gjk-next");
          sentences.push(await site.text("#gjk-sentence"));
          if (/^(That point|It is)/.test(sentences.at(-1))) assert.ok(await page.$("#gjk-space .support"), example);
          pictures.add(await page.$eval("#gjk-space", (svg) => svg.innerHTML));
        } while (await page.$("#gjk-next[aria-disabled=false]"));
        assert.match(sentences.join(" "), story);
        assert.ok(pictures.size >= sentences.length - 1, example);
      }
    });

    test("the GJK inspector's shapes are dragged and turned, and the tank waits for it", async (t) => {
      const site = await visit(t, { viewport, address: SMALL_RING_LINK });
      const { page } = site;
      await site.click("GJK…");
      const paused = await site.data("time");
      await page.select("#gjk-preset", "touching");
      const box = await (await page.$("#gjk-shapes")).boundingBox();
      const drag = async (...points) => {
        const [from, to] = points.map(([x, y]) => [
          box.x + box.width * (0.5 + x / 7.2),
          box.y + box.height * (0.5 - y / 7.2),
        ]);
        await page.mouse.move(...from);
        await page.mouse.down();
        await page.mouse.move(...to, { steps: 3 });
        await page.mouse.up();
        return site.text("#gjk-sentence");
      };
      assert.match(await drag([1, 0], [1.5, 0]), /They are 0\.50 apart/);
      assert.match(await drag([1.5, 1.85], [3, 0.25]), /They are 0\.75 apart/);
      await page.keyboard.press("ArrowLeft");
      assert.match(await site.text("#gjk-sentence"), /They are 0\.65 apart/);
      assert.equal(await site.text("#gjk-preset :checked"), "Your own");
      await page.select("#gjk-preset", "touching");
      await page.click("#gjk-last");
      assert.match(await site.text("#gjk-sentence"), /They only touch/);
      await site.click("Sum");
      assert.match(await site.text("#gjk-space-caption"), /B \+ A/);

      assert.equal(await site.data("time"), paused);
      await site.click("Close");
      await site.until(paused + 0.1);
    });
  });
}
