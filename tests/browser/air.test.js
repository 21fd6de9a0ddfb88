// The switch for air.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { SMALL_RING_LINK } from "./scenes.js";
import { BROWSERS, useBrowser } from "./support.js";

const hasAir = ({ page }) => page.$eval("#air", ({ checked }) => checked);

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("an older link has no air, and the switch is undone, kept and shared", async (t) => {
      const site = await visit(t, { address: SMALL_RING_LINK, paused: true });
      const particles = await site.data("particles");
      assert.equal(await hasAir(site), false);
      await site.pressIn("#air", " ");
      assert.deepEqual([await hasAir(site), await site.data("particles")], [true, particles]);
      await site.clickOn("#undo");
      assert.equal(await hasAir(site), false);
      await site.clickOn("#redo");
      await site.reload();
      assert.equal(await hasAir(site), true);
      assert.equal(await hasAir(await visit(t, { address: new URL(await site.share()).hash, paused: true })), true);
    });

    test("a blank world has air, until it is switched off", async (t) => {
      const site = await visit(t, { address: SMALL_RING_LINK, paused: true });
      await site.blank();
      assert.deepEqual([await hasAir(site), (await site.kept()).atmosphere], [true, 101_325]);
      await site.click("Air");
      assert.deepEqual([await hasAir(site), (await site.kept()).atmosphere], [false, undefined]);
    });
  });
}
