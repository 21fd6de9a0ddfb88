// Has the engine's raster code turn a frame into fields and dots, and places the sprites.

import { guarded } from "../engines.js";
import { instanceForPainting } from "../instance.js";
import { styleOf } from "./art/themes.js";
import { Bubbles } from "./bubbles.js";
import { closeFrame } from "./capture.js";
import { opticsOf } from "./optics.js";
import { FieldReader } from "./packed-fields.js";
import { Sprites } from "./sprites.js";
import { isChart, VIEWS } from "./views.js";

/** @import { Instance } from "../instance.js" */
/** @import { DeviceImages, Images, LiquidFields, Region, Scenery, ViewName, WorldFrame } from "./types.js" */

/** The bytes of one dot. */
export const DOT_BYTES = 28;

/** About the most texels in the liquid's fields, on the cheap tier and the best. Each takes the CPU a few milliseconds. */
const MOST_TEXELS = [90_000, 230_000];

/** The fewest pixels to a texel. */
const LEAST_PIXELS = 2;

/** It keeps the foam of one world from frame to frame. */
export class FramePainter {
  /** As of the last frame that had any. */
  scenery;
  style;
  /** @type {DeviceImages | undefined} Those of the last frame, if it was a `GpuWorld`'s. */
  images;
  #instance = instanceForPainting();
  #painter;
  #reader = new FieldReader();
  #sprites = new Sprites();
  #bubbles = new Bubbles();
  /** @type {Float32Array} */
  #fish = new Float32Array();

  /** @param {Scenery} scenery The world's first. */
  constructor(scenery) {
    const { size, spacing, field, staticOutlines } = scenery;
    this.scenery = scenery;
    this.style = styleOf(scenery.look);
    this.#painter = this.#guarded(
      ({ Painter }) => new Painter(size[0], size[1], spacing, field.samples, field.cell, staticOutlines),
    );
  }

  /** @param {WorldFrame} frame It is copied, so its buffer is free again. Its images are taken over. */
  setFrame({ bytes, fish, scenery, images }) {
    if (images !== this.images) closeFrame(this);
    this.images = images;
    this.#guarded(() => {
      if (scenery && scenery !== this.scenery) {
        this.#painter.set_scenery(scenery.field.samples, scenery.field.cell, scenery.staticOutlines);
        if (JSON.stringify(scenery.look) !== JSON.stringify(this.scenery.look)) this.style = styleOf(scenery.look);
        this.scenery = scenery;
      }
      this.#painter.set_frame(bytes);
      this.#fish = fish;
    });
  }

  /** @param {Iterable<number>} ids The bodies that are not to be painted. */
  setHidden(ids) {
    this.#guarded(() => this.#painter.set_hidden(Float64Array.from(ids).sort()));
  }

  /**
   * @param {object} settings
   * @param {ViewName} settings.view
   * @param {Region} settings.region
   * @param {number} settings.range The reading at the end of a chart's legend.
   * @param {number} settings.time The frame's, in simulated seconds.
   * @param {number} settings.lag How many seconds before that to show.
   * @param {number} settings.width
   * @param {number} settings.height
   * @param {boolean} settings.isBest
   * @param {boolean} [settings.canUnpack] Whether the renderer takes packed fields on the best tier.
   * @returns {Images}
   */
  paint({ view, region, range, time, lag: wanted, width, height, isBest, canUnpack }) {
    // Bodies are shown at the moment that the device has painted the liquid at.
    const [{ images }, lag] = [this, this.images?.shot?.lag ?? wanted];
    const [{ size, unit, fishLength }, { isFlat }] = [this.scenery, this.style];
    const texels = Math.ceil(Math.min(MOST_TEXELS[Number(isBest)], (width * height) / LEAST_PIXELS));
    const shot = [region.left, region.bottom, region.right, region.top, width, height, texels, range, time, lag];
    const numbers = this.#guarded(() => this.#painter.paint(VIEWS[view], isFlat, isBest, Float64Array.from(shot)));
    const spriteView = { region, width, unit, isFlat };
    const firstBody = 13 + numbers[12];
    const joints = this.#sprites.joints(numbers.subarray(13, firstBody), spriteView, this.style);
    const optics = opticsOf(this.style, isChart(view));
    const memory = () => this.#instance.memory.buffer;
    const packed = isBest && canUnpack ? images?.fields : undefined;
    const fetched = images?.fields && !packed ? this.#reader.read(images.fields) : undefined;
    const liquid = numbers[2] ? fieldsAt(memory(), numbers.subarray(2, 11)) : fetched;
    return {
      ...{ region, size, unit, isBest, time: time - lag, optics, liquid, packed },
      dotImage: images?.dots && images.shot && { bitmap: images.dots, region: images.shot.region },
      dots: new Uint8Array(memory(), numbers[0], numbers[1] * DOT_BYTES),
      paintDots: () => {
        const address = this.#guarded(() => this.#painter.paint_dots());
        return new Uint8Array(memory(), address, 4 * width * height);
      },
      bubbles: liquid && !optics.isFlat ? this.#bubbles.light(liquid, unit, optics) : undefined,
      typical: images ? images.typical || 0 : numbers[11],
      fish: this.#sprites.fish(this.#fish, fishLength, spriteView, { time, lag }),
      bodies: [...joints.behind, ...this.#sprites.bodies(numbers.subarray(firstBody), spriteView), ...joints.inFront],
    };
  }

  free() {
    closeFrame(this);
    try {
      this.#painter.free();
    } catch {
      // A call that ended in a trap still holds it, and has been reported already.
    }
  }

  /**
   * @template T
   * @param {(bindings: Instance["bindings"]) => T} call
   */
  #guarded(call) {
    return guarded(undefined, call, this.#instance);
  }
}

/**
 * @param {ArrayBuffer} memory
 * @param {Float64Array} numbers
 * @returns {LiquidFields}
 */
function fieldsAt(memory, [columns, rows, left, top, texel, isMixed, shapes, ...others]) {
  const [colours, effects] = others.map((address) => new Uint8Array(memory, address, 4 * columns * rows));
  return {
    columns,
    rows,
    left,
    top,
    texel,
    isMixed: isMixed > 0,
    shapes: new Float32Array(memory, shapes, 4 * columns * rows),
    colours,
    effects,
  };
}
