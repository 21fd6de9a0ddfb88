// `node tools/screenshots.js`, after a build: retakes the pictures in docs/images from the real page. The moving one
// needs `img2webp`, from the `webp` package.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import { launch } from "./browsers.js";
import { hostSite } from "./site.js";

/** The moving picture: its pixels, its frames, and the steps of 1/60 s in each. */
const FILM = { size: [800, 450], frames: 70, steps: 3 };

/** Pixels of one theme's picture. */
const SWATCH = [520, 292];

const [site, scratch] = [await hostSite(), mkdtempSync(join(tmpdir(), "meniscus-"))];
const browser = await launch("chromium", ["--disable-gpu-compositing"]);
const page = await browser.newPage();

/** @param {string[]} selectors They are clicked even in a closed drawer. */
async function click(...selectors) {
  for (const selector of selectors)
    await page.$eval(selector, (control) => /** @type {HTMLElement} */ (control).click());
}

/** @param {number} milliseconds */
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {string} scene It opens paused, on the best tier, with the particles that it was written for. */
async function open(scene) {
  await page.goto(`${site.url}?scene=${scene}`);
  await page.waitForSelector("body.ready");
  await click('[name="quality"][value="best"]');
  await page.$eval(".hint", (hint) => hint.remove());
}

/** @param {number} count Steps, after which a frame is drawn. */
async function step(count) {
  await page.$eval(
    "canvas",
    async (canvas, count) => {
      const end = Number(canvas.dataset.time) + (count - 0.5) / 60;
      for (let each = 0; each < count; each++) document.getElementById("step")?.click();
      while (Number(canvas.dataset.time) < end) await new Promise(requestAnimationFrame);
    },
    count,
  );
}

/** @param {number} seconds A few steps at a time, since foam gathers as frames are drawn. */
async function play(seconds) {
  for (let steps = 0; steps < 60 * seconds; steps += 6) await step(6);
}

/** @param {number[]} size */
async function tankAt([width, height]) {
  const [small, url] = [createCanvas(width, height), await page.$eval("canvas", (canvas) => canvas.toDataURL())];
  Object.assign(small.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(
    await loadImage(url),
    0,
    0,
    width,
    height,
  );
  return small;
}

/** @param {string} name */
async function save(name, selector = "body") {
  await wait(1500);
  const part = selector === "body" ? page : await page.$(selector);
  await part?.screenshot({ path: `docs/images/${name}.jpg`, quality: 85 });
}

async function takeFilm() {
  await open("cove");
  await click("#show-surface");
  const files = Array.from({ length: FILM.frames }, (_, frame) => join(scratch, `${frame}.png`));
  for (const file of files) {
    await step(FILM.steps);
    writeFileSync(file, (await tankAt(FILM.size)).encodeSync("png"));
  }
  const manner = ["-lossy", "-q", "62", "-d", String((1000 * FILM.steps) / 60)];
  execFileSync("img2webp", [...manner, ...files, "-o", "docs/images/cove.webp"]);
}

async function takeThemes() {
  await open("cove");
  await click("#show-surface");
  await play(1.3);
  const themes = await page.$$eval("#themes input", (inputs) => inputs.map(({ value }) => value));
  const sheet = createCanvas(3 * SWATCH[0], 2 * SWATCH[1]);
  for (const [index, theme] of themes.entries()) {
    await click(`#themes [value="${theme}"]`);
    await wait(1500);
    sheet.getContext("2d").drawImage(await tankAt(SWATCH), (index % 3) * SWATCH[0], Math.floor(index / 3) * SWATCH[1]);
  }
  writeFileSync("docs/images/themes.jpg", sheet.encodeSync("jpeg", 85));
}

async function takeInspectors() {
  await open("ring");
  await play(1.3);
  await click("#open-panel", "#inspect-field", "#show-field");
  await wait(1500);
  await page.mouse.move(330, 170);
  await page.mouse.down();
  await page.mouse.move(480, 330, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(600, 215);
  await save("field");

  await open("boats");
  await play(4);
  await click("#open-panel", "#inspect-broad");
  await save("broad-phase");

  await click("#open-gjk");
  for (const [name, example, steps] of /** @type {const} */ ([
    ["gjk", "apart", 4],
    ["epa", "overlapping", 8],
  ])) {
    await page.select("#gjk-preset", example);
    for (let step = 0; step < steps; step++) await click("#gjk-next");
    await save(name, "#gjk");
  }
}

async function takeSandbox() {
  await open("cove");
  await click("#new", '[data-size="6.4 3.6"]', "#new-form .primary");
  await page.waitForSelector('[data-particles="0"]');
  await click('#themes [value="meadow"]', "#tool-brush");
  await page.mouse.move(300, 440);
  await page.mouse.down();
  for (let turn = 0; turn <= Math.PI; turn += 0.1)
    await page.mouse.move(640 - 340 * Math.cos(turn), 440 + 140 * Math.sin(turn));
  await page.mouse.up();
  await click("#import");
  await page.keyboard.type("Splash\n");
  await wait(3000);
  await click("#tool-tap");
  for (const x of [500, 820]) await page.mouse.click(x, 110);
  await click("#tool-stir");
  await play(9);
  await page.waitForSelector("#status:not(.shown)");
  await save("sandbox");
}

try {
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 1280, height: 720, deviceScaleFactor: 1.25 });
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  for (const take of [takeFilm, takeThemes, takeInspectors, takeSandbox]) await take();
} finally {
  site.close();
  await browser.close();
  rmSync(scratch, { recursive: true });
}
