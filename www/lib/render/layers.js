// The parts of the picture that stand still, for one region of the world: the backdrop behind the liquid, and the
// ground, static bodies, taps and drains in front.

import { aim, blankContext, flood } from "./art/brush.js";
import { INSIDE, OUTSIDE, paintField } from "./art/field.js";
import { Ground } from "./art/ground.js";
import { obstaclesIn, paintObstacle } from "./art/obstacles.js";
import { drawTapsAndDrains } from "./art/taps-and-drains.js";

/** @import { Brush } from "./art/brush.js" */
/** @import { Style } from "./art/themes.js" */
/** @import { Display, Region, Scenery } from "./types.js" */

/** The most units across a picture. Past that, ornament doubles in size, so that there is never too much of it. */
const MOST_UNITS = 3;

/** What is laid over the backdrop, so that the colours of dots and charts read alike in any theme. */
const DIMMING = "#0b1220dd";

/** The line of Show Surface over the field's grey. */
const CONTOUR = "#ffd896";

export class Layers {
  backdrop;
  foreground;
  region;
  /** Whether the backdrop is empty, and the page shows through. */
  isSeeThrough;
  #display;
  #style;
  /**
   * The backdrop without its shadows, once there has been a second update.
   * @type {CanvasRenderingContext2D | undefined}
   */
  #artwork;
  #isPainted = false;

  /**
   * @param {{ display: Display, style: Style, isTransparent?: boolean, hasGpu?: boolean }} manner
   * @param {Region} region
   * @param {number[]} size Pixels.
   */
  constructor({ display, style, isTransparent = false, hasGpu = false }, region, [width, height]) {
    this.isSeeThrough = isTransparent && !display.field;
    this.backdrop = blankContext(
      ...(this.isSeeThrough ? /** @type {const} */ ([1, 1]) : /** @type {const} */ ([width, height])),
      !hasGpu,
    );
    this.foreground = blankContext(width, height, !hasGpu);
    this.region = region;
    this.#display = display;
    this.#style = style;
  }

  /** Metres. */
  get pixel() {
    return (this.region.right - this.region.left) / this.foreground.canvas.width;
  }

  /**
   * Draws them.
   * @param {Scenery} scenery
   * @param {ReadonlySet<number>} [hidden] The ids of the bodies to leave out.
   */
  update(scenery, hidden = new Set()) {
    const [{ field, filtered, surface }, style] = [this.#display, this.#style];
    const brush = this.#brushFor(this.foreground, scenery);
    const [{ context }, ground] = [brush, new Ground(brush, scenery, filtered)];
    const obstacles = obstaclesIn(brush, scenery.staticOutlines, hidden);

    if (field) {
      paintField(this.#brushFor(this.backdrop, scenery), scenery.field, filtered, OUTSIDE);
    } else if (!this.isSeeThrough) {
      const bodies = new Path2D();
      for (const { path } of obstacles) bodies.addPath(path);
      this.#paintArtwork(scenery);
      if (!style.isFlat) ground.castShadow(this.#brushFor(this.backdrop, scenery), style, bodies);
    }

    context.save();
    context.clearRect(this.region.left, this.region.bottom, ...this.#sides());
    if (this.isSeeThrough) this.#keepOffThePage(context, scenery, ground.hasTerrain);
    if (field) paintField(brush, scenery.field, filtered, INSIDE);
    else ground.paint(brush, style);
    ground.cutOut(brush);
    context.restore();
    if (style.hasGrass && style.crust && !field) ground.growGrass(brush, style.crust);
    if (surface) {
      const { width, height } = context.canvas;
      const lineWidth = this.pixel * Math.max(1.3, Math.max(width, height) / 750);
      Object.assign(context, { strokeStyle: field ? CONTOUR : style.contour, lineWidth, lineJoin: "round" });
      context.stroke(ground.surface);
    }
    for (const obstacle of obstacles) paintObstacle(brush, style, obstacle);
    drawTapsAndDrains(brush, scenery);
  }

  /**
   * Over a page, only the terrain is ground.
   * @param {CanvasRenderingContext2D} context
   * @param {Scenery} scenery
   * @param {boolean} hasTerrain
   */
  #keepOffThePage(context, { size }, hasTerrain) {
    context.beginPath();
    if (hasTerrain) context.rect(0, 0, size[0], size[1]);
    context.clip();
  }

  /**
   * Scenery that changes once, as under a brush, will change again. From then on the artwork is only copied.
   * @param {Scenery} scenery
   */
  #paintArtwork(scenery) {
    const { width, height } = this.backdrop.canvas;
    if (!this.#artwork) {
      if (this.#isPainted)
        this.#artwork = blankContext(width, height, this.backdrop.getContextAttributes().willReadFrequently);
      const brush = this.#brushFor(this.#artwork ?? this.backdrop, scenery);
      this.#style.backdrop(brush);
      if (this.#display.view !== "liquid") flood(brush, DIMMING);
      this.#isPainted = true;
    }
    this.backdrop.resetTransform();
    if (this.#artwork) this.backdrop.drawImage(this.#artwork.canvas, 0, 0);
  }

  /** @returns {[number, number]} */
  #sides() {
    return [this.region.right - this.region.left, this.region.top - this.region.bottom];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Scenery} scenery
   * @returns {Brush}
   */
  #brushFor(context, { size, unit, field: { cell } }) {
    const doublings = Math.max(0, Math.ceil(Math.log2(Math.max(...this.#sides()) / unit / MOST_UNITS)));
    aim(context, this.region);
    return { context, region: this.region, pixel: this.pixel, unit: unit * 2 ** doublings, size, cell };
  }
}
