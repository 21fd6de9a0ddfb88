// Has the engine paint the moving parts of one frame.

import { memory } from "../instance.js";
import { View } from "../wasm/meniscus.js";

/** @import { Engine } from "../wasm/meniscus.js" */

export const VIEWS = {
  liquid: View.Liquid,
  particles: View.Particles,
  pressure: View.Pressure,
  vorticity: View.Vorticity,
};

/**
 * They are views of the engine's memory, good until its next call.
 * @typedef {object} Images
 * @property {{ columns: number, rows: number, colour: Uint8Array, sheen: Uint8Array }} [pool]
 *   As laid out in `src/raster/pool.rs`.
 * @property {Uint8Array} [sprites] Premultiplied RGBA, the size of the canvas.
 * @property {number} [typical] The root mean square of what a chart shows.
 */

/**
 * @param {Engine} engine
 * @param {object} frame
 * @param {keyof typeof VIEWS} frame.view
 * @param {number} frame.range The reading at the end of a chart's legend.
 * @param {number} frame.time Simulated seconds.
 * @param {number} frame.lag How many seconds before that to show.
 * @param {number} frame.width
 * @param {number} frame.height
 * @returns {Images}
 */
export function paintImages(engine, { view, range, time, lag, width, height }) {
  const pool = engine.paint_pool(VIEWS[view], range, time, lag);
  const sprites = engine.paint_sprites(VIEWS[view], width, height, lag);
  /** @type {Images} */
  const images = {};
  if (pool) {
    const [columns, rows, address, typical] = pool;
    const bytes = 4 * columns * rows;
    const [colour, sheen] = [address, address + bytes].map((start) => new Uint8Array(memory(), start, bytes));
    Object.assign(images, { pool: { columns, rows, colour, sheen }, typical });
  }
  if (sprites !== undefined) images.sprites = new Uint8Array(memory(), sprites, 4 * width * height);
  return images;
}
