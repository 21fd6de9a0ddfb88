// Drives the built site as a visitor would.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { PNG } from "pngjs";
import { launch } from "../../tools/browsers.js";
import { hostSite } from "../../tools/site.js";

/** Starts a browser and the site for the tests of one suite. */
export function useBrowser(name) {
  const context = {};
  before(async () => {
    context.site = await hostSite();
    context.browser = await launch(name);
  });
  after(async () => {
    context.site?.close();
    await context.browser?.close();
  });

  /** Opens the page. The test fails if the page logs an error or asks another site for anything. */
  return async function visit(t, { viewport = { width: 1000, height: 600 }, prepare, broken = false } = {}) {
    const page = await context.browser.newPage();
    const faults = [];
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && !broken && faults.push(message.text()));
    page.on(
      "request",
      (request) =>
        /^http/.test(request.url()) && !request.url().startsWith(context.site.url) && faults.push(request.url()),
    );
    t.after(async () => {
      context.site.missing.clear();
      await page.close();
      assert.deepEqual(faults, []);
    });
    await page.setViewport(viewport);
    await prepare?.(page, context.site);
    await page.goto(context.site.url);
    await page.waitForSelector(broken ? "#failure:not([hidden])" : "body.ready");
    return new Visit(page);
  };
}

class Visit {
  constructor(page) {
    this.page = page;
  }

  data(key) {
    return this.page.$eval("canvas", (canvas, key) => Number(canvas.dataset[key]), key);
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.textContent);
  }

  until(time) {
    return this.page.waitForFunction((time) => document.querySelector("canvas").dataset.time >= time, {}, time);
  }

  frames(count = 3) {
    return this.page.evaluate(async (count) => {
      for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Clicks the button or label with exactly this text. */
  async click(text) {
    const control = await this.page.waitForSelector(
      `xpath/.//*[self::button or self::label][normalize-space()="${text}"]`,
    );
    await control.click();
    await this.frames();
  }

  /** Pauses, and goes back to the start of the scene. */
  async rewind() {
    await this.click("Pause");
    await this.click("Reset");
  }

  /** Where a point of the ring's 10 m world is on the page. */
  async place(x, y) {
    const box = await (await this.page.$("canvas")).boundingBox();
    return [box.x + (box.width * x) / 10, box.y + box.height * (1 - y / 10)];
  }

  async pixels() {
    await this.frames();
    const url = await this.page.$eval("canvas", (canvas) => canvas.toDataURL());
    return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
  }

  /** Takes steps with the button until the time is `time`, and returns the picture. */
  async pictureAt(time) {
    await this.page.evaluate((time) => {
      do document.getElementById("step").click();
      while (document.querySelector("canvas").dataset.time < time - 1e-3);
    }, time);
    return this.pixels();
  }

  /**
   * The share of the picture that `gesture` changes. The ring is played once with it and once without,
   * and both are compared at the same simulated moment.
   */
  async effectOf(gesture) {
    await this.rewind();
    // Foam depends on when the frames fell, and dots do not.
    await this.click("Particles");
    await this.click("Play");
    await gesture();
    await this.frames();
    const stirred = await this.pictureAt((await this.data("time")) + 0.3);
    const time = await this.data("time");
    await this.click("Reset");
    const calm = await this.pictureAt(time);
    await this.click("Play");
    return difference(stirred, calm);
  }
}

/** The share of pixels that differ by more than `threshold` in any channel. */
export function difference(a, b, threshold = 12) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let changed = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[i + channel] - b.data[i + channel]) > threshold)) changed++;
  }
  return (4 * changed) / a.data.length;
}

/** The colour at a point of the ring's 10 m world. */
export function colourAt({ width, height, data }, x, y) {
  const i = 4 * (Math.floor(height * (1 - y / 10)) * width + Math.floor((width * x) / 10));
  return [...data.subarray(i, i + 3)];
}
