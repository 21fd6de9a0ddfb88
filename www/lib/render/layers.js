// The parts of the picture that stand still: the backdrop behind the water, and the terrain,
// static bodies, taps and drains in front.

import { FieldView } from "./field.js";
import { drawFittings } from "./fittings.js";
import { outline } from "./paths.js";

/** @import { Engine } from "../wasm/meniscus.js" */
/** @import { Display } from "./picture.js" */
/** @typedef {{ backdrop: CanvasRenderingContext2D, foreground: CanvasRenderingContext2D }} Layers */

/**
 * @param {Engine} engine
 * @param {Display} display
 * @param {number} width
 * @param {number} height
 * @returns {Layers}
 */
export function drawLayers(engine, display, width, height) {
  const [backdrop, foreground] = [blankLayer(width, height), blankLayer(width, height)];
  const field = new FieldView(engine, width, height, display.filtered);
  if (display.field) {
    backdrop.putImageData(field.greyscale(), 0, 0);
  } else {
    drawTiles(backdrop, field.cellPixels, display.view !== "liquid");
  }
  foreground.putImageData(field.terrain({ grey: display.field, traced: display.surface }), 0, 0);
  const [worldWidth, worldHeight] = engine.size();
  foreground.setTransform(width / worldWidth, 0, 0, -height / worldHeight, 0, height);
  drawBodies(foreground, engine, worldWidth / width);
  drawFittings(foreground, engine);
  return { backdrop, foreground };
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
 * @param {Engine} engine
 * @param {number} pixel Metres.
 */
function drawBodies(context, engine, pixel) {
  const numbers = engine.outlines();
  for (let at = 0; at < numbers.length; at += 2 + 2 * numbers[at + 1]) {
    const points = numbers.subarray(at + 2, at + 2 + 2 * numbers[at + 1]);
    const radius = numbers[at];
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
