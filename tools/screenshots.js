// `node tools/screenshots.js`, after a build: retakes the pictures in docs/images from the real page.

import { launch } from "./browsers.js";
import { hostSite } from "./site.js";

const site = await hostSite();
const browser = await launch("chromium");
try {
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 720, deviceScaleFactor: 1.25 });
  await page.goto(site.url);
  await page.waitForFunction(() => Number(document.querySelector("canvas")?.dataset.time) >= 1.3);
  await page.$eval("button#pause", (button) => button.click());
  await page.waitForSelector(".hint", { hidden: true });
  await page.screenshot({ path: "docs/images/ring.jpg", quality: 88 });
} finally {
  site.close();
  await browser.close();
}
