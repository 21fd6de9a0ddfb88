// Copies what a picture needs out of a world, as plain data that can be sent to another thread.

import { changesOf, driverOrNone, read } from "../engines.js";
import { VIEWS } from "./views.js";

/** @import { Engine } from "../wasm/meniscus.js" */
/** @import { AnyWorld } from "../private-calls.js" */
/** @import { Scenery, Shot, ViewName, WorldFrame } from "./types.js" */

/** A new buffer is this many times as long as its frame, so that a tap does not outgrow it at every step. */
const GROWTH = 1.25;

/** The frames of one world, for one picture. */
export class FrameSource {
  #world;
  /** The revision of the scenery that was last given out. */
  #revision = NaN;
  /** Which moment the last frame was of, in which view, and for which shot. */
  #moment = "";

  /** @param {AnyWorld} world */
  constructor(world) {
    this.#world = world;
  }

  /**
   * Whether a frame would differ from the last.
   * @param {ViewName} view
   * @param {Shot} [shot]
   */
  hasNews(view, shot) {
    return this.#moment !== this.#momentOf(view, shot);
  }

  /**
   * @param {ViewName} view
   * @param {ArrayBuffer} [buffer] That of an earlier frame, to use again if it is long enough.
   * @param {Shot} [shot] What the picture wants. Only a `GpuWorld` needs it, and shows no liquid without.
   * @returns {WorldFrame}
   */
  capture(view, buffer = new ArrayBuffer(0), shot = undefined) {
    const driver = driverOrNone(this.#world);
    const images = driver && (shot ? driver.paint(view, shot) : { typical: 0 });
    return read(this.#world, (engine) => {
      const length = engine.copy_frame(VIEWS[view], new Uint8Array(buffer));
      if (length > buffer.byteLength) {
        buffer = new ArrayBuffer(Math.ceil(GROWTH * length));
        engine.copy_frame(VIEWS[view], new Uint8Array(buffer));
      }
      const revision = engine.scenery_revision();
      const scenery = revision === this.#revision ? undefined : sceneryOf(engine);
      [this.#revision, this.#moment] = [revision, this.#momentOf(view, shot)];
      return { view, bytes: new Uint8Array(buffer, 0, length), fish: this.#world.fish(), scenery, images };
    });
  }

  /** @type {(view: ViewName, shot?: Shot) => string} */
  #momentOf(view, shot) {
    const driver = driverOrNone(this.#world);
    return `${changesOf(this.#world)} ${view} ${driver ? `${driver.typical} ${JSON.stringify(shot)}` : ""}`;
  }
}

/** @param {Pick<WorldFrame, "images">} frame */
const bitmapsOf = ({ images }) => [images?.fields?.bitmap, images?.dots].filter((bitmap) => bitmap !== undefined);

/**
 * What to hand over when a frame is posted.
 * @type {(frame: WorldFrame) => Transferable[]}
 */
export const transfersOf = (frame) => [frame.bytes.buffer, ...bitmapsOf(frame)];

/**
 * Gives the memory of a frame's images back, without waiting for the collector.
 * @type {(frame: Pick<WorldFrame, "images">) => void}
 */
export const closeFrame = (frame) => bitmapsOf(frame).forEach((bitmap) => bitmap.close());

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
