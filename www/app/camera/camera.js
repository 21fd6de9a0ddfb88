// The page's camera. It keeps the world fitted to what the controls leave of the window, until the visitor moves it.

import { byId } from "../dom.js";
import { between, clearPart, fitted, middleOf, moved, placeOf, pointAt } from "./framing.js";

/** @import { Tank } from "../tank.js" */
/** @import { Point } from "../vector.js" */
/** @import { Framing, Layout } from "./framing.js" */

/** Milliseconds in which it glides to a new framing: long enough for the eye to follow. */
const GLIDE = 220;

export class Camera {
  #tank;
  #canvas = byId("tank", HTMLCanvasElement);
  #layout = measureLayout();
  /** @type {Framing} */
  #framing = { center: [0, 0], scale: 1 };
  /** @type {{ from: Framing, since: number } | undefined} */
  #glide;
  #isFitted = true;
  /** That of the world that was last fitted. */
  #size = "";

  /** @param {Tank} tank */
  constructor(tank) {
    this.#tank = tank;
    const observer = new ResizeObserver((entries) => {
      this.#layout = measureLayout();
      const framing = this.#isFitted ? fitted(tank.size, this.#layout) : this.#framing;
      if (entries.some(({ target }) => target === this.#canvas)) this.#jump(framing);
      else this.#glideTo(framing);
    });
    for (const part of document.querySelectorAll("#tank, #dock, #tool-options, .drawer")) observer.observe(part);
  }

  /** Call when the world is a new one. Undo and Reset keep the view, and a world of another size cannot. */
  reset() {
    if (String(this.#tank.size) !== this.#size) this.fitAtOnce();
  }

  fitAtOnce() {
    [this.#isFitted, this.#size, this.#layout] = [true, String(this.#tank.size), measureLayout()];
    this.#jump(fitted(this.#tank.size, this.#layout));
  }

  fit() {
    this.#isFitted = true;
    this.#glideTo(fitted(this.#tank.size, this.#layout));
  }

  /**
   * Follows a hand: what was at one place in the window comes to another, and grows by a factor.
   * @param {Point} from
   * @param {Point} to
   */
  drag(from, to, factor = 1) {
    this.#jump(this.#moved(from, to, factor));
  }

  /**
   * Zooms by a key or a button.
   * @param {number} factor
   * @param {Point} [about] Metres. The middle of the view, unless given.
   */
  zoom(factor, about) {
    const place = about ? placeOf(this.#framing, about, this.#layout) : middleOf(this.#layout);
    this.#glideTo(this.#moved(place, place, factor));
  }

  /** @param {Point} shares Of the window, rightward and upward. */
  pan([across, up]) {
    const { width, height } = this.#layout;
    this.#glideTo(this.#moved([across * width, -up * height], [0, 0], 1));
  }

  /**
   * The nearest point to the one given that is in clear view.
   * @param {Point} point
   */
  nearestInView(point) {
    const [[x, y], { left, top, right, bottom }] = [
      placeOf(this.#framing, point, this.#layout),
      clearPart(this.#layout),
    ];
    return pointAt(
      this.#framing,
      [Math.max(left, Math.min(x, right)), Math.max(top, Math.min(y, bottom))],
      this.#layout,
    );
  }

  /**
   * Pans as little as brings a point into clear view.
   * @param {Point} point
   */
  reveal(point) {
    const [from, to] = [point, this.nearestInView(point)].map((each) => placeOf(this.#framing, each, this.#layout));
    if (Math.hypot(to[0] - from[0], to[1] - from[1]) > 0.5) this.drag(from, to);
  }

  /** @param {number} now Call before each frame is drawn. */
  advance(now) {
    if (!this.#glide) return;
    const share = Math.max(0, (now - this.#glide.since) / GLIDE);
    if (share >= 1) this.#jump(this.#framing);
    else this.#show(between(this.#glide.from, this.#framing, 1 - (1 - share) ** 3));
  }

  /** @type {(from: Point, to: Point, factor: number) => Framing} */
  #moved(from, to, factor) {
    this.#isFitted = false;
    return moved(this.#framing, { from, to, factor }, this.#tank.size, this.#layout);
  }

  /** @param {Framing} framing */
  #jump(framing) {
    [this.#framing, this.#glide] = [framing, undefined];
    this.#show(framing);
  }

  /** @param {Framing} framing */
  #glideTo(framing) {
    if (JSON.stringify(framing) === JSON.stringify(this.#framing)) return;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#jump(framing);
    const { left, bottom, right, top } = this.#tank.region;
    /** @type {Framing} */
    const from = { center: [(left + right) / 2, (bottom + top) / 2], scale: this.#layout.height / (top - bottom) };
    [this.#framing, this.#glide] = [framing, { from, since: performance.now() }];
  }

  /** @param {Framing} framing */
  #show({ center, scale }) {
    this.#tank.camera = { center, height: this.#layout.height / scale };
  }
}

/** @returns {Layout} */
function measureLayout() {
  const [tank, dock, options, toggles, drawer, sliders] = [
    "#tank",
    "#dock",
    "#tool-options",
    ".toggles",
    ".drawer.open",
    "#tool-options:has(.options:not([hidden]) > details[open])",
  ].map((selector) => document.querySelector(selector)?.getBoundingClientRect());
  const [width, height] = [tank?.width || 1, tank?.height || 1];
  const isSheet = height >= width;
  const right = drawer && !isSheet ? drawer.left : width;
  const bottom = Math.min(drawer && isSheet ? drawer.top : height, sliders?.top || height);
  return {
    width,
    height,
    barBottom: toggles?.bottom ?? 0,
    dock: dock ?? new DOMRect(0, height),
    options: dock && options?.height ? dock.top - options.top : 0,
    uncovered: right < width || bottom < height ? { left: 0, top: 0, right, bottom } : undefined,
  };
}
