// The gallery, the pouring tool, the sliders and the charts, in both browsers.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";
import { colourAt, difference } from "./pixels.js";
import { SMALL_RING_LINK } from "./scenes.js";
import { BROWSERS, DESKTOP, useBrowser } from "./support.js";

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("every scene file has a thumbnail and an address, and Back goes back", async (t) => {
      const site = await visit(t, { address: "?scene=hourglass", paused: true });
      const { page } = site;
      const shown = await page.$$eval("#gallery a", (links) =>
        Promise.all(
          links.map(async (link) => (await link.firstElementChild.decode(), `${link.search.split("=")[1]}.json`)),
        ),
      );
      const filesIn = (folder) => readdirSync(folder).filter((file) => file.endsWith(".json"));
      assert.deepEqual(shown.sort(), filesIn("www/scenes").sort());
      const upright = await page.$$eval("#gallery [data-upright]", (links) =>
        links.map((link) => `${link.search.split("=")[1]}.json`),
      );
      assert.deepEqual(upright.sort(), filesIn("www/scenes/upright").sort());
      const sand = await site.data("particles");
      await site.scene("drops");
      assert.ok(page.url().endsWith("?scene=drops") && (await site.data("particles")) !== sand);
      await page.evaluate(() => history.back());
      await page.waitForSelector('[href="?scene=hourglass"][aria-current="true"]');
      assert.equal(await site.data("particles"), sand);
    });

    test("an unknown scene is named, and the cove opens", async (t) => {
      const site = await visit(t, { address: "?scene=%3Cb%3Enope", paused: true });
      assert.match(await site.text("#status-text"), /no scene called “<b>nope”/);
      assert.ok((await site.data("particles")) > 20_000);
    });

    test("each material looks like itself", async (t) => {
      const site = await visit(t, { viewport: { ...DESKTOP, deviceScaleFactor: 1 }, paused: true });
      const liquids = ["water", "oil", "honey", "sand"].map((material, at) => ({
        material,
        shape: { type: "box", center: [1.25 + 2.5 * at, 2], size: [2.5, 4] },
      }));
      await site.give("four.json", JSON.stringify({ size: [10, 10], liquids }));
      const picture = await site.pixels();
      const [water, oil, honey] = [1.25, 3.75, 6.25].map((x) => colourAt(picture, x, 2.5));
      assert.ok(
        water[2] > water[0] + 90 && oil[1] > oil[2] + 70 && honey[0] > honey[1] + 50 && honey[1] > honey[2] + 60,
        `${[water, oil, honey].join(" ")}`,
      );
      const roughness = (x) =>
        Array.from({ length: 40 }, (_, i) =>
          Math.abs(colourAt(picture, x + i / 40, 2.5)[0] - colourAt(picture, x + (i + 1) / 40, 2.5)[0]),
        ).reduce((a, b) => a + b);
      assert.ok(roughness(8.2) > 5 * roughness(5.7));
      assert.ok(
        colourAt(picture, 2.42, 2)[0] < 40 && colourAt(picture, 2.58, 2)[0] > 140,
        "the line between oil and water is blurred",
      );
    });

    test("the charts have a legend, and pressure grows with depth", async (t) => {
      const site = await visit(t, { address: "?scene=layers", paused: true });
      await site.click("Pressure");
      const picture = await site.pictureAt(0.05);
      assert.match(await site.text("#legend"), /^0Pressure\d+ kPa$/);
      assert.ok(colourAt(picture, 5, 0.5)[0] > colourAt(picture, 5, 5.8)[0] + 80);
      await site.click("Vorticity");
      assert.ok(difference(picture, await site.pictureAt(1)) > 0.3);
      assert.match(await site.text("#legend"), /↻ \d+\/sVorticity↺/);
      await site.click("Liquid");
      assert.ok(await site.page.$("#legend[hidden]"));
    });

    test("a press pours the chosen material, and the sliders change it and gravity", async (t) => {
      const site = await visit(t, { address: SMALL_RING_LINK });
      await site.click("Pour");
      await site.click("honey");
      await site.hold(2.5, 7, 0.5);
      await site.clickOn("summary");
      for (const id of ["#viscosity", "#gravity"]) await site.pressIn(id, "Home");
      assert.equal(await site.text("#viscosity-value"), "0 Pa·s");
      const { liquids, materials, gravity } = await site.kept();
      assert.deepEqual([liquids[0].material, materials, gravity], ["honey", [{ name: "honey", viscosity: 0 }], [0, 0]]);
    });
  });
}
