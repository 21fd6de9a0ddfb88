// The liquid's fields as a device hands them over: one opaque image, since a canvas may multiply colours by their alpha.
// The texels run row by row, each as five pixels side by side. `gl/unpack-shader.js` unpacks them on the GPU.
//
// | pixel | red, green and blue                                                        |
// | ----- | -------------------------------------------------------------------------- |
// | 0     | 12 bits each, from the low end of red: level / MAX_LEVEL, and close around |
// | 1     | the same: far around, and daylight                                         |
// | 2     | those of the colour                                                        |
// | 3     | those of the effects                                                       |
// | 4     | the alpha of the colour, that of the effects, and whether it is empty      |

/** @import { LiquidFields, PackedFields } from "./types.js" */

export const PIXELS_PER_TEXEL = 5;

/** As in `src/raster/liquid_fields.rs`. */
export const MAX_LEVEL = 1.2;

/** The largest number of 12 bits. */
export const FULL_SCALE = 4095;

/** Unpacks them on the CPU, which waits for the device. */
export class FieldReader {
  /** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
  #context;
  /** @type {{ packed: PackedFields, fields: LiquidFields } | undefined} */
  #last;

  /**
   * @param {PackedFields} packed
   * @returns {LiquidFields} Good until the next call.
   */
  read(packed) {
    if (this.#last?.packed === packed) return this.#last.fields;
    const { bitmap, ...grid } = packed;
    const [pixels, length] = [this.#pixelsOf(bitmap), 4 * grid.columns * grid.rows];
    const { shapes, colours, effects } =
      this.#last?.fields.shapes.length === length
        ? this.#last.fields
        : { shapes: new Float32Array(length), colours: new Uint8Array(length), effects: new Uint8Array(length) };
    const [colourWords, effectWords] = [colours, effects].map(({ buffer }) => new Int32Array(buffer));
    for (let texel = 0, at = 0; 4 * texel < length; texel++, at += PIXELS_PER_TEXEL) {
      shapes[4 * texel] = (pixels[at] & FULL_SCALE) * (MAX_LEVEL / FULL_SCALE);
      shapes[4 * texel + 1] = ((pixels[at] >> 12) & FULL_SCALE) / FULL_SCALE;
      shapes[4 * texel + 2] = (pixels[at + 1] & FULL_SCALE) / FULL_SCALE;
      shapes[4 * texel + 3] = ((pixels[at + 1] >> 12) & FULL_SCALE) / FULL_SCALE;
      // A texel with no particles goes on as the last, which gives a bubble the colour of its liquid.
      const isEmpty = texel > 0 && (pixels[at + 4] & 0xff0000) !== 0;
      colourWords[texel] = isEmpty ? colourWords[texel - 1] : (pixels[at + 2] & 0xffffff) | (pixels[at + 4] << 24);
      effectWords[texel] = (pixels[at + 3] & 0xffffff) | ((pixels[at + 4] >> 8) << 24);
    }
    this.#last = { packed, fields: { ...grid, shapes, colours, effects } };
    return this.#last.fields;
  }

  /** @param {ImageBitmap} bitmap */
  #pixelsOf(bitmap) {
    const { width, height } = bitmap;
    const context = (this.#context ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));
    if (!context) throw new Error("canvas: the browser gives no 2D context to read the liquid's picture with");
    if (context.canvas.width !== width || context.canvas.height < height)
      Object.assign(context.canvas, { width, height });
    context.drawImage(bitmap, 0, 0);
    return new Int32Array(context.getImageData(0, 0, width, height).data.buffer);
  }
}
