// Keeps a canvas showing the frames of a world: its size, its still layers, and the images of each frame.

import { CanvasRenderer } from "./canvas2d.js";
import { Layers } from "./layers.js";
import { FramePainter } from "./painter.js";
import { Range, rangeFor } from "./range.js";
import { Viewport } from "./viewport.js";
import { isChart } from "./views.js";
import { WebGlRenderer } from "./webgl.js";

/** @import { Display, Scenery, ViewName, WorldFrame } from "./types.js" */

/** Milliseconds for which a new size must hold before the still layers, which are slow to make, are made for it. */
const RESIZE_DELAY = 150;

/** The fewest of the canvas's pixels to a CSS pixel. With fewer, edges look soft. */
const LEAST_PIXEL_RATIO = 0.64;

export class Picture {
  viewport;
  #canvas;
  #renderer;
  #display;
  #isTransparent;
  /** @type {{ scenery: Scenery, painter: FramePainter, view: ViewName } | undefined} */
  #content;
  /** @type {ReadonlySet<number>} */
  #hidden = new Set();
  /** The full size in pixels, when it last changed, and the size that the layers were drawn at. */
  #size = "";
  #resized = 0;
  #layerSize = "";
  /** @type {Layers | undefined} */
  #layers;
  #areLayersStale = false;
  #range = new Range(1);
  /** How the canvas shows the present frame, if it does. A drawing that would be the same is skipped. */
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
      canvas.addEventListener(type, () => (this.#layerSize = ""), { signal });
    }
    signal.addEventListener("abort", () => this.#clear());
  }

  /** The lowest share of the full resolution that still looks good. */
  get leastScale() {
    return Math.min(1, (LEAST_PIXEL_RATIO * Math.max(...this.viewport.shown)) / Math.max(...this.viewport.full)) || 1;
  }

  /** The reading at the end of a chart's legend. */
  get range() {
    return this.#range.value;
  }

  /**
   * Makes ready for another world. Its first frame must have scenery.
   * @param {number[]} size In metres.
   */
  begin(size) {
    this.#clear();
    this.viewport.show(size);
    this.setDisplay(this.#display);
  }

  /** @param {Display} display */
  setDisplay(display) {
    this.#display = display;
    this.#layerSize = "";
    this.#range = rangeFor(display.view, this.viewport.worldSize);
  }

  /** @param {ReadonlySet<number>} ids The bodies to leave out. */
  setHidden(ids) {
    this.#hidden = ids;
    this.#content?.painter.setHidden(ids);
    this.#areLayersStale ||= Boolean(this.#content?.scenery.staticOutlines.length);
    this.#shown = "";
  }

  /** @param {WorldFrame} frame It is copied, so its buffer is free again. */
  setFrame(frame) {
    if (frame.scenery) this.#setScenery(frame.scenery);
    if (!this.#content) return;
    this.#content.view = frame.view;
    this.#content.painter.setFrame(frame);
    this.#shown = "";
  }

  /**
   * @param {number} time The frame's, in simulated seconds.
   * @param {number} lag How many seconds before that to show.
   * @param {number} scale The share of the full resolution to draw at.
   * @returns {boolean} Whether there was anything new to draw.
   */
  draw(time, lag, scale) {
    const [content, { view }] = [this.#content, this.#display];
    // A new world may have other proportions, which the observer has not seen yet.
    if (!this.#layerSize) this.viewport.measure();
    if (!content || this.viewport.isEmpty || (isChart(view) && content.view !== view)) return false;
    const { full } = this.viewport;
    this.#updateLayers(content.scenery, full);
    const [width, height] = full.map((side) => Math.max(1, Math.round(side * scale)));
    const manner = `${lag} ${width} ${height}`;
    if (manner === this.#shown) return false;
    this.#shown = manner;
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;

    const paint = () => content.painter.paint({ view, range: this.range, time, lag, width, height });
    const images = paint();
    const isRescaled = Boolean(images.typical) && this.#range.record(images.typical ?? 0);
    this.#renderer.draw(isRescaled ? paint() : images);
    return true;
  }

  #clear() {
    this.#content?.painter.free();
    this.#content = this.#layers = undefined;
  }

  /** @param {Scenery} scenery */
  #setScenery(scenery) {
    const last = this.#content?.scenery;
    // The painter is made for one size and spacing.
    if (last && `${last.size} ${last.spacing}` !== `${scenery.size} ${scenery.spacing}`) this.begin(scenery.size);
    if (this.#content) {
      this.#content.scenery = scenery;
    } else {
      this.#content = { scenery, painter: new FramePainter(scenery), view: this.#display.view };
      this.#content.painter.setHidden(this.#hidden);
    }
    this.#areLayersStale = true;
  }

  /**
   * @param {Scenery} scenery
   * @param {number[]} full
   */
  #updateLayers(scenery, [width, height]) {
    const size = `${width} ${height}`;
    if (size !== this.#size) [this.#size, this.#resized] = [size, performance.now()];
    const fits = size === this.#layerSize || (this.#layerSize && performance.now() - this.#resized < RESIZE_DELAY);
    if (!fits || !this.#layers) {
      this.#layers = new Layers(this.#display, [width, height], this.#isTransparent);
      this.#layerSize = size;
    } else if (!this.#areLayersStale) {
      return;
    }
    this.#layers.update(scenery, this.#hidden);
    this.#renderer.setLayers(this.#layers);
    [this.#areLayersStale, this.#shown] = [false, ""];
  }
}
