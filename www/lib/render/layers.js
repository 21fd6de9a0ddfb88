// The parts of the picture that stand still: the backdrop behind the water, and the terrain,
// static bodies, taps and drains in front.

import { BEVEL, FieldView } from "./field.js";
import { outline } from "./paths.js";
import { drawTapsAndDrains } from "./taps-and-drains.js";

/** @import { Display, Scenery } from "./types.js" */

export class Layers {
  backdrop;
  foreground;
  /** Whether the backdrop is empty, and the page shows through. */
  isSeeThrough;
  /** Whether the last update changed the backdrop. */
  hasNewBackdrop = true;
  #terrain;
  #display;
  /**
   * The field that `#terrain` shows.
   * @type {Float32Array}
   */
  #samples = new Float32Array();

  /**
   * @param {Display} display
   * @param {number[]} size Pixels.
   * @param {boolean} isTransparent Whether the wall is left out.
   */
  constructor(display, [width, height], isTransparent = false) {
    this.isSeeThrough = isTransparent && !display.field;
    this.backdrop = blankLayer(width, height);
    this.foreground = blankLayer(width, height);
    this.#terrain = blankLayer(width, height);
    this.#display = display;
  }

  /**
   * Draws them. Only the terrain that has changed is worked out again, so a brush stroke stays smooth.
   * @param {Scenery} scenery
   * @param {ReadonlySet<number>} [hidden] The ids of the bodies to leave out.
   */
  update(scenery, hidden = new Set()) {
    const [display, { foreground }] = [this.#display, this];
    const { width, height } = foreground.canvas;
    const [{ samples, cell }, [worldWidth, worldHeight]] = [scenery.field, scenery.size];
    const isNew = samples.length !== this.#samples.length;
    if (isNew && !display.field && !this.isSeeThrough)
      drawTiles(this.backdrop, (cell * width) / worldWidth, display.view !== "liquid");
    const part = isNew ? [0, 0, width, height] : this.#changedPart(scenery);
    if (part) {
      const field = new FieldView(scenery, [width, height], part, display.filtered);
      if (display.field) this.backdrop.putImageData(field.greyscale(), part[0], part[1]);
      this.#terrain.putImageData(field.terrain({ grey: display.field, traced: display.surface }), part[0], part[1]);
    }
    this.#samples = samples;
    this.hasNewBackdrop = isNew || display.field;

    foreground.resetTransform();
    foreground.clearRect(0, 0, width, height);
    foreground.drawImage(this.#terrain.canvas, 0, 0);
    foreground.setTransform(width / worldWidth, 0, 0, -height / worldHeight, 0, height);
    drawBodies(foreground, scenery.staticOutlines, hidden, worldWidth / width);
    drawTapsAndDrains(foreground, scenery);
  }

  /**
   * The left, top, width and height of the pixels that would look different in this scenery.
   * @param {Scenery} scenery
   */
  #changedPart({ size, field: { samples, columns, cell } }) {
    const reach = this.#display.field ? Infinity : BEVEL * Math.max(...size) + 2 * cell;
    let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
    this.#samples.forEach((old, at) => {
      if (old === samples[at] || Math.min(old, samples[at]) > reach || Math.max(old, samples[at]) < -reach) return;
      const [column, row] = [at % columns, Math.floor(at / columns)];
      [left, bottom, right, top] = [
        Math.min(left, column),
        Math.min(bottom, row),
        Math.max(right, column),
        Math.max(top, row),
      ];
    });
    if (left > right) return undefined;
    const { width, height } = this.foreground.canvas;
    const pixels = (/** @type {number} */ metres, /** @type {number} */ most) =>
      Math.max(0, Math.min(Math.round((metres * width) / size[0]), most));
    const [x, y] = [pixels((left - 2) * cell, width), pixels(size[1] - (top + 3) * cell, height)];
    const sides = [pixels((right + 3) * cell, width) - x, pixels(size[1] - (bottom - 2) * cell, height) - y];
    return sides.includes(0) ? undefined : [x, y, ...sides];
  }
}

/**
 * A canvas that is kept in main memory, since it is read back or uploaded and seldom drawn on.
 * @param {number} width
 * @param {number} height
 */
function blankLayer(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("this browser gave no 2D canvas to draw on");
  return context;
}

/**
 * A tiled wall, lit from above. Its tiles are the cells of the field, or groups of them if those are tiny.
 * @param {CanvasRenderingContext2D} context
 * @param {number} cell Pixels.
 * @param {boolean} dim
 */
function drawTiles(context, cell, dim) {
  const { width, height } = context.canvas;
  const longer = Math.max(width, height);
  const light = context.createRadialGradient(0.4 * width, 0, 0, 0.4 * width, 0, 1.15 * longer);
  light.addColorStop(0, dim ? "#16233a" : "#52749b");
  light.addColorStop(0.5, dim ? "#101a2c" : "#3a587e");
  light.addColorStop(1, dim ? "#0b1220" : "#35507a");
  context.fillStyle = light;
  context.fillRect(0, 0, width, height);

  const tile = cell * Math.ceil(longer / 48 / cell);
  const joint = Math.max(1, longer / 560);
  for (let row = 0; row * tile < height; row++) {
    for (let column = 0; column * tile < width; column++) {
      // No two tiles of a real wall have quite the same glaze.
      const glaze = Math.abs(Math.sin(column * 91.7 + row * 37.3 + column * row * 5.1));
      context.fillStyle = `rgb(0 6 20 / ${(dim ? 0.2 : 0.4) + 0.1 * glaze})`;
      context.fillRect(column * tile + joint / 2, height - (row + 1) * tile + joint / 2, tile - joint, tile - joint);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Float64Array} numbers The scenery's outlines.
 * @param {ReadonlySet<number>} hidden
 * @param {number} pixel Metres.
 */
function drawBodies(context, numbers, hidden, pixel) {
  for (let at = 0; at < numbers.length; at += 3 + 2 * numbers[at + 2]) {
    const [id, radius, count] = numbers.subarray(at, at + 3);
    if (hidden.has(id)) continue;
    const points = numbers.subarray(at + 3, at + 3 + 2 * count);
    const path = outline(radius, points);
    const heights = points.filter((_, i) => i % 2 === 1);
    const shade = context.createLinearGradient(0, Math.max(...heights) + radius, 0, Math.min(...heights) - radius);
    shade.addColorStop(0, "#ffc98a");
    shade.addColorStop(1, "#f0784e");
    context.fillStyle = context.strokeStyle = shade;
    context.fill(path);
    // A hairline, so that the thinnest plate still shows.
    context.lineWidth = pixel;
    context.stroke(path);
  }
}
