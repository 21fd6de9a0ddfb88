// `<meniscus-liquid>` among what other people's pages do to it: obstacles, transforms, reduced motion and failures.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PNG } from "pngjs";
import { embedCode } from "../../www/app/editor/embed.js";
import { liquid, otherPage, playingPage, PUDDLE, recipe } from "./other-page.js";
import { colourAt } from "./pixels.js";
import { box } from "./scenes.js";
import { BROWSERS, PHONE, useBrowser } from "./support.js";

/** A world of 4 m by 2 m then has 100 pixels to the metre. */
const BACKGROUND = 'interaction="page" obstacles=".solid" style="position: fixed; left: 0; top: 0; width: 400px"';

const SIDEWAYS = { ...PHONE, width: 640, height: 360 };

function assertNear(found, wanted, tolerance, message) {
  const isNear = found.length === wanted.length && found.every((value, at) => Math.abs(value - wanted[at]) < tolerance);
  assert.ok(isNear, `${message}: got ${found}, wanted ${wanted}`);
}

/** Runs in the page. The left, bottom, right and top of the first body, or nothing. */
async function firstBody() {
  await window.frames_();
  const { world } = window.one;
  const [id] = world.bodies();
  if (id === undefined) return [];
  const [x, y] = world.body(id).position;
  return [
    [-1, 0],
    [0, -1],
    [1, 0],
    [0, 1],
  ].map(([dx, dy]) => world.raycast([x + 0.9 * dx, y + 0.9 * dy], [x, y]).point[dx ? 0 : 1]);
}

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("crushed liquid rains back under a fixed bar, with its materials and dyes", async (t) => {
      const liquids = [
        { shape: box(0.7, 0.25, 1.4, 0.5), color: "#ff0000" },
        { shape: box(2, 0.25, 1.2, 0.5), material: "oil" },
        { shape: box(3.3, 0.25, 1.4, 0.5) },
      ];
      const bar = '<div class="solid" style="position: fixed; top: 0; width: 400px; height: 70px"></div>';
      const tall = '<div class="solid" style="margin: 700px 0; width: 400px; height: 600px"></div>';
      const page = await playingPage(visit, t, liquid(`${BACKGROUND} paused`, { ...PUDDLE, liquids }) + bar + tall);
      const [before, after] = await page.evaluate(async () => {
        const { one, until } = window;
        const { world, player } = one;
        const census = () => {
          const [colors, counts] = [new Uint32Array(world.colors().buffer), {}];
          world
            .materialIndices()
            .forEach((material, at) => (counts[[material, colors[at]]] = (counts[[material, colors[at]]] ?? 0) + 1));
          return counts;
        };
        const before = census();
        scrollTo(0, 800);
        await until(() => world.particleCount === 0);
        scrollTo(0, 1400);
        // Steps that take next to no time, so that the dyes stay unmixed and can be counted.
        const step = world.step.bind(world);
        world.step = () => step(0);
        one.paused = false;
        await until(() => world.particleCount >= 200 || player.time > 10);
        return [before, census()];
      });
      // Each kind falls in whole drops, and the last may have a particle or two too many.
      assert.deepEqual(Object.keys(after).sort(), Object.keys(before).sort());
      assertNear(
        Object.keys(before).map((kind) => after[kind]),
        Object.values(before),
        4,
        "particles of each kind",
      );
    });

    test("only what can be seen of an element is solid", async (t) => {
      const page = await playingPage(
        visit,
        t,
        `${liquid(`${BACKGROUND} paused`)}<main style="margin: 50px 100px"></main>`,
      );
      const solid = (style = "") => `<div class="solid" style="width: 100px; height: 100px; ${style}"></div>`;
      const within = (style, inner = solid()) => `<div style="width: 100px; ${style}">${inner}</div>`;
      const whole = [1, 0.5, 2, 1.5];
      for (const [html, wanted] of [
        [solid(), whole],
        [`<details><summary style="height: 0"></summary>${solid()}</details>`, []],
        [`<details open><summary style="height: 0"></summary>${solid()}</details>`, whole],
        [within("overflow: hidden", solid("margin-left: 100px")), []],
        [within("overflow: hidden", solid("translate: 40px")), [1.4, 0.5, 2, 1.5]],
        [within("overflow: auto; height: 0", within("")), []],
        [within("overflow: hidden; height: 0", solid("position: absolute")), whole],
        [within("overflow: hidden; height: 0; position: relative", solid("position: absolute")), []],
        [within("overflow: hidden; height: 0; position: relative", solid("position: fixed")), whole],
        [within("overflow: hidden; height: 0; scale: 1", solid("position: fixed")), []],
        [within("opacity: 0"), []],
        [solid("clip-path: inset(0 0 50%)"), [1, 1, 2, 1.5]],
      ]) {
        await page.$eval("main", (main, html) => (main.innerHTML = html), html);
        assertNear(await page.evaluate(firstBody), wanted, 0.01, html);
      }
    });

    test("pointers and obstacles land where they are seen, however the element is turned or mirrored", async (t) => {
      const block =
        '<div class="solid" style="position: fixed; width: 80px; height: 40px; pointer-events: none"></div>';
      // The mark lies over (1, 1.25), and goes wherever the transforms take it.
      const mark = '<i style="position: absolute; left: 100px; top: 75px"></i>';
      const inner = `<div id="inner" style="position: relative">${liquid('paused obstacles=".solid"', { size: [4, 2] })}${mark}</div>`;
      const page = await playingPage(visit, t, `<div id="outer">${inner}</div>${block}`);
      await page.evaluate(() => (window.one.player.onPoint = (point) => (window.pointed = point)));
      for (const [outer, inner] of [
        ["", ""],
        ["", "transform: rotate(180deg)"],
        ["", "scale: -1 1"],
        ["rotate: 90deg", "transform: scaleY(-1)"],
        ["rotate: y 180deg", "rotate: 30deg; scale: 0.8"],
        ["zoom: 1.25", "rotate: -120deg; transform-origin: 45% 60%"],
      ]) {
        const place = await page.evaluate(
          (outer, inner) => {
            document.getElementById("outer").style.cssText = `width: 400px; margin: 150px; ${outer}`;
            document.getElementById("inner").style.cssText = `position: relative; ${inner}`;
            const { x, y } = document.querySelector("i").getBoundingClientRect();
            const block = document.querySelector(".solid");
            block.replaceWith(block.cloneNode());
            Object.assign(document.querySelector(".solid").style, { left: `${x - 40}px`, top: `${y - 20}px` });
            return [Math.round(x), Math.round(y)];
          },
          outer,
          inner,
        );
        // The liquid is 30 px to the right of it inside the block, and 30 px below it outside.
        const probe = async ([dx, dy]) => {
          await page.mouse.move(place[0] + dx, place[1] + dy);
          return page.evaluate(async () => {
            await window.frames_(2);
            const { bodies } = window.one.world.inside({ type: "circle", center: window.pointed, radius: 0.01 });
            return [...window.pointed, bodies.length];
          });
        };
        assertNear(await probe([0, 0]), [1, 1.25, 1], 0.02, `${outer}; ${inner}`);
        assert.deepEqual([(await probe([30, 0]))[2], (await probe([0, 30]))[2]], [1, 0], `${outer}; ${inner}`);
      }
    });

    test("with reduced motion, a button starts it and stops it again", async (t) => {
      const page = await playingPage(visit, t, liquid('style="width: 200px"') + liquid("paused") + liquid(BACKGROUND), {
        paused: true,
      });
      const buttons = () =>
        page.$$eval("meniscus-liquid", (all) =>
          all.map((each) => each.shadowRoot.querySelector("button")?.textContent ?? ""),
        );
      await page.waitForFunction(() => [...document.querySelectorAll("meniscus-liquid")].every((each) => each.world));
      assert.deepEqual(await buttons(), ["Play", "", ""]);
      await page.click("meniscus-liquid >>> button");
      await page.waitForFunction(() => window.one.player.time > 0);
      assert.deepEqual(await buttons(), ["Pause", "", ""]);
      await page.keyboard.press("Enter");
      assert.deepEqual(
        [await buttons(), await page.evaluate(() => window.one.player.paused)],
        [["Play", "", ""], true],
      );
    });

    test("without its engine it shows its fallback content, or says so, until a scene starts", async (t) => {
      const html = liquid("paused", PUDDLE, "<p>A picture of a pool</p>") + liquid("paused");
      let missing;
      const prepare = (page, site) => (missing = site.missing.add(".wasm"));
      const page = await otherPage(visit, t, html, { broken: true, prepare });
      await page.evaluate(() => window.define().then(() => window.until(() => window.heard.length === 2)));
      const shown = () =>
        page.$$eval("meniscus-liquid", ([first, second]) => [
          first.querySelector("p").checkVisibility(),
          second.shadowRoot.textContent,
        ]);
      assert.deepEqual(await shown(), [true, "This liquid simulation could not be started."]);
      missing.clear();
      await page.evaluate((scene) => ((window.one.scene = scene), window.playing()), PUDDLE);
      assert.equal((await shown())[0], false);
    });

    test("the background recipe shows by itself, when both html and body have a colour", async (t) => {
      const colours = "<style>html { background: #0f0 } body { background: #f00; height: 100vh }</style>";
      const page = await playingPage(visit, t, colours + recipe("As a background"), { paused: true });
      const picture = PNG.sync.read(Buffer.from(await page.screenshot()));
      assert.deepEqual(colourAt(picture, 5, 8), [255, 0, 0]);
      assert.ok(colourAt(picture, 5, 1)[2] > 90, String(colourAt(picture, 5, 1)));
    });

    test("the background example's words keep to their bodies when only the window's height changes", async (t) => {
      const viewport = { width: 500, height: 500, deviceScaleFactor: 0.5 };
      const { page } = await visit(t, { address: "examples/background/", ready: "h1", paused: true, viewport });
      for (const height of [500, 560, 900, 300]) {
        await page.setViewport({ ...viewport, height });
        const found = await page.waitForFunction(
          async (height) => {
            for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
            const { world, player } = document.querySelector("meniscus-liquid");
            if (!world || innerHeight !== height) return undefined;
            const [view, [{ shape }]] = [player.bounds(), world.toScene().bodies];
            const word = document.querySelector("span").getBoundingClientRect();
            return [
              view.width - document.documentElement.clientWidth,
              view.bottom - height,
              (shape.size[0] * view.width) / world.size[0] - word.width,
              Number(word.top < 0),
            ];
          },
          {},
          height,
        );
        assertNear(await found.jsonValue(), [0, 0, 0, 0], 1, `at ${height} px`);
      }
    });
  });
}

