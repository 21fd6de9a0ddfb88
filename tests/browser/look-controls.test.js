// The editor's controls for a look, a body's colour, the picture's quality and fish.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PNG } from "pngjs";
import { colourAt, difference } from "./pixels.js";
import { box, linkTo } from "./scenes.js";
import { BROWSERS, SHARP, useBrowser } from "./support.js";

const address = await linkTo({
  size: [4, 4],
  spacing: 0.05,
  materials: [{ name: "water", color: "#ff5a1f" }],
  terrain: [{ op: "add", shape: box(3.5, 1, 1, 2) }],
  liquids: [{ shape: box(1.5, 0.8, 3, 1.6) }],
  bodies: [{ shape: box(1, 3, 0.8, 0.8) }],
});

/** As a picker does: it passes through other colours on the way. */
async function pick(site, selector, color) {
  await site.page.$eval(
    selector,
    (input, color) => {
      for (input.value of ["#123456", "#654321", color]) input.dispatchEvent(new Event("input", { bubbles: true }));
      input.dispatchEvent(new Event("change", { bubbles: true }));
    },
    color,
  );
  await site.frames();
}

const checked = ({ page }, name) => page.$eval(`[name=${name}]:checked`, (input) => input.value);

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("each theme is another picture, is kept with the scene, and is undone", async (t) => {
      const site = await visit(t, { address, paused: true });
      const pictures = [await site.pixels()];
      const themes = await site.page.$$eval("#themes input", (inputs) => inputs.map(({ value }) => value));
      assert.deepEqual(themes, ["tiles", "cavern", "dusk", "meadow", "paper", "neon"]);
      for (const theme of themes.slice(1)) {
        await site.click(theme);
        const picture = await site.pixels();
        for (const other of pictures) assert.ok(difference(other, picture) > 0.2, theme);
        pictures.push(picture);
        assert.deepEqual((await site.kept()).look, { theme });
      }
      await site.clickOn("#undo");
      assert.deepEqual([await checked(site, "theme"), difference(pictures[4], await site.pixels())], ["paper", 0]);
      await site.reload();
      assert.equal(await checked(site, "theme"), "paper");
    });

    test("flat shading and two colours are exact, each is one edit, and each goes back to the theme's", async (t) => {
      const site = await visit(t, { address, paused: true });
      await site.click("Flat");
      const [flat, usual] = [await site.pixels(), await site.page.$eval("#terrain-color", (input) => input.value)];
      assert.deepEqual(colourAt(flat, 3, 2), [0xff, 0x5a, 0x1f]);
      await pick(site, "#backdrop-color", "#ffffff");
      await pick(site, "#terrain-color", "#008000");
      assert.deepEqual((await site.kept()).look, { shading: "flat", backdrop: "#ffffff", terrain: "#008000" });
      const picture = await site.pixels();
      assert.deepEqual(
        [colourAt(picture, 6, 7), colourAt(picture, 9, 2)],
        [
          [255, 255, 255],
          [0, 128, 0],
        ],
      );

      await site.clickOn("#undo");
      assert.deepEqual((await site.kept()).look, { shading: "flat", backdrop: "#ffffff" });
      assert.equal(await site.page.$eval("#terrain-color", (input) => input.value), usual);
      await site.clickOn("#backdrop-color-reset");
      assert.deepEqual([(await site.kept()).look, difference(flat, await site.pixels(), 0)], [{ shading: "flat" }, 0]);
    });

    test("the selected body takes a colour, in one edit, and loses it again", async (t) => {
      const site = await visit(t, { address, paused: true });
      await site.click("Select");
      assert.ok(await site.page.$("#body-color:disabled"));
      await site.stroke([[2.5, 7.5]]);
      const before = await site.pixels();
      await pick(site, "#body-color", "#00c000");
      const [red, green, blue] = colourAt(await site.pixels(), 2.5, 7.5);
      assert.ok(green > 2 * Math.max(red, blue), `${[red, green, blue]}`);
      assert.equal((await site.kept()).bodies[0].color, "#00c000");
      await site.clickOn("#body-color-reset");
      assert.deepEqual([(await site.kept()).bodies[0].color, difference(before, await site.pixels())], [undefined, 0]);
      for (let edit = 0; edit < 2; edit++) await site.clickOn("#undo");
      assert.ok(await site.page.$("#undo[aria-disabled=true]"));
    });

    test("Drop puts in fish, says where they have no room, and Reset clears them", async (t) => {
      const site = await visit(t, { address, paused: true });
      await site.click("Drop");
      await site.page.select("#prop", "fish");
      const before = await site.pixels();
      await site.stroke([[4, 2.5]]);
      assert.ok(difference(before, await site.pixels()) > 0.0005);
      const { fish, bodies } = await site.kept();
      assert.ok(fish.length > 0 && bodies.length === 1);
      await site.stroke([[9.3, 2]]);
      assert.match(await site.text("#status-text"), /no room for them/);
      await site.click("Reset");
      assert.equal(difference(before, await site.pixels()), 0);
    });
  });
}

describe("chromium", () => {
  const visit = useBrowser("chromium");

  test("Picture picks the tier, which is no edit, and a saved picture has the best whatever is picked", async (t) => {
    const site = await visit(t, { address, paused: true, viewport: SHARP });
    await site.click("Best");
    const best = await site.canvasPixels();
    await site.click("Fast");
    const fast = await site.canvasPixels();
    assert.ok(difference(best, fast, 0) > 0.01);
    assert.equal(difference(best, PNG.sync.read(await site.download("A picture")), 0), 0);
    assert.deepEqual([difference(fast, await site.canvasPixels(), 0), await site.kept()], [0, undefined]);
  });
});
