// Keeps a canvas showing the frames of a world: its size, its tier, its still layers, and the images of each frame.

import { CanvasRenderer } from "./canvas2d.js";
import { closeFrame } from "./capture.js";
import { takeContext } from "./gl/context.js";
import { WebGlRenderer } from "./gl/renderer.js";
import { Layers } from "./layers.js";
import { opticsOf } from "./optics.js";
import { FramePainter } from "./painter.js";
import { Range, rangeFor } from "./range.js";
import { contains, grown, sidesOf } from "./region.js";
import { Viewport } from "./viewport.js";
import { isChart } from "./views.js";

/** @import { Display, Region, Shot, ViewName, WorldFrame } from "./types.js" */

/** Milliseconds for which a view must hold before the still layers, which are slow to make, are made just for it. */
const SETTLING_TIME = 180;

/** Until then they reach past it by this share on each side, and may be enlarged or shrunk by this factor. */
const MARGIN = 0.2;
const MOST_STRETCH = 1.7;

/** The fewest of the canvas's pixels to a CSS pixel. With fewer, edges look soft. */
const LEAST_PIXEL_RATIO = 0.64;

/** The most pixels along the picture's longer side, on the cheap tier and on the best. Every GPU takes 4,096. */
const MOST_PIXELS = [1600, 3840];

/** The most pixels to a CSS pixel. The eye cannot tell more in moving liquid. */
const MOST_PIXEL_RATIO = 2;

/** The most pixels that are tried at first without a GPU. Two cores keep up with so many. */
const FIRST_PIXELS = 380_000;

