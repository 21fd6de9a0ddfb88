// Drives the built site as a visitor would.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { PNG } from "pngjs";
import { launch } from "../../tools/browsers.js";
import { hostSite } from "../../tools/site.js";
import { sceneOf } from "../../www/app/studio/draft.js";

export const PHONE = { width: 360, height: 640, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** Runs in the page before its own scripts. */
function setUp(paused) {
  const match = window.matchMedia;
  window.matchMedia = (query) => (paused && query.includes("reduced-motion") ? { matches: true } : match(query));
  // Downloads are caught here, since each browser would put them somewhere else.
  HTMLAnchorElement.prototype.click = function () {
    window.downloaded = this.href;
  };
}

async function neverAdapt() {
  const { Capacity } = await import(new URL("www/app/capacity.js", location.href));
  Capacity.prototype.record = () => {};
}

/** Starts a browser and the site for the tests of one suite. */
export function useBrowser(name, flags) {
  const context = {};
  before(async () => {
    context.site = await hostSite();
    context.browser = await launch(name, flags);
  });
  after(async () => {
    context.site?.close();
    await context.browser?.close();
  });

  /** Opens the page in a fresh profile. The test fails if the page logs an error or asks another site for anything. */
  return async function visit(
    t,
    {
      viewport = { width: 1000, height: 600 },
      prepare,
      address = "",
      paused = false,
      broken = false,
      expected,
      ready = "body.ready",
      adapts = false,
    } = {},
  ) {
    const profile = await context.browser.createBrowserContext();
    const page = await profile.newPage();
    const faults = [];
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => expected?.test(error.message) || faults.push(error.message));
    page.on(
      "console",
      (message) =>
        message.type() === "error" && !broken && !expected?.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) =>
        /^http/.test(request.url()) && !request.url().startsWith(context.site.url) && faults.push(request.url()),
    );
    t.after(async () => {
      context.site.missing.clear();
      await profile.close();
      assert.deepEqual(faults, []);
    });
    await page.setViewport(viewport);
    await page.evaluateOnNewDocument(setUp, paused);
    await prepare?.(page, context.site);
    await page.goto(context.site.url + address);
    // On a busy machine, the page would start its scene again with fewer particles in the middle of a test.
    if (!adapts && !broken && ready === "body.ready") await page.evaluate(neverAdapt);
    await page.waitForSelector(broken ? "#failure:not([hidden])" : ready);
    return new Visit(page, context.site);
  };
}

class Visit {
  constructor(page, { url, requested }) {
    this.page = page;
    this.origin = new URL(url).origin;
    this.requested = requested;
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

  /** Clicks the button or label that starts with exactly this text. Only an open dialog's count, if there is one. */
  async click(text) {
    const within = (await this.page.$("dialog[open]")) ? "//dialog[@open]" : "//main";
    const control = await this.page.waitForSelector(
      `xpath/.${within}//*[self::button or self::label][normalize-space()="${text}" or normalize-space(text())="${text}"]`,
    );
    await this.page.evaluate((control) => control.scrollIntoView({ block: "center" }), control);
    await (this.page.viewport().hasTouch ? control.tap() : control.click());
    await this.frames();
  }

  async scene(name) {
    await this.page.$eval(`[href="?scene=${name}"]`, (link) =>
      link.dispatchEvent(new MouseEvent("click", { cancelable: true })),
    );
    await this.page.waitForSelector(`[href="?scene=${name}"][aria-current="true"]`);
    await this.frames();
  }

  async secondTab() {
    const page = await this.page.browserContext().newPage();
    await page.setViewport(this.page.viewport());
    await page.evaluateOnNewDocument(setUp, true);
    await page.goto(this.page.url());
    await page.waitForSelector("body.ready");
    return new Visit(page, { url: page.url() });
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("body.ready");
  }

  async blank(size = [4, 4]) {
    await this.click("New");
    await this.page.click(`[data-size="${size.join(" ")}"]`);
    await this.click("Create");
  }

  /** Presses at the first point, drags through the rest, and lets go when `meanwhile` is done. */
  async stroke(points, meanwhile) {
    const { mouse, touchscreen } = this.page;
    await this.page.evaluate(() => scrollTo(0, 0));
    const [first, ...rest] = await Promise.all(points.map((point) => this.place(...point)));
    const finger = this.page.viewport().hasTouch && (await touchscreen.touchStart(...first));
    if (!finger) await mouse.move(...first).then(() => mouse.down());
    for (const place of rest) await (finger || mouse).move(...place);
    await meanwhile?.();
    await (finger ? finger.end() : mouse.up());
    await this.frames();
  }

  hold(x, y, seconds) {
    return this.stroke([[x, y]], async () => this.until((await this.data("time")) + seconds));
  }

  /** Hands the page a file, and waits until it has answered. It is bytes or text, or a `start` and `megabytes` of spaces. */
  async give(name, contents, way = "pick") {
    await this.page.evaluate(
      (name, start, megabytes, way) => {
        document.getElementById("status-close").click();
        const bytes = Uint8Array.from(atob(start), (letter) => letter.charCodeAt(0));
        const transfer = new DataTransfer();
        transfer.items.add(new File([bytes, ...Array(megabytes).fill(new Blob([" ".repeat(1 << 20)]))], name));
        const input = document.getElementById("scene-file");
        if (way === "pick") input.files = transfer.files;
        const event = new Event(way === "pick" ? "change" : way, { bubbles: true, cancelable: true });
        (way === "pick" ? input : document.body).dispatchEvent(
          Object.assign(event, { dataTransfer: transfer, clipboardData: transfer }),
        );
      },
      name,
      Buffer.from(contents.start ?? contents).toString("base64"),
      contents.megabytes ?? 0,
      way,
    );
    await this.page.waitForSelector("#status.shown, dialog[open]");
    await this.frames();
  }

  /** The bytes that a choice of the Save dialog gives. */
  async download(choice) {
    await this.page.evaluate(() => (window.downloaded = ""));
    await this.click("Save");
    await this.click(choice);
    await this.page.waitForFunction(() => window.downloaded);
    const url = await this.page.evaluate(async () => {
      const reader = new FileReader();
      reader.readAsDataURL(await (await fetch(window.downloaded)).blob());
      return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
    });
    return Buffer.from(url.split("base64,")[1], "base64");
  }

  async share() {
    await this.click("Share");
    const link = await this.page.waitForFunction(() => document.getElementById("link").value);
    await this.click("Close");
    return link.jsonValue();
  }

  /** The scene that the browser kept last. */
  async kept() {
    const entries = await this.page.evaluate(() => Object.values(localStorage));
    const [draft] = entries.map((entry) => JSON.parse(entry)).sort((a, b) => b.saved - a.saved);
    return draft && JSON.parse(JSON.stringify(sceneOf(draft)));
  }

  /** Pauses, and goes back to the start of the scene. */
  async rewind() {
    await this.click("Pause");
    await this.click("Reset");
  }

  /** Where a point is on the page, in tenths of the tank, which are the ring's metres. */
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
