// Zooming and panning by every way, and the tools while zoomed.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { colourAt, decode } from "./pixels.js";
import { box, linkTo } from "./scenes.js";
import { BROWSERS, PHONE, useBrowser } from "./support.js";

const address = await linkTo({ size: [4, 4], spacing: 0.1, bodies: [{ kind: "static", shape: box(2, 2, 0.2, 0.2) }] });

function assertNear(found, expected, tolerance) {
  assert.ok(
    expected.every((value, at) => Math.abs(found[at] - value) <= tolerance),
    `${found} is not ${expected}`,
  );
}

/** Turns the wheel over a point, in tenths of the world. */
async function wheelAt(site, point, notches) {
  await site.page.mouse.move(...(await site.place(...point)).map(Math.round));
  for (let notch = 0; notch < Math.abs(notches); notch++) {
    await site.page.mouse.wheel({ deltaY: -120 * Math.sign(notches) });
    await site.frames(1);
  }
}

async function press(site, ...keys) {
  for (const key of keys) await site.page.keyboard.press(key);
  return site.worldBox();
}

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("the wheel zooms about the pointer, other buttons pan, and Undo keeps the view but a new scene does not", async (t) => {
      const site = await visit(t, { address, paused: true });
      const { mouse } = site.page;
      await site.click("Brush");
      const [fitted, [across, down]] = [await site.worldBox(), (await site.place(3, 7)).map(Math.round)];
      const underPointer = ({ x, y, width }) => [(across - x) / width, (down - y) / width];
      await wheelAt(site, [3, 7], 6);
      assert.ok((await site.worldBox()).width > 2 * fitted.width);
      assertNear(underPointer(await site.worldBox()), underPointer(fitted), 1e-6);

      for (const button of ["middle", "right"]) {
        const [x, y] = await site.place(3, 7);
        await mouse.move(500, 300);
        await mouse.down({ button });
        await mouse.move(540, 330, { steps: 2 });
        await mouse.up({ button });
        assertNear(await site.place(3, 7), [x + 40, y + 30], 0.01);
      }
      assert.equal(await site.kept(), undefined);

      const zoomed = await site.worldBox();
      await site.stroke([[3, 7]]);
      assertNear((await site.kept()).terrain[0].shape.from, [1.2, 2.8], 0.003);
      await site.clickOn("#undo");
      await site.click("Reset");
      assert.deepEqual(await site.worldBox(), zoomed);
      await site.clickOn("#fit");
      assert.deepEqual(await site.worldBox(), fitted);
      await wheelAt(site, [3, 7], 3);
      await site.blank();
      assert.deepEqual(await site.worldBox(), fitted);
    });

    test("keys zoom, pan and fit within limits, and the keyboard's pointer takes the view along", async (t) => {
      const site = await visit(t, { address });
      const { page } = site;
      const fitted = await site.worldBox();
      const zoomed = await press(site, "+", "=", "+", "+");
      assertNear([zoomed.width], [4 * fitted.width], 0.01);
      const panned = await press(site, "End", "PageUp");
      assertNear([panned.x, panned.y], [zoomed.x - 200, zoomed.y + 120], 0.01);
      assertNear(Object.values(await press(site, "Home", "PageDown")), Object.values(zoomed), 0.01);

      await page.focus("#tank");
      await page.keyboard.down("ArrowRight");
      await page.waitForFunction(() => document.querySelector("canvas").dataset.region.split(" ")[2] > 3.5);
      await page.keyboard.up("ArrowRight");
      const left = await page.$eval("#keyboard-pointer", (marker) => parseFloat(marker.style.left));
      assertNear([left], [100], 0.1);

      const nearest = await press(site, ...Array(20).fill("+"), ...Array(40).fill("PageUp"));
      assertNear([nearest.width], [25 * 600], 0.01);
      const farthest = await press(site, ...Array(20).fill("-"), ...Array(9).fill("End"));
      assertNear([farthest.width, farthest.x], [300, 200], 0.01);
      assert.deepEqual(await press(site, "z"), fitted);
    });

    test("however the view is zoomed, Import shows all of the world, and leaves the view as it is", async (t) => {
      const site = await visit(t, { address, paused: true });
      const zoomed = await press(site, "+", "+", "+", "+", "End", "End", "End", "PageUp");
      await site.click("Import");
      const preview = decode(await site.page.$eval("#preview", (canvas) => canvas.toDataURL()));
      const isObstacle = (x) => colourAt(preview, x, 5)[0] > 200;
      assert.deepEqual([4.6, 4.85, 5.15, 5.4].map(isObstacle), [false, true, true, false]);
      assert.deepEqual(await site.worldBox(), zoomed);
    });

    test("zoomed in, Select reaches, turns and moves by the same few pixels as ever", async (t) => {
      const site = await visit(t, { address, paused: true });
      await site.click("Select");
      await press(site, ...Array(6).fill("+"), "PageUp", "PageUp");
      const [[x, y], [, top], { width }] = [await site.place(5, 5), await site.place(5, 5.25), await site.worldBox()];
      await site.drag([[x, top - 30]]);
      assert.equal(await site.page.$("#overlay .flash"), null);
      await site.drag([[x, top - 6]]);
      const knob = await (await site.page.$("#overlay .dot")).boundingBox();
      assertNear([knob.y + knob.height / 2], [top - 36], 0.5);
      await site.drag([
        [x, top - 36],
        [x - 100, y],
      ]);
      await site.drag([
        [x, y],
        [x + 10, y],
      ]);
      const [{ position, angle }] = (await site.kept()).bodies;
      assertNear([...position, angle], [2 + (4 * 10) / width, 2, Math.PI / 2], 0.002);
    });

    test("zoomed in, a small shape can be drawn, and the field's probe is under the pointer", async (t) => {
      const site = await visit(t, { address, paused: true });
      await site.click("Shape");
      await wheelAt(site, [2, 2], 10);
      await site.stroke([
        [2, 2],
        [2.1, 2.05],
      ]);
      assertNear((await site.kept()).bodies[1].shape.size, [0.04, 0.02], 0.002);
      await site.click("Field");
      await site.page.mouse.move(620, 240);
      await site.frames();
      const probe = await (await site.page.$("#overlay .origin")).boundingBox();
      assertNear([probe.x + probe.width / 2, probe.y + probe.height / 2], [620, 240], 0.5);
    });
  });
}

