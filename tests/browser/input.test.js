// What a visitor brings: pictures of every kind, and files and links that are odd, wrong or too large.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { deflateSync } from "node:zlib";
import { init, World } from "../../pkg/index.js";
import { picture, rotatedPhoto, svg } from "./pictures.js";
import { difference } from "./pixels.js";
import { BROWSERS, useBrowser } from "./support.js";

await init();

const fixture = (ending) => readFileSync(new URL(`../fixtures/version-1.${ending}`, import.meta.url), "utf8");

/** Whether a mask is inside at its top left, top right, bottom left and bottom right. */
const corners = ({ cover }) =>
  [0.1, 0.9].flatMap((down) =>
    [0.1, 0.9].map((across) => cover[Math.floor(down * cover.length)][Math.floor(across * cover[0].length)] === "f"),
  );

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    test("every kind of picture becomes the same terrain, whether picked, dropped or pasted", async (t) => {
      const site = await visit(t, { paused: true });
      await site.blank();
      const L = [true, false, true, true];
      const pictures = [
        ["clear.png", picture("png", { ink: "#fff", paper: null }), L, "drop"],
        ["light-on-dark.jpg", picture("jpeg", { ink: "#eee", paper: "#123" }), L, "paste"],
        ["misnamed.png", picture("webp"), L],
        ["box.SVG", svg(), L, "drop"],
        ["windows.svg", Buffer.from(`\ufeff${svg()}`, "utf16le"), L],
        ["photo.JPG", rotatedPhoto(), [true, true, true, false]],
      ];
      for (const [file, bytes, expected, way] of pictures) {
        await site.give(file, bytes, way);
        await site.click("Add");
        const { shape } = (await site.kept()).terrain[0];
        assert.deepEqual(corners(shape), expected, file);
        assert.ok(Math.abs(Math.max(...shape.size) / Math.min(...shape.size) - 1.78) < 0.06, `${file}: ${shape.size}`);
        await site.clickOn("#undo");
      }

      await site.give("red.png", picture("png"));
      await site.click("Invert");
      await site.page.click('[name="become"][value="liquid"]');
      await site.click("Add");
      assert.deepEqual(
        corners((await site.kept()).liquids[0].shape),
        L.map((inside) => !inside),
      );
      await site.clickOn("#undo");
      await site.give("red.png", picture("png"));
      await site.click("Add");
      const world = new World(await site.kept());
      assert.equal(world.particleCount, await site.data("particles"));
      assert.ok(
        world.colors().filter((channel, at) => at % 4 === 0 && channel === 0xdd).length > 0.8 * world.particleCount,
      );
    });

    test("a thin line stays whole, and a threshold of 0 takes the whole picture", async (t) => {
      const site = await visit(t, { paused: true });
      const ring =
        '<svg viewBox="0 0 1500 1000"><circle cx="500" cy="500" r="450" fill="none" stroke="#000" stroke-width="2"/></svg>';
      await site.blank();
      await site.give("ring.svg", ring);
      await site.click("Add");
      const world = new World(await site.kept());
      for (let angle = 0; angle < 6.28; angle += 0.01)
        assert.ok(world.raycast([2, 2.4], [2 + 2 * Math.cos(angle), 2.4 + 2 * Math.sin(angle)]), `${angle}`);

      await site.give("ring.svg", ring);
      await site.page.focus("#threshold");
      await site.page.keyboard.press("Home");
      await site.click("Add");
      const { cover, size } = (await site.kept()).terrain[1].shape;
      assert.ok(/^f+$/.test(cover.join("")) && Math.abs(size[0] / size[1] - 1.5) < 0.02);
    });

    test("a word stays text, raises the field and needs no font to open; an SVG runs and fetches nothing", async (t) => {
      const site = await visit(t, { paused: true });
      const { page } = site;
      await site.blank();
      await site.click("Import");
      await page.keyboard.type("<b>little</b>");
      await site.click("Add");
      const scene = await site.kept();
      assert.ok(scene.field > 150 && new World(scene).raycast([0, 2.4], [4, 2.4]));

      const bait = `${site.origin}/fetched`;
      await site.give(
        "active.svg",
        svg(
          `<script>top.document.title = "ran"; fetch("${bait}")</script><image href="${bait}.png" width="1" height="1" onerror="alert(1)"/><style>@import "${bait}.css";</style>`,
        ),
      );
      await site.click("Add");
      const title = '<img src="x" onerror="alert(1)">';
      await site.give("title.json", JSON.stringify({ size: [1, 1], title, materials: [{ name: title }] }));
      await site.stroke([[5, 5]]);
      await site.click("Open");
      assert.deepEqual(
        [
          await site.text("#scene-title"),
          await site.text("#stored span"),
          await site.text("#materials :last-child > span"),
        ],
        [title, title, title],
      );
      assert.deepEqual(
        site.requested.filter((path) => /fetched|\/x$/.test(path)),
        [],
      );
    });

    test("files, links and storage of version 1 open, in any encoding", async (t) => {
      const site = await visit(t, { address: fixture("link").trim(), paused: true });
      const shown = await site.pixels();
      assert.equal(await site.text("#scene-title"), "Every key of version 1 ☂");
      const windows = `\ufeff${fixture("json").replaceAll("\n", "\r\n")}`;
      for (const bytes of [windows, Buffer.from(windows, "utf16le"), Buffer.from(windows, "utf16le").swap16()]) {
        await site.scene("ring");
        await site.give("SCENE.JSON", bytes);
        assert.equal(difference(shown, await site.pixels()), 0);
      }
      await site.scene("ring");
      await site.page.evaluate(
        (entries) => {
          localStorage.clear();
          Object.assign(localStorage, entries);
          history.replaceState(null, "", location.pathname);
        },
        JSON.parse(fixture("storage")),
      );
      await site.reload();
      assert.equal(difference(shown, await site.pixels()), 0);
    });

    test("bad input gets its cause and its place, and the scene stays as it was", async (t) => {
      // Firefox also logs what is wrong with an SVG.
      const site = await visit(t, { paused: true, expected: /^XML Parsing Error/ });
      await site.click("Brush");
      await site.stroke([
        [3, 7],
        [7, 7],
      ]);
      const [shown, work] = [await site.pixels(), await site.kept()];
      const link = fixture("link").trim();
      const bomb = deflateSync(Buffer.alloc(64 << 20, " ")).toString("base64url");
      const png = picture("png");
      const cases = [
        ["comma.json", '{\n  "size": [4, 4],\n}', /“comma.json”.*trailing comma at line 3 column 1/],
        ["key.json", '{"size": [4, 4], "liquids": [{"shap": 1}]}', /liquids\[0\]\.shap: unknown key/],
        ["new.json", '{"version": 2, "size": [4, 4]}', /version: 2 is newer/],
        ["empty.json", "", /It is empty/],
        ["notes.png", "These are no pixels.", /“notes.png”.*first bytes are not those of a PNG/],
        ...["png", "jpeg", "webp"].map((format) => [
          `cut.${format}`,
          picture(format).subarray(0, -40),
          /cut short after [\d,]+ bytes/,
        ]),
        ["damaged.png", Buffer.concat([png.subarray(0, 20), png.subarray(-12)]), /the rest is damaged/],
        ["page.svg", "<html><body/></html>", /begins with <html>, not <svg>/],
        ["open.svg", "<svg>\n<g></svg>", /no well-formed SVG: see line 2/],
        ["white.png", picture("png", { ink: "#fff" }), /nothing in it/],
        ["clear.svg", "<svg viewBox='0 0 1 1'/>", /nothing in it/],
        [
          "vast.png",
          picture("png", { width: 8200, height: 8000, paper: null }),
          /8200 × 8000 pixels, and the limit is 64 million/,
        ],
        ["heavy.png", { start: png, megabytes: 33 }, /34 MB, and the limit for its kind is 32 MB/],
        ["heavy.json", { start: Buffer.from("{"), megabytes: 128 }, /129 MB, and the limit for its kind is 128 MB/],
        [link.slice(0, 300), undefined, /link could not be opened.*cut short after 29\d of its \d+ characters/],
        [`#s=${bomb.length}.${bomb}`, undefined, /unpacks to more than the limit of 8 MB/],
      ];
      for (const [file, bytes, message] of cases) {
        if (bytes === undefined) await site.page.evaluate((hash) => (location.hash = hash), file);
        else await site.give(file, bytes);
        await site.page.waitForSelector("#status.problem");
        assert.match(await site.text("#status-text"), message);
        await site.click("OK");
      }
      assert.deepEqual([difference(shown, await site.pixels(), 0), await site.kept()], [0, work]);
    });

    for (const [state, message] of [
      ["full", /storage is full.*Save it as a file/],
      ["blocked", /blocks its storage/],
    ]) {
      test(`storage that is ${state} gives a warning, and editing goes on`, async (t) => {
        const prepare = (page) =>
          page.evaluateOnNewDocument((state) => {
            const refuse = () => {
              throw new DOMException("no", state === "full" ? "QuotaExceededError" : "SecurityError");
            };
            if (state === "full") Storage.prototype.setItem = refuse;
            else Object.defineProperty(window, "localStorage", { get: refuse });
          }, state);
        const site = await visit(t, { prepare, paused: true });
        await site.click("Brush");
        await site.stroke([
          [3, 7],
          [7, 7],
        ]);
        assert.match(await site.text("#status-text"), message);
        assert.ok(JSON.parse(await site.download("The set-up")).terrain.length > 5);
      });
    }
  });
}
