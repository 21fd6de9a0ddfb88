// Has the engine's raster code paint the moving parts of a frame.

import { guarded } from "../engines.js";
import { memory } from "../instance.js";
import { Painter } from "../wasm/meniscus.js";
import { VIEWS } from "./views.js";

/** @import { Images, Scenery, ViewName, WorldFrame } from "./types.js" */

/** It keeps the foam of one world from frame to frame. */
export class FramePainter {
  #painter;

  /** @param {Scenery} scenery The world's first. */
  constructor({ size: [width, height], spacing }) {
    this.#painter = guarded(undefined, () => new Painter(width, height, spacing));
  }

  /** @param {WorldFrame} frame It is copied, so its buffer is free again. */
  setFrame({ bytes, scenery }) {
    guarded(undefined, () => {
      if (scenery) this.#painter.set_solids(scenery.openShares);
      this.#painter.set_frame(bytes);
    });
  }

  /** @param {Iterable<number>} ids The bodies that are not to be painted. */
  setHidden(ids) {
    guarded(undefined, () => this.#painter.set_hidden(Float64Array.from(ids).sort()));
  }

  /**
   * @param {object} settings
   * @param {ViewName} settings.view
   * @param {number} settings.range The reading at the end of a chart's legend.
   * @param {number} settings.time The frame's, in simulated seconds.
   * @param {number} settings.lag How many seconds before that to show.
   * @param {number} settings.width
   * @param {number} settings.height
   * @returns {Images}
   */
  paint({ view, range, time, lag, width, height }) {
    const liquid = guarded(undefined, () => this.#painter.paint_liquid(VIEWS[view], range, time, lag));
    const sprites = guarded(undefined, () => this.#painter.paint_sprites(VIEWS[view], width, height, lag));
    /** @type {Images} */
    const images = {};
    if (liquid) {
      const [columns, rows, address, typical] = liquid;
      const bytes = 4 * columns * rows;
      const [colour, effects] = [address, address + bytes].map((start) => new Uint8Array(memory(), start, bytes));
      Object.assign(images, { liquid: { columns, rows, colour, effects }, typical });
    }
    if (sprites !== undefined) images.sprites = new Uint8Array(memory(), sprites, 4 * width * height);
    return images;
  }

  free() {
    try {
      this.#painter.free();
    } catch {
      // A call that ended in a trap still holds it, and has been reported already.
    }
  }
}
