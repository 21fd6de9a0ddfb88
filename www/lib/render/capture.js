// Copies what a picture needs out of a world, as plain data that can be sent to another thread.

import { changesOf, read } from "../engines.js";
import { VIEWS } from "./views.js";

/** @import { Engine } from "../wasm/meniscus.js" */
/** @import { World } from "../world.js" */
/** @import { Scenery, ViewName, WorldFrame } from "./types.js" */

/** A new buffer is this many times as long as its frame, so that a tap does not outgrow it at every step. */
const GROWTH = 1.25;

/** The frames of one world, for one picture. */
export class FrameSource {
  #world;
  /** The revision of the scenery that was last given out. */
  #revision = NaN;
  /** Which moment the last frame was of, and in which view. */
  #moment = "";

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /**
   * Whether a frame would differ from the last.
   * @param {ViewName} view
   */
  hasNews(view) {
    return this.#moment !== `${changesOf(this.#world)} ${view}`;
  }

  /**
   * @param {ViewName} view
   * @param {ArrayBuffer} [buffer] That of an earlier frame, to use again if it is long enough.
   * @returns {WorldFrame}
   */
  capture(view, buffer = new ArrayBuffer(0)) {
    return read(this.#world, (engine) => {
      const length = engine.copy_frame(VIEWS[view], new Uint8Array(buffer));
      if (length > buffer.byteLength) {
        buffer = new ArrayBuffer(Math.ceil(GROWTH * length));
        engine.copy_frame(VIEWS[view], new Uint8Array(buffer));
      }
      const revision = engine.scenery_revision();
      const scenery = revision === this.#revision ? undefined : sceneryOf(engine);
      [this.#revision, this.#moment] = [revision, `${changesOf(this.#world)} ${view}`];
      return { view, bytes: new Uint8Array(buffer, 0, length), fish: this.#world.fish(), scenery };
    });
  }
}

/**
 * @param {Engine} engine
 * @returns {Scenery}
 */
const sceneryOf = (engine) => ({
  size: [...engine.size()],
  spacing: engine.spacing(),
  unit: engine.picture_unit(),
  fishLength: engine.fish_length(),
  look: engine.look(),
  field: { samples: engine.field_samples(), columns: engine.field_columns(), cell: engine.field_cell() },
  staticOutlines: engine.static_outlines(),
  tapMouths: engine.tap_mouths(),
  drains: [...engine.drains()].map((id) => engine.drain(id).shape),
});
