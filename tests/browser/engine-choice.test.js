// The sandbox on the GPU, and off it. The adapter is Chromium's software one, which the tests pass off as a real one.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { SOFTWARE_WEBGPU } from "../../tools/browsers.js";
import { difference } from "./pixels.js";
import { box, linkTo } from "./scenes.js";
import { useBrowser } from "./support.js";

/** 400 particles, with a crate that floats on them. */
const POOL = {
  size: [4, 4],
  spacing: 0.1,
  liquids: [{ shape: box(2, 0.5, 4, 1) }],
  bodies: [{ name: "crate", shape: box(3, 1.2, 0.6, 0.4) }],
};

/** The particles that the GPU is said to keep up with: four times the pool's. */
const CAPACITY = 1600;

const engineOf = (site) => site.page.$eval("canvas", (canvas) => canvas.dataset.engine);
const untilOn = (site, engine) =>
  site.page.waitForSelector(`canvas[data-engine="${engine}"]`).then(() => site.frames());
const assertNear = (value, expected, share = 0.05) =>
  assert.ok(Math.abs(value / expected - 1) < share, `${value} is not near ${expected}`);

/** The files of the GPU engine that have been asked for. */
const downloads = (site) => site.requested.filter((path) => path.includes("/lib/gpu/"));

const passOffAsReal = (site) =>
  site.inWorker(() => {
    Object.defineProperty(GPUAdapter.prototype, "info", { value: { vendor: "acme", isFallbackAdapter: false } });
  });

/** The speed test finds these, however long the checks take. The world on the GPU is the worker's `run`. */
const giveSpeeds = (site, capacities) =>
  site.inWorker(async (_, capacities) => {
    const { GpuRun, SpeedTest } = await import("./gpu/engine.js");
    const start = (self.startRun ??= GpuRun.start);
    GpuRun.start = async (...given) => (self.run = await start(...given));
    SpeedTest.prototype.capacities = async () => capacities;
    const wait = setTimeout;
    self.setTimeout = (action, delay) => (delay >= 30_000 ? 0 : wait(action, delay));
  }, capacities);

/** Has the gallery's files be a scene of the test's, or their own with a hundredth of the particles. */
const serveSmall = (site, scene) =>
  site.page.evaluate((scene) => {
    const fetchFile = (window.fetchFile ??= fetch.bind(window));
    window.fetch = async (url, options) => {
      if (!String(url).includes("/scenes/")) return fetchFile(url, options);
      const own = await (await fetchFile(url, options)).json();
      return Response.json(scene ?? { ...own, spacing: 10 * own.spacing });
    };
  }, scene);

async function slideTo(site, value) {
  await site.page.$eval(
    "#count",
    (slider, value) => Object.assign(slider, { value }).dispatchEvent(new Event("change")),
    value,
  );
  await site.frames();
}

