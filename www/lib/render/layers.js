// The parts of the picture that stand still, for one region of the world: the backdrop behind the liquid, and the
// ground, static bodies, taps and drains in front.

import { aim, blankContext, flood } from "./art/brush.js";
import { INSIDE, OUTSIDE, paintField } from "./art/field.js";
import { BLOCK, Ground, REACH } from "./art/ground.js";
import { obstaclesIn, paintObstacle } from "./art/obstacles.js";
import { drawTapsAndDrains } from "./art/taps-and-drains.js";
import { changedRegion } from "./changes.js";
import { placeIn, sidesOf, widened } from "./region.js";

/** @import { Brush } from "./art/brush.js" */
/** @import { Style } from "./art/themes.js" */
/** @import { Display, Region, Scenery } from "./types.js" */

/** The most units across a picture. Past that, ornament doubles in size, so that there is never too much of it. */
const MOST_UNITS = 3;

/** What is laid over the backdrop, so that the colours of dots and charts read alike in any theme. */
const DIMMING = "#0b1220dd";

/** The line of Show Surface over the field's grey. */
const CONTOUR = "#ffd896";

/** @type {ReadonlySet<number>} */
const NONE = new Set();

export class Layers {
  backdrop;
  foreground;
  region;
  /** Whether the backdrop is empty, and the page shows through. */
  isSeeThrough;
  #display;
  #style;
  /** The view's longer side, in metres. */
  #span;
  /** @type {{ scenery: Scenery, hidden: ReadonlySet<number> } | undefined} */
  #painted;

  /**
   * @param {{ display: Display, style: Style, isTransparent?: boolean, hasGpu?: boolean }} manner
   * @param {Region} region
   * @param {number[]} size Pixels.
   * @param {Region} [view] The part of the region that is seen. Ornament is sized by it, and so alike with any margin.
   */
  constructor({ display, style, isTransparent = false, hasGpu = false }, region, [width, height], view = region) {
    this.isSeeThrough = isTransparent && !display.field;
    this.backdrop = this.isSeeThrough ? blankContext(1, 1) : blankContext(width, height, !hasGpu);
    this.foreground = blankContext(width, height, !hasGpu);
    this.region = region;
    this.#display = display;
    this.#style = style;
    this.#span = Math.max(...sidesOf(view));
  }

  /** Metres. */
  get pixel() {
    return sidesOf(this.region)[0] / this.foreground.canvas.width;
  }

  /**
   * Paints what has changed, and returns whether anything has.
   * @param {Scenery} scenery
   * @param {ReadonlySet<number>} [hidden] The ids of the bodies to leave out.
   */
  update(scenery, hidden = NONE) {
    const doublings = Math.max(0, Math.ceil(Math.log2(this.#span / scenery.unit / MOST_UNITS)));
    const unit = scenery.unit * 2 ** doublings;
    const changed = this.#changeTo(scenery, hidden);
    this.#painted = { scenery, hidden };
    const patch = changed && this.#patchOver(widened(changed, REACH * unit));
    if (!patch) return false;
    const [back, front] = [this.backdrop, this.foreground].map((context) => {
      context.save();
      context.beginPath();
      context.rect(...patch.pixels);
      context.clip();
      context.clearRect(...patch.pixels);
      aim(context, this.region);
      return { context, region: patch.region, pixel: this.pixel, unit, size: scenery.size, cell: scenery.field.cell };
    });
    this.#paint(back, front, scenery, hidden);
    for (const { context } of [back, front]) context.restore();
    return true;
  }

  /** Gives the canvases' memory back at once. Safari has a limit on it, and counts those that await collection too. */
  free() {
    for (const { canvas } of [this.backdrop, this.foreground]) canvas.width = canvas.height = 0;
  }

  /**
   * @param {Scenery} scenery
   * @param {ReadonlySet<number>} hidden
   */
  #changeTo(scenery, hidden) {
    const before = this.#painted;
    if (!before || (hidden !== before.hidden && scenery.staticOutlines.length > 0)) return this.region;
    if (scenery === before.scenery) return undefined;
    // A change of terrain reaches far into the field's grey.
    const isWhole = this.#display.field || scenery.field.cell !== before.scenery.field.cell;
    return isWhole ? this.region : changedRegion(before.scenery, scenery);
  }

  /**
   * The whole blocks of pixels that a region touches, and the region that those show.
   * @param {Region} wanted
   */
  #patchOver(wanted) {
    const [{ width, height }, [across, down, left, top]] = [this.foreground.canvas, placeIn(wanted, this.region)];
    /** @type {(from: number, length: number, pixels: number) => number[]} */
    const span = (from, length, pixels) => [
      BLOCK * Math.floor((Math.max(from, 0) * pixels) / BLOCK),
      BLOCK * Math.ceil((Math.min(from + length, 1) * pixels) / BLOCK),
    ];
    const [[x, endX], [y, endY]] = [span(left, across, width), span(top, down, height)];
    if (endX <= x || endY <= y) return undefined;
    const [[toLeft, toRight], [toTop, toBottom]] = [
      [x, endX].map((at) => this.region.left + at * this.pixel),
      [y, endY].map((at) => this.region.top - (at / height) * sidesOf(this.region)[1]),
    ];
    const pixels = /** @type {const} */ ([x, y, endX - x, endY - y]);
    return { pixels, region: { left: toLeft, bottom: toBottom, right: toRight, top: toTop } };
  }

  /**
   * @param {Brush} back
   * @param {Brush} front
   * @param {Scenery} scenery
   * @param {ReadonlySet<number>} hidden
   */
  #paint(back, front, scenery, hidden) {
    const [{ view, field, filtered, surface }, style, { context }] = [this.#display, this.#style, front];
    const [ground, obstacles] = [
      new Ground(front, scenery, filtered),
      obstaclesIn(front, scenery.staticOutlines, hidden),
    ];
    if (field) {
      paintField(back, scenery.field, filtered, OUTSIDE);
    } else if (!this.isSeeThrough) {
      style.backdrop(back);
      if (view !== "liquid") flood(back, DIMMING);
      if (!style.isFlat) ground.castShadow(back, style, obstacles);
    }

    context.save();
    if (this.isSeeThrough) {
      // Over a page, only the terrain is ground.
      context.beginPath();
      if (ground.hasTerrain) context.rect(0, 0, scenery.size[0], scenery.size[1]);
      context.clip();
    }
    if (field) paintField(front, scenery.field, filtered, INSIDE);
    else ground.paint(front, style);
    ground.cutOut(front);
    context.restore();
    if (style.hasGrass && style.crust && !field) ground.growGrass(front, style.crust);
    if (surface) {
      const lineWidth = Math.max(1.3 * this.pixel, this.#span / 750);
      Object.assign(context, { strokeStyle: field ? CONTOUR : style.contour, lineWidth, lineJoin: "round" });
      context.stroke(ground.surface);
    }
    for (const obstacle of obstacles) paintObstacle(front, style, obstacle);
    drawTapsAndDrains(front, scenery);
  }
}
