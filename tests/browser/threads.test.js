// Threads in Chromium: in the sandbox, on a host that sends the headers and on one that cannot; and in a page's own code.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { launch } from "../../tools/browsers.js";
import { hostSite } from "../../tools/site.js";
import { DESKTOP } from "./support.js";
import { DAM, inWorker, stepDam } from "./threaded-dam.js";

describe("chromium's threads", () => {
  let browser, isolated, plain;
  before(async () => {
    [browser, isolated, plain] = await Promise.all([launch("chromium"), hostSite(undefined, 0, true), hostSite()]);
  });
  after(() => [isolated.close(), plain.close(), browser.close()].at(-1));

  /** A page that believes it has six cores. */
  async function open(t, address) {
    const page = await browser.newPage();
    t.after(() => page.close());
    page.setDefaultTimeout(120_000);
    await page.setViewport(DESKTOP);
    await page.evaluateOnNewDocument(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 6 }));
    await page.goto(address);
    return page;
  }

  async function sandboxThreads(page) {
    const words = await page.waitForFunction(() => document.getElementById("step-time")?.title);
    await page.waitForFunction(() => document.querySelector("canvas").dataset.time > 0.3);
    return words.jsonValue();
  }

  test("a worker of an isolated page has them, with the bits of the main thread and of a plain page", async (t) => {
    const found = [];
    for (const { url } of [isolated, plain]) {
      const page = await open(t, `${url}benchmark.html`);
      found.push(await page.evaluate(inWorker, String(stepDam), url, DAM), await page.evaluate(stepDam, url, DAM));
    }
    const [[, hash]] = found;
    assert.deepEqual(
      found,
      [3, 1, 1, 1].map((count) => [count, hash, "Ça coule"]),
    );
  });

  test("the sandbox takes them where the host sends the headers", async (t) => {
    assert.equal(await sandboxThreads(await open(t, isolated.url)), "On 3 threads");
  });

  test("it goes on with one if their files are missing", async (t) => {
    isolated.missing.add("threads/worker.js");
    t.after(() => isolated.missing.clear());
    assert.equal(await sandboxThreads(await open(t, isolated.url)), "On one thread");
  });

  test("on a static host it has them from the second visit, and no other page is changed", async (t) => {
    const page = await open(t, plain.url);
    assert.equal(await sandboxThreads(page), "On one thread");
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    await page.goto("about:blank");
    assert.equal(await sandboxThreads(await open(t, `${plain.url}?scene=dam-break`)), "On 3 threads");

    const other = await open(t, `${plain.url}examples/plain.html`);
    await other.waitForFunction(() => document.querySelector("meniscus-liquid").world);
    assert.equal(await other.evaluate(() => crossOriginIsolated), false);
  });
});
