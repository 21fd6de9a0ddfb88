// Draws with WebGL2: composes the layers and the liquid in one pass, and lays dots and sprites over that.

import { farReach, REFRACTION } from "../optics.js";
import { DOT_BYTES } from "../painter.js";
import { placeIn, regionOf, sidesOf, wholeOf } from "../region.js";
import { TexelLighting } from "../texel-lighting.js";
import { BEST_LIQUID } from "./best-shader.js";
import { FIND_BUBBLES } from "./bubble-shader.js";
import { CHEAP_LIQUID } from "./cheap-shader.js";
import { isSoftware } from "./context.js";
import { composition, TILES } from "./glsl.js";
import { DOT_VERTEX, dotFragment, SPRITE_VERTEX, spriteFragment } from "./mark-shaders.js";
import { Program } from "./program.js";
import { Textures } from "./textures.js";
import { Tiles } from "./tiles.js";
import { UNPACK_FIELDS, WHOLE_TARGET } from "./unpack-shader.js";

/** @import { Layers } from "../layers.js" */
/** @import { Images, LiquidFields, PackedFields, Stamp } from "../types.js" */
/** @import { Variant } from "./glsl.js" */

/** The most dots that the cheap tier draws as points. Without a GPU, more are quicker as a bitmap. */
const MOST_POINTS = 2500;

/** The corners of a square's two triangles. */
const QUAD = [0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1];

const CLEAR_TEXEL = new Uint8Array(4);

const LAYERS = /** @type {const} */ (["backdrop", "foreground"]);

/** The part of the shader that lights the liquid, on each tier. */
const LIQUID = { best: BEST_LIQUID, cheap: CHEAP_LIQUID };

