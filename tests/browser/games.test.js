// The three games among the examples, each played to its end with fingers, and tried with keys.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { decode } from "./pixels.js";
import { Game, stopClock } from "./playing.js";
import { BROWSERS, PHONE, useBrowser } from "./support.js";

/** Every frame of a whole game is drawn in software, so these have very few pixels. */
const TOUCH = { ...PHONE, deviceScaleFactor: 0.25 };
const KEYS = { width: 800, height: 450, deviceScaleFactor: 0.25 };

/** Metres from the left edge to the penguin's home. */
const ROAD = 77.6;

/** Runs in the page. It hides that WebGL is in software. */
function claimGpu() {
  const { getParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    const value = getParameter.call(this, name);
    return typeof value === "string" ? value.replace(/swiftshader|llvmpipe/gi, "GPU") : value;
  };
}

/** How much of Rainmaker's picture has the water's colour. */
async function shareOfWater({ page }) {
  const draw = () => window.advance(0.05).then(() => document.querySelector("canvas").toDataURL());
  const { data } = decode(await page.evaluate(draw));
  const isWater = (_, at) => at % 4 === 0 && String([...data.subarray(at, at + 3)]) === "47,157,240";
  return data.filter(isWater).length / (data.length / 4);
}

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);
    async function open(t, folder, viewport, ...scripts) {
      const prepare = (page) =>
        Promise.all([stopClock, ...scripts].map((script) => page.evaluateOnNewDocument(script)));
      const site = await visit(t, { address: `examples/${folder}/`, ready: "h1", viewport, prepare });
      return new Game(site.page).start();
    }
    const reach = (game, x) => game.until(`progress > ${x / ROAD}`, 8);

    test("on a fast screen, a player's time less its lag runs evenly between the steps", async (t) => {
      const prepare = (page) => page.evaluateOnNewDocument(stopClock);
      const { page } = await visit(t, { address: "examples/plain.html", ready: "h1", viewport: KEYS, prepare });
      const shown = await page.evaluate(async () => {
        const [liquid, times] = [document.querySelector("meniscus-liquid"), []];
        while (!liquid.player?.time) await window.advance(0.05);
        await window.advance(1, () => times.push(liquid.player.time - liquid.player.lag) === 9, 0.25);
        return times;
      });
      assert.deepEqual(
        shown.map((time) => Math.round(2400 * (time - shown[0]))),
        [0, 10, 20, 30, 40, 50, 60, 70, 80],
      );
    });

    test("Bath time is won by a finger's tunnel, and starts again with its dirt back", async (t) => {
      const game = await open(t, "game", TOUCH);
      await game.wait(0.1);
      const plot = await game.page.$eval("#plot", (plot) => plot.getBoundingClientRect().toJSON());
      const onPage = ([x, y]) => [plot.left + (x * plot.width) / 3, plot.bottom - (y * plot.height) / 4];
      const duckAtFirst = await game.middleOf("#duck");
      const finger = await game.page.touchscreen.touchStart(...onPage([2.1, 1.1]));
      // prettier-ignore
      for (const point of [[1.7, 1.3], [1.5, 1.6], [1.5, 2], [1.05, 2.5], [0.8, 2.95]]) await finger.move(...onPage(point));
      await finger.end();
      await game.until(`message.includes("You win")`, 8);
      // The torrent ducks it at first.
      await game.wait(3);
      assert.ok((await game.middleOf("#duck"))[1] < duckAtFirst[1] - 0.35 * (plot.height / 4), "the duck floats");

      await game.tap("button");
      await game.wait(2);
      assert.equal((await game.status()).score, "0%");
    });

    test("Bath time is lost by digging to a drain with the arrow keys", async (t) => {
      const game = await open(t, "game", KEYS);
      await game.holding("ArrowDown", () => game.wait(0.6));
      await game.holding("ArrowUp", () => game.wait(1));
      await game.until(`message.includes("drained away")`, 8);
    });

    test("Way home is played to its end with two thumbs, and a rewind out of the lava", async (t) => {
      const game = await open(t, "scroller", TOUCH);
      await game.holding("ArrowRight", async () => {
        await reach(game, 5.5);
        await game.holding("ArrowDown", () => reach(game, 8.5));
        await reach(game, 11.5);
        await game.holding("ArrowUp", () => reach(game, 13.2));
        await game.until(`message.includes("jumps off")`, 4);
        await reach(game, 43);
        assert.match((await game.status()).message, /jumps off/, "the cart has carried it over the bridge");
      });
      await game.wait(1.5);
      await game.holding("ArrowRight", async () => {
        await game.holding("ArrowUp", () => game.wait(0.1));
        await reach(game, 56.7);
      });
      await game.until(`message.includes("lava")`, 3);
      await game.holding("KeyR", () => game.until(`progress < ${42 / ROAD}`, 6));
      await game.wait(0.05);
      assert.match((await game.status()).message, /jumps off/, "it is back on the cart");

      await game.holding("ArrowRight", async () => {
        await reach(game, 60);
        await reach(game, 71.5);
        await game.holding("ArrowUp", () => reach(game, 73.4));
        await game.until(`message.startsWith("Home")`, 4);
      });
      const [x, y] = await game.middleOf("#penguin");
      assert.ok(x > 0 && x < TOUCH.width && y > 0 && y < TOUCH.height, "the camera has followed");
    });

    test("Way home takes keys, and R rewinds to the very start, stars and all", async (t) => {
      const game = await open(t, "scroller", KEYS);
      const first = await game.status();
      await game.holding("KeyD", () => reach(game, 6));
      assert.equal((await game.status()).score, "★ 1");
      await game.holding("KeyR", async () => {
        await game.wait(2);
        assert.deepEqual(await game.status(), first);
      });
    });

    test("Rainmaker is won by a finger, with water on show, and starts again", async (t) => {
      const game = await open(t, "pixi", TOUCH);
      await game.wait(1);
      assert.equal((await game.status()).score, "0 of 3");
      const onPage = (x) => [TOUCH.width / 2 + ((x - 2) * TOUCH.width) / 4.3, TOUCH.height / 2];
      const finger = await game.page.touchscreen.touchStart(...onPage(2));
      // A chick may be washed from one perch to another, so the cloud does its round again.
      for (const x of Array(3).fill([2, 0.6, 1.2, 3.42]).flat()) {
        await finger.move(...onPage(x));
        if ((await game.status()).progress < 1) await game.wait(2.5);
      }
      await finger.end();
      assert.match((await game.status()).message, /You win/);

      assert.ok((await shareOfWater(game)) > 0.05, "the pond is drawn");

      await game.tap("button");
      await game.wait(0.2);
      assert.equal((await game.status()).score, "0 of 3");
    });

    test("Rainmaker takes keys, and draws with WebGL where there is a GPU", async (t) => {
      const game = await open(t, "pixi", { ...KEYS, deviceScaleFactor: 0.1 }, claimGpu);
      // Headless Firefox has no WebGL at all.
      const usesWebGl = await game.page.$eval("canvas", (canvas) => canvas.getContext("webgl2") !== null);
      assert.equal(usesWebGl, name === "chromium");
      await game.holding("ArrowLeft", () => game.wait(0.7));
      await game.holding("ArrowDown", () => game.until("progress > 0", 6));
      assert.ok((await shareOfWater(game)) > 0.03, "the pond is drawn");
    });
  });
}
