// Joints as they are drawn, and the Joint tool by mouse, finger and keyboard.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { colourAt, difference } from "./pixels.js";
import { linkTo } from "./scenes.js";
import { BROWSERS, PHONE, SHARP, useBrowser } from "./support.js";

const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });

/** Ten metres a side, so that the tests' tenths are metres. All that is not black has been drawn on it. */
const BLACK = { size: [10, 10], spacing: 0.2, look: { backdrop: "#000000", shading: "flat" } };
const BLOCKS = { ...BLACK, bodies: [3, 7].map((x) => ({ color: "#000000", shape: box(x, 6, 2, 1) })) };

/** Whether anything is drawn within a pixel or two of a point. */
const isDrawn = (picture, x, y) =>
  [-0.03, 0, 0.03].some((dx) => [-0.03, 0, 0.03].some((dy) => Math.max(...colourAt(picture, x + dx, y + dy)) > 50));

const withoutWebGl = (page) =>
  page.evaluateOnNewDocument(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
      return type === "webgl2" ? null : getContext.call(this, type, ...rest);
    };
  });

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);
    const open = async (t, scene, more) =>
      visit(t, { viewport: SHARP, paused: true, address: await linkTo(scene), ...more });

    for (const tier of ["Best", "Fast", "2D"]) {
      test(`every kind of joint is drawn on the ${tier} tier, and leaves no trail`, async (t) => {
        const held = (a, anchorA, anchorB, more) => ({ type: "distance", a, anchorA, anchorB, ...more });
        const joints = [
          { type: "revolute", a: 0, anchor: [2.3, 6] },
          { type: "weld", a: 0, anchor: [3, 6] },
          { type: "revolute", a: 0, anchor: [3.7, 6], motor: { speed: 1, torque: 0 } },
          held(0, [3, 5.7], [3, 4], { spring: { frequency: 1 } }),
          held(0, [3, 6.3], [1, 8.3]),
          held(1, [7, 6], [9, 6], { rope: true, length: 3 }),
          { type: "prismatic", a: 1, anchor: [6.3, 6], axis: [0, 1], limits: [-1.5, 2] },
        ];
        const site = await open(t, { ...BLOCKS, joints }, { prepare: tier === "2D" ? withoutWebGl : undefined });
        if (tier !== "2D") await site.click(tier);
        const picture = await site.pixels();
        const marks = { pin: [2.3, 6], bolt: [3, 6], gear: [3.8, 6], coil: [3, 4.9], rod: [2, 7.3], rail: [6.3, 7.5] };
        for (const [mark, at] of Object.entries(marks)) assert.ok(isDrawn(picture, ...at), mark);
        assert.deepEqual([isDrawn(picture, 8, 5.02), isDrawn(picture, 8.5, 6)], [true, false], "the rope sags");

        for (let step = 0; step < 5; step++) await site.steps(5);
        const moved = await site.pixels();
        assert.ok(difference(picture, moved) > 0.001);
        // That paints all of the canvas afresh.
        for (let twice = 0; twice < 2; twice++) await site.click("Show Distance Field");
        assert.equal(difference(moved, await site.pixels()), 0);
      });
    }

    test("a rope is previewed, made, shared, undone, selected and deleted with a mouse", async (t) => {
      const site = await open(t, BLOCKS);
      await site.click("Joint");
      await site.click("Rope");
      await site.stroke([[5, 8]]);
      assert.match(await site.text("#status-text"), /rope needs a body/);
      await site.stroke(
        [
          [3.6, 6],
          [6.4, 6],
        ],
        async () => {
          await site.frames();
          assert.equal((await site.page.$$("#overlay .flash")).length, 2);
        },
      );
      const [{ a, b, rope }] = (await site.kept()).joints;
      assert.deepEqual([a, b, rope, isDrawn(await site.pixels(), 5, 6)], [0, 1, true, true]);

      const other = await visit(t, { viewport: SHARP, paused: true, address: new URL(await site.share()).hash });
      assert.ok(isDrawn(await other.pixels(), 5, 6));
      await site.page.bringToFront();
      await site.clickOn("#undo");
      assert.ok(!isDrawn(await site.pixels(), 5, 6));
      await site.clickOn("#redo");
      await site.click("Select");
      await site.stroke([[5, 6]]);
      await site.click("Delete");
      assert.deepEqual([(await site.kept()).joints, (await site.kept()).bodies.length], [[], 2]);
    });

    test("the keyboard makes a spring in a zoomed view", async (t) => {
      const site = await open(t, { ...BLACK, bodies: [{ shape: box(5, 3, 6, 4) }] });
      const { keyboard } = site.page;
      await keyboard.press("+");
      await keyboard.press("j");
      await site.pressIn('[name="joint"]:checked', "ArrowRight", "ArrowRight");
      await site.worldBox();
      await site.page.focus("#tank");
      await keyboard.down("Enter");
      await keyboard.down("ArrowUp");
      // Until then, both ends are on the body and the preview is of a refusal.
      await site.page.waitForSelector("#overlay .inside");
      await site.page.waitForFunction(() => !document.querySelector("#overlay .inside"));
      await keyboard.up("ArrowUp");
      await keyboard.up("Enter");
      await site.frames();
      const [{ b, anchorA, anchorB, spring }] = (await site.kept()).joints;
      assert.ok(b === null && anchorA[1] < 5 && anchorB[1] > 5 && spring.frequency > 0);
    });

    if (name !== "chromium") return;

    test("a finger makes a motor on a 320 px phone, and sets its speed and direction", async (t) => {
      const site = await open(t, BLOCKS, { viewport: { ...PHONE, width: 320, height: 568 } });
      const clipped = () =>
        site.page.$$eval("#dock :is(label, span, button, [type=range])", (all) =>
          all
            .filter((each) => {
              const { left, right, width } = each.getBoundingClientRect();
              const isCut = each.matches(".toolbar span") && each.scrollWidth > each.clientWidth;
              return width > 1 && (left < 0 || right > innerWidth || isCut);
            })
            .map((each) => each.id || each.textContent),
        );
      const rpm = async () => Math.round(((await site.kept()).joints[0].motor.speed * 30) / Math.PI);
      await site.click("Joint");
      await site.click("Motor");
      assert.deepEqual(await clipped(), []);
      await site.stroke([[3.05, 6.05]]);
      assert.deepEqual([(await site.kept()).joints[0].anchor, await rpm()], [[3, 6], -30]);

      await site.click("Select");
      await site.stroke([[3, 6]]);
      assert.deepEqual(await clipped(), []);
      await site.click("Reverse");
      await site.pressIn("#motor-speed", "ArrowRight");
      assert.deepEqual([await rpm(), await site.text("#motor-speed-value")], [31, "31 rpm ↺"]);
      await site.clickOn("#undo");
      assert.equal(await rpm(), 30);
    });
  });
}
