// The textures that the shaders sample. Each stays bound to its own unit.

import { RecentlyUsed } from "../recent.js";
import { TEXTURES } from "./glsl.js";

/** @typedef {typeof TEXTURES[number]} TextureName */

export class Textures {
  #gl;
  /** @type {Map<TextureName, { texture: WebGLTexture, size: string }>} */
  #named = new Map();
  /** @type {RecentlyUsed<HTMLCanvasElement, { texture: WebGLTexture, revision: number }>} */
  #sprites = new RecentlyUsed(({ texture }) => this.#gl.deleteTexture(texture));

  /** @type {WebGLFramebuffer | undefined} */
  #framebuffer;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
  }

  /**
   * @param {TextureName} name
   * @param {number} width
   * @param {number} height
   * @param {Uint8Array | Float32Array} texels
   */
  upload(name, width, height, texels) {
    const [gl, held, size] = [this.#gl, this.#select(name), `${width} ${height}`];
    // Floats are kept at half precision, which iPhones can filter.
    const [format, type] = texels instanceof Float32Array ? [gl.RGBA16F, gl.FLOAT] : [gl.RGBA8, gl.UNSIGNED_BYTE];
    if (held.size === size) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, type, texels);
    else gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, gl.RGBA, type, texels);
    held.size = size;
  }

  /**
   * Has `draw` draw into some, and not onto the canvas. It leaves the viewport at their size.
   * @param {TextureName[]} names
   * @param {number} width
   * @param {number} height
   * @param {() => void} draw
   */
  drawInto(names, width, height, draw) {
    const [gl, size] = [this.#gl, `${width} ${height}`];
    const attachments = names.map((_, index) => gl.COLOR_ATTACHMENT0 + index);
    /** @type {(index: number, texture: WebGLTexture | null) => void} */
    const attach = (index, texture) =>
      gl.framebufferTexture2D(gl.FRAMEBUFFER, attachments[index], gl.TEXTURE_2D, texture, 0);
    gl.bindFramebuffer(gl.FRAMEBUFFER, (this.#framebuffer ??= gl.createFramebuffer()));
    names.forEach((name, index) => {
      const held = this.#select(name);
      const [format, type] = name === "shapes" ? [gl.RGBA16F, gl.FLOAT] : [gl.RGBA8, gl.UNSIGNED_BYTE];
      if (held.size !== size) gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, gl.RGBA, type, null);
      held.size = size;
      attach(index, held.texture);
    });
    gl.drawBuffers(attachments);
    gl.viewport(0, 0, width, height);
    draw();
    names.forEach((_, index) => attach(index, null));
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  /**
   * @param {TextureName} name
   * @param {HTMLCanvasElement | ImageBitmap} canvas
   */
  uploadCanvas(name, canvas) {
    this.#select(name).size = "";
    this.#fillFrom(canvas);
  }

  /**
   * @param {TextureName} name
   * @param {boolean} isBilinear Or else it gives the nearest texel, which is quicker without a GPU.
   */
  setFiltering(name, isBilinear) {
    const gl = this.#gl;
    this.#select(name);
    for (const way of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
      gl.texParameteri(gl.TEXTURE_2D, way, isBilinear ? gl.LINEAR : gl.NEAREST);
    }
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} revision It must change whenever the canvas does.
   */
  bindSprite(canvas, revision = 0) {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + TEXTURES.indexOf("sprite"));
    const held = this.#sprites.get(canvas, () => ({ texture: this.#create(), revision: NaN }));
    gl.bindTexture(gl.TEXTURE_2D, held.texture);
    if (held.revision !== revision) this.#fillFrom(canvas);
    held.revision = revision;
  }

  /** Call once a frame. */
  sweep() {
    this.#sprites.sweep();
  }

  free() {
    for (const { texture } of this.#named.values()) this.#gl.deleteTexture(texture);
    this.#named.clear();
    this.#gl.deleteFramebuffer(this.#framebuffer ?? null);
    this.#framebuffer = undefined;
    this.#sprites.sweep(0);
  }

  /** @param {HTMLCanvasElement | ImageBitmap} canvas It goes into the texture that is bound. */
  #fillFrom(canvas) {
    const gl = this.#gl;
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }

  /** @param {TextureName} name It becomes the active one. */
  #select(name) {
    this.#gl.activeTexture(this.#gl.TEXTURE0 + TEXTURES.indexOf(name));
    const held = this.#named.get(name) ?? { texture: this.#create(), size: "" };
    this.#named.set(name, held);
    return held;
  }

  #create() {
    const [gl, texture] = [this.#gl, this.#gl.createTexture()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }
}
