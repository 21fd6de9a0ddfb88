// Keeps a canvas showing a world: its size, its still layers, and the images of each frame.

import { CanvasRenderer } from "./canvas2d.js";
import { paintImages } from "./images.js";
import { Layers } from "./layers.js";
import { Range } from "./range.js";
import { WebGlRenderer } from "./webgl.js";

/** @import { Engine } from "../wasm/meniscus.js" */

/**
 * @typedef {object} Display
 * @property {keyof typeof import("./images.js").VIEWS} view
 * @property {boolean} surface Whether to trace the field's zero contour.
 * @property {boolean} field Whether to show the field in grey, in place of the scenery.
 * @property {boolean} filtered Whether the field is drawn bilinearly, or as one block per sample.
 */

/** The most pixels along the canvas's longer side. The water has far less detail than that. */
const LARGEST = 1600;

/** Milliseconds for which a new size must hold before the still layers are drawn again for it. */
const SETTLING = 150;

/** @param {Engine} engine */
const sceneryOf = (engine) =>
  JSON.stringify([engine.revision(), [...engine.mouths()], [...engine.drains()].map((id) => engine.drain(id))]);

export class Picture {
  #canvas;
  #renderer;
  #display;
  /** @type {Engine | undefined} */
  #engine;
  /** The canvas's size on the page, in CSS pixels. */
  #box = [0, 0];
  /** The full size in pixels, when it last changed, and the size that the layers were drawn at. */
  #size = "";
  #resized = 0;
  #layerSize = "";
  /** The terrain, static bodies, taps and drains that the layers show. */
  #scenery = "";
  /** Whether those may have changed. */
  #isTouched = false;
  /** @type {Layers | undefined} */
  #layers;
  #range = new Range(1);
  /** What the canvas shows now. A frame that would be the same is skipped. */
  #shown = "";

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Display} display
   */
  constructor(canvas, display) {
    this.#canvas = canvas;
    this.#display = display;
    this.#renderer = WebGlRenderer.create(canvas) ?? new CanvasRenderer(canvas);
    this.#box = [canvas.clientWidth, canvas.clientHeight];
    new ResizeObserver(() => (this.#box = [canvas.clientWidth, canvas.clientHeight])).observe(canvas);
    for (const type of ["webglcontextrestored", "contextrestored"]) {
      canvas.addEventListener(type, () => (this.#layerSize = ""));
    }
  }

  /** The lowest share of the full resolution that still looks good. */
  get leastScale() {
    return Math.min(1, (0.64 * Math.max(...this.#box)) / Math.max(...this.#fullSize()));
  }

  /** @param {Engine} engine */
  show(engine) {
    this.#engine = engine;
    this.setDisplay(this.#display);
  }

  /** What the liquid is coloured by, and the reading at the end of the legend. */
  get chart() {
    return { view: this.#display.view, range: this.#range.value };
  }

  /** Takes note that the world has changed without time passing. */
  refresh() {
    this.#shown = "";
    this.#isTouched = true;
  }

  /** @param {Display} display */
  setDisplay(display) {
    this.#display = display;
    this.#layerSize = "";
    // A centimetre of water for each metre of the world, or a slow turn.
    this.#range = new Range(display.view === "pressure" ? 100 * Math.max(...(this.#engine?.size() ?? [1])) : 2);
  }

  /**
   * @param {number} time Simulated seconds.
   * @param {number} lag How many seconds before that to show.
   * @param {number} scale The share of the full resolution to draw at.
   */
  draw(time, lag, scale) {
    const engine = this.#engine;
    // A new world may have other proportions, which the observer has not seen yet.
    if (!this.#layerSize) this.#box = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    if (!engine || this.#box.includes(0)) return;
    const full = this.#fullSize();
    this.#updateLayers(engine, full);
    const [width, height] = full.map((side) => Math.max(1, Math.round(side * scale)));
    const moment = `${time} ${lag} ${width} ${height}`;
    if (moment === this.#shown) return;
    this.#shown = moment;
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;

    const paint = () => paintImages(engine, { ...this.chart, time, lag, width, height });
    const images = paint();
    const isRescaled = Boolean(images.typical) && this.#range.record(images.typical ?? 0);
    this.#renderer.draw(isRescaled ? paint() : images);
  }

  #fullSize() {
    const ratio = Math.min(devicePixelRatio, LARGEST / Math.max(...this.#box));
    return this.#box.map((side) => Math.max(1, Math.round(side * ratio)));
  }

  /**
   * @param {Engine} engine
   * @param {number[]} full
   */
  #updateLayers(engine, [width, height]) {
    const size = `${width} ${height}`;
    if (size !== this.#size) [this.#size, this.#resized] = [size, performance.now()];
    const fits = size === this.#layerSize || (this.#layerSize && performance.now() - this.#resized < SETTLING);
    if (fits && !this.#isTouched) return;
    const scenery = sceneryOf(engine);
    this.#isTouched = false;
    if (fits && this.#layers) {
      if (scenery === this.#scenery) return;
      this.#layers.update();
    } else {
      [this.#layers, this.#layerSize] = [new Layers(engine, this.#display, width, height), size];
    }
    this.#renderer.setLayers(this.#layers);
    [this.#scenery, this.#shown] = [scenery, ""];
  }
}
