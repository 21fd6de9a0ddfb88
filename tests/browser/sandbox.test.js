// Making a scene and passing it on, with a mouse in both browsers and with a finger in Chromium.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PNG } from "pngjs";
import { init, World } from "../../pkg/index.js";
import { picture } from "./pictures.js";
import { colourAt, difference } from "./pixels.js";
import { BROWSERS, PHONE, SHARP, useBrowser } from "./support.js";

await init();

const BOWL = Array.from({ length: 17 }, (_, i) => [
  5 - 3 * Math.cos((i * Math.PI) / 16),
  4.5 - 3 * Math.sin((i * Math.PI) / 16),
]);

for (const [name, viewport] of [["chromium", PHONE], ...BROWSERS.map((name) => [name])]) {
  describe(`${name}${viewport ? ", by touch" : ""}`, () => {
    const visit = useBrowser(name);

    test("draw a bowl, pour, import a picture, undo, share, and open the link in a fresh profile", async (t) => {
      const site = await visit(t, { viewport, paused: true });
      await site.blank();
      await site.click("Play");
      await site.stroke(BOWL);
      await site.click("Pour");
      await site.hold(5, 5, 1.5);
      await site.pictureAt((await site.data("time")) + 1);
      const poured = await site.kept();

      await site.give("logo.PNG", picture("png"));
      await site.click("Add");
      assert.equal((await site.kept()).terrain.at(-1).shape.type, "mask");
      await site.clickOn("#undo");
      assert.deepEqual(await site.kept(), poured);
      await site.clickOn("#redo");
      await site.clickOn("#undo");
      const link = await site.share();
      const particles = await site.data("particles");

      const other = await visit(t, { viewport, address: new URL(link).hash, paused: true });
      assert.equal(await other.kept(), undefined);
      assert.ok(particles > 1000 && Math.abs((await other.data("particles")) / particles - 1) < 0.1);
      const shared = JSON.parse(await other.download("The set-up"));
      assert.deepEqual(shared, poured);
      const world = new World(shared);
      assert.ok(world.distance([2, 0.6]) < 0 && world.distance([2, 1.2]) > 0);
      const [water, rock] = [
        [5, 2.1],
        [5, 1.5],
      ].map((at) => other.pixels().then((pixels) => colourAt(pixels, ...at)));
      assert.ok((await water)[2] > 150 && (await rock)[2] < 90);
    });

    test("bodies, taps and drains are drawn, moved, turned, pinned and deleted, and all of it undone", async (t) => {
      const site = await visit(t, { viewport, paused: true });
      await site.blank();
      const states = [await site.kept()];
      const edit = async (action) => {
        await action();
        states.push(await site.kept());
        assert.notDeepEqual(states.at(-1), states.at(-2));
        return states.at(-1);
      };
      await site.click("Shape");
      await edit(() =>
        site.stroke([
          [1, 1],
          [3, 2],
        ]),
      );
      await site.click("Circle");
      await edit(() =>
        site.stroke([
          [5, 2],
          [5.8, 2],
        ]),
      );
      await site.click("Polygon");
      const { bodies } = await edit(async () => {
        for (const corner of [
          [7, 1],
          [9, 1],
          [8, 3],
          [7, 1],
        ])
          await site.stroke([corner]);
      });
      assert.deepEqual(
        bodies.map(({ shape }) => shape.type),
        ["box", "circle", "polygon"],
      );
      await edit(() => site.stroke([...BOWL, ...BOWL.map(([x, y]) => [10 - x, 9 - y]), [2.2, 3], [1, 3]]));
      await site.click("Tap");
      await edit(() =>
        site.stroke([
          [2, 9],
          [3, 9],
        ]),
      );
      await site.click("Drain");
      await edit(() =>
        site.stroke([
          [8, 8],
          [9, 9],
        ]),
      );

      await site.click("Select");
      const moved = await edit(() =>
        site.stroke([
          [2, 1.5],
          [2, 2],
          [1.5, 7],
        ]),
      );
      assert.ok(Math.hypot(moved.bodies[0].position[0] - 0.6, moved.bodies[0].position[1] - 2.8) < 0.03);
      const turned = await edit(() =>
        site.stroke([
          [1.5, 8.1],
          [1, 8],
          [0.4, 7],
        ]),
      );
      assert.ok(Math.abs(turned.bodies[0].angle - Math.PI / 2) < 0.05, `${turned.bodies[0].angle}`);
      assert.deepEqual((await edit(() => site.click("Pin"))).bodies[0].pin, {});
      assert.ok(
        (
          await edit(() =>
            site.stroke([
              [2, 9],
              [3, 9],
              [5, 9],
            ]),
          )
        ).taps[0].position[0] > 1.9,
      );
      await site.stroke([[8.5, 8.5]]);
      assert.equal((await edit(() => site.click("Delete"))).drains, undefined);
      await site.click("Brush");
      await edit(() =>
        site.stroke([
          [1, 0.3],
          [9, 0.3],
        ]),
      );
      await site.click("Eraser");
      const world = new World(
        await edit(() =>
          site.stroke([
            [5, 0.1],
            [5, 0.8],
          ]),
        ),
      );
      assert.ok(world.distance([1, 0.12]) < 0 && world.distance([2, 0.12]) > 0);

      const last = await site.pixels();
      for (const state of states.slice(0, -1).reverse()) {
        await site.clickOn("#undo");
        assert.deepEqual(await site.kept(), state);
      }
      for (let step = 1; step < states.length; step++) await site.clickOn("#redo");
      assert.deepEqual(await site.kept(), states.at(-1));
      assert.ok(difference(last, await site.pixels()) < 0.001);
    });

    if (viewport) return;

    test("work outlasts a reload, a link, an edit of that link and a change of scene", async (t) => {
      const site = await visit(t, { paused: true });
      const { page } = site;
      await site.scene("drops");
      const link = await site.share();
      await site.blank([6.4, 3.6]);
      await site.stroke(BOWL);
      const [work, drawn] = [await site.kept(), await site.pixels()];
      assert.ok(Math.abs(drawn.world.width / drawn.world.height - 16 / 9) < 0.01);
      await site.scene("boats");
      assert.ok(await page.$("#undo[aria-disabled=true]"));
      await site.click("Open");
      await site.clickOn("#stored button");
      assert.ok(difference(drawn, await site.pixels()) < 0.01);
      await page.keyboard.press("6");
      await site.stroke([[1, 3]]);
      await page.keyboard.down("Control");
      for (let step = 0; step < 4; step++) await page.keyboard.press("z");
      await page.keyboard.up("Control");
      assert.ok(difference(drawn, await site.pixels()) < 0.01);
      await site.reload();
      await page.keyboard.press("6");
      assert.ok(difference(drawn, await site.pixels()) < 0.01);

      await page.evaluate((link) => (location.href = link), link);
      await page.waitForFunction(() => document.querySelector("canvas").dataset.particles > 0);
      assert.deepEqual(await site.kept(), work);
      await page.keyboard.press("6");
      await site.stroke(BOWL);
      await site.click("Open");
      await site.clickOn("#stored li:nth-child(2) button");
      assert.ok(difference(drawn, await site.pixels()) < 0.01);
    });

    test("a double click on Create draws nothing, and one on Delete deletes nothing", async (t) => {
      const site = await visit(t, { paused: true });
      const { page } = site;
      for (let works = 0; works < 2; works++) {
        await site.blank();
        await site.stroke([[2, 2]]);
      }
      await site.click("New");
      // The second half is dispatched in the page, since a busy machine could not send it in time.
      await page.$eval("#new-form", (form) => {
        const tank = document.querySelector("canvas");
        const { x, y, width, height } = tank.getBoundingClientRect();
        const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, pointerId: 1 };
        const [click, ...second] = ["click", "pointerdown", "pointerup"].map((type) => new PointerEvent(type, at));
        form.querySelector(".primary").dispatchEvent(click);
        for (const event of second) tank.dispatchEvent(event);
      });
      assert.ok(!(await site.kept()).terrain?.length);

      await site.click("Open");
      const remove = "#stored li:nth-child(2) button:last-child";
      await page.$eval(remove, (button) => [button.click(), button.click()]);
      assert.deepEqual([await site.text(remove), (await page.$$("#stored li")).length], ["Sure?", 2]);
      await site.clickOn(remove);
      assert.equal((await page.$$("#stored li")).length, 1);
    });

    test("two tabs never write over or delete each other's work", async (t) => {
      const site = await visit(t, { paused: true });
      await site.click("Brush");
      await site.stroke([[3, 7]]);
      const tab = await site.secondTab();
      for (const each of [tab, site, tab]) {
        await each.page.bringToFront();
        await each.click("Reset");
      }
      assert.equal(await tab.page.evaluate(() => localStorage.length), 1);
      await tab.click("Shape");
      await tab.stroke([[7, 7]]);
      const theirs = await tab.kept();
      await site.page.bringToFront();
      await site.stroke([[4, 8]]);
      for (let step = 0; step < 2; step++) await site.clickOn("#undo");
      await tab.page.bringToFront();
      await tab.reload();
      assert.deepEqual(JSON.parse(await tab.download("The set-up")), theirs);
    });

    test("Reset clears what was poured and dropped, even after a reload, and keeps what was imported", async (t) => {
      const site = await visit(t, { paused: true });
      await site.blank();
      await site.give("red.png", picture("png"));
      await site.page.click('[name="become"][value="liquid"]');
      await site.click("Add");
      const { liquids } = await site.kept();
      await site.click("Pour");
      await site.click("Play");
      await site.hold(8, 8, 0.3);
      await site.click("Drop");
      await site.stroke([[2, 8]]);
      const played = await site.data("particles");
      await site.reload();
      assert.ok(Math.abs((await site.data("particles")) / played - 1) < 0.02);
      await site.click("Reset");
      assert.deepEqual([(await site.kept()).liquids, (await site.kept()).bodies], [liquids, []]);

      await site.click("Shape");
      await site.stroke(
        [
          [1, 8],
          [3, 9],
        ],
        () => site.page.keyboard.press("Escape"),
      );
      assert.deepEqual((await site.kept()).bodies, []);
    });

    test("a moment is saved and opens as it was, and a picture and a video are taken", async (t) => {
      const site = await visit(t, { address: "?scene=ink", viewport: SHARP });
      await site.until(0.5);
      const video = site.download("A video");
      await site.page.waitForFunction(() => / ([2-9]|\d\d+) s/.test(document.getElementById("stop-video").textContent));
      const label = await site.page.$eval("#stop-video", (button) => (button.click(), button.textContent));
      assert.match((await video).toString("latin1", 0, 64), /ftyp|webm/);
      assert.ok((await video).length > 10_000);
      const size = await site.page.evaluate(async () => {
        const player = Object.assign(document.createElement("video"), { src: window.downloaded });
        await new Promise((resolve) => player.addEventListener("loadedmetadata", resolve));
        // A recorded file may not know its length until its end is sought.
        player.currentTime = 1e6;
        await new Promise((resolve) => player.addEventListener("seeked", resolve));
        return [player.videoWidth, player.videoHeight, player.duration];
      });
      assert.deepEqual(size.slice(0, 2), [SHARP.width, SHARP.height]);
      const seconds = Number(label.match(/\d+/)[0]);
      assert.ok(size[2] > seconds - 1 && size[2] < seconds + 3, `${size[2]} s of video after "${label}"`);

      await site.click("Pause");
      await site.click("Best");
      await site.click("Particles");
      const shown = await site.pictureAt(await site.data("time"));
      assert.equal(difference(await site.canvasPixels(), PNG.sync.read(await site.download("A picture")), 0), 0);
      const moment = await site.download("This moment");
      await site.scene("ring");
      await site.give("moment.json", moment);
      assert.ok(difference(shown, await site.pixels()) < 0.001);
      await site.click("Share");
      await site.page.waitForSelector("#link-row[hidden]");
      assert.match(await site.text("#link-note"), /too large for a link.*as a file/);
    });
  });
}
