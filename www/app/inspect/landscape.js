// The field as a landscape that can be turned, with the probe on it. A change is shown at once, coarsely, and the fine
// picture is then painted a little in each frame. A probe that moves is only drawn again over that.

import { byId } from "../dom.js";
import { ARROWS, hasModifier } from "../keys.js";
import { drawProbe } from "./landscape-probe.js";
import { paintRow } from "./relief-shading.js";
import { reliefOf, viewOf } from "./relief.js";

/** @import { Tank } from "../tank.js" */
/** @import { Point } from "../vector.js" */
/** @import { Findings } from "../worker/inspection.js" */
/** @import { Relief } from "./relief.js" */
/** @typedef {NonNullable<Findings["field"]>} Probe */
/** @typedef {NonNullable<Probe["block"]>} Block */

/** The most samples that it shows along a side. More would be too small to tell a block from a patch. */
const MOST_SAMPLES = 64;

/** The share of the block from its edge at which the probe takes it along. */
const MARGIN = 0.15;

/** Pixels to a CSS pixel, of the coarse picture and of the fine one. */
const [COARSE, FINE] = [0.75, 2];

/** Milliseconds of each frame that go to the fine picture. */
const PAINTING_BUDGET = 6;

/** Radians above the horizon: low enough to see the heights, and up to straight down, where it is the tank's own view. */
const [LEAST_PITCH, MOST_PITCH] = [0.25, Math.PI / 2];

/** Radians that it turns for each CSS pixel of a drag, and the pixels that an arrow key counts as. */
const DRAG_TURN = 0.01;
const KEY_PIXELS = 15;

export class Landscape {
  #tank;
  #canvas = byId("landscape", HTMLCanvasElement);
  /** The landscape without the probe. */
  #ground = document.createElement("canvas");
  #turn = { yaw: 0.25, pitch: 0.72 };
  #isInSight = false;
  /** In CSS pixels. */
  #size = [0, 0];
  /** The first column and row of the samples that it asks for. */
  #corner = [0, 0];
  /** @type {{ block: Block, relief: Relief } | undefined} */
  #land;
  /** What the ground was last begun for, and the probe last drawn for. */
  #groundShows = "";
  #probeShows = "";
  /**
   * Paints for a frame's share of time, and gives whether that finished the fine picture.
   * @type {(() => boolean) | undefined}
   */
  #refine;

  /** @param {Tank} tank */
  constructor(tank) {
    this.#tank = tank;
    const canvas = this.#canvas;
    new ResizeObserver(() => (this.#size = [canvas.clientWidth, canvas.clientHeight])).observe(canvas);
    new IntersectionObserver((entries) => (this.#isInSight = entries[entries.length - 1].isIntersecting)).observe(
      canvas,
    );
    this.#wireTurning();
  }

  /**
   * The samples that it wants, around a point, if it is in sight.
   * @param {Point} point
   */
  blockAround(point) {
    if (!this.#isInSight) return undefined;
    const { columns, rows, cell } = this.#tank.settings.field;
    this.#corner = [columns, rows].map((count, axis) => {
      const [at, first] = [point[axis] / cell, this.#corner[axis]];
      const isInside = Math.abs((at - first) / MOST_SAMPLES - 0.5) < 0.5 - MARGIN;
      return Math.max(0, Math.min(isInside ? first : Math.round(at - MOST_SAMPLES / 2), count - MOST_SAMPLES));
    });
    return { column: this.#corner[0], row: this.#corner[1], side: MOST_SAMPLES };
  }

  /**
   * Call in each frame. It draws only what has changed.
   * @param {Probe} probe
   * @param {boolean} isMeasured Whether there is terrain to be distant from.
   */
  draw(probe, isMeasured) {
    const [{ block, ...marks }, [width, height], { filtered }] = [probe, this.#size, this.#tank.display];
    const context = this.#canvas.getContext("2d");
    if (!block || !context || width * height === 0) return;
    if (!this.#land || !isSame(block, this.#land.block)) {
      [this.#land, this.#groundShows] = [{ block, relief: reliefOf(block) }, ""];
      this.#describe(block);
    }
    const { relief } = this.#land;
    const [ground, probed] = [JSON.stringify([this.#turn, this.#size, filtered]), JSON.stringify(marks)];
    if (ground !== this.#groundShows) {
      this.#painter(relief, COARSE, Infinity)();
      this.#refine = this.#painter(relief, FINE, PAINTING_BUDGET);
    } else if (this.#refine?.()) {
      this.#refine = undefined;
    } else if (probed === this.#probeShows) {
      return;
    }
    [this.#groundShows, this.#probeShows] = [ground, probed];
    this.#canvas.setAttribute("aria-busy", String(Boolean(this.#refine)));
    Object.assign(this.#canvas, { width: FINE * width, height: FINE * height });
    context.scale(FINE, FINE);
    context.drawImage(this.#ground, 0, 0, width, height);
    drawProbe(context, viewOf(relief, this.#turn, width, height), relief, block, probe, { filtered, isMeasured });
  }

  /**
   * @param {Relief} relief
   * @param {number} density Pixels to a CSS pixel.
   * @param {number} budget Milliseconds for each call of what it returns.
   */
  #painter(relief, density, budget) {
    const [width, height] = this.#size.map((side) => Math.ceil(side * density));
    const [view, { filtered }] = [viewOf(relief, this.#turn, width, height), this.#tank.display];
    /** @type {ImageData | undefined} */
    let image;
    let row = 0;
    return () => {
      image ??= new ImageData(width, height);
      const end = performance.now() + budget;
      do paintRow(image, row++, relief, view, filtered);
      while (row < height && performance.now() < end);
      if (row === height) Object.assign(this.#ground, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
      return row === height;
    };
  }

  /** @param {Block} block */
  #describe({ columns, rows }) {
    const { field } = this.#tank.settings;
    const isAll = columns === field.columns && rows === field.rows;
    byId("landscape-part", HTMLElement).textContent = isAll
      ? ""
      : `These are the ${columns}×${rows} samples around the probe.`;
  }

  #wireTurning() {
    const canvas = this.#canvas;
    /** @type {PointerEvent | undefined} */
    let last;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
      last = event;
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerId !== last?.pointerId) return;
      this.#turnBy(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    });
    for (const type of ["pointerup", "pointercancel"]) canvas.addEventListener(type, () => (last = undefined));
    canvas.addEventListener("keydown", (event) => {
      const way = ARROWS[event.key];
      if (!way || hasModifier(event)) return;
      event.preventDefault();
      this.#turnBy(KEY_PIXELS * way[0], -KEY_PIXELS * way[1]);
    });
  }

  /**
   * Its near side follows the hand.
   * @param {number} across CSS pixels.
   * @param {number} down
   */
  #turnBy(across, down) {
    const { yaw, pitch } = this.#turn;
    this.#turn = {
      yaw: yaw - DRAG_TURN * across,
      pitch: Math.max(LEAST_PITCH, Math.min(pitch + DRAG_TURN * down, MOST_PITCH)),
    };
  }
}

/** @type {(a: Block, b: Block) => boolean} */
const isSame = (a, b) =>
  a.cell === b.cell &&
  a.columns === b.columns &&
  a.rows === b.rows &&
  a.samples.every((distance, at) => distance === b.samples[at]);