export class Picture {
  viewport;
  /**
   * With `auto`, it is the best tier on a GPU that keeps up, and else the cheap one.
   * @type {"auto" | "best" | "fast"}
   */
  quality = "auto";
  /** Whether it is held at the best tier and the full resolution. */
  isHeld = false;
  #canvas;
  #renderer;
  #display;
  #isTransparent;
  #isTooSlow = false;
  /** @type {{ painter: FramePainter, view: ViewName } | undefined} */
  #content;
  /** @type {ReadonlySet<number>} */
  #hidden = new Set();
  /** The region and the full size in pixels, and when those last changed. */
  #view = "";
  #moved = 0;
  /**
   * With the view that they are just for, if any, and the style that they are in.
   * @type {{ layers: Layers, view?: string, style: FramePainter["style"] } | undefined}
   */
  #still;
  #range = new Range(1);
  /** How the canvas shows the present frame, if it does. A drawing that would be the same is skipped. */
  #shown = "";
  /** @type {[time: number, lag: number, scale: number]} */
  #lastDrawing = [0, 0, 1];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Display} display
   * @param {boolean} isTransparent
   * @param {AbortSignal} signal Ends it.
   */
  constructor(canvas, display, isTransparent, signal) {
    const gl = takeContext(canvas, isTransparent, signal);
    this.#canvas = canvas;
    this.#display = display;
    this.#isTransparent = isTransparent;
    this.#renderer = gl ? new WebGlRenderer(gl, signal) : new CanvasRenderer(canvas);
    this.viewport = new Viewport(canvas, signal);
    for (const type of ["webglcontextrestored", "contextrestored"]) {
      canvas.addEventListener(type, () => this.#dropLayers(), { signal });
    }
    signal.addEventListener("abort", () => this.#clear());
  }

  /** Whether the liquid is lit for each pixel, which takes WebGL2. */
  get isBest() {
    const isWanted = this.quality === "auto" ? !this.#renderer.isSoftware && !this.#isTooSlow : this.quality === "best";
    if (this.#content?.painter.images && this.#unpacksQuickly) return true;
    return (isWanted || this.isHeld) && this.#renderer instanceof WebGlRenderer;
  }

  /** If so, the cheap tier would be the slower one for a device's images, since it reads them back. */
  get #unpacksQuickly() {
    return this.#renderer.canUnpack && !this.#renderer.isSoftware;
  }

  /** Whether the frame on show was painted by a device, and should be painted again though its world has not changed. */
  get needsFrame() {
    const images = this.#content?.painter.images;
    if (!images) return false;
    const isStale = JSON.stringify(this.shot(images.shot?.lag)) !== JSON.stringify(images.shot);
    return isStale || this.#content?.view !== this.#display.view || Number.isNaN(images.typical);
  }

  /** Whether that would be done in software. */
  get isBestSlow() {
    return this.#renderer instanceof WebGlRenderer && this.#renderer.isSoftware;
  }

  /** The lowest share of the full resolution that still looks good. */
  get leastScale() {
    return Math.min(1, (LEAST_PIXEL_RATIO * Math.max(...this.viewport.shown)) / Math.max(...this.#fullSize())) || 1;
  }

  /** The share of the full resolution to try first. */
  get firstScale() {
    const [width, height] = this.#fullSize();
    const share = this.#renderer.isSoftware ? Math.sqrt(FIRST_PIXELS / (width * height)) : 1;
    return share < 0.9 ? Math.max(this.leastScale, share) : 1;
  }

  /** The reading at the end of a chart's legend. */
  get range() {
    return this.#range.value;
  }

  /** Call when drawing cannot keep up. Returns whether that has changed the tier. */
  fallBack() {
    const wasBest = this.isBest;
    this.#isTooSlow = true;
    return wasBest && !this.isBest;
  }

  /** @param {boolean} isHeld For a picture or a video that is being saved. */
  holdBest(isHeld) {
    this.isHeld = isHeld;
  }

  /**
   * Makes ready for another world. Its first frame must have scenery.
   * @param {number[]} size In metres.
   */
  begin(size) {
    this.#clear();
    this.#isTooSlow = false;
    this.viewport.show(size);
    this.setDisplay(this.#display);
  }

  /** @param {Display} display */
  setDisplay(display) {
    this.#display = display;
    this.#dropLayers();
    this.#range = rangeFor(display.view, this.viewport.worldSize);
  }

  /** @param {ReadonlySet<number>} ids The bodies to leave out. */
  setHidden(ids) {
    this.#hidden = ids;
    this.#content?.painter.setHidden(ids);
    this.#shown = "";
  }

  /**
   * What a `GpuWorld` should paint for the next drawing, unless the canvas has no area.
   * @param {number} [lag] How many seconds before its last step to show.
   * @returns {Shot | undefined}
   */
  shot(lag = 0) {
    if (!this.#still) this.viewport.measure();
    if (this.viewport.isEmpty) return undefined;
    const [[width, height], style] = [this.#sizeAt(this.#lastDrawing[2]), this.#content?.painter.style];
    const [isBest, ink] = [this.isBest || this.#unpacksQuickly, style ? opticsOf(style, false).ink : 0];
    const { region } = this.viewport;
    return { region, width, height, isBest, range: this.range, lag, ink, hidden: [...this.#hidden] };
  }

  /** @param {WorldFrame} frame It is copied, so its buffer is free again. Its images are taken over. */
  setFrame(frame) {
    const [{ scenery }, last] = [frame, this.#content?.painter.scenery];
    // The painter is made for one size and spacing.
    if (scenery && last && `${last.size} ${last.spacing}` !== `${scenery.size} ${scenery.spacing}`)
      this.begin(scenery.size);
    if (scenery && !this.#content) {
      this.#content = { painter: new FramePainter(scenery), view: frame.view };
      this.#content.painter.setHidden(this.#hidden);
    }
    if (!this.#content) return closeFrame(frame);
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
    this.#lastDrawing = [time, lag, scale];
    // A new world may have other proportions, which the observer has not seen yet.
    if (!this.#still) this.viewport.measure();
    if (!content || this.viewport.isEmpty || (isChart(view) && content.view !== view)) return false;
    const [{ region }, { isBest }, full] = [this.viewport, this, this.#fullSize()];
    const [width, height] = this.#sizeAt(scale);
    const seen = `${Object.values(region)} ${full}`;
    if (seen !== this.#view) [this.#view, this.#moved] = [seen, performance.now()];
    // Without a GPU, layers are far quicker to sample at the canvas's own size.
    this.#updateLayers(content.painter, region, this.#renderer.isSoftware ? [width, height] : full);
    const manner = `${lag} ${width} ${height} ${isBest} ${this.#view}`;
    if (manner === this.#shown) return false;
    this.#shown = manner;
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;

    const settings = { view, region, time, lag, width, height, isBest, canUnpack: this.#renderer.canUnpack };
    const paint = () => content.painter.paint({ ...settings, range: this.range });
    const images = paint();
    this.#renderer.draw(images.typical && this.#range.record(images.typical) ? paint() : images);
    return true;
  }

  /** Draws the last moment again at once, if it would now look different. */
  redraw() {
    return this.draw(...this.#lastDrawing);
  }

  #clear() {
    this.#content?.painter.free();
    this.#content = undefined;
    this.#dropLayers();
  }

  #dropLayers() {
    this.#still?.layers.free();
    this.#still = undefined;
  }

  /** @param {number} scale The share of the full resolution. */
  #sizeAt(scale) {
    return this.#fullSize().map((side) => Math.max(1, Math.round(side * (this.isHeld ? 1 : scale))));
  }

  /** In the screen's pixels, up to a limit. */
  #fullSize() {
    const { shown } = this.viewport;
    const most = MOST_PIXELS[Number(this.isBest || this.isHeld)];
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO, most / Math.max(...shown));
    return shown.map((side) => Math.max(1, Math.round(side * (this.isHeld ? Math.max(ratio, 1) : ratio))));
  }

  /**
   * @param {FramePainter} painter
   * @param {Region} region
   * @param {number[]} size
   */
  #updateLayers({ scenery, style }, region, size) {
    const view = `${Object.values(region)} ${size}`;
    let still = this.#still?.style === style ? this.#still : undefined;
    const isSettled = !still || this.isHeld || performance.now() - this.#moved >= SETTLING_TIME;
    const stretch = ((still?.layers.pixel ?? 0) * size[0]) / sidesOf(region)[0];
    const serves = still && contains(still.layers.region, region) && Math.max(stretch, 1 / stretch) < MOST_STRETCH;
    if (!still || (isSettled ? still.view !== view : !serves)) {
      const manner = {
        display: this.#display,
        style,
        isTransparent: this.#isTransparent,
        hasGpu: !this.#renderer.isSoftware,
      };
      // Without a GPU, painting is what holds a moving camera back, so those layers get no more pixels for their margin.
      const gain = isSettled || !manner.hasGpu ? 1 : Math.min(1 + 2 * MARGIN, MOST_PIXELS[1] / Math.max(...size));
      this.#dropLayers();
      const layers = new Layers(
        manner,
        isSettled ? region : grown(region, MARGIN),
        size.map((side) => Math.round(side * gain)),
        region,
      );
      still = this.#still = { layers, view: isSettled ? view : undefined, style };
    }
    if (!still.layers.update(scenery, this.#hidden)) return;
    this.#renderer.setLayers(still.layers);
    this.#shown = "";
  }
}
