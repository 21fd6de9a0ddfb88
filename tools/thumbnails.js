// `node tools/thumbnails.js`: plays each scene for a moment and draws it with the page's own 2D renderer, for the gallery.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createCanvas, ImageData, Path2D } from "@napi-rs/canvas";
import { init, World } from "../www/lib/index.js";
import { CanvasRenderer } from "../www/lib/render/canvas2d.js";
import { FrameSource } from "../www/lib/render/capture.js";
import { Layers } from "../www/lib/render/layers.js";
import { FramePainter } from "../www/lib/render/painter.js";

/** Pixels along the longer side. It is drawn at twice that. */
const SIDE = 200;
const SECONDS = 2;
/** Foam gathers as frames are painted, over about this many. */
const PAINTED = 12;

Object.assign(globalThis, { ImageData, Path2D, document: { createElement: () => createCanvas(1, 1) } });
await init();
mkdirSync("dist/www/thumbnails", { recursive: true });

for (const file of readdirSync("www/scenes")) {
  const world = new World(readFileSync(`www/scenes/${file}`, "utf8"));
  const [width, height] = world.size.map((side, _, size) => 2 * Math.round((SIDE * side) / Math.max(...size)));
  const canvas = createCanvas(width, height);
  const renderer = new CanvasRenderer(/** @type {any} */ (canvas));
  const frames = new FrameSource(world);
  const first = frames.capture("liquid");
  if (!first.scenery) throw new Error("a first frame has scenery");
  const layers = new Layers({ view: "liquid", surface: true, field: false, filtered: true }, [width, height]);
  layers.update(first.scenery);
  renderer.setLayers(layers);
  const painter = new FramePainter(first.scenery);
  painter.setFrame(first);
  world.step(SECONDS - PAINTED / 20);
  for (let frame = 1; frame <= PAINTED; frame++) {
    world.step(1 / 20);
    painter.setFrame(frames.capture("liquid"));
    const images = painter.paint({ view: "liquid", range: 1, time: frame / 20, lag: 0, width, height });
    if (frame === PAINTED) renderer.draw(images);
  }
  painter.free();
  world.free();

  const small = createCanvas(width / 2, height / 2);
  small.getContext("2d").drawImage(canvas, 0, 0, width / 2, height / 2);
  writeFileSync(`dist/www/thumbnails/${file.replace(".json", ".webp")}`, small.encodeSync("webp", 82));
}
