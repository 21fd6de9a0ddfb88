// Draws with WebGL2: composes the layers and the liquid in one pass, and lays dots and sprites over that.

import { REFRACTION } from "../optics.js";
import { DOT_BYTES } from "../painter.js";
import { RecentlyUsed } from "../recent.js";
import { placeIn, regionOf, sidesOf, wholeOf } from "../region.js";
import { TexelLighting } from "../texel-lighting.js";
import { BEST_LIQUID } from "./best-shader.js";
import { CHEAP_LIQUID } from "./cheap-shader.js";
import { isSoftware } from "./context.js";
import { composition, FULL_SCREEN, TEXTURES } from "./glsl.js";
import { DOT_VERTEX, dotFragment, SPRITE_VERTEX, spriteFragment } from "./mark-shaders.js";
import { Program } from "./program.js";

/** @import { Layers } from "../layers.js" */
/** @import { Images, LiquidFields, Stamp } from "../types.js" */
/** @typedef {typeof TEXTURES[number]} TextureName */

/** The most dots that the cheap tier draws as points. Without a GPU, more are quicker as a bitmap. */
const MOST_POINTS = 2500;

/** The corners of a sprite's two triangles. */
const QUAD = [0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1];

export class WebGlRenderer {
  /** Whether the CPU stands in for a GPU. */
  isSoftware;
  #gl;
  /** @type {Map<string, Program>} */
  #programs = new Map();
  /**
   * The textures that exist. Each stays bound to its own unit.
   * @type {Map<TextureName, { texture: WebGLTexture, size: string }>}
   */
  #textures = new Map();
  /** @type {RecentlyUsed<HTMLCanvasElement, WebGLTexture>} */
  #sprites = new RecentlyUsed((texture) => this.#gl.deleteTexture(texture));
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
    this.isSoftware = isSoftware(gl);
    gl.canvas.addEventListener("webglcontextlost", () => this.#free(), { signal });
    signal.addEventListener("abort", () => this.#free());
  }

  /** @param {Layers} layers */
  setLayers(layers) {
    this.#layers = layers;
    if (this.#gl.isContextLost()) return;
    for (const name of /** @type {const} */ (["backdrop", "foreground"])) {
      this.#select(name);
      this.#uploadCanvas(layers[name].canvas);
    }
  }

  /** @param {Images} images */
  draw(images) {
    const [gl, layers] = [this.#gl, this.#layers];
    if (gl.isContextLost() || !layers) return;
    const { liquid, dots, isBest } = images;
    const { width, height } = gl.canvas;
    const hasDots = !isBest && dots.length > MOST_POINTS * DOT_BYTES;
    const variant = {
      hasLiquid: Boolean(liquid),
      hasDots,
      isSeeThrough: layers.isSeeThrough,
      isFlat: images.optics.isFlat,
    };
    const uniforms = uniformsOf(images, layers, [gl.drawingBufferWidth, gl.drawingBufferHeight]);
    if (liquid) this.#uploadLiquid(liquid, images);
    if (hasDots) this.#upload("dots", width, height, images.paintDots());

    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.disable(gl.BLEND);
    this.#setVertices();
    const sources = () => [FULL_SCREEN, composition(variant, isBest ? BEST_LIQUID : CHEAP_LIQUID)];
    this.#program(`${isBest} ${Object.values(variant)}`, sources).use(uniforms);
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.#stamp(images.fish, true, uniforms);
    if (!hasDots && dots.length > 0) {
      this.#program(`dots ${isBest}`, () => [DOT_VERTEX, dotFragment(isBest)]).use(uniforms);
      this.#setVertices(dots, DOT_BYTES, [4, 2, "colour"]);
      gl.drawArrays(gl.POINTS, 0, dots.length / DOT_BYTES);
    }
    this.#stamp(images.bodies, false, uniforms);
    this.#sprites.sweep();
  }

  /**
   * @param {LiquidFields} liquid
   * @param {Images} images
   */
  #uploadLiquid(liquid, images) {
    if (images.isBest) this.#upload("shapes", liquid.columns, liquid.rows, liquid.shapes);
    else this.#lighting.light(liquid, images);
    for (const name of /** @type {const} */ (["colours", "effects"])) {
      this.#upload(name, liquid.columns, liquid.rows, (images.isBest ? liquid : this.#lighting)[name]);
    }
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
    gl.activeTexture(gl.TEXTURE0 + TEXTURES.indexOf("sprite"));
    let first = 0;
    stamps.forEach(({ canvas }, index) => {
      if (canvas === stamps[index + 1]?.canvas) return;
      const upload = () => {
        const texture = this.#newTexture();
        this.#uploadCanvas(canvas);
        return texture;
      };
      gl.bindTexture(gl.TEXTURE_2D, this.#sprites.get(canvas, upload));
      gl.drawArrays(gl.TRIANGLES, 6 * first, 6 * (index + 1 - first));
      first = index + 1;
    });
  }

  /**
   * @param {Uint8Array | Float32Array} [data]
   * @param {number} [stride] Bytes.
   * @param {(number | "colour")[]} [attributes] So many floats, or four bytes.
   */
  #setVertices(data, stride = 0, attributes = []) {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#vertices ??= gl.createBuffer()));
    if (data) gl.bufferData(gl.ARRAY_BUFFER, data, gl.STREAM_DRAW);
    for (let index = 0, offset = 0; index < 3; index++) {
      const attribute = attributes[index];
      gl[attribute ? "enableVertexAttribArray" : "disableVertexAttribArray"](index);
      if (attribute === "colour") gl.vertexAttribPointer(index, 4, gl.UNSIGNED_BYTE, true, stride, offset);
      else if (attribute) gl.vertexAttribPointer(index, attribute, gl.FLOAT, false, stride, offset);
      offset += 4 * (attribute === "colour" ? 1 : attribute);
    }
  }

  /**
   * @param {TextureName} name
   * @param {number} width
   * @param {number} height
   * @param {Uint8Array | Uint8ClampedArray | Float32Array} texels
   */
  #upload(name, width, height, texels) {
    const [gl, held, size] = [this.#gl, this.#select(name), `${width} ${height}`];
    // Floats are kept at half precision, which iPhones can filter.
    const [format, type] = texels instanceof Float32Array ? [gl.RGBA16F, gl.FLOAT] : [gl.RGBA8, gl.UNSIGNED_BYTE];
    if (held.size === size) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, type, texels);
    else gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, gl.RGBA, type, texels);
    held.size = size;
  }

