/** Whether WebGL runs on a graphics card. In software, it is many times slower than a 2D canvas. */
export function hasGpu() {
  const gl = document.createElement("canvas").getContext("webgl2");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  return gl !== null && !/swiftshader|llvmpipe/i.test(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}
