// The opening scene in headless Chromium with software WebGL, while the mouse stirs it.

import { launch } from "../tools/browsers.js";
import { hostSite } from "../tools/site.js";

const SECONDS = 10;

export async function measurePage() {
  const browser = await launch("chromium");
  const site = await hostSite();
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 720 });
    await page.goto(site.url);
    await page.waitForSelector("body.ready");
    return await page.$eval("canvas", stirAndCount, SECONDS);
  } finally {
    site.close();
    await browser.close();
  }
}

/**
 * Runs in the page.
 * @param {HTMLCanvasElement} canvas
 * @param {number} seconds
 */
async function stirAndCount(canvas, seconds) {
  /** @returns {Promise<number>} */
  const frame = () => new Promise(requestAnimationFrame);
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const start = await frame();
  const startTime = Number(canvas.dataset.time);
  let [frames, elapsed, shown] = [0, 0, canvas.dataset.time];
  while (elapsed < seconds) {
    elapsed = ((await frame()) - start) / 1000;
    // A frame counts only if the worker has had something new for it.
    if (shown !== canvas.dataset.time) frames++;
    shown = canvas.dataset.time;
    const clientX = left + width * (0.5 + 0.3 * Math.cos(3 * elapsed));
    const clientY = top + height * (0.5 + 0.3 * Math.sin(3 * elapsed));
    canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
  }
  return {
    particles: Number(canvas.dataset.particles),
    frameRate: frames / elapsed,
    realTime: (Number(canvas.dataset.time) - startTime) / elapsed,
    resolution: canvas.width / width,
  };
}
