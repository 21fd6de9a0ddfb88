// `<meniscus-liquid>` and the player, in pages made for each test.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PNG } from "pngjs";
import { colourAt, difference } from "./pixels.js";
import { box } from "./scenes.js";
import { BROWSERS, PHONE, useBrowser } from "./support.js";

const POOL = { size: [4, 2], spacing: 0.04, liquids: [{ shape: box(2, 0.5, 4, 1) }] };
const inline = (scene) => `<script type="application/json">${JSON.stringify(scene)}</script>`;
const liquid = (attributes, scene = POOL) => `<meniscus-liquid ${attributes}>${inline(scene)}</meniscus-liquid>`;
const BACKGROUND = 'interaction="page" style="position: fixed; inset: 0; z-index: -1"';

/** Runs in the page. Fills it with `html`, and keeps a list of what its elements fire. */
async function furnish(html) {
  window.heard = [];
  for (const type of ["ready", "error"]) {
    const note = (event) => {
      event.preventDefault();
      window.heard.push(event.message ?? type);
    };
    document.addEventListener(type, note, true);
  }
  document.head.querySelector("link[rel=stylesheet]").remove();
  document.body.style.margin = 0;
  document.body.innerHTML = html;
  window.one = document.querySelector("meniscus-liquid");
  window.frames_ = async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  };
  window.fastest = () => window.one.world.velocities().reduce((most, part) => Math.max(most, Math.abs(part)), 0);
}

async function open(visit, t, html, { events = 1, ...options } = {}) {
  // The example's own element is kept from loading its scene.
  const empty = () =>
    new MutationObserver(
      () => window.heard || document.querySelector("meniscus-liquid")?.removeAttribute("src"),
    ).observe(document, { childList: true, subtree: true });
  const prepare = (page) => page.evaluateOnNewDocument(empty);
  const site = await visit(t, {
    address: "examples/plain.html",
    ready: "meniscus-liquid:defined",
    prepare,
    ...options,
  });
  await site.page.evaluate(furnish, html);
  await site.page.waitForFunction((events) => window.heard.length >= events, {}, events);
  await site.frames();
  return site.page;
}