export class WebGlRenderer {
  /** Whether the CPU stands in for a GPU. */
  isSoftware;
  #gl;
  /** @type {Map<string, Program>} */
  #programs = new Map();
  #textures;
  /**
   * Where the canvas shows more than the layers, as they look in one view.
   * @type {{ tiles: Tiles, view: string } | undefined}
   */
  #used;
  /** @type {WebGLBuffer | undefined} */
  #vertices;
  /** @type {Layers | undefined} */
  #layers;
  #lighting = new TexelLighting();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {AbortSignal} signal Ends it, and gives its textures and programs back.
   */
  constructor(gl, signal) {
    this.#gl = gl;
    this.#textures = new Textures(gl);
    this.isSoftware = isSoftware(gl);
    gl.canvas.addEventListener("webglcontextlost", () => this.#free(), { signal });
    signal.addEventListener("abort", () => this.#free());
  }

  /** Whether it can draw into a texture of floats, and so take packed fields. Asking turns that on, in a restored context too. */
  get canUnpack() {
    return ["EXT_color_buffer_float", "EXT_color_buffer_half_float"].some((name) => this.#gl.getExtension(name));
  }

  /** @param {Layers} layers */
  setLayers(layers) {
    this.#layers = layers;
    if (this.#gl.isContextLost()) return;
    for (const name of LAYERS) this.#textures.uploadCanvas(name, layers[name].canvas);
    this.#used = undefined;
  }

  /** @param {Images} images */
  draw(images) {
    const [gl, layers] = [this.#gl, this.#layers];
    if (gl.isContextLost() || !layers) return;
    const [{ liquid, packed, dots, dotImage, isBest }, { isSeeThrough }] = [images, layers];
    const size = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const uniforms = uniformsOf(images, layers, size);
    const isExact = String(uniforms.layerMap) === "1,1,0,0" && layers.foreground.canvas.width === size[0];
    for (const name of LAYERS) this.#textures.setFiltering(name, isBest || !isExact);
    gl.disable(gl.BLEND);
    if (packed) this.#unpack(packed, images);
    gl.viewport(0, 0, size[0], size[1]);

    const hasDots = !isBest && dots.length > MOST_POINTS * DOT_BYTES;
    // Only the device knows where in its images there is anything.
    if (packed || dotImage) this.#used = undefined;
    const [dry, wet] = this.isSoftware && !packed && !dotImage ? this.#divide(images, hasDots, uniforms) : [[], QUAD];
    this.#compose(dry, { isSeeThrough }, undefined, uniforms);
    if (liquid) this.#uploadLiquid(liquid, images);
    if (hasDots) this.#textures.upload("dots", gl.canvas.width, gl.canvas.height, images.paintDots());
    if (dotImage) this.#textures.uploadCanvas("dots", dotImage.bitmap);
    const fields = liquid ?? packed;
    const tier = fields && (isBest ? "best" : "cheap");
    this.#compose(
      wet,
      {
        hasDots,
        hasDotImage: Boolean(dotImage),
        isSeeThrough,
        isFlat: images.optics.isFlat,
        isMixed: isBest && fields?.isMixed,
      },
      tier,
      uniforms,
    );

    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.#stamp(images.fish, true, uniforms);
    if (!hasDots && dots.length > 0) {
      this.#program(`dots ${isBest}`, () => [DOT_VERTEX, dotFragment(isBest)]).use(uniforms);
      this.#setVertices(dots, DOT_BYTES, [4, 2, "colour"]);
      gl.drawArrays(gl.POINTS, 0, dots.length / DOT_BYTES);
    }
    this.#stamp(images.bodies, false, uniforms);
    this.#textures.sweep();
  }

  /**
   * The triangles that need only the layers again, and those that need the liquid too.
   * @param {Images} images
   * @param {boolean} hasDots Whether they are drawn with the liquid.
   * @param {Record<string, number[]>} uniforms
   */
  #divide(images, hasDots, { canvasSize, layerMap }) {
    const [tiles, view] = [new Tiles(canvasSize), `${canvasSize} ${layerMap}`];
    tiles.markLiquid(images);
    if (hasDots) tiles.markDots(images.dots);
    const parts = [this.#used?.view === view ? this.#used.tiles.triangles(tiles) : QUAD, tiles.triangles()];
    if (!hasDots) tiles.markDots(images.dots);
    tiles.markStamps([...images.fish, ...images.bodies]);
    this.#used = { tiles, view };
    return parts;
  }

  /**
   * @param {number[]} triangles
   * @param {Variant} variant
   * @param {keyof typeof LIQUID | undefined} tier If there is liquid.
   * @param {Record<string, number[]>} uniforms
   */
  #compose(triangles, variant, tier, uniforms) {
    if (triangles.length === 0) return;
    this.#program(`${tier} ${JSON.stringify(variant)}`, () => [TILES, composition(variant, tier && LIQUID[tier])]).use(
      uniforms,
    );
    this.#setVertices(Float32Array.from(triangles), 8, [2]);
    this.#gl.drawArrays(this.#gl.TRIANGLES, 0, triangles.length / 2);
  }

  /**
   * @param {LiquidFields} liquid
   * @param {Images} images
   */
  #uploadLiquid(liquid, images) {
    if (images.isBest) this.#textures.upload("shapes", liquid.columns, liquid.rows, liquid.shapes);
    else this.#lighting.light(liquid, images);
    for (const name of /** @type {const} */ (["colours", "effects"])) {
      this.#textures.upload(name, liquid.columns, liquid.rows, (images.isBest ? liquid : this.#lighting)[name]);
    }
    if (images.bubbles) this.#textures.upload("bubbles", liquid.columns, liquid.rows, images.bubbles);
    else this.#textures.upload("bubbles", 1, 1, CLEAR_TEXEL);
  }

  /**
   * @param {PackedFields} packed
   * @param {Images} images
   */
  #unpack({ bitmap, columns, rows, texel }, { unit, optics }) {
    const uniforms = { columns: [columns], reach: [farReach(unit, texel)], ink: [optics.ink] };
    /** @type {(key: string, shader: string) => () => void} */
    const pass = (key, shader) => () => {
      this.#program(key, () => [WHOLE_TARGET, shader]).use(uniforms);
      this.#gl.drawArrays(this.#gl.TRIANGLES, 0, 3);
    };
    this.#setVertices(CLEAR_TEXEL, 0, []);
    this.#textures.uploadCanvas("packedFields", bitmap);
    this.#textures.drawInto(["shapes", "colours", "effects"], columns, rows, pass("unpack", UNPACK_FIELDS));
    if (!optics.isFlat) this.#textures.drawInto(["bubbles"], columns, rows, pass("bubbles", FIND_BUBBLES));
  }

