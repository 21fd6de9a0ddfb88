// Has a device paint its liquid, and takes the images off it as bitmaps. Those stay on the GPU, can be posted from a
// worker, and suit WebGL and Canvas 2D alike.

import { PIXELS_PER_TEXEL } from "../render/packed-fields.js";
import { VIEWS } from "../render/views.js";

/** @import { DeviceImages, Shot, ViewName } from "../render/types.js" */
/** @import { Device, Engine } from "./wasm/meniscus.js" */

/** About the most texels in the fields. The cheap tier reads them back, and lights each on the CPU. */
const MOST_TEXELS = [90_000, 600_000];

/** The fewest pixels to a texel. */
const LEAST_PIXELS = 2;

/** The most pixels in the image of the dots: those of a screen of 2560×1440. It is enlarged for a finer one. */
const MOST_DOT_PIXELS = 3_700_000;

/** `GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT`. */
const CANVAS_USAGE = 0x12;

export class DevicePainter {
  #fields = new Outlet("opaque");
  #dots = new Outlet("premultiplied");
  /** @type {{ view?: ViewName, typical: number }} */
  #readings = { typical: 0 };

  /** The root mean square of a chart's readings, as the device last reported it. It is NaN until that first has. */
  get typical() {
    return this.#readings.typical;
  }

  /**
   * @param {Device} device
   * @param {Engine} engine
   * @param {ViewName} view
   * @param {Shot} shot
   * @param {number} time Simulated seconds.
   * @returns {DeviceImages}
   */
  paint(device, engine, view, shot, time) {
    const { region, width, height, isBest, range, lag, ink, hidden } = shot;
    const texels = Math.ceil(Math.min(MOST_TEXELS[Number(isBest)], (width * height) / LEAST_PIXELS));
    const scale = Math.min(1, Math.sqrt(MOST_DOT_PIXELS / (width * height)));
    const size = [width, height].map((side) => Math.ceil(side * scale));
    const numbers = [region.left, region.bottom, region.right, region.top, ...size, texels, range, time, lag];
    const ids = Float64Array.from(hidden).sort();
    const painted = device.paint(engine, VIEWS[view], isBest, Float64Array.from(numbers), ids, ink);
    const { grid, fields, dots, typical } = painted;

    if (!typical) this.#readings = { typical: 0 };
    else if (view !== this.#readings.view) this.#readings = { view, typical: NaN };
    const readings = this.#readings;
    // If the device has failed, the next call says so.
    typical?.then(
      (/** @type {number} */ value) => (readings.typical = value),
      () => {},
    );

    const gpu = device.handle();
    const rows = grid && Math.ceil((PIXELS_PER_TEXEL * grid.columns * grid.rows) / fields.stride);
    return {
      shot,
      typical: this.typical,
      fields: grid && { ...grid, bitmap: this.#fields.take(gpu, fields, [fields.stride, rows]) },
      dots: dots && this.#dots.take(gpu, dots, size),
    };
  }

  free() {
    this.#fields.free();
    this.#dots.free();
  }
}

/** A canvas through which a buffer of RGBA bytes becomes a bitmap. TypeScript has no types for WebGPU. */
class Outlet {
  #alphaMode;
  /** @type {any} */
  #context;

  /** @param {"opaque" | "premultiplied"} alphaMode */
  constructor(alphaMode) {
    this.#alphaMode = alphaMode;
  }

  /**
   * @param {any} device
   * @param {{ buffer: object, stride: number }} image
   * @param {number[]} size
   * @returns {ImageBitmap}
   */
  take(device, { buffer, stride }, [width, height]) {
    if (!this.#context) {
      this.#context = new OffscreenCanvas(width, height).getContext(/** @type {any} */ ("webgpu"));
      this.#context.configure({ device, format: "rgba8unorm", usage: CANVAS_USAGE, alphaMode: this.#alphaMode });
    }
    const [{ canvas }, encoder] = [this.#context, device.createCommandEncoder()];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const texture = this.#context.getCurrentTexture();
    encoder.copyBufferToTexture({ buffer, bytesPerRow: 4 * stride }, { texture }, [width, height]);
    device.queue.submit([encoder.finish()]);
    try {
      return canvas.transferToImageBitmap();
    } catch (cause) {
      const words = "gpu: the device was lost: its canvas gave no picture";
      throw Object.assign(new Error(words, { cause }), { kind: "device-lost", path: "gpu" });
    }
  }

  free() {
    this.#context?.unconfigure();
    this.#context = undefined;
  }
}