describe("chromium", () => {
  const visit = useBrowser("chromium");

  test("two fingers pinch and pan, and leave no mark with any tool", async (t) => {
    const site = await visit(t, { viewport: PHONE, address, paused: true });
    const session = await site.page.createCDPSession();
    const touch = (type, places) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
    for (const tool of ["Stir", "Brush", "Drop", "Blast", "Shape", "Tap"]) {
      await site.click(tool);
      const [fitted, [x, y]] = [await site.worldBox(), await site.place(4, 6)];
      const around = (x, y, half) => [-half, half].map((offset) => [x + offset, y]);
      await touch("touchStart", around(x, y, 40));
      await touch("touchMove", around(x + 10, y + 10, 60));
      await touch("touchMove", around(x + 20, y + 30, 80));
      await touch("touchEnd", []);
      await site.frames();
      assertNear([(await site.worldBox()).width, ...(await site.place(4, 6))], [2 * fitted.width, x + 20, y + 30], 0.5);
      assert.equal(await site.page.$eval("#undo", (undo) => undo.ariaDisabled), "true", tool);
      await site.clickOn("#fit");
    }

    // A shape that one finger has begun is dropped when another comes.
    await site.click("Shape");
    await touch("touchStart", [[100, 250]]);
    await touch("touchMove", [[160, 300]]);
    await site.page.waitForSelector("#overlay .flash");
    await touch("touchStart", [
      [160, 300],
      [260, 300],
    ]);
    await touch("touchEnd", []);
    assert.equal(await site.kept(), undefined);
  });

  test("full screen comes and goes by its button and its key, and is not offered where there is none", async (t) => {
    const site = await visit(t, { address, paused: true });
    await site.clickOn("#full-screen");
    await site.page.waitForSelector("html:fullscreen #full-screen[aria-pressed=true]");
    await site.page.keyboard.press("f");
    await site.page.waitForSelector("html:not(:fullscreen) #full-screen[aria-pressed=false]");
    await site.page.evaluateOnNewDocument(() => delete Document.prototype.fullscreenEnabled);
    await site.reload();
    assert.ok(await site.page.$("#full-screen[hidden]"));
  });
});
