// Tilt on a tablet, and the benchmark page on a narrow phone.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { linkTo } from "./scenes.js";
import { PHONE, useBrowser } from "./support.js";

describe("chromium", () => {
  const visit = useBrowser("chromium");

  test("Tilt pulls down the screen, whichever way a device counts its turns", async (t) => {
    const site = await visit(t, {
      viewport: PHONE,
      paused: true,
      address: await linkTo({ size: [1, 1], gravity: [0, 0] }),
    });
    await site.inWorker((World) => {
      const { setGravity } = World.prototype;
      World.prototype.setGravity = function (gravity) {
        setGravity.call(this, (self.pulled = gravity));
      };
    });
    const sensor = await site.page.createCDPSession();
    await sensor.send("DeviceOrientation.setDeviceOrientationOverride", { alpha: 0, beta: 0, gamma: 0 });
    await site.click("Tilt");
    // The sensor's own reading comes in its own time, and must not land on one of those below.
    while (!(await site.inWorker(() => self.pulled))) await site.frames();
    // Each is held upright. An iPad's two angles are those of WebKit's ScreenOrientation.cpp and WebPageProxyIOS.mm.
    for (const [device, orientation, angle, beta, gamma] of [
      ["an iPad in portrait", 0, 90, 90, 0],
      ["an iPad in landscape", 90, 0, 0, -90],
      ["an iPad in the other landscape", -90, 180, 0, 90],
      ["a phone in landscape", -90, 270, 0, 90],
      ["a laptop without window.orientation", undefined, 90, 0, -90],
    ]) {
      await site.page.evaluate(
        ({ orientation, angle, beta, gamma }) => {
          Object.defineProperty(window, "orientation", { value: orientation, configurable: true });
          Object.defineProperty(screen.orientation, "angle", { value: angle, configurable: true });
          dispatchEvent(new DeviceOrientationEvent("deviceorientation", { beta, gamma }));
        },
        { orientation, angle, beta, gamma },
      );
      await site.frames();
      const [x, y] = await site.inWorker(() => self.pulled);
      assert.ok(Math.hypot(x, y + 9.81) < 0.01, `${device}: ${x}, ${y}`);
    }
    assert.equal(await site.text("#gravity-value"), "9.8 m/s²");
    await site.click("Tilt");
    assert.equal(await site.text("#gravity-value"), "0.0 m/s²");
  });

  test("the benchmark's table fits 320 px, and no label of its plot meets another or a line", async (t) => {
    // A worker that answers at once, with the next of the times that the test has chosen.
    const prepare = (page) =>
      page.evaluateOnNewDocument(() => {
        window.Worker = class extends EventTarget {
          terminate() {}
          postMessage(particles) {
            const milliseconds = (particles / 10_000) * window.pace;
            const data = {
              particles,
              milliseconds,
              slow: 10 * milliseconds,
              volume: -0.1234,
              hash: "0123456789abcdef",
            };
            queueMicrotask(() => this.dispatchEvent(new MessageEvent("message", { data })));
          }
        };
      });
    const viewport = { width: 320, height: 640 };
    const { page } = await visit(t, { address: "benchmark.html", ready: "#start", viewport, prepare });
    for (const pace of [0.1, 0.5, 1.05, 3, 5, 16, 150]) {
      const found = await page.evaluate(async (pace) => {
        window.pace = pace;
        document.getElementById("start").click();
        await new Promise(requestAnimationFrame);
        const overflow = document.querySelector("table").offsetWidth - document.querySelector("main").offsetWidth;
        const holder = document.body.appendChild(document.createElement("div"));
        holder.innerHTML = decodeURIComponent(document.getElementById("plot").src.split(",")[1]);
        const [labels, lines] = ["text", "path"].map((tag) => [...holder.querySelectorAll(tag)]);
        const points = lines.flatMap((line) =>
          Array.from({ length: line.getTotalLength() / 4 }, (_, at) => line.getPointAtLength(4 * at)),
        );
        const boxes = labels.map((label) => label.getBBox());
        const meet = (a, { x, y, width = 0, height = 0 }) =>
          a.x < x + width && x < a.x + a.width && a.y < y + height && y < a.y + a.height;
        const clashes = labels.filter((_, at) =>
          [...boxes, ...points].some((other) => other !== boxes[at] && meet(boxes[at], other)),
        );
        holder.remove();
        return { overflow, hasLabels: labels.length > 8, clashes: clashes.map((label) => label.textContent) };
      }, pace);
      assert.deepEqual(found, { overflow: 0, hasLabels: true, clashes: [] }, `at ${pace} ms for 10,000 particles`);
    }
  });
});
