// The picture that a device paints, beside the CPU's of the same particles.

/* global create, load, newCanvas, until */

import assert from "node:assert/strict";
import { test } from "node:test";
import { useGpuPage } from "./gpu-page.js";
import { decode, difference } from "./pixels.js";
import { box } from "./scenes.js";

/** Runs in the page. It leaves one moment of a splash, and the means to draw a scene with each engine. */
async function setUp() {
  const files = ["index.js", "render/picture.js", "render/capture.js", "player/display.js"];
  const [{ init, World }, { Picture }, { FrameSource, transfersOf }, { DEFAULT_DISPLAY }] = await Promise.all(
    files.map(load),
  );
  await init();
  const splash = new World({
    size: [4, 2],
    spacing: 0.04,
    terrain: [{ op: "add", shape: { type: "circle", center: [2.3, 0], radius: 0.35 } }],
    liquids: [
      { shape: box(0.6, 0.7, 1.2, 1.4) },
      { shape: box(1.35, 0.3, 0.3, 0.6), color: "#f22" },
      { shape: box(3.5, 0.25, 1, 0.5), material: "oil" },
    ],
    bodies: [{ shape: box(0.7, 1.55, 0.4, 0.2) }, { kind: "static", shape: box(0.6, 0.25, 0.3, 0.2) }],
  });
  splash.step(1);
  splash.removeLiquid({ shape: { type: "circle", center: [1.4, 0.25], radius: 0.12 } });
  splash.addLiquid({ shape: box(1.5, 1.6, 0.04, 0.04), velocity: [3, 0] });
  window.splash = splash.toScene();

  window.useScene = async (scene, steps) => {
    window.worlds = [new World(scene), await create(scene)];
    window.dry = new World({ ...scene, liquids: [], particles: [] });
    for (const world of window.worlds) await world.step(steps / 60);
  };

  /** A picture is kept for each kind of canvas, since its shaders are slow to compile. */
  const pictures = new Map();
  window.drawWorld = async (world, { view = "liquid", quality = "fast", kind = "webgl", ...settings }) => {
    if (!pictures.has(kind)) {
      const canvas = newCanvas();
      if (kind === "2d") canvas.getContext("2d", { willReadFrequently: true });
      pictures.set(kind, [canvas, new Picture(canvas, DEFAULT_DISPLAY, false, new AbortController().signal)]);
    }
    const [[canvas, picture], { camera = null, hides = false, field = false, lag = 0 }] = [
      pictures.get(kind),
      settings,
    ];
    document.body.replaceChildren(canvas);
    picture.begin(world.size);
    picture.setDisplay({ ...DEFAULT_DISPLAY, view, field });
    picture.setHidden(new Set(hides ? world.bodies() : []));
    [picture.quality, picture.viewport.camera] = [quality, camera];
    const source = new FrameSource(world);
    const draw = (time) => {
      const shot = picture.shot(lag);
      if (source.hasNews(view, shot)) {
        // As a worker would post it.
        const frame = source.capture(view, undefined, shot);
        picture.setFrame(structuredClone(frame, { transfer: transfersOf(frame) }));
      }
      picture.draw(time, lag, 1);
      return !picture.needsFrame;
    };
    await until(() => draw(0));
    for (let step = 1; step <= (settings.steps ?? 0); step++) {
      await world.step(1 / 60);
      draw(step / 60);
    }
    return { url: canvas.toDataURL(), range: picture.range };
  };
}

const session = useGpuPage(setUp);

const splash = () => session.page.evaluate(() => window.splash);

const useScene = (scene, steps = 0) => session.page.evaluate((...given) => window.useScene(...given), scene, steps);

/** The CPU's picture, the device's, and one with no liquid. */
async function draw(settings) {
  const pictures = await session.page.evaluate(async (settings) => {
    const pictures = [];
    for (const world of [...window.worlds, window.dry]) pictures.push(await window.drawWorld(world, settings));
    return pictures;
  }, settings);
  return pictures.map(({ url, range }) => Object.assign(decode(url), { range }));
}

/** At `most` this share of the liquid's pixels may differ clearly. */
function assertAlike(t, [onCpu, onGpu, dry], most) {
  const [liquid, differing] = [difference(onCpu, dry), difference(onCpu, onGpu, 24)];
  t.diagnostic(`${((100 * differing) / liquid).toFixed(1)}% of the liquid differs`);
  assert.ok(liquid > 0.1, `the liquid covers ${liquid} of the picture`);
  assert.ok(differing < most * liquid, `${differing / liquid} of the liquid differs`);
}