  /**
   * @param {Stamp[]} stamps
   * @param {boolean} isBehind Whether the ground hides them.
   * @param {Record<string, number[]>} uniforms
   */
  #stamp(stamps, isBehind, uniforms) {
    if (stamps.length === 0) return;
    const [gl, corners] = [this.#gl, new Float32Array(24 * stamps.length)];
    stamps.forEach(({ matrix: [a, b, c, d, e, f] }, index) => {
      for (let corner = 0; corner < 6; corner++) {
        const [x, y] = [QUAD[2 * corner], QUAD[2 * corner + 1]];
        corners.set([a * x + c * y + e, b * x + d * y + f, x, y], 24 * index + 4 * corner);
      }
    });
    this.#program(`sprites ${isBehind}`, () => [SPRITE_VERTEX, spriteFragment(isBehind)]).use(uniforms);
    this.#setVertices(corners, 16, [4]);
    let first = 0;
    stamps.forEach(({ canvas, revision }, index) => {
      if (canvas === stamps[index + 1]?.canvas) return;
      this.#textures.bindSprite(canvas, revision);
      gl.drawArrays(gl.TRIANGLES, 6 * first, 6 * (index + 1 - first));
      first = index + 1;
    });
  }

  /**
   * @param {Uint8Array | Float32Array} data
   * @param {number} stride Bytes.
   * @param {(number | "colour")[]} attributes So many floats, or four bytes.
   */
  #setVertices(data, stride, attributes) {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#vertices ??= gl.createBuffer()));
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.STREAM_DRAW);
    for (let index = 0, offset = 0; index < 3; index++) {
      const attribute = attributes[index];
      gl[attribute ? "enableVertexAttribArray" : "disableVertexAttribArray"](index);
      if (attribute === "colour") gl.vertexAttribPointer(index, 4, gl.UNSIGNED_BYTE, true, stride, offset);
      else if (attribute) gl.vertexAttribPointer(index, attribute, gl.FLOAT, false, stride, offset);
      offset += 4 * (attribute === "colour" ? 1 : attribute);
    }
  }

  /**
   * @param {string} key
   * @param {() => string[]} sources
   */
  #program(key, sources) {
    const program = this.#programs.get(key) ?? new Program(this.#gl, sources());
    this.#programs.set(key, program);
    return program;
  }

  #free() {
    for (const program of this.#programs.values()) program.free();
    this.#textures.free();
    this.#gl.deleteBuffer(this.#vertices ?? null);
    [this.#programs, this.#vertices, this.#used] = [new Map(), undefined, undefined];
  }
}

/**
 * @param {Images} images
 * @param {Layers} layers
 * @param {number[]} canvasSize
 * @returns {Record<string, number[]>}
 */
function uniformsOf({ region, size, liquid, packed, dotImage, optics, unit, time }, layers, canvasSize) {
  const fields = liquid ?? packed;
  const [[width, height], texel] = [sidesOf(region), fields?.texel ?? 1];
  const [across, down, left, top] = placeIn(wholeOf(size), region);
  return {
    canvasSize,
    layerMap: placeIn(region, layers.region),
    fieldMap: placeIn(region, fields ? regionOf(fields) : region),
    dotMap: placeIn(region, dotImage?.region ?? region),
    worldMap: [width, -height, region.left, region.top].map((length) => length / unit),
    worldBox: [left, top, left + across, top + down],
    refraction: sidesOf(layers.region).map((side) => (REFRACTION * unit) / side),
    pixelsPerTexel: [(canvasSize[0] * texel) / width],
    texelsPerUnit: [unit / texel],
    water: optics.water,
    exposure: [optics.exposure],
    ink: [optics.ink],
    // The shader's floats would lose the fractions of a long run.
    time: [time % 3600],
  };
}
