// One page of Chromium with software WebGPU, for all the tests of a file: each new page would compile the kernels again.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { launch, SOFTWARE_WEBGPU } from "../../tools/browsers.js";
import { hostSite } from "../../tools/site.js";

/** Runs in the page. */
function furnish(lib) {
  window.load = (file) => import(lib + file);
  window.box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });
  /** 200 particles. */
  window.PUDDLE = { size: [4, 2], spacing: 0.1, liquids: [{ shape: window.box(2, 0.25, 4, 0.5) }] };
  window.create = async (scene = window.PUDDLE) => (await window.load("gpu/index.js")).GpuWorld.create(scene);
  window.until = async (condition) => {
    while (!condition()) await new Promise(requestAnimationFrame);
  };
  window.newCanvas = () => {
    document.body.innerHTML = '<canvas style="width: 320px; height: 160px"></canvas>';
    return document.querySelector("canvas");
  };
  /** How a call fails: whether it throws or rejects, and with what. */
  window.failureOf = async (call) => {
    let how = "throws";
    try {
      const result = call();
      how = "rejects";
      await result;
      return { how: "succeeds" };
    } catch ({ kind, path, message }) {
      return { how, kind, path, message };
    }
  };
}

/**
 * A test fails if the page logs an error, or a warning from WebGPU or WebGL, or leaves a rejection unhandled. `setUp` runs
 * in the page before the first.
 */
export function useGpuPage(setUp = () => {}) {
  const [session, faults] = [{}, []];
  before(async () => {
    session.site = await hostSite();
    session.browser = await launch("chromium", [...SOFTWARE_WEBGPU, "--disable-gpu-compositing"]);
    const page = (session.page = await session.browser.newPage());
    // Any file of the site gives the page its origin.
    await page.goto(`${session.site.url}www/scenes/ring.json`);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (said) => {
      const isFault = said.type() === "error" || (said.type() === "warn" && !/Performance/.test(said.text()));
      if (isFault && !said.location().url?.endsWith(".ico")) faults.push(said.text());
    });
    await page.evaluate(furnish, `${session.site.url}www/lib/`);
    await page.evaluate(setUp);
  });
  afterEach(() => assert.deepEqual(faults.splice(0), []));
  after(async () => {
    session.site?.close();
    await session.browser?.close();
  });
  return session;
}