describe("chromium, for assistive software and phones", () => {
  const visit = useBrowser("chromium");

  test("it has a role and a name, and the page's own come first", async (t) => {
    const html =
      liquid("paused") +
      liquid("paused", { ...PUDDLE, title: "Pool" }) +
      liquid('paused role="figure" aria-label="Mine"');
    const page = await playingPage(visit, t, html);
    await page.waitForFunction(() => [...document.querySelectorAll("meniscus-liquid")].every((each) => each.world));
    const { nodes } = await (await page.createCDPSession()).send("Accessibility.getFullAXTree");
    const found = nodes
      .filter(({ role }) => ["image", "figure"].includes(role?.value))
      .map(({ role, name }) => `${role.value} ${name.value}`);
    assert.deepEqual(found, ["image Liquid simulation", "image Liquid simulation: Pool", "figure Mine"]);
  });

  test("embed code and the plain example leave room to scroll on a phone held sideways", async (t) => {
    const code = embedCode({ size: [2, 2] }, { view: "liquid", filtered: true });
    const page = await playingPage(visit, t, `${code}<div style="height: 2000px"></div>`, { viewport: SIDEWAYS });
    assert.deepEqual(await page.evaluate(() => [window.one.offsetWidth, window.one.offsetHeight]), [252, 252]);
    const finger = await page.touchscreen.touchStart(500, 240);
    for (let y = 200; y > 0; y -= 40) await finger.move(500, y);
    await finger.end();
    await page.waitForFunction(() => scrollY > 50);
    await page.goto(new URL("examples/plain.html", page.url()).href);
    await page.waitForSelector("meniscus-liquid:defined");
    assert.equal(await page.$eval("meniscus-liquid", (each) => each.offsetHeight), 252);
  });
});
