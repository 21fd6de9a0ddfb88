// Shares out a page's few WebGL2 contexts.

/** Past 16 contexts, or 8 on some phones, a browser takes the oldest away. Players after these draw in 2D. */
const MOST_CONTEXTS = 8;
let inUse = 0;

/** @type {WeakMap<HTMLCanvasElement, WebGL2RenderingContext | null>} */
const contexts = new WeakMap();

/**
 * Returns nothing if the browser has no WebGL2, or the page has used its share of contexts.
 * @param {HTMLCanvasElement} canvas
 * @param {boolean} alpha
 * @param {AbortSignal} signal Gives it back.
 */
export function takeContext(canvas, alpha, signal) {
  if (contexts.has(canvas) ? !contexts.get(canvas) : inUse >= MOST_CONTEXTS) return null;
  // The buffer is preserved so that a paused picture can still be copied or saved, and a frame can redraw only part.
  const gl = canvas.getContext("webgl2", { alpha, antialias: false, depth: false, preserveDrawingBuffer: true });
  contexts.set(canvas, gl);
  if (!gl) return null;
  if (alpha && gl.getContextAttributes()?.alpha === false) {
    throw new Error("transparent: this canvas has been drawn on as an opaque one; use a new canvas");
  }
  // Without this, the browser would never give the context back.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), { signal });
  inUse++;
  signal.addEventListener("abort", () => inUse--);
  return gl;
}

/**
 * Removes a canvas that will not be used again, and gives its context back without waiting for the collector.
 * @param {HTMLCanvasElement} canvas
 */
export function discard(canvas) {
  canvas.remove();
  contexts.get(canvas)?.getExtension("WEBGL_lose_context")?.loseContext();
}

/**
 * Whether the CPU stands in for a GPU.
 * @param {WebGL2RenderingContext} gl
 */
export function isSoftware(gl) {
  const name = gl.getParameter(gl.RENDERER);
  // Firefox gives the name at once, and warns of the extension.
  const unmasked = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  return /swiftshader|llvmpipe|softpipe|software|basic render/i.test(unmasked ? gl.getParameter(unmasked) : name);
}
