// Drives the built site as a visitor would.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { launch } from "../../tools/browsers.js";
import { hostSite } from "../../tools/site.js";
import { neverAdapt, setUp, watchWorker } from "./in-page.js";
import { Visit } from "./visit.js";

/** Firefox takes several times as long, so the everyday run only sees that it works at all. The full run gives it a turn. */
export const BROWSERS = process.env.MENISCUS_TESTS === "firefox" ? ["firefox"] : ["chromium"];

/** Every pixel is drawn in software, so these screens have few. A test that looks closely asks for more. */
export const DESKTOP = { width: 1000, height: 600, deviceScaleFactor: 0.5 };
/** A saved picture has a pixel for each CSS pixel at least, so it can be compared only with such a screen. */
export const SHARP = { width: 700, height: 500, deviceScaleFactor: 1 };
export const PHONE = { width: 360, height: 640, deviceScaleFactor: 1, isMobile: true, hasTouch: true };

/** WebGL stays, but the page around it is not put together by an emulated GPU, which takes eight times as long. */
const SOFTWARE_COMPOSITING = ["--disable-gpu-compositing", "--disable-gpu-rasterization"];

/** Seconds for which the browser keeps the site's files. Fetching and compiling them again is most of a short test. */
const MAX_AGE = 3600;

/** Milliseconds to wait for any condition. It only ends a test that would hang, so it is long even for a busy machine. */
const TIMEOUT = 120_000;

/** The site's tabs share one process, and with that the engine's optimised code. */
const ONE_PROCESS = "--process-per-site";

/** The browser that is open, which the suites of a file share for as long as they ask for the same. */
let session;

async function closeSession() {
  session?.site.close();
  await session?.browser?.close();
  session = undefined;
}

after(closeSession);

async function openSession(name, flags) {
  const key = String([name, ...flags]);
  if (session?.key === key) return;
  await closeSession();
  session = { key, site: await hostSite(undefined, MAX_AGE), isProfileInUse: false };
  session.browser = await launch(name, [...SOFTWARE_COMPOSITING, ONE_PROCESS, ...flags]);
  // This tab stays open. It keeps the engine compiled, and clears the storage between tests.
  [session.keeper] = await session.browser.pages();
  await session.keeper.goto(`${session.site.url}www/app/icon.svg`);
  await session.keeper.evaluate(async () => {
    window.engine = await WebAssembly.compile(await (await fetch("../lib/wasm/meniscus_bg.wasm")).arrayBuffer());
  });
}

/** The browser's own profile, which has nothing in it but the cache. Or a new one, if that is in use or not wanted. */
async function takeProfile(t, wantsCache) {
  const { browser, keeper } = session;
  if (session.isProfileInUse || !wantsCache) {
    const profile = await browser.createBrowserContext();
    t.after(() => profile.close());
    return profile;
  }
  const profile = browser.defaultBrowserContext();
  session.isProfileInUse = true;
  t.after(async () => {
    for (const page of await profile.pages()) if (page !== keeper) await page.close();
    await keeper.evaluate(() => localStorage.clear());
    session.isProfileInUse = false;
  });
  return profile;
}

/** Has a browser and the site ready for the tests of one suite. */
export function useBrowser(name, flags = []) {
  before(() => openSession(name, flags));

  /** Opens the page with empty storage. The test fails if the page logs an error or asks another site for anything. */
  return async function visit(t, options = {}) {
    const { viewport = DESKTOP, address = "", ready = "body.ready", prepare, expected } = options;
    const { paused = false, broken = false, adapts = false } = options;
    const page = await (await takeProfile(t, !broken)).newPage();
    const [{ site }, faults] = [session, []];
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
    await page.waitForSelector(broken && !options.ready ? "#failure:not([hidden])" : ready);
    return new Visit(page, site);
  };
}
