// Finds and compiles a WebAssembly module, in a browser or in Node.

/** @import { Source } from "./types.js" */

/** A module whose one function type returns a 128-bit vector. Only an engine with SIMD accepts it. */
const SIMD_PROBE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b]);

export const isNode = Boolean(Reflect.get(globalThis, "process")?.versions?.node);

/**
 * The name is put together here so that bundlers for the browser leave it alone.
 * @param {string} name
 */
export const importFromNode = (name) => import(/* webpackIgnore: true */ /* @vite-ignore */ ["node", name].join(":"));

/**
 * Later calls of the result wait for the first, and `load` again only if that failed.
 * @template {unknown[]} Args
 * @param {(...args: Args) => Promise<void>} load
 * @returns {(...args: Args) => Promise<void>}
 */
export function loadOnce(load) {
  /** @type {Promise<void> | undefined} */
  let loading;
  return (...args) =>
    (loading ??= explained(() => load(...args)).catch((error) => {
      loading = undefined;
      throw error;
    }));
}

/** @param {() => Promise<void>} load */
async function explained(load) {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(SIMD_PROBE)) {
    throw new Error(
      "Meniscus needs WebAssembly with SIMD, which this browser lacks. " +
        "It runs in Chrome 99, Firefox 112, Safari 16.4 and their later versions.",
    );
  }
  try {
    await load();
  } catch (cause) {
    throw new Error(`Meniscus could not load its engine: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

/**
 * The address of one of the package's `.wasm` files.
 * @param {() => URL} find It must use `new URL` with a plain path, which bundlers know, and copy the file for.
 * @param {string} folder That of the code which asks, in the package.
 */
export function besidePackage(find, folder) {
  if (!import.meta.url)
    throw new Error("this bundle does not know its own address, so give init() that of the .wasm file");
  // Up to version 7, Vite's dev server moves this code and leaves the file behind.
  return find().href.replace(/\/node_modules\/\.vite\/deps\/wasm\//, `/node_modules/meniscus/${folder}wasm/`);
}

/**
 * @param {Source} source
 * @returns {Promise<WebAssembly.Module>}
 */
export async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) return compile(await open(String(source)));
  if (typeof Response === "function" && /** @type {unknown} */ (source) instanceof Response) {
    const response = /** @type {Response} */ (source);
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    // Not streamed, because that needs the server to send the right content type.
    return WebAssembly.compile(await response.arrayBuffer());
  }
  return WebAssembly.compile(/** @type {BufferSource} */ (source));
}

/**
 * @param {string} address
 * @returns {Promise<Response | Uint8Array>}
 */
async function open(address) {
  if (!isNode || /^(https?|data|blob):/.test(address)) return fetch(address);
  const { readFile } = await importFromNode("fs/promises");
  return readFile(address.startsWith("file:") ? new URL(address) : address);
}
