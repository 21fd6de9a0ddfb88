// The still parts of the picture, drawn without a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createCanvas, ImageData, Path2D } from "@napi-rs/canvas";
import { init, World } from "../../www/lib/index.js";
import { FrameSource, THEME_NAMES } from "../../www/lib/internal.js";
import { chance } from "../../www/lib/render/art/brush.js";
import { styleOf } from "../../www/lib/render/art/themes.js";
import { changedRegion } from "../../www/lib/render/changes.js";
import { openLoops } from "../../www/lib/render/contour.js";
import { Layers } from "../../www/lib/render/layers.js";
import { grown, wholeOf } from "../../www/lib/render/region.js";

Object.assign(globalThis, { ImageData, Path2D, document: { createElement: () => createCanvas(1, 1) } });
await init();

const DISPLAY = { view: "liquid", surface: true, field: false, filtered: true };
const circle = (x, y, radius) => ({ type: "circle", center: [x, y], radius });
const sceneryOf = (world) => new FrameSource(world).capture("liquid").scenery;
const pixelsOf = (context) => context.getImageData(0, 0, context.canvas.width, context.canvas.height).data;
const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });
const pixelAt = (context, x, y) => [...context.getImageData(x, y, 1, 1).data];

/** What a camera shows on a screen of 16:9. */
const viewOf = (x, y, height) => ({
  left: x - (8 / 9) * height,
  bottom: y - height / 2,
  right: x + (8 / 9) * height,
  top: y + height / 2,
});

function painted(scene, region, size = [320, 180], view = region) {
  const world = new World(scene);
  const scenery = sceneryOf(world);
  const layers = new Layers({ display: DISPLAY, style: styleOf(scenery.look) }, region, size, view);
  layers.update(scenery);
  world.free();
  return layers;
}

/** How many times the loops wind around a point. */
const winding = (loops, [x, y]) =>
  loops
    .flatMap((loop) => loop.map((from, at) => [from, loop[(at + 1) % loop.length]]))
    .filter(
      ([from, to]) =>
        from[1] > y !== to[1] > y && from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]) > x,
    )
    .reduce((sum, [from, to]) => sum + Math.sign(to[1] - from[1]), 0);

test("the drawn ground is where the engine's field is solid, in any terrain and any view", () => {
  for (let seed = 0; seed < 40; seed++) {
    let draws = 0;
    const random = (most) => most * chance(seed, draws++);
    const terrain = Array.from({ length: 14 }, (_, index) => ({
      op: index % 3 === 2 ? "cut" : "add",
      shape: circle(random(5), random(3), 0.1 + random(0.6)),
    }));
    const world = new World({ size: [5, 3], field: 8 + seed, terrain });
    const [left, bottom] = seed % 2 ? [random(3), random(2)] : [-1, -1];
    const region = seed % 2 ? { left, bottom, right: left + 2, top: bottom + 1 } : { left, bottom, right: 6, top: 4 };
    const loops = openLoops(sceneryOf(world), region, 0.002, true);
    for (let probe = 0; probe < 150; probe++) {
      const point = [left + random(region.right - left), bottom + random(region.top - bottom)];
      const distance = Math.min(world.distance(point), ...point, 5 - point[0], 3 - point[1]);
      if (Math.abs(distance) > 0.02)
        assert.equal(winding(loops, point), Number(distance > 0), `seed ${seed}: ${point}`);
    }
    const inner = loops
      .flat()
      .filter(
        ([x, y]) =>
          x > Math.max(left, 0) &&
          y > Math.max(bottom, 0) &&
          x < Math.min(region.right, 5) &&
          y < Math.min(region.top, 3),
      );
    const [margin, { cell }] = [0.5, sceneryOf(world).field];
    for (const [x, y] of inner.filter(([x, y]) => Math.min(x, y, 5 - x, 3 - y) > margin * cell)) {
      assert.ok(Math.abs(world.distance([x, y])) < 1e-5, `seed ${seed}: ${x}, ${y} is off the contour`);
    }
    world.free();
  }
});

