// Draws with WebGL2: uploads the frame's images and composes them in one pass.

import { LEVEL_SLOPE, REFRACTION } from "./look.js";
import { fragment, TEXTURES, VERTEX } from "./shader.js";

/** @import { Layers } from "./layers.js" */
/** @import { Images } from "./types.js" */
/** @typedef {typeof TEXTURES[number]} TextureName */

/** Past 16 contexts, or 8 on some phones, a browser takes the oldest away. Players after these draw in 2D. */
const MOST_CONTEXTS = 8;
let inUse = 0;

/** @type {WeakMap<HTMLCanvasElement, WebGL2RenderingContext | null>} */
const contexts = new WeakMap();

/**
 * Removes a canvas that will not be used again, and gives its context back without waiting for the collector.
 * @param {HTMLCanvasElement} canvas
 */
export function discard(canvas) {
  canvas.remove();
  contexts.get(canvas)?.getExtension("WEBGL_lose_context")?.loseContext();
}

export class WebGlRenderer {
  #gl;
  /** @type {Map<string, { program: WebGLProgram, refraction: WebGLUniformLocation | null, sharpness: WebGLUniformLocation | null }>} */
  #passes = new Map();
  /**
   * The textures that exist. Each stays bound to its own unit.
   * @type {Map<TextureName, { texture: WebGLTexture, size: string }>}
   */
  #textures = new Map();
  #isSeeThrough = false;

  /**
   * Returns nothing if the browser has no WebGL2, or the page has used its share of contexts.
   * @param {HTMLCanvasElement} canvas
   * @param {boolean} alpha
   * @param {AbortSignal} signal Ends it, and gives its textures and programs back.
   */
  static create(canvas, alpha, signal) {
    if (contexts.has(canvas) ? !contexts.get(canvas) : inUse >= MOST_CONTEXTS) return null;
    // The buffer is preserved so that a paused picture can still be copied or saved.
    const gl = canvas.getContext("webgl2", { alpha, antialias: false, depth: false, preserveDrawingBuffer: true });
    contexts.set(canvas, gl);
    if (gl && alpha && gl.getContextAttributes()?.alpha === false) {
      throw new Error("transparent: this canvas has been drawn on as an opaque one; use a new canvas");
    }
    return gl && new WebGlRenderer(gl, signal);
  }

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {AbortSignal} signal
   */
  constructor(gl, signal) {
    this.#gl = gl;
    const forget = () => [this.#passes, this.#textures].forEach((map) => map.clear());
    // Without this, the browser would never give the context back.
    gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), { signal });
    gl.canvas.addEventListener("webglcontextrestored", forget, { signal });
    inUse++;
    signal.addEventListener("abort", () => {
      inUse--;
      for (const { program } of this.#passes.values()) gl.deleteProgram(program);
      for (const { texture } of this.#textures.values()) gl.deleteTexture(texture);
      forget();
    });
  }

  /** @param {Layers} layers */
  setLayers(layers) {
    this.#isSeeThrough = layers.isSeeThrough;
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    for (const name of /** @type {const} */ (["backdrop", "foreground"])) {
      if (name === "backdrop" && !layers.hasNewBackdrop) continue;
      const { canvas } = layers[name];
      this.#select(name, canvas.width, canvas.height);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    }
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }

  /** @param {Images} images */
  draw({ liquid, sprites }) {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const { width, height } = gl.canvas;
    const pass = this.#pass(Boolean(liquid), Boolean(sprites));
    gl.useProgram(pass.program);
    if (liquid) {
      this.#upload("colour", liquid.columns, liquid.rows, liquid.colour);
      this.#upload("effects", liquid.columns, liquid.rows, liquid.effects);
      const reach = REFRACTION * Math.max(width, height);
      gl.uniform2f(pass.refraction, reach / width, reach / height);
      gl.uniform1f(pass.sharpness, width / liquid.columns / LEVEL_SLOPE);
    }
    if (sprites) this.#upload("sprites", width, height, sprites);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /**
   * @param {TextureName} name
   * @param {number} width
   * @param {number} height
   * @param {Uint8Array} bytes
   */
  #upload(name, width, height, bytes) {
    const gl = this.#gl;
    this.#select(name, width, height);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  }

  /**
   * Makes a texture the active one, at the given size.
   * @param {TextureName} name
   * @param {number} width
   * @param {number} height
   */
  #select(name, width, height) {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + TEXTURES.indexOf(name));
    let held = this.#textures.get(name);
    if (!held) {
      this.#textures.set(name, (held = { texture: gl.createTexture(), size: "" }));
      gl.bindTexture(gl.TEXTURE_2D, held.texture);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    }
    if (held.size !== `${width} ${height}`) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      held.size = `${width} ${height}`;
    }
  }

  /**
   * @param {boolean} hasLiquid
   * @param {boolean} hasSprites
   */
  #pass(hasLiquid, hasSprites) {
    const key = `${hasLiquid} ${hasSprites} ${this.#isSeeThrough}`;
    let pass = this.#passes.get(key);
    if (!pass) {
      const gl = this.#gl;
      const program = link(gl, VERTEX, fragment(hasLiquid, hasSprites, this.#isSeeThrough));
      gl.useProgram(program);
      TEXTURES.forEach((name, unit) => gl.uniform1i(gl.getUniformLocation(program, name), unit));
      const [refraction, sharpness] = ["refraction", "sharpness"].map((name) => gl.getUniformLocation(program, name));
      pass = { program, refraction, sharpness };
      this.#passes.set(key, pass);
    }
    return pass;
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} vertexSource
 * @param {string} fragmentSource
 */
function link(gl, vertexSource, fragmentSource) {
  const program = gl.createProgram();
  const logs = [vertexSource, fragmentSource].map((source, index) => {
    const shader = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) return "";
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    // It goes when the program does.
    gl.deleteShader(shader);
    return gl.getShaderInfoLog(shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`the graphics driver refused the shader: ${logs.join("")}${gl.getProgramInfoLog(program)}`);
  }
  return program;
}
