// The benchmark page's GPU worker in headless Chromium: on the machine's GPU if it has one, and else in software.

import { EventEmitter, on } from "node:events";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { launch, SOFTWARE_WEBGPU } from "../tools/browsers.js";
import { hostSite } from "../tools/site.js";
import { formatCount } from "../www/app/readout.js";
import { GPU_COUNTS } from "../www/bench/gpu-tables.js";

/** @import { Page } from "puppeteer-core" */
/** @import { Comparison } from "../www/bench/comparison.js" */

/** The developer features give the adapter's whole name, and timestamps that are not rounded. */
const ANY_GPU = ["--enable-unsafe-webgpu", "--ignore-gpu-blocklist", "--enable-webgpu-developer-features"];

/** With no screen. */
const VULKAN = [...ANY_GPU, "--use-angle=vulkan", "--disable-vulkan-surface"];

/** The flags to try for a real GPU, in order. Some Vulkan drivers lack what Chromium's compositor needs of them. */
const HARDWARE_WEBGPU =
  process.platform === "linux"
    ? [[...VULKAN, "--enable-features=Vulkan"], VULKAN]
    : [[...ANY_GPU, "--use-angle=default"]];

/** Milliseconds to wait for a real adapter. With such a driver, the request is never answered. */
const PATIENCE = 20_000;

/**
 * What was measured before any `problem` is kept.
 * @returns {Promise<{ results: Comparison[], problem?: string }>}
 */
export async function measureGpu() {
  // An isolated page has the finer clock.
  const site = await hostSite(fileURLToPath(new URL("..", import.meta.url)), 0, true);
  try {
    for (const flags of HARDWARE_WEBGPU) {
      const found = await withPage(site.url, flags, async (page) => (await hasGpu(page)) && measureIn(page));
      if (found) return found;
      console.error(`Chromium finds no GPU with ${flags.join(" ")}`);
    }
    return await withPage(site.url, SOFTWARE_WEBGPU, measureIn);
  } finally {
    site.close();
  }
}

/**
 * @template T
 * @param {string} site
 * @param {string[]} flags
 * @param {(page: Page) => Promise<T>} action
 */
async function withPage(site, flags, action) {
  const browser = await launch("chromium", flags);
  try {
    const page = await browser.newPage();
    await page.goto(`${site}benchmark.html`);
    return await action(page);
  } finally {
    await browser.close();
  }
}

/** @param {Page} page */
function hasGpu(page) {
  const isReal = page.evaluate(async (script) => {
    const adapter = await (await import(script)).findAdapter();
    return adapter?.isSoftware === false;
  }, new URL("www/lib/internal.js", page.url()).href);
  return Promise.race([isReal, setTimeout(PATIENCE, false, { ref: false })]);
}

/**
 * The worker's messages are passed on, since a run may outlast the time that Puppeteer allows for one call.
 * @param {Page} page
 */
async function measureIn(page) {
  const relay = new EventEmitter();
  const messages = on(relay, "message");
  await page.exposeFunction("relay", (/** @type {unknown} */ data) => void relay.emit("message", data));
  page.on("error", ({ message }) => relay.emit("message", { problem: message }));
  page.browser().on("disconnected", () => relay.emit("message", { problem: "the browser has gone" }));
  const worker = await page.evaluateHandle(startWorker);

  /** @type {Comparison[]} */
  const results = [];
  const next = () => worker.evaluate((worker, count) => worker.postMessage(count), GPU_COUNTS[results.length]);
  await next();
  for await (const [data] of messages) {
    const count = `${formatCount(GPU_COUNTS[results.length])} particles`;
    if (data.problem) return { results, problem: `The run of ${count} failed: ${data.problem}` };
    if (data.doing) {
      console.error(`${data.doing} ${count}…`);
      continue;
    }
    results.push(data);
    // Software, which gives no time, would need minutes for each frame of the larger counts.
    if (!("milliseconds" in data) || results.length === GPU_COUNTS.length) break;
    await next();
  }
  return { results };
}

/** Runs in the page. */
function startWorker() {
  const relay = Reflect.get(window, "relay");
  const worker = new Worker("www/bench/gpu-worker.js", { type: "module" });
  worker.addEventListener("message", ({ data }) => relay(data));
  worker.addEventListener("error", () => relay({ problem: "the worker could not be loaded; run ./build.sh first" }));
  return worker;
}