describe("chromium with software WebGPU", () => {
  const visit = useBrowser("chromium", SOFTWARE_WEBGPU);

  /** A paused page, on a scene that is not for the GPU. */
  async function open(t, options) {
    const site = await visit(t, { address: await linkTo(POOL), paused: true, ...options });
    await serveSmall(site, POOL);
    return site;
  }

  async function assertKeptOff(site, reason) {
    await site.scene("bloom");
    assert.deepEqual([await engineOf(site), await site.data("particles")], ["cpu", 400]);
    assert.match(await site.text("#engine-note"), reason);
    assert.match(await site.text("#engine-reason"), /runs on the CPU, with fewer particles/);
  }

  // These come first, while the browser's cache has nothing of the engine.
  test("with no adapter or a software one, a scene stays on the CPU, says why, and downloads nothing", async (t) => {
    const software = await open(t);
    await assertKeptOff(software, /no graphics card/);
    await software.scene("ink");
    assert.deepEqual([await software.text("#engine-note"), await software.text("#engine-reason")], ["", ""]);

    const none = await open(t);
    await none.inWorker(() => void (GPU.prototype.requestAdapter = async () => null));
    await assertKeptOff(none, /no WebGPU/);
    assert.deepEqual(downloads(none), []);
  });

  test("with a real one, the engine is asked for by the first scene that wants it, which runs if it does not come", async (t) => {
    const site = await open(t, { expected: /404/ });
    await passOffAsReal(site);
    await site.scene("ink");
    await slideTo(site, 3000);
    assert.deepEqual(downloads(site), []);
    site.missing.add("gpu/wasm/meniscus_bg.wasm");
    await assertKeptOff(site, /could not be downloaded/);
    assert.ok(downloads(site).some((path) => path.endsWith(".wasm")));
  });

  test("a GPU on which the engine cannot start is not used", async (t) => {
    const site = await open(t);
    await passOffAsReal(site);
    await site.inWorker(() => void (GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error("no"))));
    await assertKeptOff(site, /did not pass/);
  });

  // These share a page, since each new one takes many seconds to compile the kernels.
  test("on a GPU that works", async (t) => {
    const site = await open(t, { adapts: true });
    await passOffAsReal(site);
    // The software adapter is always behind, so the page is not let see that until a test wants it to.
    await site.page.evaluate(async () => {
      (await import(new URL("www/app/speed-monitor.js", location.href))).SpeedMonitor.prototype.record = () => {};
    });
    const again = async () => (await site.scene("ink"), site.scene("bloom"));

    await t.test("the speed test times both engines, and gives a slow GPU only its least count", async () => {
      const { capacities, tried } = await site.inWorker(async () => {
        const [{ SpeedTest }, { GpuWorld }] = [await import("./gpu/engine.js"), await import("../../lib/gpu/index.js")];
        const [{ create }, tried] = [GpuWorld, []];
        GpuWorld.create = (scene) => (tried.push(scene.spacing), create({ ...scene, spacing: 1 }));
        const capacities = await new SpeedTest().capacities();
        GpuWorld.create = create;
        return { capacities, tried };
      });
      assert.equal(tried.length, 1);
      assert.ok(capacities.cpu > 0 && capacities.gpu > 0 && capacities.gpu < 60_000, JSON.stringify(capacities));
    });

    await t.test("wrong physics fails the checks, and so does too little gain", async () => {
      await giveSpeeds(site, { cpu: 0.8 * CAPACITY, gpu: CAPACITY });
      const causes = await site.inWorker(async () => {
        const [{ judgeGpu }, { GpuWorld }] = [await import("./gpu/verdict.js"), await import("../../lib/gpu/index.js")];
        const { step } = GpuWorld.prototype;
        GpuWorld.prototype.step = async () => {};
        const wrong = await judgeGpu();
        GpuWorld.prototype.step = step;
        return [wrong, await judgeGpu()].map(({ obstacle }) => obstacle?.cause);
      });
      assert.deepEqual(causes, ["self-test", "slow"]);
    });

    await t.test("a scene has as many particles as it holds, and is saved with the CPU's", async () => {
      await giveSpeeds(site, { cpu: 500, gpu: CAPACITY });
      await site.scene("bloom");
      assert.equal(await engineOf(site), "gpu", await site.text("#engine-note"));
      assertNear(await site.data("particles"), CAPACITY);
      assert.match(await site.text("#engine-note"), /1,600 particles, on your GPU/);
      assert.equal(JSON.parse(await site.download("The set-up")).spacing, POOL.spacing);
      const moment = JSON.parse(await site.download("This moment"));
      assertNear(await site.inWorker((World, scene) => new World(scene).particleCount, moment), 400);
    });

    await t.test("each view and each inspector works there, even while it is paused", async () => {
      let last = await site.pixels();
      for (const id of ["view-particles", "view-pressure", "view-vorticity", "view-liquid", "show-field"]) {
        await site.clickOn(`#${id}`);
        const next = await site.pixels();
        assert.ok(difference(last, next) > 0.01, id);
        last = next;
      }
      for (const id of ["show-field", "inspect-field", "inspect-broad", "inspect-none"]) await site.clickOn(`#${id}`);
      assert.equal(await engineOf(site), "gpu");
    });

    await t.test("edits stay there, and Undo brings back every particle", async () => {
      await site.click("Sponge");
      await site.stroke([[2, 1]]);
      await site.steps(1);
      const sponged = await site.data("particles");
      assert.ok(sponged < CAPACITY - 30, String(sponged));
      await site.click("Drop");
      await site.stroke([[3, 7]]);
      const kept = await site.kept();
      assert.equal(kept.bodies.length, 2);
      assertNear(await site.inWorker((World, scene) => new World(scene).particleCount, kept), sponged / 4);
      for (const expected of [sponged, CAPACITY]) {
        await site.clickOn("#undo");
        assert.deepEqual([await engineOf(site), await site.data("particles")], ["gpu", expected]);
      }
    });

    await t.test("so do a blast, a tap, a joint, a deletion and an imported word", async () => {
      for (const [tool, point] of [
        ["Blast", [2, 2]],
        ["Tap", [2, 8]],
        ["Joint", [7.5, 3]],
        ["Select", [2, 8]],
      ]) {
        await site.click(tool);
        await site.stroke([point]);
      }
      assert.equal((await site.kept()).taps.length, 1);
      await site.click("Delete");
      await site.click("Import");
      await site.page.type("#word", "O");
      await site.click("Liquid");
      await site.click("Add");
      await site.steps(1);
      const { joints, taps = [] } = await site.kept();
      assert.deepEqual([await engineOf(site), joints.length, taps], ["gpu", 1, []]);
      assert.ok((await site.data("particles")) > 1.2 * CAPACITY);
      await again();
    });

    await t.test("pouring sand moves it to the CPU and pours, and Reset moves it back", async () => {
      await site.click("Pour");
      await site.click("sand");
      await site.click("Play");
      await site.hold(3, 7, 0.3);
      await site.click("Pause");
      assert.equal(await engineOf(site), "cpu");
      assert.match(await site.text("#engine-reason"), /has no sand.*has moved to the CPU/);
      assert.deepEqual((await site.kept()).liquids.map(({ material }) => material).sort(), ["sand", "water"]);
      await site.click("Reset");
      await untilOn(site, "gpu");
    });

    await t.test("so do fish, jelly, air and a reagent", async () => {
      const drop = async (prop) => {
        await site.click("Drop");
        await site.page.select("#prop", prop);
        await site.stroke([[3, prop === "fish" ? 1.5 : 7]]);
      };
      for (const [lack, act, hasActed] of [
        ["fish", () => drop("fish"), ({ fish }) => fish.length > 0],
        ["jelly", () => drop("jelly"), ({ bodies }) => bodies[1].kind === "soft"],
        ["air", () => site.clickOn("#air"), ({ atmosphere }) => atmosphere > 0],
        [
          "reactions",
          () => site.click("Pour").then(() => site.clickOn("#reagents button")),
          (s) => s.reactions.length > 0,
        ],
      ]) {
        await again();
        await act();
        assert.match(await site.text("#engine-reason"), new RegExp(`has no ${lack},`));
        assert.ok(hasActed(await site.kept()), lack);
        assertNear(await site.data("particles"), 400);
      }
    });

    await t.test("and Rewind, which goes back to a moment from the GPU", async () => {
      await again();
      await site.steps(6);
      await site.pressIn("#timeline", "Home");
      assert.match(await site.text("#engine-reason"), /has no rewind/);
      assert.deepEqual([await site.data("time"), await site.data("particles")], [0, 400]);
    });

    await t.test("the slider keeps it there while it can, and its top takes another scene there", async () => {
      await again();
      await slideTo(site, 3000);
      assert.equal(await engineOf(site), "gpu");
      assertNear(await site.data("particles"), 3000);
      // So little liquid keeps the count small at the finest spacing.
      await serveSmall(site, { size: [4, 0.1], spacing: 0.01, liquids: [{ shape: box(1, 0.02, 0.1, 0.04) }] });
      await site.scene("ink");
      await slideTo(site, 528_000);
      assert.deepEqual([await engineOf(site), await site.data("particles")], ["gpu", 4000]);
      await serveSmall(site, {
        size: [4, 0.1],
        spacing: 0.01,
        liquids: [{ material: "honey", shape: box(1, 0.02, 0.1, 0.04) }],
      });
      await site.scene("layers");
      await slideTo(site, 528_000);
      assert.deepEqual([await engineOf(site), await site.data("particles")], ["cpu", 360]);
      assert.match(await site.text("#engine-note"), /has no thick liquids/);
    });

    await t.test("memory that runs out moves it too, and halves what later scenes get", async () => {
      await serveSmall(site, POOL);
      await site.scene("bloom");
      await site.inWorker(() => self.run.watch(Promise.reject(Object.assign(new Error(), { kind: "out-of-memory" }))));
      await site.click("Play");
      await untilOn(site, "cpu");
      await site.click("Pause");
      assert.match(await site.text("#engine-note"), /ran out of memory.*CPU/);
      assertNear(await site.data("particles"), 400);
    });

    await t.test(
      "the gallery's scenes for the GPU run there, and one that falls behind gets fewer particles",
      async () => {
        await serveSmall(site);
        const names = await site.page.$$eval("#gallery [data-gpu]", (links) =>
          links.map((a) => a.search.split("=")[1]),
        );
        for (const name of names) {
          await site.scene(name);
          assert.equal(await engineOf(site), "gpu", await site.text("#engine-note"));
          assertNear(await site.data("particles"), CAPACITY / 2, 0.1);
        }
        await serveSmall(site, { ...POOL, spacing: 0.2 });
        await again();
        await site.page.evaluate(async () => {
          const { SpeedMonitor } = await import(new URL("www/app/speed-monitor.js", location.href));
          SpeedMonitor.prototype.record = function () {
            [this.speed, SpeedMonitor.prototype.record] = [0.5, () => {}];
          };
        });
        // One frame of play is enough, and the message is caught as it comes, since the next may take seconds.
        const said = await site.page.evaluate(async () => {
          const [pause, status] = ["pause", "status-text"].map((id) => document.getElementById(id));
          const message = new Promise((resolve) => {
            const look = () => /^Fewer/.test(status.textContent) && resolve(status.textContent);
            new MutationObserver(look).observe(status, { childList: true });
            setTimeout(() => resolve("nothing"), 120_000);
          });
          pause.click();
          await new Promise(requestAnimationFrame);
          pause.click();
          return message;
        });
        assert.match(said, /so that this device keeps up/);
        await site.frames();
        assert.equal(await engineOf(site), "gpu");
        assertNear(await site.data("particles"), 0.47 * (CAPACITY / 2), 0.1);
      },
    );

    await t.test("a lost device leaves the scene as it was, on the CPU, and the GPU is not tried again", async () => {
      await slideTo(site, 2000);
      const whole = await site.data("particles");
      await site.click("Brush");
      await site.stroke([[2, 7]]);
      await site.click("Sponge");
      await site.stroke([[2, 1]]);
      await site.steps(2);
      const [work, particles, time] = [await site.kept(), await site.data("particles"), await site.data("time")];
      const area = particles * (await site.inWorker(() => self.run.world.spacing)) ** 2;
      await site.inWorker(async () => (await import("../../lib/gpu/internal.js")).loseDevice(self.run.world));
      await site.steps(1);
      assert.equal(await engineOf(site), "cpu");
      assert.match(await site.text("#engine-note"), /GPU stopped working.*CPU/);
      assertNear(await site.data("time"), time + 1 / 60, 0.01);
      assert.deepEqual(await site.kept(), work);
      const { terrain, bodies, spacing } = JSON.parse(await site.download("This moment"));
      assertNear((await site.data("particles")) * spacing ** 2, area, 0.02);
      assert.deepEqual([terrain, bodies[0].name], [work.terrain, "crate"]);
      await site.clickOn("#undo");
      assert.equal(await engineOf(site), "cpu");
      assertNear(await site.data("particles"), (whole / particles) * (area / spacing ** 2), 0.02);
    });
  });
});