const CASES = {
  "on the best tier": [{ quality: "best" }, 0.02],
  "on the cheap tier": [{}, 0.02],
  "without WebGL": [{ kind: "2d" }, 0.02],
  "between two steps": [{ lag: 1 / 60 }, 0.02],
  "through a camera, with hidden bodies": [
    { quality: "best", camera: { center: [1, 0.4], height: 1 }, hides: true },
    0.02,
  ],
  "over the field": [{ field: true }, 0.02],
  "as particles": [{ view: "particles" }, 0.15],
};

for (const [name, [settings, most]] of Object.entries(CASES)) {
  test(`the liquid looks as the CPU's does ${name}`, async (t) => {
    await useScene(await splash());
    assertAlike(t, await draw(settings), most);
  });
}

test("liquid is still seen from so far that thousands of particles share a pixel", async () => {
  await useScene({ size: [2, 2], spacing: 0.01, liquids: [{ shape: box(1, 1, 2, 2) }] });
  // A chart has no droplets to stand in for it.
  const [onCpu, onGpu, dry] = await draw({ view: "pressure", camera: { center: [1, 1], height: 128 } });
  assert.ok(difference(onCpu, dry) > 0);
  assert.ok(difference(onCpu, onGpu) < difference(onCpu, dry) / 2);
});

test("foam gathers as on the CPU", async (t) => {
  await useScene({ size: [4, 2], spacing: 0.05, liquids: [{ shape: box(1, 1, 1, 0.5), velocity: [6, 0] }] });
  const foamy = await draw({ steps: 4 });
  // A new world of the same moment has none.
  await session.page.evaluate(async () => {
    const [onCpu, onGpu] = window.worlds;
    window.worlds = [onCpu, await create(await onGpu.toScene())];
  });
  const plain = await draw({});
  const redOf = ({ data }) => data.reduce((sum, value, at) => sum + (at % 4 === 0 ? value : 0), 0);
  const [onCpu, onGpu] = [0, 1].map((engine) => redOf(foamy[engine]) - redOf(plain[engine]));
  const ratio = onGpu / onCpu;
  t.diagnostic(`it is ${ratio.toFixed(2)} times as white`);
  assert.ok(ratio > 0.7 && ratio < 1.4, `it is ${ratio} times as white`);
});

/** Each has readings that either engine's solver must find. */
function chartScenes() {
  const [positions, velocities] = [[], []];
  for (let index = 0; index < 400; index++) {
    const [x, y] = [index % 20, Math.floor(index / 20)].map((at) => (at - 9.5) * 0.08);
    if (Math.hypot(x, y) > 0.8) continue;
    positions.push(2 + x, 1 + y);
    velocities.push(-2.6 * y, 2.6 * x);
  }
  const base64 = (numbers) => Buffer.from(Float32Array.from(numbers).buffer).toString("base64");
  const [tank, particles] = [
    { size: [4, 2], spacing: 0.08 },
    [{ positions: base64(positions), velocities: base64(velocities) }],
  ];
  return {
    pressure: { ...tank, liquids: [{ shape: box(2, 0.4, 4, 0.8) }] },
    vorticity: { ...tank, gravity: [0, 0], particles },
  };
}

for (const [view, what, range] of [
  ["pressure", "a still pool", 10_000],
  ["vorticity", "a spinning disc", 10],
]) {
  test(`the ${view} of ${what} has the CPU's colours and range`, async (t) => {
    await useScene(chartScenes()[view], 1);
    const pictures = await draw({ view });
    assert.deepEqual([pictures[0].range, pictures[1].range], [range, range]);
    assertAlike(t, pictures, 0.1);
  });
}

test("flat liquid is exactly its own colours", async (t) => {
  await useScene({ ...(await splash()), look: { shading: "flat" }, materials: [{ name: "water", color: "#ff5a1f" }] });
  const pictures = await draw({ quality: "best" });
  assertAlike(t, pictures, 0.02);
  const { data, width, height } = pictures[1];
  assert.deepEqual([...data.subarray(4 * ((height - 8) * width + 12)).slice(0, 3)], [0xff, 0x5a, 0x1f]);
});
