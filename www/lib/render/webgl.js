// Draws with WebGL2: uploads the frame's images and composes them in one pass.

import { LEVEL_SLOPE, REFRACTION } from "./look.js";
import { fragment, TEXTURES, VERTEX } from "./shader.js";

/** @import { Layers } from "./layers.js" */
/** @import { Images } from "./images.js" */
/** @typedef {typeof TEXTURES[number]} TextureName */

export class WebGlRenderer {
  #gl;
  /** @type {Map<string, { program: WebGLProgram, refraction: WebGLUniformLocation | null, sharpness: WebGLUniformLocation | null }>} */
  #passes = new Map();
  /**
   * The size of each texture that exists. Each stays bound to its own unit.
   * @type {Map<TextureName, string>}
   */
  #sizes = new Map();

  /**
   * Returns nothing if the browser has no WebGL2.
   * @param {HTMLCanvasElement} canvas
   */
  static create(canvas) {
    // The buffer is preserved so that a paused picture can still be copied or saved.
    const gl = canvas.getContext("webgl2", {
      alpha: false,
      antialias: false,
      depth: false,
      preserveDrawingBuffer: true,
    });
    return gl && new WebGlRenderer(gl);
  }

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    // Without this, the browser would never give the context back.
    gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    gl.canvas.addEventListener("webglcontextrestored", () => {
      this.#passes.clear();
      this.#sizes.clear();
    });
  }

  /** @param {Layers} layers */
  setLayers(layers) {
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
  draw({ pool, sprites }) {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const { width, height } = gl.canvas;
    const pass = this.#pass(Boolean(pool), Boolean(sprites));
    gl.useProgram(pass.program);
    if (pool) {
      this.#upload("colour", pool.columns, pool.rows, pool.colour);
      this.#upload("sheen", pool.columns, pool.rows, pool.sheen);
      const reach = REFRACTION * Math.max(width, height);
      gl.uniform2f(pass.refraction, reach / width, reach / height);
      gl.uniform1f(pass.sharpness, width / pool.columns / LEVEL_SLOPE);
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
    if (!this.#sizes.has(name)) {
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    }
    if (this.#sizes.get(name) !== `${width} ${height}`) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      this.#sizes.set(name, `${width} ${height}`);
    }
  }

  /**
   * @param {boolean} hasPool
   * @param {boolean} hasSprites
   */
  #pass(hasPool, hasSprites) {
    const key = `${hasPool} ${hasSprites}`;
    let pass = this.#passes.get(key);
    if (!pass) {
      const gl = this.#gl;
      const program = link(gl, VERTEX, fragment(hasPool, hasSprites));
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
    return gl.getShaderInfoLog(shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`the graphics driver refused the shader: ${logs.join("")}${gl.getProgramInfoLog(program)}`);
  }
  return program;
}
