// Drives the built site as a visitor would.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { launch } from "../../tools/browsers.js";
import { hostSite } from "../../tools/site.js";
import { neverAdapt, setUp, watchWorker } from "./in-page.js";
import { Visit } from "./visit.js";

/** Firefox takes several times as long, so the default run only sees that it works at all. */
export const BROWSERS = process.env.MENISCUS_TESTS === "full" ? ["chromium", "firefox"] : ["chromium"];

export const PHONE = { width: 360, height: 640, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** WebGL stays, but the page around it is not put together by an emulated GPU, which takes eight times as long. */
const SOFTWARE_COMPOSITING = ["--disable-gpu-compositing", "--disable-gpu-rasterization"];

/** Seconds for which the browser keeps the site's files. Fetching and compiling them again is most of a short test. */
const MAX_AGE = 3600;

/** Milliseconds to wait for any condition. It only ends a test that would hang, so it is long even for a busy machine. */
const TIMEOUT = 120_000;

/** Starts a browser and the site for the tests of one suite. */
export function useBrowser(name, flags = []) {
  let site, browser, keeper;
  let isProfileInUse = false;
  before(async () => {
    site = await hostSite(undefined, MAX_AGE);
    browser = await launch(name, [...SOFTWARE_COMPOSITING, ...flags]);
    [keeper] = await browser.pages();
    await keeper.goto(`${site.url}www/app/icon.svg`);
  });
  after(async () => {
    site?.close();
    await browser?.close();
  });

  /** The suite's own profile, which has nothing in it but the cache. Or a new one, if that is in use or not wanted. */
  async function takeProfile(t, wantsCache) {
    if (isProfileInUse || !wantsCache) {
      const profile = await browser.createBrowserContext();
      t.after(() => profile.close());
      return profile;
    }
    const profile = browser.defaultBrowserContext();
    isProfileInUse = true;
    t.after(async () => {
      for (const page of await profile.pages()) if (page !== keeper) await page.close();
      await keeper.evaluate(() => localStorage.clear());
      isProfileInUse = false;
    });
    return profile;
  }

  /** Opens the page with empty storage. The test fails if the page logs an error or asks another site for anything. */
  return async function visit(t, options = {}) {
    const { viewport = { width: 1000, height: 600 }, address = "", ready = "body.ready", prepare, expected } = options;
    const { paused = false, broken = false, adapts = false } = options;
    const page = await (await takeProfile(t, !broken)).newPage();
    const faults = [];
    const note = (text) => expected?.test(text) || faults.push(text);
    page.setDefaultTimeout(TIMEOUT);
    page.on("pageerror", (error) => note(error.message));
    page.on("console", (message) => message.type() === "error" && !broken && note(message.text()));
    page.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(site.url)) faults.push(request.url());
    });
    t.after(() => {
      site.missing.clear();
      assert.deepEqual(faults, []);
    });
    await page.setViewport(viewport);
    await page.evaluateOnNewDocument(setUp, paused);
    await page.evaluateOnNewDocument(watchWorker);
    await prepare?.(page, site);
    await page.goto(site.url + address);
    if (!adapts && !broken && ready === "body.ready") await page.evaluate(neverAdapt);
    await page.waitForSelector(broken ? "#failure:not([hidden])" : ready);
    return new Visit(page, site);
  };
}
