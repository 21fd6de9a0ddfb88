// Where on the page a canvas shows its world. The picture keeps the world's proportions, and CSS places it in the
// canvas's box by `object-fit` (`contain` or `cover`) and `object-position`.

import { boundsOf, toViewport } from "./transform.js";

/** The most pixels along the picture's longer side. The water has far less detail than that. */
const MOST_PIXELS = 1600;

export class Viewport {
  #canvas;
  #style;
  /** The canvas's content box, in CSS pixels. */
  #box = [0, 0];
  #covers = false;
  #isHeld = false;
  #world = [1, 1];
  /**
   * The inline styles that were replaced.
   * @type {Map<string, string>}
   */
  #replaced = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {AbortSignal} signal Ends it, and puts the canvas's styles back.
   */
  constructor(canvas, signal) {
    this.#canvas = canvas;
    this.#style = getComputedStyle(canvas);
    const { width, height } = canvas;
    const observer = new ResizeObserver(() => this.measure());
    observer.observe(canvas);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      // A canvas that takes its size from its pixels would otherwise keep the screen's.
      if (this.#replaced.has("aspect-ratio")) Object.assign(canvas, { width, height });
      for (const [name, value] of this.#replaced) canvas.style.setProperty(name, value);
    });
  }

  /** In metres. */
  get worldSize() {
    return this.#world;
  }

  /** @param {number[]} size The world's, in metres. */
  show(size) {
    this.#world = size;
    if (this.#replaced.has("aspect-ratio")) this.#set("aspect-ratio", size.join(" / "));
  }

  measure() {
    if (!this.#isHeld && this.#canvas.getClientRects().length > 0) this.#hold();
    const [top, right, bottom, left] = this.#padding();
    this.#box = [this.#canvas.clientWidth - left - right, this.#canvas.clientHeight - top - bottom];
    this.#covers = this.#style.objectFit === "cover";
  }

  get isEmpty() {
    return !this.#box.every((side) => side > 0);
  }

  /** The picture's size in CSS pixels. */
  get shown() {
    const scales = this.#box.map((side, axis) => side / this.#world[axis]);
    return this.#world.map((side) => side * (this.#covers ? Math.max(...scales) : Math.min(...scales)));
  }

  /** The same in the screen's pixels, up to a limit. */
  get full() {
    const ratio = Math.min(devicePixelRatio, MOST_PIXELS / Math.max(...this.shown));
    return this.shown.map((side) => Math.max(1, Math.round(side * ratio)));
  }

  /** Where the whole world lies in the browser's viewport. With `cover`, part of that is cut off. */
  bounds() {
    return boundsOf(this.#picture(), toViewport(this.#canvas));
  }

  /** From the browser's viewport to metres, however the canvas is turned or mirrored. Nothing if it has no area. */
  toWorld() {
    const [{ left, bottom, width, height }, size] = [this.#picture(), this.#world];
    const fromWorld = new DOMMatrix([width / size[0], 0, 0, -height / size[1], left, bottom]);
    const matrix = toViewport(this.#canvas).multiply(fromWorld).inverse();
    return width > 0 && height > 0 && Number.isFinite(matrix.a) ? matrix : undefined;
  }

  /** Where the whole world lies in the canvas's border box. */
  #picture() {
    const [canvas, [top, , , left]] = [this.#canvas, this.#padding()];
    this.measure();
    const [places, shown] = [this.#style.objectPosition.match(/calc\(.*?\)|\S+/g) ?? [], this.shown];
    const [x, y] = [canvas.clientLeft + left, canvas.clientTop + top].map(
      (inset, axis) => inset + lengthOf(places[axis] ?? "50%", this.#box[axis] - shown[axis]),
    );
    return new DOMRect(x, y, shown[0], shown[1]);
  }

  #padding() {
    return ["top", "right", "bottom", "left"].map(
      (side) => parseFloat(this.#style.getPropertyValue(`padding-${side}`)) || 0,
    );
  }

  /** A canvas that CSS has not sized takes its size from its pixels, which would then follow that size for ever. */
  #hold() {
    const canvas = this.#canvas;
    this.#isHeld = true;
    if (!["contain", "cover"].includes(this.#style.objectFit)) this.#set("object-fit", "contain");
    const { width, height } = canvas;
    const [narrow, tall] = [2, 4].map((side) => {
      Object.assign(canvas, { width: side, height: side * side });
      return [canvas.clientWidth, canvas.clientHeight];
    });
    Object.assign(canvas, { width, height });
    const isFree = [0, 1].map((axis) => narrow[axis] !== tall[axis]);
    if (isFree[0] && isFree[1]) this.#set("width", `${width}px`);
    if (isFree[0] || isFree[1]) this.#set("aspect-ratio", this.#world.join(" / "));
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    if (!this.#replaced.has(name)) this.#replaced.set(name, this.#canvas.style.getPropertyValue(name));
    this.#canvas.style.setProperty(name, value);
  }
}

/**
 * A computed length in pixels: `10px`, `50%` or `calc(100% - 10px)`.
 * @param {string} text
 * @param {number} whole What a percentage is of.
 */
export function lengthOf(text, whole) {
  const terms = [...text.replace(/([-+]) /g, "$1").matchAll(/([-+]?[\d.]+(?:e[-+]?\d+)?)(%|px)/g)];
  return terms.reduce((sum, [, number, unit]) => sum + Number(number) * (unit === "%" ? whole / 100 : 1), 0);
}
