// What a player draws, on each tier: looks, the camera, and what is only seen.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PNG } from "pngjs";
import { liquid, playingPage } from "./other-page.js";
import { difference } from "./pixels.js";
import { box } from "./scenes.js";
import { useBrowser } from "./support.js";

/** Each runs in the page, before anything else. */
const TIERS = {
  best() {
    const { getParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === this.RENDERER ? "A graphics card" : getParameter.call(this, name);
    };
  },
  cheap() {},
  "2D"() {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (type, options) {
      return type === "webgl2" ? null : getContext.call(this, type, options);
    };
  },
};

const VIEWPORT = { width: 500, height: 400, deviceScaleFactor: 1 };
const POOL = { size: [4, 2], spacing: 0.04, liquids: [{ shape: box(2, 0.5, 4, 1) }] };

async function pixels(page) {
  const url = await page.evaluate(async () => {
    await window.frames_();
    return window.one.shadowRoot.querySelector("canvas").toDataURL();
  });
  return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
}

const at = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];

/** A 4 × 2 m world is shown at 100 pixels to a metre. */
const inWorld = (picture, x, y) => at(picture, Math.floor(100 * x), Math.floor(100 * (2 - y)));

describe("chromium", () => {
  const visit = useBrowser("chromium");
  const open = (t, tier, scene, attributes = "") =>
    playingPage(visit, t, liquid(`${attributes} paused style="width: 400px; height: 200px"`, scene), {
      viewport: VIEWPORT,
      prepare: (page) => page.evaluateOnNewDocument(`({ ${TIERS[tier]} })["${tier}"]()`),
    });
  const show = async (page, scene) => {
    await page.evaluate((scene) => ((window.one.scene = scene), window.playing()), scene);
    return pixels(page);
  };

  for (const tier of Object.keys(TIERS)) {
    test(`${tier}: flat shading gives exactly the colours asked for, and lit liquid keeps its hue`, async (t) => {
      const scene = {
        ...POOL,
        look: { shading: "flat", backdrop: "#fafaf0", terrain: "#123456" },
        materials: [{ name: "lava", color: "#ff5a1f" }],
        terrain: [{ op: "add", shape: box(4, 0, 1, 4) }],
        liquids: [
          { material: "lava", shape: box(0.5, 0.5, 1, 1) },
          { color: "#2fd47a", shape: box(2, 0.5, 2, 1) },
        ],
        bodies: [
          { color: "#aa00cc", shape: box(1, 1.5, 0.4, 0.4) },
          { kind: "static", color: "#00aacc", shape: box(2, 1.5, 0.4, 0.4) },
        ],
      };
      const page = await open(t, tier, scene);
      const flat = await pixels(page);
      const hex = (x, y) => Buffer.from(inWorld(flat, x, y)).toString("hex");
      assert.deepEqual(
        [hex(0.5, 0.1), hex(0.5, 0.93), hex(2, 0.5), hex(3.8, 1), hex(3, 1.5), hex(1, 1.5), hex(2, 1.5)],
        ["ff5a1fff", "ff5a1fff", "2fd47aff", "123456ff", "fafaf0ff", "aa00ccff", "00aaccff"],
      );
      const lit = await show(page, { ...scene, look: {} });
      const [red, green, blue] = inWorld(lit, 0.5, 0.6);
      const hue = (60 * (green - blue)) / (red - blue);
      assert.ok(red > 200 && hue > 9 && hue < 22, `#ff5a1f has a hue of 16°, and is drawn as ${[red, green, blue]}`);
    });

    test(`${tier}: a bubble is pale with a highlight, and neither a gap between drops nor a hollow in sand is`, async (t) => {
      // A square of 1 m with a round hole of 0.3 m.
      const cover = Array.from({ length: 50 }, (_, row) =>
        Array.from({ length: 50 }, (_, column) => (Math.hypot(row - 24.5, column - 24.5) < 7.5 ? "0" : "f")).join(""),
      );
      const liquids = [
        { shape: { ...box(0.5, 0.5, 1, 1), type: "mask", cover } },
        { shape: { ...box(3.5, 0.5, 1, 1), type: "mask", cover }, material: "sand" },
        ...[1.65, 2.35].map((x) => ({ shape: { type: "circle", center: [x, 1], radius: 0.29 } })),
      ];
      const page = await open(t, tier, { ...POOL, spacing: 0.02, look: { backdrop: "#000" }, liquids });
      const picture = await pixels(page);
      const [water, middle, highlight] = [
        [0.15, 0.5],
        [0.5, 0.5],
        [0.446, 0.572],
      ].map((point) => inWorld(picture, ...point));
      assert.ok(middle[0] > water[0] && middle[2] > 130 && highlight[0] > 200, [water, middle, highlight].join(" "));
      assert.deepEqual([inWorld(picture, 2, 1), inWorld(picture, 3.5, 0.5)].map(String), ["0,0,0,255", "0,0,0,255"]);
    });

    test(`${tier}: a camera shows its part sharply, and null brings the whole back`, async (t) => {
      const page = await open(t, tier, { ...POOL, look: { shading: "flat", backdrop: "#000", terrain: "#f00" } });
      const whole = await pixels(page);
      await page.evaluate(() => (window.one.player.camera = { center: [0, 1], height: 0.5 }));
      // The still layers are painted for a view once it has come to rest.
      await page.evaluate(() => window.frames_(15));
      const close = await pixels(page);
      assert.deepEqual([at(close, 198, 150), at(close, 202, 150), at(close, 300, 50)].map(String), [
        "255,0,0,255",
        "26,140,216,255",
        "0,0,0,255",
      ]);
      const blues = Array.from({ length: 200 }, (_, y) => at(close, 350, y)[2]);
      assert.ok(blues.filter((blue) => blue > 0 && blue < 216).length <= 2, "the surface is soft");
      assert.ok(Math.abs(blues.findIndex((blue) => blue > 108) - 100) < 8);
      await page.evaluate(() => (window.one.player.camera = null));
      await page.evaluate(() => window.frames_(15));
      assert.equal(difference(whole, await pixels(page), 0), 0);
    });

    test(`${tier}: the air is clear from far off, where particles are finer than pixels`, async (t) => {
      const page = await open(t, tier, { ...POOL, spacing: 0.02, look: { backdrop: "#000" } });
      await page.evaluate(() => (window.one.player.camera = { center: [2, 1], height: 40 }));
      await page.evaluate(() => window.frames_(15));
      const far = await pixels(page);
      await page.evaluate(
        (shape) => (window.one.world.removeLiquid({ shape }), window.one.player.step()),
        box(2, 1, 4, 2),
      );
      const dry = await pixels(page);
      assert.deepEqual(at(far, 200, 97), at(dry, 200, 97));
      assert.ok(at(far, 200, 102)[2] > at(dry, 200, 102)[2] + 60, `the water is ${at(far, 200, 102)}`);
    });

    test(`${tier}: a large dot shows though its centre is out of view`, async (t) => {
      const look = { shading: "flat", backdrop: "#000" };
      const liquids = [{ material: "beads", color: "#ff0000", shape: box(2.02, 1.02, 0.04, 0.04) }];
      const page = await open(t, tier, { ...POOL, look, liquids });
      // Its radius is 36 pixels, and its centre 20 past the left edge.
      await page.evaluate(() => {
        const [x, y] = window.one.world.positions();
        window.one.player.camera = { center: [x + 0.11, y], height: 0.1 };
      });
      await page.evaluate(() => window.frames_(15));
      const close = await pixels(page);
      assert.deepEqual([at(close, 0, 100)[0], at(close, 13, 100)[0], at(close, 19, 100)[0]], [255, 255, 0]);
    });

    test(`${tier}: a hidden body leaves a clean hole, and a lone drop and a fish can be seen`, async (t) => {
      const page = await open(t, tier, { ...POOL, gravity: [0, 0] }, "transparent");
      const before = await pixels(page);
      await page.evaluate(
        (hole, drop, pond) => {
          const { world, player } = window.one;
          player.hideBody(world.addBody({ kind: "kinematic", shape: hole }));
          world.addLiquid({ shape: drop });
          world.addFish({ shape: pond, count: 1 });
          for (let step = 0; step < 2; step++) player.step();
        },
        box(1, 0.5, 1, 0.4),
        box(3.02, 1.62, 0.04, 0.04),
        box(3, 0.5, 0.01, 0.01),
      );
      const after = await pixels(page);
      for (let x = 0.6; x < 1.4; x += 0.01) {
        assert.ok(inWorld(after, x, 0.705)[3] > 100 && inWorld(after, x, 0.665)[3] === 0, `at ${x}`);
      }
      assert.ok(inWorld(before, 3.02, 1.62)[3] === 0 && inWorld(after, 3.02, 1.62)[3] > 200);
      const [x, y] = await page.evaluate(() => [...window.one.world.fish()]);
      const isWarm = ([red, , blue]) => red > blue + 60;
      const near = (picture) =>
        [-0.02, 0, 0.02].flatMap((dx) => [-0.02, 0, 0.02].map((dy) => inWorld(picture, x + dx, y + dy)));
      assert.deepEqual([near(before).some(isWarm), near(after).some(isWarm)], [false, true]);
    });
  }

  test("the three tiers agree, and only the best has detail finer than a texel", async (t) => {
    const pictures = [];
    for (const tier of Object.keys(TIERS)) {
      await t.test(tier, async (t) => {
        const page = await open(t, tier, { ...POOL, look: { backdrop: "#345" } });
        await page.evaluate(() => (window.one.player.camera = { center: [2, 0.8], height: 0.6 }));
        await page.evaluate(() => window.frames_(15));
        pictures.push(await pixels(page));
      });
    }
    const [best, cheap, plain] = pictures;
    assert.ok(difference(cheap, plain) < 0.005 && difference(best, cheap, 50) < 0.05);
    const roughness = (picture) =>
      Array.from({ length: 390 }, (_, x) => [0, 4, 8].map((step) => at(picture, x + step, 90)[1])).reduce(
        (sum, [left, middle, right]) => sum + (left + right - 2 * middle) ** 2,
        0,
      );
    assert.ok(roughness(best) > 3 * roughness(cheap), `${roughness(best)} and ${roughness(cheap)}`);
  });

  test("a long world that covers its element is drawn at the element's own pixels", async (t) => {
    const scene = { size: [160, 9], spacing: 0.1, liquids: [{ shape: box(80, 1.5, 30, 3) }] };
    const page = await open(t, "cheap", { ...scene, look: { shading: "flat", backdrop: "#000" } }, 'fit="cover"');
    const picture = await pixels(page);
    assert.deepEqual([picture.width, picture.height], [400, 200]);
    assert.deepEqual([at(picture, 5, 131)[2], at(picture, 395, 135)[2]], [0, 216]);
  });

  test("a change of object-fit or object-position by a style sheet is followed", async (t) => {
    const scene = { size: [8, 2], spacing: 0.04, liquids: [{ shape: box(1, 0.5, 2, 1) }] };
    const page = await open(t, "cheap", { ...scene, look: { shading: "flat", backdrop: "#000" } });
    const restyled = async (rule) => {
      await page.evaluate(
        (rule) => {
          const sheet = Object.assign(document.createElement("style"), { textContent: `canvas { ${rule} }` });
          window.one.shadowRoot.append(sheet);
          return window.frames_(15);
        },
        rule.replace(/;/g, " !important;"),
      );
      const picture = await pixels(page);
      return [picture.width, picture.height, at(picture, 50, picture.height - 20)[2]];
    };
    assert.deepEqual(await restyled(""), [400, 100, 216]);
    assert.deepEqual(await restyled("object-fit: cover;"), [400, 200, 0]);
    assert.deepEqual(await restyled("object-position: 0 0;"), [400, 200, 216]);
  });

  test("the canvases of layers that have been replaced are given back at once", async (t) => {
    const page = await open(t, "cheap", POOL);
    const held = await page.evaluate(async () => {
      const [made, { createElement }] = [[], document];
      document.createElement = (name) => made[made.push(createElement.call(document, name)) - 1];
      for (const height of [1, 0.3, 3]) {
        window.one.player.camera = { center: [2, 1], height };
        await window.frames_(15);
      }
      const count = () => made.filter(({ width, height }) => width === 400 && height === 200).length;
      const playing = count();
      window.one.remove();
      await window.frames_();
      return [playing, count()];
    });
    assert.deepEqual(held, [2, 0]);
  });

  test("pointers and bounds follow the camera, which is checked and outlasts a change of attributes", async (t) => {
    const page = await open(t, "cheap", POOL);
    const errors = await page.evaluate(() => {
      window.one.player.camera = { center: [1, 0.5], height: 1 };
      const bad = [
        undefined,
        { center: [1], height: 1 },
        { center: [1, NaN], height: 1 },
        { center: [1, 1], height: 0 },
        { zoom: 2 },
      ];
      const messages = bad.map((camera) => {
        try {
          window.one.player.camera = camera;
        } catch (error) {
          return error.message.split(":")[0];
        }
      });
      window.one.toggleAttribute("transparent");
      window.one.player.onPoint = (point) => (window.point = point);
      return messages;
    });
    assert.deepEqual(errors, ["camera", "camera.center", "camera.center", "camera.height", "a key of camera"]);
    await page.evaluate(() => window.frames_());
    await page.mouse.move(300, 50);
    const { point, bounds } = await page.evaluate(() => ({
      point: window.point,
      bounds: window.one.player.bounds().toJSON(),
    }));
    assert.ok(Math.hypot(point[0] - 1.5, point[1] - 0.75) < 1e-6, `${point}`);
    assert.deepEqual([bounds.left, bounds.top, bounds.right, bounds.bottom], [0, -200, 800, 200]);
  });
});