  /** @param {HTMLCanvasElement} canvas It goes into the texture that is bound. */
  #uploadCanvas(canvas) {
    const gl = this.#gl;
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }

  /** @param {TextureName} name It becomes the active one. */
  #select(name) {
    this.#gl.activeTexture(this.#gl.TEXTURE0 + TEXTURES.indexOf(name));
    const held = this.#textures.get(name) ?? { texture: this.#newTexture(), size: "" };
    this.#textures.set(name, held);
    return held;
  }

  #newTexture() {
    const [gl, texture] = [this.#gl, this.#gl.createTexture()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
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
    for (const { texture } of this.#textures.values()) this.#gl.deleteTexture(texture);
    this.#gl.deleteBuffer(this.#vertices ?? null);
    this.#sprites.sweep(0);
    [this.#programs, this.#textures, this.#vertices] = [new Map(), new Map(), undefined];
  }
}

/**
 * @param {Images} images
 * @param {Layers} layers
 * @param {number[]} canvasSize
 * @returns {Record<string, number[]>}
 */
function uniformsOf({ region, size, liquid, optics, unit, time }, layers, canvasSize) {
  const [[width, height], texel] = [sidesOf(region), liquid?.texel ?? 1];
  const [across, down, left, top] = placeIn(wholeOf(size), region);
  return {
    canvasSize,
    layerMap: placeIn(region, layers.region),
    fieldMap: placeIn(region, liquid ? regionOf(liquid) : region),
    worldMap: [width, -height, region.left, region.top].map((length) => length / unit),
    worldBox: [left, top, left + across, top + down],
    refraction: sidesOf(layers.region).map((side) => (REFRACTION * unit) / side),
    pixelsPerTexel: [(canvasSize[0] * texel) / width],
    texelsPerUnit: [unit / texel],
    water: optics.water,
    exposure: [optics.exposure],
    ink: [optics.ink],
    isMixed: [Number(liquid?.isMixed)],
    // The shader's floats would lose the fractions of a long run.
    time: [time % 3600],
  };
}
