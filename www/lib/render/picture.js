// Keeps a canvas showing a world: its size, its still layers, and the images of each frame.

import { changesOf, engineOf, isAlive, read } from "../engines.js";
import { CanvasRenderer } from "./canvas2d.js";
import { paintImages } from "./images.js";
import { Layers } from "./layers.js";
import { Range } from "./range.js";
import { Viewport } from "./viewport.js";
import { WebGlRenderer } from "./webgl.js";

/** @import { Display } from "./types.js" */
/** @import { World } from "../world.js" */

/** Milliseconds for which a new size must hold before the still layers are drawn again for it. */
const SETTLING = 150;

export class Picture {
  viewport;
  #canvas;
  #renderer;
  #display;
  #isTransparent;
  /** @type {World | undefined} */
  #world;
  /** The full size in pixels, when it last changed, and the size that the layers were drawn at. */
  #size = "";
  #resized = 0;
  #layerSize = "";
  /** The revision of the terrain, static bodies, taps and drains that the layers show. */
  #scenery = 0;
  /** @type {Layers | undefined} */
  #layers;
  #range = new Range(1);
  /** What the canvas shows now. A frame that would be the same is skipped. */
  #shown = "";

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Display} display
   * @param {boolean} isTransparent
   * @param {AbortSignal} signal Ends it.
   */
  constructor(canvas, display, isTransparent, signal) {
    this.#canvas = canvas;
    this.#display = display;
    this.#isTransparent = isTransparent;
    this.#renderer = WebGlRenderer.create(canvas, isTransparent, signal) ?? new CanvasRenderer(canvas);
    this.viewport = new Viewport(canvas, signal);
    for (const type of ["webglcontextrestored", "contextrestored"]) {
      canvas.addEventListener(type, () => this.redraw(), { signal });
    }
    signal.addEventListener("abort", () => this.show(undefined));
  }

  /** The lowest share of the full resolution that still looks good. */
  get leastScale() {
    return Math.min(1, (0.64 * Math.max(...this.viewport.shown)) / Math.max(...this.viewport.full)) || 1;
  }

  /** The reading at the end of a chart's legend. */
  get range() {
    return this.#range.value;
  }

  /** @param {World | undefined} world */
  show(world) {
    if (this.#world && isAlive(this.#world)) engineOf(this.#world).drop_images();
    [this.#world, this.#layers] = [world, undefined];
    if (world) this.viewport.show(world.size);
    this.setDisplay(this.#display);
  }

  /** Has the next frame drawn afresh, layers and all. */
  redraw() {
    this.#layerSize = "";
  }

  /** @param {Display} display */
  setDisplay(display) {
    this.#display = display;
    this.redraw();
    // A centimetre of water for each metre of the world, or a slow turn.
    this.#range = new Range(display.view === "pressure" ? 100 * Math.max(...(this.#world?.size ?? [1])) : 2);
  }

  /**
   * @param {number} time Simulated seconds.
   * @param {number} lag How many seconds before that to show.
   * @param {number} scale The share of the full resolution to draw at.
   */
  draw(time, lag, scale) {
    const world = this.#world;
    // A new world may have other proportions, which the observer has not seen yet.
    if (!this.#layerSize) this.viewport.measure();
    if (!world || this.viewport.isEmpty) return;
    const { full } = this.viewport;
    this.#updateLayers(world, full);
    const [width, height] = full.map((side) => Math.max(1, Math.round(side * scale)));
    const moment = `${changesOf(world)} ${lag} ${width} ${height}`;
    if (moment === this.#shown) return;
    this.#shown = moment;
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;

    const { view } = this.#display;
    const paint = () =>
      read(world, (engine) => paintImages(engine, { view, range: this.range, time, lag, width, height }));
    const images = paint();
    const isRescaled = Boolean(images.typical) && this.#range.record(images.typical ?? 0);
    this.#renderer.draw(isRescaled ? paint() : images);
  }

  /**
   * @param {World} world
   * @param {number[]} full
   */
  #updateLayers(world, [width, height]) {
    const [size, scenery] = [`${width} ${height}`, engineOf(world).revision()];
    if (size !== this.#size) [this.#size, this.#resized] = [size, performance.now()];
    const fits = size === this.#layerSize || (this.#layerSize && performance.now() - this.#resized < SETTLING);
    if (fits && this.#layers) {
      if (scenery === this.#scenery) return;
      read(world, () => this.#layers?.update());
    } else {
      this.#layers = read(world, (engine) => new Layers(engine, this.#display, [width, height], this.#isTransparent));
      this.#layerSize = size;
    }
    this.#renderer.setLayers(this.#layers);
    [this.#scenery, this.#shown] = [scenery, ""];
  }
}
