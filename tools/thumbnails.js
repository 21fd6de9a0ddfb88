// `node tools/thumbnails.js`: plays each scene for a moment and draws it with the page's own 2D renderer, for the gallery.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createCanvas, ImageData, Path2D } from "@napi-rs/canvas";
import { init, World } from "../www/lib/index.js";
import { drawStill, FrameSource } from "../www/lib/internal.js";

/** Pixels. It is drawn at twice that. */
const SIZE = [320, 180];
const SECONDS = 2;
/** Foam gathers as frames are painted, over about this many. */
const PAINTED = 12;
/** Seconds between them. */
const INTERVAL = 1 / 20;

Object.assign(globalThis, { ImageData, Path2D, document: { createElement: () => createCanvas(1, 1) } });
await init();
mkdirSync("dist/www/thumbnails", { recursive: true });

for (const file of readdirSync("www/scenes").filter((name) => name.endsWith(".json"))) {
  const world = new World(readFileSync(`www/scenes/${file}`, "utf8"));
  const [width, height] = SIZE.map((side) => 2 * side);
  const canvas = createCanvas(width, height);
  const source = new FrameSource(world);
  world.step(SECONDS - PAINTED * INTERVAL);
  const frames = Array.from({ length: PAINTED }, () => {
    world.step(INTERVAL);
    return source.capture("liquid");
  });
  const display = /** @type {const} */ ({ view: "liquid", surface: false, field: false, filtered: true });
  drawStill(/** @type {any} */ (canvas), display, frames, INTERVAL);
  world.free();

  const small = createCanvas(width / 2, height / 2);
  small.getContext("2d").drawImage(canvas, 0, 0, width / 2, height / 2);
  writeFileSync(`dist/www/thumbnails/${file.replace(".json", ".webp")}`, small.encodeSync("webp", 82));
}
