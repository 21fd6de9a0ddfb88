// A linked pair of shaders.

import { TEXTURES } from "./glsl.js";

export class Program {
  #gl;
  #program;
  /** @type {{ name: string, location: WebGLUniformLocation | null, type: number }[]} */
  #uniforms = [];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string[]} sources The vertex shader's, and the fragment shader's.
   */
  constructor(gl, sources) {
    const program = gl.createProgram();
    const logs = sources.map((source, index) => {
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
    this.#gl = gl;
    this.#program = program;
    gl.useProgram(program);
    TEXTURES.forEach((name, unit) => gl.uniform1i(gl.getUniformLocation(program, name), unit));
    for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index++) {
      const { name, type } = gl.getActiveUniform(program, index) ?? { name: "", type: gl.SAMPLER_2D };
      if (type === gl.SAMPLER_2D) continue;
      this.#uniforms.push({ name: name.replace("[0]", ""), location: gl.getUniformLocation(program, name), type });
    }
  }

  /** @param {Record<string, number[]>} values Of every uniform that it has, and of any others. */
  use(values) {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    for (const { name, location, type } of this.#uniforms) {
      if (type === gl.FLOAT) gl.uniform1fv(location, values[name]);
      if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, values[name]);
      if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, values[name]);
      if (type === gl.FLOAT_VEC4) gl.uniform4fv(location, values[name]);
    }
  }

  free() {
    this.#gl.deleteProgram(this.#program);
  }
}
