// The tank fills the window, and what floats over it stays in reach on any screen.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { box, linkTo } from "./scenes.js";
import { DESKTOP, PHONE, useBrowser } from "./support.js";

const TOOLS = ["stir", "pour", "sponge", "drop", "blast", "brush", "erase", "shape", "tap", "joint", "select"];

const ALWAYS = ".toggles label, .toolbar label, .transport button, #timeline, .view-buttons button:not([hidden])";
const OPTIONS = "#tool-options :is(.segments label, select, button, summary, [type=range], [type=color])";

const POOL = await linkTo({ size: [4, 4], spacing: 0.1, liquids: [{ shape: box(2, 1, 4, 2) }] });

const sizeOf = (file) => JSON.parse(readFileSync(`www/scenes/${file}.json`, "utf8")).size;

/** The controls that are shown, but are off the screen, under something else or too small for a finger. */
const outOfReach = ({ page }, selector) =>
  page.$$eval(selector, (controls) =>
    controls
      .filter((control) => control.checkVisibility())
      .filter((control) => {
        const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
        const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        const isOnTop = [left + 3, right - 3].every((x) =>
          control.contains(document.elementFromPoint(x, top + height / 2)),
        );
        return !isOnScreen || !isOnTop || Math.min(width, height) < 22;
      })
      .map((control) => control.id || control.textContent.trim()),
  );

const boxOf = ({ page }, selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

/** The share of the window in which a press reaches the tank. */
const openShare = ({ page }) =>
  page.evaluate(() => {
    const places = Array.from({ length: 2500 }, (_, at) => [(at % 50) + 0.5, Math.floor(at / 50) + 0.5]);
    const found = places.map(([x, y]) => document.elementFromPoint((x * innerWidth) / 50, (y * innerHeight) / 50));
    return found.filter((element) => element.id === "tank").length / found.length;
  });

describe("chromium", () => {
  const visit = useBrowser("chromium");

  for (const [width, height, leastOpen] of [
    [1440, 810, 0.9],
    [390, 760, 0.78],
    [760, 390, 0.78],
    [320, 568, 0.7],
  ]) {
    const viewport = { ...(width > 1000 ? DESKTOP : PHONE), width, height, deviceScaleFactor: 0.5 };

    test(`at ${width}×${height}, the opening scene fills the window, and no tool or drawer hides what is needed`, async (t) => {
      const site = await visit(t, { viewport, paused: true });
      const [tank, dock, world] = [await boxOf(site, "canvas"), await boxOf(site, "#dock"), await site.worldBox()];
      assert.deepEqual([tank.x, tank.y, tank.width, tank.height], [0, 0, width, height]);
      // A dock as wide as the window may have the world's floor behind it.
      const floor = dock.width > 0.85 * width ? dock.top : height;
      const margins = [world.x, world.y, width - world.x - world.width, floor - world.y - world.height];
      assert.ok(Math.max(...margins) < 0.5, String(margins));
      assert.ok(world.width < 1.18 * width && -world.y < 0.151 * world.height, JSON.stringify(world));
      assert.ok((await openShare(site)) > leastOpen, String(await openShare(site)));

      for (const tool of TOOLS) {
        await site.clickOn(`#tool-${tool}`);
        assert.deepEqual(await outOfReach(site, `${ALWAYS}, ${OPTIONS}`), [], tool);
        assert.deepEqual(await boxOf(site, "#dock"), dock, tool);
      }
      await site.click("Tap");
      for (const [opener, cover] of [
        ["summary", "#tool-options"],
        ["#open-gallery", "#gallery-drawer"],
        ["#open-panel", "#panel"],
      ]) {
        await site.clickOn(opener);
        assert.deepEqual(await outOfReach(site, `${ALWAYS}, ${OPTIONS}, .drawer .head button`), [], cover);
        const [{ left, top }, { x, y, ...size }] = [await boxOf(site, cover), await site.worldBox()];
        const [right, bottom] = [x + size.width - 0.5, y + size.height - 0.5];
        assert.ok(Math.min(x, y) > -0.5 && right < width && (right < left || bottom < top), `${cover} hides the world`);
        assert.equal(
          await site.page.$eval(
            cover,
            (each) => (each.querySelector(".contents") ?? each).scrollWidth > each.clientWidth,
          ),
          false,
        );
        await site.clickOn(opener);
      }
    });
  }

  test("the checkboxes and the dock are in reach at every size between", async (t) => {
    const site = await visit(t, { viewport: PHONE, address: POOL, paused: true });
    for (const [width, height] of [
      [360, 640],
      [568, 320],
      [580, 900],
      [667, 340],
      [710, 600],
      [768, 1024],
      [930, 800],
      [1280, 720],
      [2560, 1300],
    ]) {
      await site.page.setViewport({ ...PHONE, width, height, deviceScaleFactor: 0.25 });
      await site.page.evaluate(() => scrollTo(0, 9999));
      assert.deepEqual(await outOfReach(site, ALWAYS), [], `${width}×${height}`);
      const { scrollWidth, scrollHeight } = await site.page.$eval("html", ({ scrollWidth, scrollHeight }) => ({
        scrollWidth,
        scrollHeight,
      }));
      assert.deepEqual([scrollWidth, scrollHeight], [width, height]);
    }
  });

  test("a scene that is picked on a phone shows at once, upright, and follows a turn until it is changed", async (t) => {
    const site = await visit(t, { viewport: PHONE, address: POOL, paused: true });
    const untilSize = (size) =>
      site.page.waitForFunction((size) => String(window.worldSize) === size, {}, String(size));
    await site.click("Scenes");
    await site.clickOn('[href="?scene=cove"]');
    await untilSize(sizeOf("upright/cove"));
    assert.equal(await site.page.$(".drawer.open"), null);
    assert.equal(new URL(site.page.url()).search, "?scene=cove");

    await site.page.setViewport({ ...PHONE, width: PHONE.height, height: PHONE.width });
    await untilSize(sizeOf("cove"));
    await site.click("Brush");
    await site.stroke([[5, 5]]);
    await site.page.setViewport(PHONE);
    await site.frames(10);
    assert.deepEqual(await site.page.evaluate(() => window.worldSize), sizeOf("cove"));
  });

  test("the keyboard opens each drawer, goes into it and comes back, and shortcuts work while they are closed", async (t) => {
    const site = await visit(t, { address: POOL, paused: true });
    const after = async (...keys) => {
      for (const key of keys) await site.page.keyboard.press(key);
      return site.page.evaluate(() => [document.querySelector(".drawer.open")?.id ?? null, document.activeElement.id]);
    };
    assert.deepEqual(await after("g"), ["gallery-drawer", "gallery-drawer"]);
    assert.deepEqual(await after("m", "Tab"), ["panel", "step"]);
    assert.deepEqual(await after("Escape"), [null, "open-panel"]);
    assert.deepEqual(await after("Enter", "Tab", "Tab", "Tab", "Tab"), ["panel", "new"]);
    assert.deepEqual(await after("Enter", "Escape"), [null, "open-panel"]);
    assert.deepEqual(await after("i"), [null, "word"]);
  });
});