const shot = async (page) => PNG.sync.read(Buffer.from(await (await page.$("meniscus-liquid")).screenshot()));
const advances = (page) =>
  page.evaluate(async () => {
    await window.frames_(5);
    const before = window.one.player.time;
    await window.frames_(10);
    return window.one.player.time > before;
  });

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("it plays its src in the scene's proportions, follows CSS, and each attribute changes the picture", async (t) => {
      const page = await open(
        visit,
        t,
        '<meniscus-liquid src="../www/scenes/ring.json" style="width: 300px"></meniscus-liquid>',
      );
      assert.deepEqual(await page.evaluate(() => [window.heard, window.one.offsetHeight]), [["ready"], 300]);
      assert.ok(await advances(page));
      await page.evaluate(() => (window.one.paused = true));
      assert.ok(!(await advances(page)));
      let last = await shot(page);
      for (const [attribute, value] of [["view", "particles"], ["show-surface"], ["show-field"], ["unfiltered"]]) {
        await page.evaluate((attribute, value) => window.one.setAttribute(attribute, value), attribute, value ?? "");
        await page.evaluate(() => window.frames_(3));
        const picture = await shot(page);
        assert.ok(difference(last, picture) > 0.003, attribute);
        last = picture;
      }
      await page.evaluate(() => Object.assign(window.one.style, { width: "500px", height: "200px" }));
      await page.waitForFunction(() => window.one.shadowRoot.querySelector("canvas").width === 200 * devicePixelRatio);
      await page.evaluate(() => window.one.setAttribute("fit", "cover"));
      await page.waitForFunction(() => window.one.shadowRoot.querySelector("canvas").width === 500 * devicePixelRatio);
      const { left, bottom, width } = await page.evaluate(() => window.one.player.bounds().toJSON());
      assert.deepEqual([left, bottom, width], [0, 200, 500]);
    });

    test("a transparent one shows the page, dry and through the water", async (t) => {
      const page = await open(
        visit,
        t,
        `<div style="background: #f00">${liquid('transparent paused style="width: 400px"')}</div>`,
      );
      const picture = await shot(page);
      assert.deepEqual(colourAt(picture, 5, 8), [255, 0, 0]);
      const [red, , blue] = colourAt(picture, 5, 2.5);
      assert.ok(blue > 90 && red > 40 && red < 150, `${red} ${blue}`);
      await page.evaluate(() => window.one.removeAttribute("transparent"));
      await page.evaluate(() => window.frames_(3));
      assert.ok(colourAt(await shot(page), 5, 8)[0] < 100);
    });

    test("every failure is an event that names its cause, and the last scene plays on", async (t) => {
      const page = await open(visit, t, liquid(""), { expected: /404/ });
      for (const [attribute, value, cause] of [
        ["src", "nowhere.json", /src: nowhere.json answered 404/],
        ["src", "plain.html", /not valid JSON.*line 1/],
        ["src", 'data:,{"size":[1,-1]}', /size\[1\]: must be/],
        ["view", "<b>", /view: must be "liquid" or .*got "<b>"/],
        ["obstacles", "h1 >>> [", /obstacles: must be a CSS selector/],
        ["interaction", "all", /interaction: must be "pointer" or "page" or "none"/],
      ]) {
        await page.evaluate(
          (attribute, value) => {
            window.heard = [];
            window.one.setAttribute(attribute, value);
          },
          attribute,
          value,
        );
        await page.waitForFunction(() => window.heard.length > 0);
        assert.match(await page.evaluate(() => window.heard[0]), cause);
      }
      assert.ok(await advances(page));
    });

    test("it rests off screen, plays on when moved, and frees its world when removed", async (t) => {
      const page = await open(visit, t, `${liquid('style="width: 300px"')}<div style="height: 3000px"></div>`);
      await page.evaluate(() => scrollTo(0, 1000));
      assert.ok(!(await advances(page)));
      await page.evaluate(() => scrollTo(0, 0));
      assert.ok(await advances(page));
      const fates = await page.evaluate(async () => {
        const { one, frames_ } = window;
        const { world } = one;
        document.querySelector("div").append(one);
        await frames_(2);
        const isKept = one.world === world;
        one.remove();
        await frames_(2);
        const refusal = await Promise.resolve()
          .then(() => world.step(0))
          .catch((error) => error.message);
        return [isKept, refusal, one.shadowRoot.children.length];
      });
      assert.deepEqual(fates, [true, "this world has been freed", 0]);
      await page.evaluate(() => document.body.prepend(window.one));
      await page.waitForFunction(() => window.one.player?.time > 0.1);
    });

    test("twenty share a page, and all are drawn", async (t) => {
      const page = await open(visit, t, liquid('paused style="width: 120px; float: left"').repeat(20), { events: 20 });
      const blues = await page.$$eval("meniscus-liquid", (all) =>
        all.map(({ shadowRoot }) => {
          const context = new OffscreenCanvas(4, 4).getContext("2d");
          context.drawImage(shadowRoot.querySelector("canvas"), 0, 0, 4, 4);
          return context.getImageData(2, 3, 1, 1).data[2];
        }),
      );
      assert.deepEqual(
        blues.map((blue) => blue > 120),
        Array(20).fill(true),
      );
    });

    test("as a background it is stirred through the text, which can still be selected and followed", async (t) => {
      const text =
        '<p style="position: absolute; top: 430px; font-size: 60px; margin: 0">Some words <a href="#went">and a link</a></p>';
      const page = await open(visit, t, liquid(BACKGROUND) + text);
      assert.ok((await page.evaluate(() => window.fastest())) < 0.05);
      await page.mouse.move(5, 465);
      await page.mouse.down();
      await page.mouse.move(260, 465, { steps: 8 });
      await page.mouse.up();
      await page.waitForFunction(() => window.fastest() > 0.3);
      assert.match(await page.evaluate(() => String(getSelection())), /^Some w/);
      await page.click("a");
      await page.waitForFunction(() => location.hash === "#went");
    });

    test("an obstacle keeps the water out of its element, wherever the layout puts that", async (t) => {
      const block =
        '<h2 style="position: absolute; margin: 0; left: 100px; top: 400px; width: 200px; height: 80px; border-radius: 20px"></h2>';
      const page = await open(visit, t, liquid(`${BACKGROUND} obstacles="h2"`) + block);
      // The world is shown 1,000 pixels wide, with its floor at 550.
      const holds = (x, isWet) =>
        page.waitForFunction(
          (shape, isWet) => window.one.world.measure(shape).water > 0 === isWet,
          {},
          box(x, 0.44, 0.6, 0.2),
          isWet,
        );
      await holds(0.8, false);
      // A short way is travelled and not jumped, and ends in a full stop.
      await page.$eval("h2", (h2) => {
        const { world, player } = window.one;
        window.path = [];
        player.onStep = () => window.path.push(world.body(world.bodies()[0]).position[0]);
        h2.style.left = "125px";
      });
      await page.waitForFunction(
        () => Math.abs(window.path.at(-1) - 0.9) < 1e-6 && window.path.at(-1) === window.path.at(-2),
      );
      assert.ok(await page.evaluate(() => window.path.some((x) => x > 0.81 && x < 0.89)));
      await page.evaluate(() => (window.one.player.onStep = () => {}));
      await page.$eval("h2", (h2) => Object.assign(h2.style, { left: "600px", width: "300px" }));
      await Promise.all([holds(3, false), holds(0.8, true)]);
      await page.$eval("h2", (h2) => h2.remove());
      await holds(3, true);
      assert.deepEqual(await page.evaluate(() => [window.one.world.bodies(), window.one.world.particleCount]), [
        [],
        2500,
      ]);
    });

    test("liquid that a wide obstacle crushes against the floor rains back in", async (t) => {
      const page = await open(
        visit,
        t,
        `${liquid(`${BACKGROUND} obstacles="div"`)}<div style="position: absolute; inset: 0"></div>`,
      );
      await page.waitForFunction(() => window.one.world.crushedCount > 2000);
      await page.$eval("div", (cover) => (cover.style.visibility = "hidden"));
      await page.waitForFunction(() => Math.abs(window.one.world.particleCount - 2500) < 10);
    });

    test("it has a size in a layout that gives it none, and the last of src and scene wins", async (t) => {
      const page = await open(visit, t, `<div style="display: grid; place-items: center">${liquid("paused")}</div>`);
      assert.deepEqual(await page.evaluate(() => [window.one.offsetWidth, window.one.offsetHeight]), [300, 150]);
      const sizes = await page.evaluate(async () => {
        const [src, scene] = ['data:,{"size":[1,2]}', { size: [3, 4] }];
        const made = [
          { src, scene },
          { scene, src },
        ].map((both) => Object.assign(document.createElement("meniscus-liquid"), both));
        document.body.append(...made);
        await Promise.all(made.map((each) => new Promise((resolve) => each.addEventListener("ready", resolve))));
        return made.map((each) => each.world.size);
      });
      assert.deepEqual(sizes, [
        [3, 4],
        [1, 2],
      ]);
    });

    test("a player mounts on a canvas that CSS has not sized, draws outside changes, and lets go", async (t) => {
      const page = await open(visit, t, '<canvas width="400"></canvas>', {
        events: 0,
        viewport: { width: 900, height: 600, deviceScaleFactor: 2 },
      });
      const found = await page.evaluate(async (scene) => {
        const [{ World, init }, { Player }] = await Promise.all(
          ["index", "player/index"].map((entry) => import(new URL(`../www/lib/${entry}.js`, location.href))),
        );
        await init();
        const [canvas, world] = [document.querySelector("canvas"), new World(scene)];
        const refusal = (call) =>
          Promise.resolve()
            .then(call)
            .catch((error) => error.message);
        const player = Object.assign(new Player(canvas, world), { paused: true });
        await window.frames_(30);
        const [size, before] = [[canvas.clientWidth, canvas.clientHeight, canvas.width], canvas.toDataURL()];
        world.editTerrain({ op: "add", shape: { type: "circle", center: [2, 1.5], radius: 0.4 } });
        await window.frames_(2);
        const isRedrawn = canvas.toDataURL() !== before;
        const refusals = [
          await refusal(() => new Player(canvas, world)),
          await refusal(() => player.setDisplay({ veiw: 1 })),
        ];
        player.destroy();
        refusals.push(await refusal(() => player.step()));
        size.push(canvas.clientWidth);
        const second = new Player(canvas, world);
        const failed = new Promise((resolve) => (second.onError = (error) => resolve(error.message)));
        second.onStep = () => second.time > 0.1 && world.free();
        return { size, isRedrawn, refusals: [...refusals, await failed] };
      }, POOL);
      assert.deepEqual([found.size, found.isRedrawn], [[400, 200, 800, 400], true]);
      [/has a player already/, /got "veiw"/, /destroyed/, /has been freed/].forEach((cause, index) =>
        assert.match(found.refusals[index], cause),
      );
    });

    test("a player leaves out hidden bodies, and follows a world that is restored as another", async (t) => {
      const bodies = [
        { kind: "static", shape: box(1, 1, 1, 1) },
        { kind: "kinematic", shape: box(3, 1, 1, 1) },
      ];
      const page = await open(visit, t, liquid('paused style="width: 400px"', { size: [4, 2], bodies }));
      const after = async (action, given) => {
        await page.evaluate(action, given);
        await page.evaluate(() => window.frames_(3));
        const picture = await shot(page);
        return [2.5, 7.5].map((x) => colourAt(picture, x, 5)[0] > 120);
      };
      const hide = ([index, hidden]) => window.one.player.hideBody(window.one.world.bodies()[index], hidden);
      assert.deepEqual(await after(hide, [0, true]), [false, true]);
      assert.deepEqual(await after(hide, [1, true]), [false, false]);
      // This makes another player.
      assert.deepEqual(await after(() => window.one.setAttribute("interaction", "none")), [false, false]);
      assert.deepEqual(await after(hide, [0, false]), [true, false]);

      const restore = (scene) => window.one.world.restore(new window.one.world.constructor(scene).snapshot());
      const liquids = [{ shape: box(3, 2, 2, 4), color: "#f00" }];
      assert.deepEqual(await after(restore, { size: [4, 4], spacing: 0.1, liquids }), [false, true]);
      const { width, height } = await page.evaluate(() => window.one.player.bounds().toJSON());
      assert.deepEqual([width, height], [400, 400]);
    });
  });
}

describe("chromium, by touch", () => {
  const visit = useBrowser("chromium");

  test("a finger stirs a background and scrolls the page at once", async (t) => {
    const page = await open(visit, t, `${liquid(`${BACKGROUND} fit="cover"`)}<div style="height: 3000px"></div>`, {
      viewport: PHONE,
    });
    const finger = await page.touchscreen.touchStart(180, 620);
    for (let y = 600; y > 340; y -= 20) await finger.move(180, y);
    await finger.end();
    await page.waitForFunction(() => scrollY > 100 && window.fastest() > 0.3);
  });

  test("it starts paused for a visitor who wants less motion", async (t) => {
    const page = await open(visit, t, liquid(""), { paused: true });
    assert.ok(!(await advances(page)) && (await page.evaluate(() => window.one.paused)));
  });
});
