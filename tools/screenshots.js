// `node tools/screenshots.js`, after a build: retakes the pictures in docs/images from the real page.

import { launch } from "./browsers.js";
import { hostSite } from "./site.js";

const site = await hostSite();
const browser = await launch("chromium");
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 1280, height: 720, deviceScaleFactor: 1.25 });
  await page.goto(site.url);
  // A slow machine would otherwise get pictures with fewer particles.
  await page.evaluate(async () => {
    const { ParticleBudget } = await import(new URL("www/app/particle-budget.js", location.href).href);
    ParticleBudget.prototype.record = () => {};
  });
  await page.waitForFunction(() => Number(document.querySelector("canvas")?.dataset.time) >= 1.3);
  await page.$eval("button#pause", (button) => button.click());
  await page.waitForSelector(".hint", { hidden: true });
  /**
   * @param {string} name
   * @param {string} selector
   */
  const save = async (name, selector = "body") => {
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1000)));
    const part = selector === "body" ? page : await page.$(selector);
    await part?.screenshot({ path: `docs/images/${name}.jpg`, quality: 85 });
  };
  await save("ring");

  await page.click("#inspect-field");
  await page.click("#show-field");
  await page.mouse.move(250, 130);
  await page.mouse.down();
  await page.mouse.move(440, 330, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(545, 195);
  await save("field");

  await page.click("#show-field");
  await page.click('[href="?scene=boats"]');
  await page.waitForSelector('[href="?scene=boats"][aria-current="true"]');
  await page.click("#inspect-broad");
  await page.$eval("button#step", (button) => Array.from({ length: 300 }, () => button.click()));
  await page.waitForFunction(() => Number(document.querySelector("canvas")?.dataset.time) >= 5);
  await save("broad-phase");

  await page.click("#open-gjk");
  for (const [name, example, steps] of /** @type {const} */ ([
    ["gjk", "apart", 4],
    ["epa", "overlapping", 8],
  ])) {
    await page.select("#gjk-preset", example);
    for (let step = 0; step < steps; step++) await page.click("#gjk-next");
    await save(name, "#gjk");
  }

  await page.goto(site.url);
  await page.waitForSelector("body.ready");
  for (const control of ["#new", '[data-size="6.4 3.6"]', "#new-form .primary"]) await page.click(control);
  await page.waitForSelector('[data-particles="0"]');
  await page.mouse.move(200, 450);
  await page.mouse.down();
  for (let turn = 0; turn <= Math.PI; turn += 0.1)
    await page.mouse.move(400 - 200 * Math.cos(turn), 450 + 100 * Math.sin(turn));
  await page.mouse.up();
  await page.click("#import");
  await page.keyboard.type("Splash\n");
  await page.click("#tool-tap");
  for (const x of [330, 560]) await page.mouse.click(x, 165);
  await page.waitForFunction(() => Number(document.querySelector("canvas")?.dataset.time) >= 9);
  await page.$eval("button#pause", (button) => button.click());
  await page.waitForSelector("#status:not(.shown)");
  await save("sandbox");
} finally {
  site.close();
  await browser.close();
}
