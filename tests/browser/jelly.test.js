// Jelly in the sandbox: dropped, carried, drawn and typed.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { colourAt } from "./pixels.js";
import { BROWSERS, DESKTOP, useBrowser } from "./support.js";

const viewport = { ...DESKTOP, width: 1200, height: 800 };

/** The first flavour. */
const isRaspberry = ([red, green, blue]) => red > 150 && red > green + 60 && blue > green;

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("jelly is dropped and carried, and shows where it is", async (t) => {
      const site = await visit(t, { viewport, paused: true });
      const { page } = site;
      await site.blank();
      await site.click("Drop");
      assert.equal(await page.$("#jelly-options:not([hidden])"), null);
      await page.select("#prop", "jelly");
      await page.waitForSelector("#jelly-options:not([hidden])");
      await page.mouse.click(...(await site.place(3, 7)));
      await site.frames();
      assert.ok(isRaspberry(colourAt(await site.pixels(), 3, 7)));

      await site.click("Stir");
      await page.mouse.move(...(await site.place(3, 7)));
      await page.mouse.down();
      await page.mouse.move(...(await site.place(6, 5)), { steps: 4 });
      await site.frames();
      const carried = await site.pictureAt((await site.data("time")) + 1.5);
      assert.ok(isRaspberry(colourAt(carried, 6, 4.9)) && !isRaspberry(colourAt(carried, 3, 7)));
      await page.mouse.up();
    });

    test("a typed word becomes a jelly for each letter, as stiff as its slider says", async (t) => {
      const site = await visit(t, { viewport, paused: true });
      await site.blank();
      await site.click("Import");
      await site.page.keyboard.type("HOP");
      await site.page.click('[name="become"][value="jelly"] + span');
      await site.page.focus("#import-stiffness");
      await site.page.keyboard.press("End");
      await site.click("Add");
      const { bodies } = await site.kept();
      assert.deepEqual(
        bodies.map(({ kind, stiffness, shape }) => [kind, stiffness, shape.type]),
        Array(3).fill(["soft", 3.2e6, "mask"]),
      );
    });
  });
}
