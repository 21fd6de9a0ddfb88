// The palette's buttons for materials that react.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { box, linkTo } from "./scenes.js";
import { BROWSERS, PHONE, useBrowser } from "./support.js";

const POOL = { size: [4, 4], spacing: 0.08, liquids: [{ shape: box(2, 0.5, 4, 1) }] };

/** The names of the swatches, with a star on the chosen one, and then those of the buttons. */
const paletteOf = ({ page }) =>
  page.$$eval("#materials input, #reagents button:not([hidden])", (controls) =>
    controls
      .map(({ value, checked, textContent }) => (value ? value + (checked ? "*" : "") : `+${textContent}`))
      .join(" "),
  );

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("a finger adds lava and pours it, and a link has it", async (t) => {
      const site = await visit(t, { viewport: PHONE, address: await linkTo(POOL) });
      await site.click("Pour");
      await site.click("lava");
      assert.equal(await site.text("#status-text"), "Water quenches lava to rock.");
      assert.equal(await paletteOf(site), "water beads oil honey sand lava* rock +acid +poison");
      await site.hold(5, 5, 1.5);
      assert.ok((await site.kept()).liquids.some(({ material }) => material === "rock"));

      const other = await visit(t, { address: new URL(await site.share()).hash, paused: true });
      assert.equal(await paletteOf(other), "water* beads oil honey sand lava rock +acid +poison");
    });

    test("the keyboard adds one and lands on it, and Undo takes it away", async (t) => {
      const site = await visit(t, { address: await linkTo(POOL), paused: true });
      await site.click("Pour");
      await site.pressIn("#materials input", "ArrowLeft", "Tab", "Tab", "Enter");
      assert.equal(await paletteOf(site), "water beads oil honey sand acid* +lava +poison");
      assert.equal(await site.page.evaluate(() => document.activeElement.value), "acid");
      await site.clickOn("#undo");
      assert.equal(await paletteOf(site), "water* beads oil honey sand +lava +acid +poison");
    });

    test("a scene's own material of that name, and a full scene, are each told of", async (t) => {
      const materials = ["poison", ...Array(26).keys()].map((name) => ({ name: String(name) }));
      const site = await visit(t, { address: await linkTo({ ...POOL, materials }), paused: true });
      await site.click("Pour");
      await site.clickOn('[aria-label="Add poison"]');
      assert.match(await site.text("#status-text"), /has its own “poison”, used here unchanged/);
      await site.click("acid");
      assert.match(
        await site.text("#status-text"),
        /^The acid could not be added\. A scene holds at most 32 materials/,
      );
    });

    test("a scene of the gallery says its line until another is opened", async (t) => {
      const site = await visit(t, { address: "?scene=volcano", paused: true });
      assert.match(await site.text("#scene-caption"), /quenches lava/);
      await site.scene("drops");
      assert.equal(await site.text("#scene-caption"), "");
    });
  });
}
