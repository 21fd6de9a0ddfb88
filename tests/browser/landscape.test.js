// The field inspector's landscape. `tests/node/relief.test.js` has its geometry.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { decode, difference } from "./pixels.js";
import { box, linkTo } from "./scenes.js";
import { BROWSERS, PHONE, useBrowser } from "./support.js";

const CLIFF = { size: [4, 4], spacing: 0.1, field: 16, terrain: [{ op: "add", shape: box(0, 2, 4, 8) }] };

async function open(visit, t, scene, viewport) {
  const site = await visit(t, { address: await linkTo(scene), paused: true, viewport });
  await site.click("More");
  await site.click("Field");
  return site;
}

async function landscape(site) {
  await site.frames(4);
  const canvas = await site.page.waitForSelector("#landscape[aria-busy=false]");
  return decode(await canvas.evaluate((canvas) => canvas.toDataURL()));
}

/** The share of a picture's pixels that pass a test, and the middle of those, as a share of its width. */
function find({ width, data }, passes) {
  let [count, sum] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 255 && passes(...data.subarray(at, at + 3)))
      [count, sum] = [count + 1, sum + ((at / 4) % width)];
  }
  return { share: (4 * count) / data.length, across: sum / count / width };
}

const isLand = (red, green, blue) => green > red + 10 && green > blue + 20;
const isSea = (red, _, blue) => blue > red + 60;
const isShore = (red, green, blue) => Math.min(red, green, blue) === 255;
const isNormal = (red, green, blue) => red === 0xff && green === 0xd8 && blue === 0x96;

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("terrain is land beside a sea, with the probe on it, and keys and a drag turn it", async (t) => {
      const site = await open(visit, t, CLIFF);
      const { page } = site;
      const probed = async (x) => {
        await page.mouse.move(...(await site.place(x, 5)));
        return landscape(site);
      };
      const [before, first] = [await probed(2), await probed(7)];
      const [land, shore, sea] = [isLand, isShore, isSea].map((passes) => find(first, passes));
      assert.ok(land.share > 0.05 && sea.share > 0.05 && land.across < shore.across && shore.across < sea.across);
      assert.ok(find(first, isNormal).across > find(before, isNormal).across + 0.2);

      await site.pressIn("#landscape", ...Array(21).fill("ArrowLeft"));
      const turned = await landscape(site);
      assert.ok(find(turned, isLand).across > find(turned, isSea).across + 0.1);
      const { x, y } = await (await page.$("#landscape")).boundingBox();
      await site.drag([
        [x + 20, y + 50],
        [x + 20 + 21 * 15, y + 50],
      ]);
      assert.ok(difference(first, await landscape(site)) < 0.001);
    });

    test("it has blocks or patches as Show Filtered says, follows an edit, and is drawn only for a change", async (t) => {
      const site = await open(visit, t, CLIFF);
      const patches = await landscape(site);
      await site.click("Show Filtered");
      assert.ok(difference(patches, await landscape(site)) > 0.1);
      await site.click("Show Filtered");
      assert.equal(difference(patches, await landscape(site), 0), 0);
      await site.pressIn("#samples", "Home");
      assert.ok(difference(patches, await landscape(site)) > 0.02);

      await site.page.$eval(
        "#landscape",
        (canvas) => (canvas.getContext("2d").drawImage = () => (window.isRedrawn = true)),
      );
      await site.click("Play");
      await site.until(0.3);
      assert.equal(await site.page.evaluate(() => window.isRedrawn), undefined);
    });

    test("of four million samples, it shows those around the probe", async (t) => {
      const site = await open(visit, t, { ...CLIFF, field: 2000 });
      const sharesAt = async (x) => {
        await site.page.mouse.move(...(await site.place(x, 5)));
        const picture = await landscape(site);
        return [isLand, isSea].map((passes) => find(picture, passes).share > 0.02);
      };
      assert.deepEqual(
        [await sharesAt(5), await sharesAt(8)],
        [
          [true, true],
          [false, true],
        ],
      );
      assert.match(await site.text("#landscape-caption"), /64×64 samples around the probe/);
    });
  });
}

describe("chromium, by touch", () => {
  const visit = useBrowser("chromium");

  test("on a phone, all of it comes into view, and a finger turns it", async (t) => {
    const site = await open(visit, t, CLIFF, PHONE);
    const before = await landscape(site);
    const [{ x, y, width, height }, panel] = await Promise.all(
      ["#landscape", "#panel .contents"].map(async (selector) => (await site.page.$(selector)).boundingBox()),
    );
    assert.ok(width > 300 && height > 190 && y > panel.y - 1 && y + height < panel.y + panel.height + 1);
    await site.drag([60, 100, 200].map((across) => [x + across, y + 100]));
    assert.ok(difference(before, await landscape(site)) > 0.1);
  });
});
