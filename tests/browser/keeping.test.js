// What the page keeps, lists and shares.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PNG } from "pngjs";
import { init, World } from "../../pkg/index.js";
import { measureTank } from "./in-page.js";
import { colourAt, decode, difference, worldIn } from "./pixels.js";
import { box, linkTo, SMALL_RING_LINK } from "./scenes.js";
import { BROWSERS, SHARP, useBrowser } from "./support.js";

await init();

/** The pixels of a preview, once it is drawn. */
async function previewIn({ page }, selector) {
  const url = await (await page.waitForSelector(`${selector}[data-drawn]`)).evaluate((canvas) => canvas.toDataURL());
  return decode(url);
}

const isWater = ([red, , blue]) => blue > 150 && blue > 2 * red;

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("Share shows how the link starts, and the link brings the view", async (t) => {
      const scene = { size: [4, 4], spacing: 0.05, liquids: [{ shape: box(2, 3, 2, 1) }] };
      const site = await visit(t, { address: await linkTo(scene), paused: true });
      assert.ok(!isWater(colourAt(await site.pictureAt(1), 5, 7.5)));
      await site.click("Share");
      assert.ok(isWater(colourAt(await previewIn(site, "#share-preview"), 5, 7.5)));
      await site.click("Close");

      for (const control of ["Particles", "Show Surface", "Show Distance Field", "Reset"]) await site.click(control);
      const shown = await site.pixels();
      const other = await visit(t, { address: `${new URL(await site.share()).hash}).`, paused: true });
      const checked = await other.page.$$eval("[data-display] :checked", (inputs) => inputs.map(({ id }) => id));
      assert.deepEqual(checked, ["show-field", "show-filtered", "view-particles"]);
      assert.equal(difference(shown, await other.pixels()), 0);
    });

    test("New and a file outlast a reload, but only a change leaves an entry, which has its picture", async (t) => {
      const prepare = (page) =>
        page.evaluateOnNewDocument(() => {
          navigator.storage.persist = async () => (window.isGranted = true);
          navigator.storage.persisted = async () => Boolean(window.isGranted);
        });
      const site = await visit(t, { paused: true, prepare });
      const entries = () => site.page.evaluate(() => localStorage.length);
      await site.blank();
      assert.equal(await site.page.evaluate(() => document.activeElement.id), "tank");
      await site.stroke([[5, 5]]);
      await site.clickOn("#undo");
      const file = { size: [4, 4], spacing: 0.05, title: "Pool", liquids: [{ shape: box(2, 1, 4, 2) }] };
      await site.give("pool.json", JSON.stringify(file));
      await site.reload();
      assert.deepEqual([await site.text("#scene-title"), await entries()], ["Pool", 0]);

      await site.click("Brush");
      await site.stroke([[5, 8]]);
      await site.click("Open");
      const picture = await previewIn(site, "#stored canvas");
      assert.deepEqual(
        [await entries(), isWater(colourAt(picture, 5, 3)), isWater(colourAt(picture, 2, 8))],
        [1, true, false],
      );
      assert.match(await site.text("#stored-note"), /has agreed to keep them/);
      await site.reload();
      await site.click("Open");
      assert.match(await site.text("#stored-note"), /has not promised.*a week/);
    });

    test("a word is the colour of its material, or of a dye that is chosen after it was typed", async (t) => {
      const site = await visit(t, { paused: true });
      const colours = [];
      await site.blank();
      await site.click("Import");
      await site.page.keyboard.type("HI");
      await site.click("Liquid");
      await site.click("Close");
      await site.click("Pour");
      for (const choice of ['[name="material"][value="honey"]', '[name="dye"][value="#f5384e"]']) {
        await site.clickOn(choice);
        await site.click("Import");
        await site.click("Add");
        const all = new World(await site.kept()).colors();
        colours.push([
          ...new Set(Array.from({ length: all.length / 4 }, (_, at) => all.slice(4 * at, 4 * at + 3).join())),
        ]);
        await site.clickOn("#undo");
      }
      const honey = Buffer.from(new World({ size: [1, 1] }).material("honey").color.slice(1), "hex");
      assert.deepEqual(colours, [[honey.join()], ["245,56,78"]]);
    });

    test("an SVG with no size in pixels comes whole, however far it reaches", async (t) => {
      const site = await visit(t, { paused: true });
      for (const [size, unit, first = 1, background = ""] of [
        ["", 200],
        ['width="100%" height="100%"', 3],
        ['width="10em" height="10em"', 1500],
        ["", 100, -3],
        ["", 200, 1, '<rect width="100%" height="100%" fill="white"/>'],
      ]) {
        await site.blank();
        const discs = [first, first + 3].map((at) => `<circle cx="${at * unit}" cy="${at * unit}" r="${unit}"/>`);
        await site.give(
          "discs.svg",
          `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${background}${discs.join("")}</svg>`,
        );
        await site.click("Add");
        const { cover } = (await site.kept()).terrain[0].shape;
        const at = (share) => cover[Math.floor(share * cover.length)][Math.floor(share * cover[0].length)];
        assert.deepEqual([0.2, 0.5, 0.8, 0.97].map(at), ["f", "0", "f", "0"], size);
      }
    });

    test("a saved picture has the legend and the overlay", async (t) => {
      const site = await visit(t, { address: SMALL_RING_LINK, paused: true, viewport: SHARP });
      await site.click("Best");
      const added = async () => {
        const saved = await site.download("A picture");
        const picture = worldIn(PNG.sync.read(saved), await site.page.evaluate(measureTank));
        return {
          inWorld: difference(await site.pixels(), picture),
          inAll: difference(await site.canvasPixels(), PNG.sync.read(saved)),
        };
      };
      assert.equal((await added()).inAll, 0);
      await site.click("Field");
      assert.ok((await added()).inWorld > 0.001);
      await site.click("Off");
      await site.click("Pressure");
      assert.ok((await added()).inAll > 0.003);
    });
  });
}
