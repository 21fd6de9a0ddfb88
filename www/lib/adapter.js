// Finds out what WebGPU has to offer here, without loading the GPU engine.

/** The names of the implementations that run on the CPU. */
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|software|basic render|warp/i;

/** @returns {any} TypeScript has no types for WebGPU. */
export const webGpu = () => Reflect.get(globalThis.navigator ?? {}, "gpu");

/**
 * The adapter that a `GpuWorld` would get, if there is one.
 * @returns {Promise<{ name: string, isSoftware: boolean } | undefined>}
 */
export async function findAdapter() {
  const adapter = await webGpu()
    ?.requestAdapter({ powerPreference: "high-performance" })
    .catch(() => null);
  if (!adapter) return undefined;
  const { vendor, architecture, description, isFallbackAdapter = adapter.isFallbackAdapter } = adapter.info ?? {};
  const family = [vendor, architecture].filter(Boolean).join(" ");
  const name = description || family || "an unnamed adapter";
  return { name, isSoftware: Boolean(isFallbackAdapter) || SOFTWARE.test(`${name} ${family}`) };
}
