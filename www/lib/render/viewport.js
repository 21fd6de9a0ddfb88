// Which part of its world a canvas shows, and where that is on the page. Without a camera, CSS places the world in the
// canvas's box by `object-fit` (`contain` or `cover`) and `object-position`.

import { wholeOf } from "./region.js";
import { boundsOf, toViewport } from "./transform.js";

/** @import { Camera, Region } from "./types.js" */

export class Viewport {
  /** @type {Camera | null} */
  camera = null;
  #canvas;
  #style;
  /** The canvas's content box, in CSS pixels. */
  #box = [0, 0];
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
  }

  /** Nothing tells of a change of style, so this and `#places` are read each time. Neither takes a layout. */
  get #covers() {
    return this.#style.objectFit === "cover";
  }

  get #places() {
    return this.#style.objectPosition.match(/calc\(.*?\)|\S+/g) ?? [];
  }

  get isEmpty() {
    return !this.#box.every((side) => side > 0);
  }

  /** The size in CSS pixels of what is drawn: the whole box, unless all of the world is to be seen within it. */
  get shown() {
    return this.camera || this.#covers ? this.#box : this.#inBox().sides;
  }

  /**
   * The part of the world that is drawn.
   * @returns {Region}
   */
  get region() {
    if (this.isEmpty || !(this.camera || this.#covers)) return wholeOf(this.#world);
    const { corner, sides } = this.#inBox();
    const [pixel, [width, height]] = [this.#world[0] / sides[0], this.#box];
    const [left, top] = [-corner[0] * pixel, this.#world[1] + corner[1] * pixel];
    return { left, bottom: top - height * pixel, right: left + width * pixel, top };
  }

  /** Where the whole world lies in the browser's viewport. With a camera or `cover`, part may be cut off. */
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
    const { corner, sides } = this.#inBox();
    return new DOMRect(canvas.clientLeft + left + corner[0], canvas.clientTop + top + corner[1], sides[0], sides[1]);
  }

  /** The same in its content box: the top left corner, and the width and height. */
  #inBox() {
    const [box, world, { camera }] = [this.#box, this.#world, this];
    const scales = box.map((side, axis) => side / world[axis]);
    const scale = camera ? box[1] / camera.height : Math[this.#covers ? "max" : "min"](...scales);
    const sides = world.map((side) => side * scale);
    const corner = camera
      ? [box[0] / 2 - camera.center[0] * scale, box[1] / 2 - (world[1] - camera.center[1]) * scale]
      : box.map((side, axis) => lengthOf(this.#places[axis] ?? "50%", side - sides[axis]));
    return { corner, sides };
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