test("the themes are those of the scene format, and no two look alike", () => {
  const schema = readFileSync(new URL("../../docs/scene.schema.json", import.meta.url), "utf8");
  assert.deepEqual(THEME_NAMES, JSON.parse(schema.match(/"theme": \{\s*"enum": (\[.*?\])/s)[1]));
  const pictures = THEME_NAMES.map((theme) => {
    const scenery = sceneryOf(new World({ size: [4, 2], look: { theme } }));
    const region = { left: 0, bottom: -1, right: 4, top: 2 };
    const layers = new Layers({ display: DISPLAY, style: styleOf(scenery.look) }, region, [80, 60]);
    layers.update(scenery);
    layers.backdrop.drawImage(layers.foreground.canvas, 0, 0);
    return pixelsOf(layers.backdrop).filter((_, at) => at % 4 < 3);
  });
  const meanOf = (picture, measure) => picture.reduce((sum, value, at) => sum + measure(value, at), 0) / picture.length;
  pictures.forEach((picture, index) => {
    for (const other of pictures.slice(0, index)) {
      assert.ok(meanOf(picture, (value, at) => Math.abs(value - other[at])) > 20, THEME_NAMES[index]);
    }
  });
  assert.ok(pictures.some((picture) => meanOf(picture, (value) => value) > 200));
});

test("an edit repaints only its own neighbourhood, and leaves the picture that a fresh start would", () => {
  for (const theme of THEME_NAMES) {
    const world = new World({
      size: [8, 4],
      field: 96,
      look: { theme },
      terrain: [{ op: "add", shape: circle(4, -3, 4) }],
    });
    const paint = () => new Layers({ display: DISPLAY, style: styleOf({ theme }) }, wholeOf([8, 4]), [500, 250]);
    const patched = paint();
    let before = sceneryOf(world);
    patched.update(before);
    for (const edit of [
      () => world.editTerrain({ op: "add", shape: circle(2, 2, 0.3) }),
      () => world.editTerrain({ op: "cut", shape: circle(4, 1, 0.4) }),
      () => world.addBody({ kind: "static", shape: circle(6, 3, 0.3) }),
      () => world.setBodyPose(world.bodies()[0], [6.5, 2.6]),
      () => world.addTap({ position: [3, 3], rate: 0.1, width: 0.2 }),
      () => world.addDrain({ shape: circle(7, 1, 0.2) }),
      () => world.removeTap(world.taps()[0]),
    ]) {
      edit();
      const [after, fresh] = [sceneryOf(world), paint()];
      const { left, right } = changedRegion(before, after);
      assert.ok(right - left < 2.5, `${edit}`);
      assert.ok(patched.update(after) && fresh.update(after));
      for (const name of ["backdrop", "foreground"]) {
        const [one, other] = [patched, fresh].map((layers) => pixelsOf(layers[name]));
        const isOff = (value, at) => (Math.abs(value - other[at]) * (at % 4 === 3 ? 255 : one[at | 3])) / 255 > 24;
        assert.ok(one.filter(isOff).length < 20, `${theme}, ${name}, ${edit}: ${one.filter(isOff).length}`);
      }
      before = after;
    }
    assert.equal(patched.update(sceneryOf(world)), false);
  }
});

test("a shelf or a world that runs far past the view leaves the backdrop as it is, but for its shadow", () => {
  const look = { backdrop: "#e0e0e0" };
  const shelf = { size: [8, 4.5], look, bodies: [{ kind: "static", shape: box(4, 2.15, 6, 0.3) }] };
  const { backdrop } = painted(shelf, viewOf(1.5, 2, 1.5));
  // Level with the shelf, half a metre from its end; and just under it.
  assert.deepEqual(pixelAt(backdrop, 40, 72), [224, 224, 224, 255]);
  assert.ok(pixelAt(backdrop, 200, 92)[0] < 210);

  const long = painted({ size: [160, 9], spacing: 0.1, look }, viewOf(80, 4.5, 9));
  assert.deepEqual([...new Set(long.backdrop.getImageData(0, 40, 320, 100).data)], [224, 255]);
});

test("no theme has more to draw from far off than from near by", (t) => {
  const context = Object.getPrototypeOf(createCanvas(1, 1).getContext("2d"));
  const { moveTo } = context;
  let figures;
  t.after(() => (context.moveTo = moveTo));
  context.moveTo = function (x, y) {
    assert.ok(++figures < 50_000);
    moveTo.call(this, x, y);
  };
  for (const theme of THEME_NAMES) {
    for (const height of [4.5, 450, 1e6]) {
      figures = 0;
      painted({ size: [8, 4.5], look: { theme } }, viewOf(4, 2.25, height));
    }
  }
});

test("layers with a margin, as for a pan, show the same scenery as those that are just for the view", () => {
  // The view is under three units across, and with its margin it is over.
  const [scene, view] = [{ size: [10, 10], look: { theme: "dusk" } }, viewOf(5, 5, 14)];
  const exact = pixelsOf(painted(scene, view).backdrop);
  const wide = painted(scene, grown(view, 0.2), [448, 252], view).backdrop.getImageData(64, 36, 320, 180).data;
  assert.equal(exact.filter((value, at) => Math.abs(value - wide[at]) > 24).length, 0);
});

test("a capsule has both its sides in a world of millimetres", () => {
  for (const scale of [1, 1 / 4500]) {
    const shape = { type: "capsule", from: [4 * scale, 3 * scale], to: [5 * scale, 3 * scale], radius: 0.3 * scale };
    const scene = {
      size: [8 * scale, 4.5 * scale],
      spacing: 0.1 * scale,
      look: { shading: "flat" },
      bodies: [{ kind: "static", color: "#00aacc", shape }],
    };
    const { foreground } = painted(scene, wholeOf(scene.size));
    for (const x of [162, 180, 198]) {
      for (const y of [50, 69]) assert.deepEqual(pixelAt(foreground, x, y), [0, 170, 204, 255], `${scale}: ${x}, ${y}`);
    }
  }
});
