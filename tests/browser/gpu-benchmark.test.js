// The GPU's part of the benchmark page.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { SOFTWARE_WEBGPU } from "../../tools/browsers.js";
import { useBrowser } from "./support.js";

const PAGE = { address: "benchmark.html", ready: "#start", viewport: { width: 320, height: 640 } };

/** Runs in the page. Its worker is sent a small count, which software gets through sooner. */
function shrinkCounts() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function () {
    postMessage.call(this, 400);
  };
}

/** Runs in the page. Its worker has no `navigator.gpu`. */
function hideWebGpu() {
  window.Worker = class extends Worker {
    constructor(script, options) {
      const source = `import "${script}"; delete WorkerNavigator.prototype.gpu;`;
      super(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), options);
    }
  };
}

/** Runs in the page. Its worker answers at once, for a GPU that keeps up with 2,000,000 particles. */
function feignGpu() {
  window.Worker = class extends EventTarget {
    terminate() {}
    postMessage(particles) {
      const milliseconds = particles / 120_000;
      const work = { dispatches: particles / 1000, moved: 2000 * particles, atomics: 9 * particles };
      const counts = { particles, frames: 480, ...work, bytes: 180 * particles };
      const times = { milliseconds, slow: 2 * milliseconds, phases: { stress: 0, pressure: milliseconds / 2 } };
      const cpu = particles > 2e6 ? undefined : { frames: 120, milliseconds: 20 * milliseconds, onGpu: milliseconds };
      const data = { adapter: "a GPU", ...counts, ...times, volume: -0.001, cpu };
      queueMicrotask(() => this.dispatchEvent(new MessageEvent("message", { data })));
    }
  };
}

/** Returns the verdict. */
async function runOnGpu(site) {
  await site.page.click("#gpu-start");
  await site.page.waitForFunction(() => document.getElementById("gpu-start").textContent === "Run it again");
  return site.text("#gpu-verdict");
}

describe("the benchmark's run on the GPU", () => {
  const visit = useBrowser("chromium", SOFTWARE_WEBGPU);
  const open = (t, first) => visit(t, { ...PAGE, prepare: (page) => page.evaluateOnNewDocument(first) });

  test("downloads the engine only when asked, and gives counts but no time", async (t) => {
    const site = await open(t, shrinkCounts);
    const hasEngine = () => site.requested.some((path) => path.includes("/lib/gpu/"));
    assert.equal(hasEngine(), false);
    assert.match(await runOnGpu(site), /nothing to time/);
    assert.equal(hasEngine(), true);
    const results = await site.text("#gpu-results");
    assert.match(results, /software.*Dispatches a frame[1-9].*Bytes a particleTarget: 200[1-9]/);
    assert.match(results, /MB moved a frame\d.*Million atomics a frame\d/);
    assert.doesNotMatch(results, /\d ms/);
  });

  test("says why it cannot run without WebGPU", async (t) => {
    assert.match(await runOnGpu(await open(t, hideWebGpu)), /could not run: this browser has no WebGPU/);
  });

  test("shows a real GPU's figures in tables that fit 320 px", async (t) => {
    const site = await open(t, feignGpu);
    assert.match(await runOnGpu(site), /about 2,000,000 particles/);
    const results = await site.text("#gpu-results");
    assert.match(results, /4,000,000Mean frame.*By phase.*Pressure.*Speed-up20.0×20.0×–The CPU engine holds/);
    assert.doesNotMatch(results, /NaN|undefined|Stress/);
    assert.equal(await site.page.$eval("main", (main) => main.scrollWidth - main.clientWidth), 0);
  });
});
