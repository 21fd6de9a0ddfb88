// Loads the WebAssembly module, once.

import { keepInstance } from "./instance.js";
import instantiate from "./wasm/meniscus.js";

/**
 * A URL, a `Response`, bytes or a `WebAssembly.Module`. Node's types have no name for the last, hence `object`.
 * @typedef {string | URL | Response | ArrayBuffer | ArrayBufferView | object} Source
 */

/** A module whose one function type returns a 128-bit vector. Only an engine with SIMD accepts it. */
const SIMD_PROBE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b]);

/** @type {Promise<void> | undefined} */
let loading;

/**
 * Loads the engine. Later calls wait for the first, and try again only if that failed.
 * @param {Source | Promise<Source>} [source] The `.wasm` file as a URL, bytes or a compiled module.
 *   Without it, the file beside this one.
 * @returns {Promise<void>}
 */
export function init(source) {
  loading ??= load(source).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** The `.wasm` file beside this one. Bundlers know this form, and copy the file. */
function beside() {
  if (!import.meta.url)
    throw new Error("this bundle does not know its own address, so give init() that of the .wasm file");
  const url = new URL("./wasm/meniscus_bg.wasm", import.meta.url);
  // Up to version 7, Vite's dev server moves this code and leaves the file behind.
  return url.href.replace(/\/node_modules\/\.vite\/deps\/wasm\//, "/node_modules/meniscus/wasm/");
}

/** @param {Source | Promise<Source>} [source] */
async function load(source) {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(SIMD_PROBE)) {
    throw new Error(
      "Meniscus needs WebAssembly with SIMD, which this browser lacks. " +
        "It runs in Chrome 99, Firefox 112, Safari 16.4 and their later versions.",
    );
  }
  try {
    const module = await compile((await source) ?? beside());
    keepInstance(module, await instantiate({ module_or_path: module }));
  } catch (cause) {
    throw new Error(`Meniscus could not load its engine: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

/**
 * @param {Source} source
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(source) {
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
  const inNode = Boolean(Reflect.get(globalThis, "process")?.versions?.node);
  if (!inNode || /^(https?|data|blob):/.test(address)) return fetch(address);
  // The name is a variable so that bundlers for the browser leave it alone.
  const files = "node:fs/promises";
  const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ files);
  return readFile(address.startsWith("file:") ? new URL(address) : address);
}
